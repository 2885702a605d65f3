"""Times other FCM packages. `fits.py` runs this file in each peer's own environment."""

import json
import sys
import warnings
from functools import partial

import numpy as np
from timing import best_time

# Each runner makes up to `count` iterations from `start`, and returns how many it made.


def scikit_fuzzy(X, start, m, count):
    import skfuzzy

    first = skfuzzy.cmeans_predict(X.T, start, m, error=0, maxiter=2, seed=0)[0]
    transposed = np.ascontiguousarray(X.T)

    def run():
        result = skfuzzy.cmeans(transposed, len(start), m, error=0, maxiter=count, init=first)
        return result[5]

    return run


def fuzzy_c_means(X, start, m, count, method="FCM"):
    import fcmeans

    done = []

    class FromStart(getattr(fcmeans, method)):
        def _seed_centers(self, X):
            return start

        def _update_centers(self, X):
            done.append(1)
            super()._update_centers(X)

    def run():
        done.clear()
        model = FromStart(n_clusters=len(start), m=m, max_iter=count, error=1e-9, init="k-means++")
        model.fit(X)
        return len(done)

    return run


def tribble(X, start, m, count):
    from tribbleclustering.cfcm import fuzzy_c_means as tribble_fit

    def run():
        return tribble_fit(X, len(start), m, max_iter=count, initial_guess=start.copy())[2]

    return run


def variant(name, X, start, m, count):
    """Time a whole fit at the package's own tolerance, or `count` iterations of GK."""
    import fcmeans

    if count:
        return fuzzy_c_means(X, start, m, count, name)
    model = getattr(fcmeans, name)(n_clusters=len(start), m=m, random_state=0)
    return lambda: model.fit(X) or 1


def index(name, X, start, m, count):
    import fcmeans.validation

    model = fcmeans.FCM(n_clusters=len(start), m=m, random_state=0)
    model.fit(X)
    if name.startswith("partition"):
        return lambda: (getattr(model, name), 1)[1]
    measure = getattr(fcmeans.validation, name)
    return lambda: (measure(X, model.u, model.centers, m), 1)[1]


RUNNERS = {
    "scikit-fuzzy": scikit_fuzzy,
    "fuzzy-c-means": fuzzy_c_means,
    "tribble": tribble,
    **{name: partial(variant, name) for name in ("GK", "PCM")},
    "PC": partial(index, "partition_coefficient"),
    "PE": partial(index, "partition_entropy_coefficient"),
    "XB": partial(index, "xie_beni"),
    "FS": partial(index, "fukuyama_sugeno"),
    "SIL": partial(index, "fuzzy_silhouette"),
}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for line in sys.stdin:
        job = json.loads(line)
        arrays = np.load(job["arrays"])
        run = RUNNERS[job["peer"]](arrays["X"], arrays["start"], job["m"], job["count"])
        results = []
        seconds = best_time(lambda run=run, results=results: results.append(run()))
        answer = {"seconds": seconds, "iterations": int(results[-1])}
        print(json.dumps(answer), flush=True)
