"""Indices that judge a fuzzy partition without true classes.

Where X has NaN, distances are partial: they use only the columns that have values.
"""

import numpy as np
from numpy.typing import ArrayLike

from ..core.arrays import in_safe_units, middle_of, raised, row_slices
from ..core.checks import Array, check_data, check_fuzzifier, check_memberships, check_partition
from ..core.fast.blocks import Block
from ..core.gaps import split_gaps
from ..core.methods.partial_distances import PartialDistanceSteps
from ..core.updates import cost_rule, distance_rule

# The silhouette compares all pairs of rows. Its tiles of pairs fit the cache.
TILE = 256
MOST_SILHOUETTE_ROWS = 500_000


def partition_coefficient(U: ArrayLike) -> float:
    """Return the mean of Σ_k u_ik²: 1 when crisp, and 1/c when flat. Higher is better.

    Examples
    --------
    >>> partition_coefficient([[1.0, 0.0], [0.5, 0.5]])
    0.75
    """
    U = check_memberships(U)
    return float(np.einsum("ik,ik->", U, U)) / len(U)


def modified_partition_coefficient(U: ArrayLike) -> float:
    """Return the partition coefficient rescaled to run from 0 to 1 for every c. Higher is better.

    Examples
    --------
    >>> modified_partition_coefficient([[1.0, 0.0], [0.5, 0.5]])
    0.5
    """
    c = _count_clusters(check_memberships(U), "The modified partition coefficient")
    return 1 - c / (c - 1) * (1 - partition_coefficient(U))


def partition_entropy(U: ArrayLike) -> float:
    """Return the mean of −Σ_k u_ik ln u_ik: 0 when crisp, and ln c when flat. Lower is better.

    Examples
    --------
    >>> round(partition_entropy([[1.0, 0.0], [0.5, 0.5]]), 4)
    0.3466
    """
    U = check_memberships(U)
    logs = np.log(np.maximum(U, 1e-300))  # so that 0 ln 0 is 0
    return abs(float(np.einsum("ik,ik->", U, logs))) / len(U)


def xie_beni(X: ArrayLike, U: ArrayLike, V: ArrayLike, m: float) -> float:
    """Return J / n over the least squared distance between centers. Lower is better.

    It is infinite when two centers coincide.

    Examples
    --------
    >>> xie_beni([[0], [2], [10], [12]], [[1, 0], [1, 0], [0, 1], [0, 1]], [[1], [11]], m=2)
    0.01
    """
    X, U, V = check_partition(X, U, V, gaps=True)
    c = _count_clusters(U, "The Xie-Beni index")
    X, V = in_safe_units(X, V)
    compactness = cost_rule(raised(U, check_fuzzifier(m)), _compute_distances(X, V)) / len(X)
    separation = float(distance_rule(V, V)[~np.eye(c, dtype=bool)].min())
    return compactness / separation if separation else float("inf")


def fukuyama_sugeno(X: ArrayLike, U: ArrayLike, V: ArrayLike, m: float) -> float:
    """Return J less the weighted scatter of the centers about the data's mean. Lower is better.

    Examples
    --------
    >>> fukuyama_sugeno([[0], [2], [10], [12]], [[1, 0], [1, 0], [0, 1], [0, 1]], [[1], [11]], m=2)
    -96.0
    """
    X, U, V = check_partition(X, U, V, gaps=True)
    if np.isnan(X).any():  # Each row's mean has that row's gaps, so that both terms are partial.
        filled, known = split_gaps(X)
        mean = np.where(known, filled.mean(axis=0), np.nan)
    else:
        mean = np.ones((1, len(X))) @ X / len(X)  # many times as quick as X.mean for few columns
    D = _compute_distances(X, V)
    D -= _compute_distances(mean, V)
    return cost_rule(raised(U, check_fuzzifier(m)), D)


