"""Each estimator's default against FCM's, on 100 labeled sets: `python benchmarks/variants.py`.

`SEED=1` draws other data. A fit over 0.25 of ARI below FCM's is listed with its warnings.
"""

import os
import warnings
from collections import defaultdict

import numpy as np
from labeled_sets import generated, real
from sklearn.metrics import adjusted_rand_score
from timing import print_table

import fcm_teach

SEED = int(os.environ.get("SEED", "0"))
ESTIMATOR_NAMES = [
    "FuzzyCMeans",
    "WeightedDistanceFCM",
    "NoiseClustering",
    "PossibilisticCMeans",
    "GustafsonKessel",
    "EntropyCMeans",
    "GathGeva",
    "PartialDistanceFCM",
]
MAX_SHORTFALL = 0.25


def score_default_fit(name, X, y):
    """Return the default fit's ARI, and its warnings."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        labels = getattr(fcm_teach, name)(y.max() + 1, random_state=0).fit_predict(X)
    return adjusted_rand_score(y, labels), [str(warning.message) for warning in caught]


def main():
    scores, warned_counts, silent_counts = defaultdict(list), defaultdict(int), defaultdict(int)
    for data_name, X, y in [*real(), *generated(92, SEED)]:
        for name in ESTIMATOR_NAMES:
            ari, messages = score_default_fit(name, X, y)
            scores[name].append(ari)
            if ari < (fcm_ari := scores["FuzzyCMeans"][-1]) - MAX_SHORTFALL:
                (warned_counts if messages else silent_counts)[name] += 1
                print(f"{data_name}: {name} {ari:.2f}, FCM {fcm_ari:.2f}", messages, flush=True)
    header = ["Estimator", "Mean ARI", "Far below, with a warning", "Far below, in silence"]
    rows = [
        [name, f"{np.mean(values):.3f}", warned_counts[name], silent_counts[name]]
        for name, values in scores.items()
    ]
    print_table("Defaults on 100 labeled sets", header, rows)


if __name__ == "__main__":
    main()
