"""The equations of fuzzy c-means.

    J    = Σ_i Σ_k u_ik^m d_ik²                       the objective
    v_k  = Σ_i u_ik^m x_i / Σ_i u_ik^m                the center update
    u_ik = (1/d_ik²)^(1/(m−1)) / (the sum over k)     the membership update

X is (n, d), U is (n, c), V is (c, d), and D is (n, c) with D[i, k] = d_ik².
Each formula stands once, as a *rule*. The functions above the rules check their input first.
"""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import in_safe_units, raised, row_slices
from .checks import (
    Array,
    check_centers,
    check_data,
    check_fuzzifier,
    check_memberships,
    check_no_empty_cluster,
    check_no_overflow,
    check_partition,
)
from .memory import check_memory

MANY_DIFFERENCES = 2**24


def objective(X: ArrayLike, U: ArrayLike, V: ArrayLike, m: float) -> float:
    """Return J, the sum of squared distances weighted by memberships to the power m.

    Parameters
    ----------
    X, U, V : arrays of shape (n, d), (n, c) and (c, d)
        The points, their memberships, and the centers.
    m : float
        The fuzzifier, greater than 1.

    Examples
    --------
    >>> objective([[1.0]], [[0.5, 0.5]], [[0.0], [4.0]], m=2)
    2.5
    """
    X, U, V = check_partition(X, U, V)
    return cost_rule(U ** check_fuzzifier(m), distance_rule(X, V))


def update_centers(X: ArrayLike, U: ArrayLike, m: float) -> Array:
    """Return the centers (c, d) that make J least for these memberships: weighted means.

    Parameters
    ----------
    X, U : arrays of shape (n, d) and (n, c)
        The points and their memberships.
    m : float
        The fuzzifier, greater than 1.

    Examples
    --------
    >>> update_centers([[0.0], [10.0]], [[1.0, 0.0], [0.5, 0.5]], m=2).tolist()
    [[2.0], [10.0]]
    """
    X, m = check_data(X), check_fuzzifier(m)
    U = check_memberships(U, X)
    check_no_empty_cluster(U)
    return center_rule(X, weight_rule(U, m))


def update_memberships(X: ArrayLike, V: ArrayLike, m: float) -> Array:
    """Return the memberships (n, c) that make J least for these centers.

    Parameters
    ----------
    X, V : arrays of shape (n, d) and (c, d)
        The points and the centers.
    m : float
        The fuzzifier, greater than 1.

    Examples
    --------
    >>> update_memberships([[1.0]], [[0.0], [4.0]], m=2).round(3).tolist()
    [[0.9, 0.1]]
    """
    X = check_data(X)
    X, V = in_safe_units(X, check_centers(V, X))
    return membership_rule(distance_rule(X, V), m)


def squared_distances(X: ArrayLike, V: ArrayLike) -> Array:
    """Return D (n, c): the squared distance from each point to each center.

    Examples
    --------
    >>> squared_distances([[3.0, 4.0]], [[0.0, 0.0], [3.0, 3.0]]).tolist()
    [[25.0, 1.0]]
    """
    X = check_data(X)
    return distance_rule(X, check_centers(V, X))


def distance_rule(X: Array, V: Array) -> Array:
    """Return d_ik²: add up the squared differences of x_i and v_k."""
    check_memory(2 * len(X) * len(V), "Comparing {:,} points with {:,} centers", len(X), len(V))
    if X.size * len(V) > MANY_DIFFERENCES:
        from scipy.spatial.distance import cdist  # three times as quick, but slow to import

        D = cdist(V, X, "sqeuclidean").T
    else:
        D = np.empty((len(X), len(V)), order="F")  # NumPy is quickest along long runs of numbers.
        for rows in row_slices(len(X), V.size):
            differences = np.ascontiguousarray(X[rows].T) - V[:, :, None]
            np.einsum("kai,kai->ki", differences, differences, out=D[rows].T)
    check_no_overflow(D.max())
    return D


def membership_rule(D: ArrayLike, m: float) -> Array:
    """Share each point among the clusters, given its squared distances D (n, c).

    Examples
    --------
    >>> membership_rule([[0.0, 0.0, 9.0]], m=2).tolist()
    [[0.5, 0.5, 0.0]]
    """
    D, m = np.asarray(D, dtype=float), check_fuzzifier(m)
    # Only ratios matter, and ratios to the nearest are at most 1, so no power of them overflows.
    nearest = D.min(axis=1, keepdims=True)
    if nearest.min() > 0:
        closeness = nearest / D
    elif nearest.min() == 0:  # A point on a center makes 0/0, whose limit is 1.
        closeness = np.divide(nearest, D, out=np.ones_like(D), where=D > 0)
    else:
        raise ValueError("D must hold squared distances, but has a negative number or NaN.")
    closeness = raised(closeness, 1 / (m - 1))
    closeness *= 1 / closeness.sum(axis=1, keepdims=True)
    return closeness


def weight_rule(U: Array, m: float) -> Array:
    """Return u_ik^m, with each column scaled so that its largest is 1.

    A factor common to a column cancels in the mean, and this one stops u^m from underflowing.
    """
    return raised(U / U.max(axis=0, initial=1e-300), m)


def center_rule(X: Array, weights: Array, previous: Array | None = None) -> Array:
    """Return each cluster's weighted mean. One with no weight stays at its `previous` center."""
    return weighted_means((X.T @ weights).T, weights.sum(axis=0)[:, None], previous)


def weighted_means(sums: Array, totals: Array, previous: Array | None) -> Array:
    """Divide the top of the center update, (c, d), by its bottom, (c, 1)."""
    if totals.all():
        return sums / totals
    if previous is None:
        raise ValueError(f"Cluster {totals.argmin()} is empty: its members have no weight.")
    return np.divide(sums, totals, out=previous.copy(), where=totals > 0)


def cost_rule(weights: Array, D: Array) -> float:
    """Return J from the weights u_ik^m and the squared distances."""
    # A dot product would wake threads that then spin, on the cores that a browser needs.
    return float(np.einsum("ik,ik->", weights, D))
