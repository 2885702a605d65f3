"""Detection of a uniform, noisy background that a fit has split between two clusters."""

import numpy as np

from .checks import Array
from .grid import Grid
from .updates import distance_rule

BORDER_WIDTH = 2
MIN_BORDER_PIXELS = 100
MIN_BORDER_PROPORTION = 0.8  # A texture has all of the clusters on its border.
# A cluster's mean weight on the border over its mean weight overall: about 1 for the background.
MIN_BORDER_WEIGHT_RATIO = 0.5
# Two regions whose means are one noise standard deviation apart give 0.35; pure noise gives 0.
MAX_NOISE_CORRELATION = 0.2
MIN_FOREGROUND_Z_SCORE = 6


def is_background_split(X: Array, grid: Grid, U: Array, V: Array, m: float) -> bool:
    """Return whether the image's border determines two centers that only noise separates."""
    is_border = np.ones(grid.mask.shape, dtype=bool)
    is_border[(slice(BORDER_WIDTH, -BORDER_WIDTH),) * is_border.ndim] = False
    is_border = is_border[grid.mask]
    if len(V) < 2 or is_border.sum() < MIN_BORDER_PIXELS:
        return False
    pair = np.argsort(distance_rule(V, V)[U[is_border].sum(axis=0).argmax()])[:2]
    is_in_pair = np.isin(U.argmax(axis=1), pair)
    if is_in_pair[is_border].mean() < MIN_BORDER_PROPORTION:
        return False
    weights = U[:, pair] ** m
    if (weights[is_border].mean(axis=0) < MIN_BORDER_WEIGHT_RATIO * weights.mean(axis=0)).any():
        return False

    values = X @ np.sign(V[pair[0]] - V[pair[1]])
    # At this stride, adjacent pixels of an upsampled image have independent noise.
    strided = (slice(None, None, 2 * grid.estimate_noise_lag(values) - 1),) * grid.mask.ndim
    inside = grid.mask[strided]
    is_background = grid.image(is_border & is_in_pair)[strided][inside]
    return bool(is_background.any()) and _is_noise_around_object(
        grid.image(values)[strided][inside], Grid(inside), is_background
    )


def _is_noise_around_object(values: Array, grid: Grid, is_background: Array) -> bool:
    z_scores = _standardize(values, is_background)
    local_z_scores = _standardize(grid.neighbor_means(z_scores[:, None])[:, 0], is_background)
    correlation = np.mean((z_scores * local_z_scores)[is_background])
    has_foreground = np.abs(local_z_scores).max() > MIN_FOREGROUND_Z_SCORE
    return bool(has_foreground and abs(correlation) < MAX_NOISE_CORRELATION)


def _standardize(values: Array, is_reference: Array) -> Array:
    reference = values[is_reference]
    return (values - reference.mean()) / (reference.std() or np.inf)
