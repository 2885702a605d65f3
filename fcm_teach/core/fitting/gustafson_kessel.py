"""Gustafson–Kessel's default: the textbook's shapes, unless the data cannot support them."""

from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from ..agreement import adjusted_rand_index
from ..checks import Array, check_not_negative
from ..methods.gustafson_kessel import GustafsonKesselSteps
from .fuzzifier import candidates, choose_fuzzifier, fit_fcm, parted
from .grouping import Grouping
from .search import Search
from .shape_check import MIN_AGREEMENT, is_worse_partition, make_shape_warning
from .solution import Solution

RETRY_COUNT = 5
SHRINKAGES = (0.05, 0.2, 0.5, 0.8)
FEW_ROWS = "a cluster has more correlations to learn than it has rows"
FLAT = "a cluster lowers J by going flat, as on one value of a column with few values"


class ShrinkageWarning(UserWarning):
    """Gustafson–Kessel's shapes were made rounder than the textbook's, which changed the clusters.

    Examples
    --------
    >>> from fcm_teach.datasets import wine
    >>> type(fit_gustafson_kessel(Search.of(wine()[0], 3, seed=0)).warning) is ShrinkageWarning
    True
    """


def fit_gustafson_kessel(
    search: Search, m: float | None = None, shrinkage: float | None = None
) -> Solution:
    """Fit Gustafson–Kessel. By default, `shrinkage` is the least that leaves no cluster flat.

    Examples
    --------
    >>> X = [[0, 0], [1, 1], [2, 2], [9, 0], [8, 1], [7, 2]]
    >>> fit_gustafson_kessel(Search.of(X, 2, seed=0)).labels.tolist()
    [0, 0, 0, 1, 1, 1]
    """
    if shrinkage is not None and check_not_negative(shrinkage, "shrinkage") > 1:
        raise ValueError(f"shrinkage must be from 0 to 1, not {shrinkage!r}.")
    # Spread-out centers never find clusters that cross, so random starts follow them.
    varied = replace(search, extra_random_starts=search.n_init // 2)
    if m is not None:
        return _fit_at(varied, None, shrinkage, m)
    choice, start = choose_fuzzifier(search), None
    if choice.m < 2 and search.threshold < 3:
        # In many dimensions, a cluster that is free to stretch soon spreads over two groups, and J
        # rewards it. Crisper memberships and FCM's start hold it back.
        choice.m, start = (1 + choice.m) / 2, choice.centers
    solution = parted(search, choice, partial(_fit_at, varied, start, shrinkage))
    if choice.warning or not search.draws_starts or search.n_clusters == 1:
        return solution

    # The same happens in few dimensions to clusters of unequal size, or of few rows.
    sample = search.on_sample()
    centers = fit_fcm(sample, choice.m).centers if choice.centers is None else choice.centers
    reference = Grouping.around(sample, centers)
    if not is_worse_partition(sample, solution.labels[search.sample_rows], reference):
        return solution
    for lower_m in islice(candidates(search, below=solution.settings["m"]), RETRY_COUNT):
        retry = _fit_at(search, centers, shrinkage, lower_m)
        if not is_worse_partition(sample, retry.labels[search.sample_rows], reference):
            return retry
    retry.warning = make_shape_warning("Gustafson–Kessel")
    return retry


def _fit_at(search: Search, start: Array | None, shrinkage: float | None, m: float) -> Solution:
    def fit(search: Search, shrinkage: float) -> Solution:
        method = partial(GustafsonKesselSteps, m=m, shrinkage=shrinkage)
        return search.solve(method) if start is None else search.run(method, centers=start)

    solution = fit(search, shrinkage or 0.0)
    sample, labels = search.on_sample(), solution.labels[search.sample_rows]
    n, d = search.X.shape
    few_rows = n / search.n_clusters < d * (d - 1) / 2
    if shrinkage is None and (few_rows or _any_flat(sample, labels)):
        for shrinkage in SHRINKAGES[-1:] if few_rows else SHRINKAGES:
            rounder = fit(sample, shrinkage)
            if not _any_flat(sample, rounder.labels):
                break
        if adjusted_rand_index(labels, rounder.labels) < MIN_AGREEMENT and not solution.merged:
            method = partial(GustafsonKesselSteps, **rounder.settings)
            solution = search.run(method, centers=rounder.centers)
            fault = FEW_ROWS if few_rows else FLAT
            solution.warning = ShrinkageWarning(
                f"In the textbook's Gustafson–Kessel {fault}. So each shape was blended with a "
                f"round one, with shrinkage={shrinkage}. Pass shrinkage=0 for the textbook's fit."
            )
    return solution


def _any_flat(sample: Search, labels: Array) -> bool:
    """Say whether some cluster's members span fewer dimensions than the data do."""
    counted = np.full(len(labels), True) if sample.weights is None else sample.weights > 0
    X = sample.X[counted].astype(float)
    Z = (X - X[0]) / np.where(np.ptp(X, axis=0), np.ptp(X, axis=0), 1)
    whole = _dimensions(Z)
    # A straight line is a shape worth finding. Other flat clusters win just by being singular.
    return any(1 < _dimensions(Z[labels[counted] == k]) < whole for k in set(labels[counted]))


def _dimensions(points: Array) -> int:
    return int(np.linalg.matrix_rank(points - points[0], rtol=1e-6))