def fuzzy_silhouette(X: ArrayLike, U: ArrayLike) -> float:
    """Return the mean silhouette, weighted by each point's top membership less its second.

    It runs from −1 to 1, and higher is better; a partition with one hard cluster, or with no point
    that prefers a cluster, scores 0. Time grows as n², so over 500,000 rows are refused. Memory
    grows as n.

    Examples
    --------
    >>> round(fuzzy_silhouette([[0], [1], [9], [10]], [[1, 0], [1, 0], [0, 1], [0, 1]]), 3)
    0.889
    """
    X = check_data(X, gaps=True)
    U = check_memberships(U, X)
    _count_clusters(U, "The silhouette")
    if len(X) > MOST_SILHOUETTE_ROWS:
        raise ValueError(
            f"The silhouette compares every pair of rows, so it takes at most "
            f"{MOST_SILHOUETTE_ROWS:,}, and X has {len(X):,}. Pass a random sample of the rows."
        )
    second, first = np.sort(U, axis=1)[:, -2:].T
    _, labels, sizes = np.unique(U.argmax(axis=1), return_inverse=True, return_counts=True)
    if len(sizes) == 1 or not (first - second).any():
        return 0.0

    own = np.arange(len(X)), labels
    (X,) = in_safe_units(X)
    totals = (_sum_partial_distances if np.isnan(X).any() else _distance_totals)(X, labels)
    within = totals[own] / np.maximum(sizes[labels] - 1, 1)
    totals[own] = np.inf
    between = (totals / sizes).min(axis=1)
    larger = np.maximum(within, between)
    defined = (sizes[labels] > 1) & (larger > 0)
    silhouettes = np.divide(between - within, larger, out=np.zeros(len(X)), where=defined)
    return float(np.average(silhouettes, weights=first - second))


def _distance_totals(X: Array, labels: Array) -> Array:
    """Return, for each point and hard cluster, the sum of its distances to that cluster."""
    origin = middle_of(X)
    tiles = [Block(X, slice(top, top + TILE), origin) for top in range(0, len(X), TILE)]
    belongs = np.eye(labels.max() + 1)[labels]
    totals = np.zeros(belongs.shape)
    for index, one in enumerate(tiles):
        totals[one.rows] += np.sqrt(distance_rule(one.points, one.points)) @ belongs[one.rows]
        # Each pair of tiles is measured once, and counted in both directions.
        for other in tiles[:index]:
            distances = one.distances(other.points)
            np.sqrt(distances, out=distances)
            totals[one.rows] += distances @ belongs[other.rows]
            totals[other.rows] += distances.T @ belongs[one.rows]
    return totals


def _sum_partial_distances(X: Array, labels: Array) -> Array:
    """Return `_distance_totals` for rows with NaN. Each pair is measured on its shared columns.

    A pair that shares no column counts as the mean of the other pairs.
    """
    filled, known = split_gaps(X)
    observed = known.astype(float)
    X = (filled - middle_of(filled)) * observed
    squares, belongs = X**2, np.eye(labels.max() + 1)[labels]
    totals = np.empty(belongs.shape)
    for rows in row_slices(len(X), len(X)):
        shared_counts = observed[rows] @ observed.T
        D = squares[rows] @ observed.T + observed[rows] @ squares.T - 2 * X[rows] @ X.T
        distances = np.sqrt(np.maximum(D, 0) / np.maximum(shared_counts, 1))
        pair_counts = (shared_counts > 0) @ belongs
        totals[rows] = distances @ belongs / np.maximum(pair_counts, 1) * belongs.sum(axis=0)
    return totals


def _compute_distances(X: Array, V: Array) -> Array:
    if np.isnan(X).any():
        return PartialDistanceSteps(X, m=2).distances(V, None)
    return distance_rule(X, V)


def _count_clusters(U: Array, index: str) -> int:
    if U.shape[1] < 2:
        raise ValueError(f"{index} needs at least two clusters, but U has one column.")
    return int(U.shape[1])
