"""Gath–Geva's default: it starts from k-means's groups, which stand unless clearly beaten.

The likeliest of many starts is often a cluster that has gone flat, or has learned the noise.
"""

from dataclasses import replace
from functools import partial
from operator import attrgetter

import numpy as np

from ..checks import Array
from ..collapse import CollapseWarning
from ..methods.gath_geva import GathGevaSteps
from .fuzzifier import trial_of
from .grouping import Grouping
from .search import Method, Search
from .shape_check import is_worse_partition, make_shape_warning
from .solution import Solution
from .structure import check_structure


def fit_gath_geva(search: Search, m: float | None = None, regularize: bool = True) -> Solution:
    """Fit Gath–Geva at this m, or at 2 if it is None.

    Examples
    --------
    >>> fit_gath_geva(Search.of([[0], [1], [2], [20], [30], [40]], 2, seed=0)).labels.tolist()
    [0, 0, 0, 1, 1, 1]
    """
    solution = _best_fit(search, partial(GathGevaSteps, m=m or 2, regularize=regularize))
    emptied = int((solution.memberships.sum(axis=0) < 0.5).sum())
    if emptied and not solution.merged:
        solution.warning = CollapseWarning(
            f"{emptied} of {search.n_clusters} clusters lost all of their points. In Gath–Geva, a "
            "cluster that the data do not need dwindles away. Try fewer clusters."
        )
    return solution


def _best_fit(search: Search, method: Method) -> Solution:
    if not search.draws_starts:
        return search.solve(method)
    trial, sample = trial_of(search), search.on_sample()
    groups = Grouping.by_k_means(trial)
    best = sample.run(method, centers=groups.centers)

    # Each number that is fitted lowers J by up to about one row's weight, by chance alone.
    (n, d), c = sample.X.shape, search.n_clusters
    numbers = c * (d + 1) * (d + 2) / 2
    chance = numbers * (1 if sample.weights is None else sample.weights.mean())
    if search.n_init > 1 and numbers < n:
        # Spread-out centers never find clusters that cross or nest, so random starts follow them.
        rival = replace(sample, extra_random_starts=search.n_init // 2).solve(method)
        no_flatter = _flat_sides(sample.X, rival.labels) <= _flat_sides(sample.X, best.labels)
        if no_flatter and rival.objective < best.objective - chance:
            best = rival

    one_cloud = sample.run(method, memberships=np.ones((n, 1)))
    if c > 1 and best.objective > one_cloud.objective - chance:
        checked_groups, warning = check_structure(trial, groups)
        if warning:
            even = search.run(method, memberships=np.full((len(search.X), c), 1 / c))
            return replace(even, warning=warning)
        if checked_groups is not groups:  # They come from one column, and are a new start.
            groups = checked_groups
            candidate = sample.run(method, centers=groups.centers)
            best = min(best, candidate, key=attrgetter("objective"))
    # Covariances that overfit the sample would misplace the other rows.
    settings = best.settings if numbers < n or n == len(search.X) else {}
    solution = search.run(partial(method, **settings), centers=best.centers)
    if is_worse_partition(sample, solution.labels[search.sample_rows], groups):
        solution.warning = make_shape_warning("Gath–Geva")
    return solution


def _flat_sides(X: Array, labels: Array) -> int:
    """Count the pairs of a cluster and a column in which the middle 80% of the values are equal."""
    ends = [np.quantile(X[labels == k].astype(float), [0.1, 0.9], axis=0) for k in set(labels)]
    return sum(int((low == high).sum()) for low, high in ends)
