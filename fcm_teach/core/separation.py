"""The test of separation: is there a gap, a band of low density, between two neighboring clusters?

The rows are projected onto the line through the two cluster means, and counted in three windows of
equal width: one at each mean, and one between them. If the density along the line has one peak,
the middle window is expected to hold at least as many rows as the emptier of the other two.
"""

import math
from collections.abc import Iterator

import numpy as np

from .checks import Array, Random
from .updates import distance_rule

# Lengths are in units of the distance between the two means, which lie at positions 0 and 1.
WINDOW_WIDTH = 0.35
# Between clusters of unequal size or spread, the lowest density is not midway.
GAP_POSITIONS = (0.35, 0.5, 0.65)
# The windows extend as far from the line as this proportion of the pair's rows, and no farther,
# because other clusters would project into the gap.
RADIUS_QUANTILE, MIN_RADIUS = 0.75, 0.4
# A disc beside the line connects the pair if it holds this proportion of the rows in one at a mean.
DISC_RADIUS, BRIDGE_RATIO = 0.25, 0.45
BRIDGE_OFFSETS = np.outer([-1, 1], np.linspace(DISC_RADIUS, 1, 16)).ravel()
MIN_CLUSTER_SIZE = 4
SPLIT_COUNT = 3

Pair = tuple[int, int]
# The rows of the first half, and the cluster means of the first half and of the second.
Split = tuple[Array, Array, Array]


def compute_gap_p_values(
    X: Array, labels: Array, rng: Random, *, whiten: bool = False, max_ratio: float = 0.75
) -> dict[Pair, float]:
    """Return a p-value for each pair of neighboring clusters. It is small if a gap separates them.

    Neighbors are joined by the minimum spanning tree of the cluster means. A cluster of fewer than
    `MIN_CLUSTER_SIZE` rows is not tested. Each p-value is multiplied by the number of pairs
    (the Bonferroni correction).

    Parameters
    ----------
    X : array of shape (n, d)
    labels : array of shape (n,)
    rng : generator
    whiten : bool, default=False
        Decorrelate the columns first, for a model that learns its clusters' shapes.
    max_ratio : float, default=0.75
        A gap must hold fewer rows than this proportion of either peak's, however large n is.

    Examples
    --------
    >>> rng, labels = np.random.RandomState(0), np.repeat([0, 1], 50)
    >>> X = rng.normal(size=(100, 2)) + 6 * labels[:, None]
    >>> compute_gap_p_values(X, labels, rng)[0, 1] < 0.001
    True
    """
    cluster_ids, sizes = np.unique(labels, return_counts=True)
    cluster_ids = cluster_ids[sizes >= MIN_CLUSTER_SIZE]
    if len(cluster_ids) < 2:
        return {}
    tested = np.isin(labels, cluster_ids)
    labels = np.searchsorted(cluster_ids, labels[tested])
    X = _jitter_columns(X[tested], rng)
    X -= X.mean(axis=0)
    X /= np.abs(X).max() or 1
    if whiten:
        directions, scales, _ = np.linalg.svd(X, full_matrices=False)
        X = directions[:, scales >= 1e-9 * scales[0]]

    means = _compute_means(X, labels)
    splits = [_draw_split(X, labels, rng) for _ in range(SPLIT_COUNT)]
    pairs = sorted(_find_spanning_tree(means))
    return {
        (int(cluster_ids[j]), int(cluster_ids[k])): min(
            1.0, len(pairs) * _test_pair(X, labels, means, splits, (j, k), max_ratio)
        )
        for j, k in pairs
    }


def compute_binomial_p_value(gap_count: int, peak_count: int) -> float:
    """Return the probability of so few rows in the gap, if both windows were equally likely.

    Examples
    --------
    >>> compute_binomial_p_value(0, 5) == 1 / 2**5
    True
    """
    total = gap_count + peak_count
    return sum(math.comb(total, count) for count in range(gap_count + 1)) / 2**total


