"""Possibilistic c-means's default: the widest reach at which the clusters stay apart."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..agreement import adjusted_rand_index
from ..checks import Array
from ..collapse import CollapseWarning, close_pairs
from ..fast.reading import from_distances
from ..loop import iterate
from ..methods.fcm import FuzzySteps
from ..methods.possibilistic import PossibilisticSteps
from ..updates import distance_rule
from .fuzzifier import fit_fcm
from .search import Search, no_progress
from .solution import Solution

DIVISORS = (1, 2, 4, 8, 16, 32)
# The clusters are still FCM's while their labels have this adjusted Rand index with FCM's.
AGREEMENT = 0.8
DEPARTURE = (
    "With the textbook's eta, possibilistic clusters run into each other on these data, because "
    'they do not compete for points. So {}. Pass eta="textbook" to see them do it.'
)


def fit_possibilistic(
    search: Search, m: float | None = None, eta: ArrayLike | str | None = None
) -> Solution:
    """Fit possibilistic c-means, from FCM's centers unless m, `eta` and the centers are all given.

    Examples
    --------
    >>> fit_possibilistic(Search.of([[0], [1], [99], [100]], 2, seed=0), eta=4).labels.tolist()
    [0, 0, 1, 1]
    """
    given = not (eta is None or (isinstance(eta, str) and eta == "textbook"))
    if given and m and not search.draws_starts:
        return _run(search, m, np.asarray(eta))
    fcm = fit_fcm(search, m)
    m, centers, warning, collapsed = fcm.settings["m"], fcm.centers, fcm.warning, bool(fcm.merged)
    del fcm  # its memberships would stay in memory for the whole run
    if search.draws_starts or not given:
        search = replace(search, init=centers)
    reaches = np.asarray(eta) if given else cluster_spreads(search, centers, m)
    solution = (_kept_apart if eta is None and not collapsed else _run)(search, m, reaches)
    solution.warning = warning or solution.warning
    return solution


def cluster_spreads(search: Search, centers: Array, m: float) -> Array:
    """Return the textbook's eta: Σ_i u_ik^m d_ik² / Σ_i u_ik^m for each FCM cluster."""
    steps = FuzzySteps(search.X, m, sample_weight=search.weights)
    D = from_distances(steps, centers, lambda D: D)
    weights = steps.weights(steps.memberships(D))
    spreads = np.vecdot(weights.T, D.T) / np.maximum(weights.sum(axis=0), 1e-300)
    # A cluster that is a single spot gets a reach that is clear of rounding.
    return np.maximum(spreads, max(1e-22 * D.max(), 1e-320))


def _kept_apart(search: Search, m: float, eta: Array) -> Solution:
    """Divide eta until the clusters stay FCM's. Failing that, hold the centers where they are."""
    sample = search.on_sample(progress=no_progress)
    fcm_labels = distance_rule(sample.X, np.asarray(search.init)).argmin(axis=1)

    def keeps_clusters(found: Solution, labels: Array) -> bool:
        return not found.merged and adjusted_rand_index(labels, fcm_labels) >= AGREEMENT

    for divisor in DIVISORS:
        trial = _run(sample, m, eta / divisor)
        if not keeps_clusters(trial, trial.labels):
            continue
        solution = _run(search, m, eta / divisor)
        if keeps_clusters(solution, solution.labels[search.sample_rows]):
            if divisor > 1:
                solution.warning = CollapseWarning(
                    DEPARTURE.format(f"eta was divided by {divisor}")
                )
            return solution
    change = "the centers were held at FCM's, and only the typicalities are possibilistic"
    trial = _held(sample, m, eta)
    if not keeps_clusters(trial, trial.labels):  # A wide cluster would take a narrow one's points.
        eta, change = np.full(len(eta), eta.mean()), change + ", with one eta for all"
    return replace(_held(search, m, eta), warning=CollapseWarning(DEPARTURE.format(change)))


def _run(search: Search, m: float, eta: Array) -> Solution:
    solution = search.run(partial(PossibilisticSteps, m=m, eta=eta), centers=search.init)
    # Clusters of unequal eta have unequal typicalities even when their centers coincide.
    gaps = distance_rule(solution.centers, solution.centers)
    solution.merged = close_pairs(gaps, np.resize(solution.settings["eta"], len(gaps)))
    return solution


def _held(search: Search, m: float, eta: Array) -> Solution:
    steps = PossibilisticSteps(search.X, m, eta, sample_weight=search.weights)
    return Solution.of(replace(next(iterate(steps, centers=search.init)), converged=True))
