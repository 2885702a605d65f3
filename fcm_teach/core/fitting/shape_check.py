"""The check that a method with learned shapes has not lost the clusters that FCM finds."""

import numpy as np

from ..agreement import adjusted_rand_index
from ..checks import Array
from ..methods.covariances import covariances
from .grouping import FEWEST_ROWS, Grouping
from .search import Search

# Two partitions are the same one from this adjusted Rand index up.
MIN_AGREEMENT = 0.9


class ShapeWarning(UserWarning):
    """A method that learns shapes found other clusters than FCM's, and they fit the data worse.

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     warnings.warn(make_shape_warning("Gath–Geva"))
    >>> caught[0].category is ShapeWarning
    True
    """


def make_shape_warning(method_name: str) -> ShapeWarning:
    return ShapeWarning(
        f"{method_name}'s clusters differ from those of a method with spherical clusters, and fit "
        "the data worse by the Bayesian information criterion. The data may have too few rows to "
        "learn each cluster's shape. Compare with FuzzyCMeans."
    )


def is_worse_partition(sample: Search, labels: Array, reference: Grouping) -> bool:
    """Return whether `labels` differ from the reference's, and describe the sample less well."""
    if np.median(reference.counts()) < FEWEST_ROWS:  # too few to estimate a variance
        return False
    if adjusted_rand_index(labels, reference.labels) >= MIN_AGREEMENT:
        return False
    excess = _compute_bic(sample.X, Grouping(sample, labels)) - _compute_bic(sample.X, reference)
    return bool(excess > 1 / np.sqrt(len(labels)))  # about its standard error


def _compute_bic(X: Array, groups: Grouping) -> float:
    """Return the groups' BIC per row, as spherical or ellipsoidal Gaussians: the lower one."""
    varies = X.max(axis=0) > X.min(axis=0)
    X = X[:, varies].astype(float)
    (row_count, column_count), sizes = X.shape, groups.sizes[groups.sizes > 0]
    members = (groups.labels[:, None] == np.flatnonzero(groups.sizes)) * groups.weights[:, None]
    F = covariances(X, groups.centers[groups.sizes > 0][:, varies], members)
    # Each group borrows one row's worth of the average variances, so that none is singular.
    pooled = np.einsum("k,kaa->a", sizes, F) + 1e-9 * X.var(axis=0)
    F += np.diag(pooled) / (row_count * sizes)[:, None, None]
    spherical = column_count * np.log(np.linalg.trace(F) / column_count)
    ellipsoidal = np.linalg.slogdet(F).logabsdet
    extra_parameter_count = len(sizes) * (column_count * (column_count + 1) / 2 - 1)
    penalty = extra_parameter_count * np.log(row_count) / row_count
    return min(sizes @ spherical, sizes @ ellipsoidal + penalty) - 2 * sizes @ np.log(sizes)
