"""Hold wrong results against the solution's own steps, and against its results for other inputs."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from types import FrameType
from typing import Any

import numpy as np

from fcm_teach.core.checks import Array

from .cases import Case
from .isolation import suppress_warnings
from .runner import run
from .source import Function
from .trial import Trial
from .values import agree, as_numbers

# The inputs to change, how, and what it shows if the solution then gives the learner's results.
MISREADINGS: list[tuple[list[str], Callable[[Any], Any], str]] = [
    (["m"], lambda m: 2.0, "m = 2, whatever m is"),
    (["m"], lambda m: 1.0, "m = 1, whatever m is"),
    (["m"], lambda m: m + 1, "m + 1 in place of m"),
    (["m"], lambda m: m - 1, "m − 1 in place of m"),
    (["m"], lambda m: 2 * m, "2m in place of m"),
    (["m"], lambda m: m * m, "m² in place of m"),
    (["U"], lambda U: np.eye(U.shape[1])[U.argmax(axis=1)], "hard memberships, each 0 or 1"),
    (["U"], np.ones_like, "memberships that are all 1"),
    (["U"], lambda U: 1 - U, "1 − U in place of U"),
    (["X", "V"], lambda table: table[:, :1], "the first feature alone"),
    (["X", "V"], lambda table: table[:, -1:], "the last feature alone"),
    (["X", "V"], lambda table: table[:, :2], "the first two features alone"),
    (["X", "U"], lambda table: table[:-1], "all points but the last"),
    (["X", "U"], lambda table: table[1:], "all points but the first"),
    (["X", "U"], lambda table: table[-1:], "the last point alone"),
    (["X", "U"], lambda table: table[:1], "the first point alone"),
    (["D"], np.sqrt, "the root of `D` in place of `D`"),
    (["D"], np.square, "the square of `D` in place of `D`"),
]


def relation(trials: list[Trial], solution: Function) -> str:
    """Say which other question the results answer, or at which step of the solution they stop."""
    if any(trial.numbers is None for trial in trials):
        return ""
    for names, change, meaning in MISREADINGS:
        if all(_gives(trial, solution, names, change) for trial in trials):
            return f"Your results are the right ones for {meaning}."
    if _is_a_step(trials, solution):
        return "Your result is a step on the way to the right one. The last part is missing."
    return _stopping([trial for trial in trials if not trial.right], solution)


def _gives(
    trial: Trial, solution: Function, names: list[str], change: Callable[[Any], Any]
) -> bool:
    inputs = trial.case.inputs
    changed = {name: change(inputs[name]) for name in names if name in inputs}
    with suppress_warnings(), suppress(Exception):  # The solution may refuse such inputs.
        result = as_numbers(replace(trial.case, inputs=inputs | changed).run(solution))
        return bool(changed) and result is not None and agree(np.array(trial.numbers), result)
    return False


def _is_a_step(trials: list[Trial], solution: Function) -> bool:
    held = []
    for trial in trials:
        ours = run(solution, *trial.case.inputs.values()).variables
        steps = {name: ours[name] for name in ours.keys() - trial.case.inputs}
        yours = np.array(trial.numbers)
        held.append({n for n, step in steps.items() if _is_table(step) and agree(yours, step)})
    return "tol" not in trials[0].case.inputs and bool(set.intersection(*held))


def response(function: Function, trials: list[Trial], solution: Function) -> str:
    """Change the inputs in a way that has a simple effect on the right result, but not on this."""
    trial = [each for each in trials if not each.right][-1]
    if trial.expected.dtype.kind != "f" and trial.expected.size == 1:
        return ""  # One index or count often stays the same by chance.
    inputs = trial.case.inputs
    tables = [name for name, value in inputs.items() if _is_table(value) and name not in ("U", "u")]
    places = [name for name in tables if name[0] in "XVv"]
    experiments = [
        (f"adding 3 to all of {_listed(places)}", {name: inputs[name] + 3 for name in places}),
        (f"doubling {_listed(places)}", {name: inputs[name] * 2 for name in places}),
        *((f"doubling `{name}`", {name: inputs[name] * 2}) for name in tables),
    ]
    for action, changed in experiments:
        case = replace(trial.case, inputs=inputs | changed)
        after = [
            case.pick(run(each, *case.inputs.values()).result) for each in (solution, function)
        ]
        should, does = map(_effect, (trial.expected, trial.numbers), map(as_numbers, after))
        if changed and should and should != does:
            instead = f"With your function, it would {does}" if does else "With yours, it does not"
            return f"For one input, {action} should {should}. {instead}."
    return ""


def _effect(before: Array | None, after: Array | None) -> str:
    if before is None or after is None or before.shape != after.shape:
        return ""
    if agree(after, before):
        return "leave the result as it is"
    if before.size == 1 or not before.any():
        return ""
    before, after = before.astype(float), after.astype(float)
    at = np.abs(before).argmax()
    factor, shift = after.flat[at] / before.flat[at], after.flat[at] - before.flat[at]
    if agree(after, before * factor):
        return f"multiply the result by {factor:.3g}"
    return f"add {shift:.3g} to the result" if agree(after, before + shift) else ""


def _listed(names: list[str]) -> str:
    return " and ".join(f"`{name}`" for name in names)


def _stopping(failed: list[Trial], solution: Function) -> str:
    """Tell a loop that takes the right steps, but too few or too many, from one that does not."""
    if "tol" not in failed[0].case.inputs or not _is_table(failed[0].expected):
        return ""
    late = set()
    for trial in failed:
        steps = _history(solution, replace(trial.case, inputs=trial.case.inputs | {"tol": 1e-12}))
        yours, ours = (
            next((at for at, step in enumerate(steps) if agree(np.array(result), step)), None)
            for result in (trial.numbers, trial.expected)
        )
        if yours is None or ours is None:
            return ""
        late.add(yours > ours)
    when = "too early or too late" if len(late) == 2 else "too late" if late.pop() else "too early"
    return (
        f"Your updates are right, but where it fails, the result is from a step that comes {when}. "
        "Look at when the loop stops, and at what it returns."
    )


def _history(solution: Function, case: Case) -> list[Array]:
    """Return every table that the solution's variables hold, in the order of their making."""
    seen: dict[bytes, Array] = {}

    def note(frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_code is not solution.__code__:
            return None
        for value in filter(_is_table, frame.f_locals.values()):
            seen.setdefault(value.tobytes(), value.copy())
        return note

    previous = sys.gettrace()
    sys.settrace(note)
    try:
        case.run(solution)
    finally:
        sys.settrace(previous)
    return list(seen.values())


def _is_table(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind == "f" and value.size > 1
