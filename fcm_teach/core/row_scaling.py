"""Z-scoring of rows, which keeps the shape of a curve and removes its level and amplitude."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .arrays import row_slices
from .checks import Array, check_data

# A long gap covers this proportion of the columns, and scattered gaps would rarely produce it.
MIN_GAP_PROPORTION, MAX_CHANCE_GAP_COUNT = 0.25, 0.1
NEIGHBOR_COUNT, MAX_REFERENCE_ROWS = 5, 2000


def scale_rows(X: ArrayLike) -> Array:
    """Z-score each row, which leaves its shape. A flat row becomes 0, and NaN stays NaN.

    Notes
    -----
    A row is scaled over the values that it has. But part of a curve has another mean and standard
    deviation than the whole. So a row with a long gap gets the mean and standard deviation that
    the five most similar other rows have over its columns. A gap is long if it covers a quarter of
    the columns, and is longer than the table's scattered gaps would be by chance. Columns without
    any value are ignored.

    Examples
    --------
    >>> scale_rows([[1, np.nan, 3], [10, np.nan, 70], [5, 5, 5]]).tolist()
    [[-1.0, nan, 1.0], [-1.0, nan, 1.0], [0.0, 0.0, 0.0]]
    """
    Z = _standardize_rows(check_data(X, gaps=True))
    columns = ~np.isnan(Z).all(axis=0)
    has_shape, has_long_gap = np.nan_to_num(Z).any(axis=1), _has_long_gap(Z[:, columns])
    partial = np.flatnonzero(has_shape & has_long_gap)
    if not partial.size:
        return Z
    references = np.flatnonzero(has_shape & ~has_long_gap)
    if not references.size:
        raise ValueError(
            f"Rows {partial[:10].tolist()}{' and more' if partial[10:].size else ''} of X each "
            "lack a long run of columns, and no row spans all columns, so they cannot be put on "
            "one scale. Keep only the columns that the rows share."
        )
    references = references[:: math.ceil(len(references) / MAX_REFERENCE_ROWS)]
    curves = np.array([_interpolate_gaps(row) for row in Z[np.ix_(references, columns)]])
    for chunk in row_slices(len(partial), len(curves)):
        cells = partial[chunk, None], np.flatnonzero(columns)
        Z[cells] = _rescale_like_neighbors(Z[cells], curves)
    return Z


def _standardize_rows(X: Array) -> Array:
    counts = np.maximum((~np.isnan(X)).sum(axis=1, keepdims=True), 1)
    # From the row's minimum, so that a flat row is exactly 0, with no rounding error to magnify.
    offsets = X - np.fmin.reduce(X, axis=1, keepdims=True)
    offsets -= np.nansum(offsets, axis=1, keepdims=True) / counts
    spreads = np.sqrt(np.nansum(offsets**2, axis=1, keepdims=True) / counts)
    return offsets / np.where(spreads > 0, spreads, 1)


def _has_long_gap(X: Array) -> Array:
    missing = np.isnan(X)
    gap_rate = (missing[:, 1:] & ~missing[:, :-1]).sum() / max(1, (~missing[:, :-1]).sum())
    length = max(2, math.ceil(MIN_GAP_PROPORTION * X.shape[1]))
    while length < X.shape[1] and X.size * gap_rate**length > MAX_CHANCE_GAP_COUNT:
        length += 1
    missing_counts = np.pad(missing, ((0, 0), (1, 0))).cumsum(axis=1, dtype=np.int32)
    return (missing_counts[:, length:] - missing_counts[:, :-length] == length).any(axis=1)


def _interpolate_gaps(row: Array) -> Array:
    known = np.flatnonzero(~np.isnan(row))
    return np.interp(np.arange(len(row)), known, row[known])


def _rescale_like_neighbors(Z: Array, curves: Array) -> Array:
    """Give each row of Z the mean and spread, over its columns, of the most correlated curves."""
    known = ~np.isnan(Z)
    weights = known / known.sum(axis=1, keepdims=True)
    means = weights @ curves.T
    spreads = np.sqrt(np.maximum(weights @ curves.T**2 - means**2, 1e-12))
    correlations = (weights * np.nan_to_num(Z)) @ curves.T / spreads
    count = min(NEIGHBOR_COUNT, len(curves))
    neighbors = np.argpartition(-correlations, count - 1, axis=1)[:, :count]
    mean, spread = (
        np.median(np.take_along_axis(values, neighbors, axis=1), axis=1, keepdims=True)
        for values in (means, spreads)
    )
    return mean + spread * Z
