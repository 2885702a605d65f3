"""The entropy method's default: the warmest temperature that keeps the groups of the data."""

from functools import partial

import numpy as np

from ..checks import Array
from ..collapse import largest_eigenvalue
from ..methods.entropy import EntropySteps
from ..updates import distance_rule
from .fuzzifier import Choice, solve_keeping, trial_of
from .grouping import Grouping
from .search import Search
from .solution import Solution
from .structure import check_structure

COOLING, MOST_COOLINGS = 0.7, 20


def fit_entropy(search: Search, temperature: float | None = None) -> Solution:
    """Fit entropy c-means at this temperature, or choose one if it is None.

    Examples
    --------
    >>> round(fit_entropy(Search.of([[0], [1], [9], [10]], 2, seed=0)).settings["temperature"], 6)
    0.5
    """
    if temperature is not None:
        return search.solve(partial(EntropySteps, temperature=temperature))
    choice = choose_temperature(search)
    return solve_keeping(search, partial(EntropySteps, temperature=choice.m), choice)


def choose_temperature(search: Search) -> Choice:
    """Start where k-means's groups would begin to split, and cool until none of them is lost."""
    trial = trial_of(search)
    groups = Grouping.by_k_means(trial)
    offsets = trial.X - groups.sizes @ groups.centers
    critical = critical_temperature(offsets, groups.weights)
    if search.n_clusters == 1:
        return Choice(critical or 1.0)
    groups, warning = check_structure(trial, groups)
    if warning:
        # So hot that not even the farthest row can keep a center to itself.
        hot = 2 * max(critical, float(np.vecdot(offsets, offsets).max()))
        return Choice(hot, warning=warning)
    first = critical_temperature(trial.X - groups.centers[groups.labels], groups.weights)
    # Groups that are single spots never split. Any T far under their gaps serves.
    gaps = distance_rule(groups.centers, groups.centers)
    first = max(first, 1e-6 * gaps.min(where=gaps > 0, initial=critical))
    for temperature in first * COOLING ** np.arange(MOST_COOLINGS):
        method = partial(EntropySteps, temperature=temperature)
        found = trial.run(method, centers=groups.centers if trial.draws_starts else trial.init)
        if not found.merged and groups.kept_by(Grouping(trial, found.labels)):
            return Choice(temperature, found.centers, groups)
    return Choice(first)  # The temperature is not the cause.


def critical_temperature(offsets: Array, shares: Array) -> float:
    """Return twice the largest variance of the offsets, above which one center serves them best."""
    size = float(np.abs(offsets).max()) or 1.0
    return 2 * largest_eigenvalue(offsets / size * np.sqrt(shares)[:, None]) * size**2
