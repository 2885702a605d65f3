"""Outcomes of `structure`, and its time and `stability`'s: python -m benchmarks.validity"""

import sys
import time
import warnings
from collections import Counter
from itertools import cycle, islice, product

import numpy as np
from sklearn.datasets import make_blobs

from benchmarks.unclustered_sets import UNCLUSTERED
from fcm_teach import FuzzyCMeans, datasets, validity

SIZES = [(200, 3), (200, 2), (100, 3), (600, 4)]  # rows, clusters


def count_outcomes(name, data_sets):
    """Print the count of each outcome over pairs of X and c."""
    outcomes = Counter(
        validity.structure(X, FuzzyCMeans(c), random_state=seed, verbose=False).outcome
        for seed, (X, c) in enumerate(data_sets)
    )
    print(f"{name}: {dict(outcomes)}", flush=True)


def count_false_alarms(set_count):
    for name, draw in UNCLUSTERED.items():
        rng = np.random.default_rng(1)
        count_outcomes(name, ((draw(rng, n), c) for n, c in islice(cycle(SIZES), set_count)))


def count_detections(set_count):
    for n, d, c in [(100, 2, 2), (200, 2, 2), (300, 3, 3), (300, 20, 3), (600, 8, 4)]:
        centers = np.eye(c, d) * 4 / np.sqrt(2)
        data_sets = (
            (make_blobs(n, centers=centers, random_state=s)[0], c) for s in range(set_count)
        )
        count_outcomes(f"{c} blobs 4σ apart, {n} × {d}", data_sets)
    for name, c in [("iris", 3), ("wine", 3), ("digits", 10)]:
        count_outcomes(name, [(getattr(datasets, name)()[0], c)])


def times():
    data = {
        "3,000 × 17 noise": np.random.default_rng(0).normal(size=(3000, 17)),
        "3,000 × 17 blobs": make_blobs(3000, 17, centers=16, cluster_std=6, random_state=0)[0],
        "1,000,000 × 17 blobs": make_blobs(10**6, 17, centers=16, cluster_std=6, random_state=0)[0],
    }
    for (name, X), test in product(data.items(), [validity.structure, validity.stability]):
        start = time.perf_counter()
        test(X, FuzzyCMeans(16), random_state=0, verbose=False)
        print(f"{test.__name__}, {name}, c = 16: {time.perf_counter() - start:.1f} s", flush=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    times()
    set_count = int(sys.argv[1]) if sys.argv[1:] else 20
    count_false_alarms(set_count)
    count_detections(set_count)
