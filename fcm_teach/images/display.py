"""How an image looks on a screen. Nothing here has a part in the clustering."""

from typing import Any

import numpy as np

from ..core.checks import Array
from ..core.pixel_outliers import estimate_value_range
from .load import load_image
from .pixels import WHITES, values_and_visibility


def preview(image: Any) -> Array:
    """Return anything that `load_image` takes as uint8 RGB, or RGBA if some of it is hidden.

    Examples
    --------
    >>> preview(np.array([[30_000, 30_100]]))[..., 0].tolist()
    [[0, 255]]
    """
    image = load_image(image)
    if image.ndim == 4:
        raise ValueError(
            f"A volume of shape {image.shape[:3]} is shown one slice at a time. Select one with "
            f"load_image(file, page={image.shape[2] // 2}), or segment the volume with SpatialFCM."
        )
    if not np.ma.isMaskedArray(image):
        return image
    return with_alpha(screen_colors(np.ma.getdata(image), *black_and_white(image)), alpha_of(image))


def black_and_white(image: Array) -> tuple[float, float]:
    """Return the values to show as black and as white: a usual scale, if the image fills one."""
    if not np.ma.isMaskedArray(image):
        return 0, 255
    lows, highs = estimate_value_range(*values_and_visibility(image))
    low, high = lows.min(), highs.max()
    if low == high and image.count():  # nearly flat, so the few other pixels are the picture
        low, high = float(image.min()), float(image.max())
    for white in WHITES:
        if -0.1 * white <= low and high <= 1.1 * white and high - low > white / 8:
            return 0, white
    return low, high


def screen_colors(values: Array, black: float, white: float) -> Array:
    """Turn the last axis into uint8 RGB. Bands go to red, green and blue in turn, so all show."""
    bands = values.shape[-1]
    colors = np.empty((*values.shape[:-1], 3), np.uint8)
    for channel in range(3):
        level = values[..., channel % bands :: 3].mean(axis=-1, dtype=float)
        level = (level.clip(black, white) - black) * (255 / (white - black or 1))
        colors[..., channel] = np.nan_to_num(level, copy=False).round()
    return colors


def alpha_of(image: Array) -> Array | None:
    """Return the (h, w) opacity, or None if all of the image shows."""
    if not np.ma.isMaskedArray(image):
        return image[..., 3].copy() if image.shape[2] == 4 else None
    _, visible = values_and_visibility(image)
    return None if visible.all() else visible * np.uint8(255)


def with_alpha(colors: Array, alpha: Array | None) -> Array:
    return colors if alpha is None else np.concatenate([colors, alpha[..., None]], axis=-1)
