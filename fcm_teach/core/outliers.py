"""Outliers that take a cluster for themselves, and so leave one center too few for the rest."""

import numpy as np

from .checks import Array, distinct_rows
from .updates import distance_rule

# An outlier cluster has at most this many rows, and this proportion of the mean cluster size.
MAX_ROW_COUNT, MAX_RELATIVE_SIZE = 3, 0.2
SAMPLE_ROWS = 2000


class OutlierWarning(UserWarning):
    """A cluster consists of very few rows, which may be errors in the data.

    Examples
    --------
    >>> import warnings
    >>> from fcm_teach import FuzzyCMeans
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     model = FuzzyCMeans(2, random_state=0).fit([[x] for x in [*range(20), 999]])
    >>> caught[0].category is OutlierWarning
    True
    """


def find_outlier_rows(labels: Array, n_clusters: int, weights: Array | None = None) -> Array:
    """Return the indices of the rows in clusters that are too small to be more than outliers.

    Examples
    --------
    >>> find_outlier_rows(np.array([0] * 20 + [1]), 2).tolist()
    [20]
    """
    counted = labels >= 0 if weights is None else (labels >= 0) & (weights > 0)
    counted_labels = labels[counted]
    row_counts = np.bincount(counted_labels, minlength=n_clusters)
    sizes = row_counts
    if weights is not None:
        sizes = np.bincount(counted_labels, weights[counted], minlength=n_clusters)
    is_tiny = (row_counts <= MAX_ROW_COUNT) & (sizes <= MAX_RELATIVE_SIZE * sizes.mean())
    return np.flatnonzero(counted & is_tiny[labels])


def find_distant_outliers(X: Array, labels: Array, V: Array, weights: Array | None) -> Array:
    """Return those of `find_outlier_rows` that no other cluster could have taken.

    They are farther from the other centers than 99% of the other rows are.
    """
    outliers = find_outlier_rows(labels, len(V), weights)
    # With a center for each distinct row, the other rows have lost nothing.
    if not outliers.size or distinct_rows(X, len(V) + 1, weights) <= len(V):
        return outliers[:0]
    other_centers = np.delete(V, labels[outliers], axis=0)
    other_rows = np.delete(np.arange(len(X)), outliers)[:: len(X) // SAMPLE_ROWS + 1]
    outlier_distances, other_distances = (
        distance_rule(X[rows].astype(float), other_centers).min(axis=1)
        for rows in (outliers, other_rows)
    )
    return outliers[outlier_distances > np.quantile(other_distances, 0.99)]
