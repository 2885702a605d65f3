"""The collapse of FCM, in which centers meet: predicting it, and noticing it."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .arrays import in_safe_units, middle_of, row_slices
from .checks import Array, check_data, check_weights

# Two clusters count as one when they differ by less than this share of their size.
MERGED = 0.05
PRODUCTS = 12


class CollapseWarning(UserWarning):
    """Two or more centers have met, or would have met had a default not kept them apart.

    Examples
    --------
    >>> import warnings
    >>> from fcm_teach import FuzzyCMeans
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     model = FuzzyCMeans(2, m=2, init=[[5], [5]]).fit([[0], [1], [9], [10]])
    >>> caught[0].category is CollapseWarning
    True
    """


def collapse_threshold(X: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
    """Return m*, above which FCM is drawn to put every center at the mean; infinity if never.

    With z a centered row scaled to length 1, and λ the largest eigenvalue of the mean of z zᵀ,
    m* = 1 / (1 − 2λ) for λ < 1/2. Lesson 09 derives it.

    Examples
    --------
    >>> round(collapse_threshold(np.vstack([np.eye(4), -np.eye(4)])), 6)
    2.0
    """
    X = check_data(X, as_float=False)
    weights = check_weights(sample_weight, X)
    shares = np.full(len(X), 1 / len(X)) if weights is None else weights / weights.sum()
    (Z,) = in_safe_units(X)
    Z = Z - middle_of(Z)
    Z -= shares @ Z
    lengths = np.sqrt(np.vecdot(Z, Z))
    has_direction = lengths > 0
    if not shares @ has_direction:
        return math.inf
    scale = np.sqrt(shares / (shares @ has_direction))
    Z *= np.divide(scale, lengths, out=np.zeros(len(Z)), where=has_direction)[:, None]
    margin = 1 - 2 * largest_eigenvalue(Z)
    return 1 / margin if margin > 1e-12 else math.inf


def largest_eigenvalue(Z: Array) -> float:
    """Return that of ZᵀZ, which is also that of ZZᵀ, so the smaller of the two serves."""
    tall = Z if len(Z) >= Z.shape[1] else Z.T
    size = tall.shape[1]
    if size <= 300:
        return float(np.linalg.eigvalsh(tall.T @ tall)[-1])
    # Repeated products turn any vector toward the main axis. The best mix of them is nearer still.
    basis = np.random.RandomState(0).standard_normal((1, size))
    basis /= np.linalg.norm(basis)
    images = [tall @ basis[0]]
    for _ in range(PRODUCTS):
        basis = np.linalg.qr(np.vstack([basis, images[-1] @ tall]).T)[0].T
        images.append(tall @ basis[-1])
    return float(np.linalg.norm(np.array(images), 2) ** 2)


def safe_fuzzifier(threshold: float) -> float:
    """Return 2, or halfway from 1 to the collapse threshold if that is lower."""
    return min(2.0, 1 + (threshold - 1) / 2)


def merged_clusters(U: Array, weights: Array | None = None, m: float = 2) -> list[tuple[int, int]]:
    """Return the pairs of clusters that every point belongs to about equally."""
    overlaps = np.zeros((U.shape[1], U.shape[1]))
    for rows in row_slices(len(U), U.shape[1], fewest_rows=256):
        overlaps += U[rows].T @ (U[rows] if weights is None else U[rows] * weights[rows, None])
    sizes = np.diag(overlaps)
    gaps = np.add.outer(sizes, sizes) - 2 * overlaps  # Σ_i (u_ij − u_ik)²
    # A large m flattens the memberships of distinct centers too, in proportion to m − 1.
    return close_pairs(gaps, sizes / max(1, m - 1) ** 2)


def count_apart(n_clusters: int, merged: list[tuple[int, int]]) -> int:
    """Return how many clusters are left when these pairs count as one."""
    return n_clusters - len({k for _, k in merged})


def close_pairs(gaps: Array, sizes: Array) -> list[tuple[int, int]]:
    """Return the pairs whose squared gap is a small part of the squared size of both."""
    alike = gaps < MERGED**2 * np.minimum.outer(sizes, sizes)
    return [(j, k) for j, k in np.argwhere(alike).tolist() if j < k]
