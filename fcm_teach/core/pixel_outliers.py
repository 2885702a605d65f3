"""Detection of hot and dead pixels, one of which can be extreme enough to take a center."""

import numpy as np

from .checks import Array

MAX_SAMPLE_PIXELS = 250_000


def estimate_value_range(values: Array, visible: Array) -> tuple[Array, Array]:
    """Return the 0.5% and 99.5% quantiles of each band, the last axis of `values`."""
    step = int((np.count_nonzero(visible) / MAX_SAMPLE_PIXELS) ** (1 / visible.ndim)) + 1
    strided = (slice(None, None, step),) * visible.ndim
    sample = values[strided][visible[strided]]
    if not len(sample):
        return np.zeros(values.shape[-1]), np.zeros(values.shape[-1])
    low = np.quantile(sample, 0.005, axis=0, method="higher")
    high = np.quantile(sample, 0.995, axis=0, method="lower")
    return np.minimum(low, high).astype(float), np.maximum(low, high).astype(float)


def find_isolated_outliers(values: Array, visible: Array) -> Array:
    """Return the mask of the pixels that exceed the value range by more than its width.

    Adjacent extreme pixels are a small object, so they are not outliers.

    Examples
    --------
    >>> row = np.array([[1, 2, 1, 2, 999, 1, 2]])
    >>> np.argwhere(find_isolated_outliers(row[..., None], row > 0)).tolist()
    [[0, 4]]
    """
    low, high = estimate_value_range(values, visible)
    width = np.where(high > low, high - low, np.inf)
    extreme = visible & ((values < low - width) | (values > high + width)).any(axis=-1)
    isolated = extreme.copy()
    for axis in range(extreme.ndim):
        neighbors, candidates = np.moveaxis(extreme, axis, 0), np.moveaxis(isolated, axis, 0)
        candidates[1:] &= ~neighbors[:-1]
        candidates[:-1] &= ~neighbors[1:]
    return isolated
