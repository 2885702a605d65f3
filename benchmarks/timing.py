"""The stopwatch and the table printer that the benchmarks share."""

import time
from collections.abc import Callable, Iterable, Sequence

# A call that takes this many seconds is timed once: warming up is a small part of it.
LONG_CALL = 2.0


def best_time(work: Callable[[], object], budget: float = 0.4) -> float:
    """Return the least seconds of two calls, and of as many more as fit the budget."""
    times: list[float] = []
    while sum(times) < (LONG_CALL if len(times) < 2 else budget):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def ms(seconds: float) -> str:
    return f"{1000 * seconds:,.0f}" if seconds >= 0.1 else f"{1000 * seconds:.3g}"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n")
    for row in [header, ["---"] * len(header)]:
        print("| " + " | ".join(row) + " |")
    for cells in rows:
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)
