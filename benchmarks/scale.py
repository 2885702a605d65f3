"""How time and memory grow, with no peers: `python benchmarks/scale.py [SECTION ...]`.

docs/performance.md explains the method.
"""

import subprocess
import sys
import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np
from sklearn.metrics import adjusted_rand_score
from timing import best_time, ms, print_table

from fcm_teach import (
    FuzzyCMeans,
    WeightedDistanceFCM,
    datasets,
    objective,
    update_centers,
    update_memberships,
)
from fcm_teach.core import FuzzySteps, collapse_threshold, converge

COLUMNS, CLUSTERS, M = 16, 10, 1.3


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def jobs_on(n: int) -> dict[str, Callable[[], object]]:
    X = datasets.wide_blobs(COLUMNS, CLUSTERS, 3, n)[0]
    model = FuzzyCMeans(CLUSTERS, m=M, random_state=0).fit(X)
    U, V = model.memberships_, model.cluster_centers_
    fixed = {"m": M, "init": X[:CLUSTERS], "tol": 0, "max_iter": 5, "accelerate": False}
    default = FuzzyCMeans(CLUSTERS, random_state=0).fit
    five_steps = FuzzyCMeans(CLUSTERS, **fixed).fit
    return {
        '`FuzzyCMeans`, default (`m="auto"`)': partial(default, X),
        "`FuzzyCMeans`, 5 steps": partial(five_steps, X),
        "`FuzzyCMeans`, 5 steps on float32": partial(five_steps, X.astype(np.float32)),
        "`WeightedDistanceFCM`, 5 steps": partial(WeightedDistanceFCM(CLUSTERS, **fixed).fit, X),
        "`predict`": partial(model.predict, X),
        "`predict_memberships`": partial(model.predict_memberships, X),
        "`update_centers`": partial(update_centers, X, U, M),
        "`update_memberships`": partial(update_memberships, X, V, M),
        "`objective`": partial(objective, X, U, V, M),
    }


def rows() -> None:
    table: dict[str, list[str]] = {}
    header, allowed = ["Job"], []
    for n in (200_000, 2_000_000):
        header += [f"ms, {n:,} rows", "MB"]
        allowed += ["", f"{8 * n * (COLUMNS + 2 * CLUSTERS) / 1e6:,.0f}"]
        for name, work in jobs_on(n).items():
            table.setdefault(name, []).extend([ms(best_time(work)), f"{peak_megabytes(work):,.0f}"])
    table["X (float64) and two membership matrices"] = allowed
    title = f"Time and peak memory beyond the input, for {COLUMNS} columns and {CLUSTERS} clusters"
    print_table(title, header, ([name, *cells] for name, cells in table.items()))


def columns() -> None:
    table = []
    for d in (100, 1000, 10_000):
        X, y = datasets.wide_blobs(d, CLUSTERS, spread=0.4 * d**0.5, n=3000)
        model = FuzzyCMeans(CLUSTERS, random_state=0)
        seconds = [best_time(partial(work, X)) for work in (collapse_threshold, model.fit)]
        score = adjusted_rand_score(y, model.labels_)
        table.append([f"{d:,}", *map(ms, seconds), f"{model.m_:.4f}", f"{score:.2f}"])
    header = ["Columns", "`collapse_threshold`, ms", "Default fit, ms", "`m_`", "ARI"]
    print_table(f'm="auto" on 3,000 rows in {CLUSTERS} classes', header, table)


def acceleration() -> None:
    ratios, savings = [], []
    for seed in range(200):
        rng = np.random.RandomState(seed)
        d, classes, c = rng.randint(2, 11), rng.randint(2, 9), rng.randint(2, 9)
        X = datasets.wide_blobs(d, classes, rng.uniform(1, 4), 500, seed)[0]
        steps = FuzzySteps(X, rng.choice([1.3, 1.6, 2, 2.5]))
        run = partial(converge, steps, centers=X[:c], max_iter=10_000)
        plain, quick = run(), run(accelerate=True)
        ratios.append(quick.objective / plain.objective)
        savings.append(plain.iteration / quick.iteration)
    worse, better = sum(r > 1 + 1e-6 for r in ratios), sum(r < 1 - 1e-6 for r in ratios)
    header = ["Same J", "Lower J", "Higher J", "Highest J / plain J", "Median saving in iterations"]
    row = [200 - worse - better, better, worse, f"{max(ratios):.4f}", f"{median(savings):.1f}×"]
    print_table("Accelerated runs beside plain ones, over 200 problems", header, [row])


def imports() -> None:
    def seconds(statement: str) -> float:
        code = f"from time import perf_counter as t; a = t(); {statement}; print(t() - a)"
        return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(2))

    statements = [
        "import fcm_teach",
        "from fcm_teach import update_centers",
        "from fcm_teach import FuzzyCMeans",
        "from sklearn.cluster import KMeans",
    ]
    table = [[f"`{statement}`", ms(seconds(statement))] for statement in statements]
    print_table("Import time in a new process", ["Statement", "ms"], table)


SECTIONS = {"rows": rows, "columns": columns, "acceleration": acceleration, "imports": imports}

if __name__ == "__main__":
    warnings.simplefilter("ignore")  # fixed iteration counts warn
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