def _test_pair(
    X: Array, labels: Array, means: Array, splits: list[Split], pair: Pair, max_ratio: float
) -> float:
    """Return the smallest p-value of a gap at any of `GAP_POSITIONS`, or 1 if there is none."""
    start, end = means[list(pair)]
    if np.array_equal(start, end):
        return 1.0
    in_pair, positions = np.isin(labels, pair), _compute_positions(X, means, pair)
    residuals = (X - start - np.outer(positions, end - start)) / np.linalg.norm(end - start)
    # Directions outside the span of the means tell no clusters apart, and would only add noise.
    radii = np.linalg.norm(residuals @ np.linalg.qr((means[1:] - means[0]).T).Q, axis=1)
    near_line = radii <= max(np.quantile(radii[in_pair], RADIUS_QUANTILE), MIN_RADIUS)
    held_out = np.array([_compute_held_out_positions(X, split, pair) for split in splits])

    def count_window(middle: float) -> int:
        in_window = np.abs(held_out[:, near_line] - middle) < WINDOW_WIDTH / 2
        return round(in_window.sum() / len(splits))

    p_value, peak_count = 1.0, min(count_window(0), count_window(1))
    for gap in GAP_POSITIONS:
        gap_count = count_window(gap)
        if gap_count < max_ratio * peak_count and not _has_bridge(
            positions[in_pair], residuals[in_pair], gap
        ):
            p_value = min(p_value, compute_binomial_p_value(gap_count, peak_count))
    return p_value


def _has_bridge(positions: Array, residuals: Array, gap: float) -> bool:
    """Return whether a dense band passes `gap` beside the line, rather than on it.

    A curved cloud, such as a ring, has two peaks along the line, although it is in one piece.
    """
    offsets = residuals @ np.linalg.svd(residuals, full_matrices=False).Vh[0]

    def count_fullest_disc(position: float, disc_offsets: Array) -> int:
        squared_distances = (positions - position) ** 2 + (offsets - disc_offsets[:, None]) ** 2
        return int((squared_distances < DISC_RADIUS**2).sum(axis=1).max())

    peak_count = min(count_fullest_disc(position, np.zeros(1)) for position in (0, 1))
    on_line_count = count_fullest_disc(gap, np.zeros(1))
    return count_fullest_disc(gap, BRIDGE_OFFSETS) > max(on_line_count, BRIDGE_RATIO * peak_count)


def _compute_positions(X: Array, means: Array, pair: Pair) -> Array:
    start, end = means[list(pair)]
    direction = (end - start) / max((end - start) @ (end - start), 1e-300)
    return X @ direction - start @ direction


def _compute_held_out_positions(X: Array, split: Split, pair: Pair) -> Array:
    """Place each half of the rows on the line through the other half's means.

    In many dimensions, even noise shows a gap along a line that its own rows define.
    """
    in_first_half, first_means, second_means = split
    return np.where(
        in_first_half,
        _compute_positions(X, second_means, pair),
        _compute_positions(X, first_means, pair),
    )


def _jitter_columns(X: Array, rng: Random) -> Array:
    """Spread each value halfway to the next ones, so that a column's own steps are no gaps.

    No value moves farther than the step on its other side, which keeps a wide gap open.
    """
    jittered = X.astype(float)
    for column in jittered.T:
        values, indices = np.unique(column, return_inverse=True)
        if len(values) > 1:
            steps = np.pad(np.diff(values), 1, mode="edge")
            below, above = steps[indices], steps[indices + 1]
            column += rng.uniform(-np.minimum(below / 2, above), np.minimum(above / 2, below))
    return jittered


def _draw_split(X: Array, labels: Array, rng: Random) -> Split:
    """Split each cluster into two random halves."""
    first = np.zeros(len(X), dtype=bool)
    first[np.lexsort((rng.random(len(X)), labels))[::2]] = True
    return first, _compute_means(X[first], labels[first]), _compute_means(X[~first], labels[~first])


def _compute_means(X: Array, labels: Array) -> Array:
    members = labels == np.unique(labels)[:, None]
    return members @ X / members.sum(axis=1, keepdims=True)


def _find_spanning_tree(means: Array) -> Iterator[Pair]:
    """Yield the edges of the minimum spanning tree, by Prim's algorithm."""
    distances = distance_rule(means, means)
    in_tree = np.arange(len(means)) == 0
    while not in_tree.all():
        candidates = np.where(in_tree[:, None] & ~in_tree, distances, np.inf)
        j, k = divmod(int(candidates.argmin()), len(means))
        in_tree[k] = True
        yield min(j, k), max(j, k)
