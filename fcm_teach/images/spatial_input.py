"""Validate the image and the mask that are passed to `SpatialFCM.fit`."""

from numbers import Integral
from typing import Any

import numpy as np

from ..core.checks import Array
from .load import load_image
from .pixels import values_and_visibility

MAX_COLOR_BANDS = 4
MAX_MULTISPECTRAL_BANDS = 16
# Adjacent slices of a volume differ about as much as adjacent pixels do. Bands differ more.
MAX_SLICE_DIFFERENCE_RATIO = 1.5


def load_pixels(image: Any, mask: Any, channel_axis: int | None) -> tuple[Array, Array]:
    """Return the image with its bands on the last axis, and the mask of the pixels to cluster."""
    bands = _move_bands_last(image, channel_axis) if _is_array(image) else _load_bands(image)
    inside = np.asarray(~np.ma.getmaskarray(bands).any(axis=-1))
    if mask is not None:
        inside &= _check_mask(mask if _is_array(mask) else _load_bands(mask), inside.shape)
    if not inside.any():
        raise ValueError("No pixel is left to cluster. A mask is true at the pixels to keep.")
    bands = np.ma.getdata(bands)
    if (is_invalid := inside & ~np.isfinite(bands).all(axis=-1)).any():
        index = tuple(np.argwhere(is_invalid)[0].tolist())
        raise ValueError(
            f"The image contains NaN or infinity, first at {index}. Leave such pixels out with a "
            "mask: for a gray image, mask=np.isfinite(image)."
        )
    return bands, inside


def _is_array(source: Any) -> bool:
    """Return False for a path, bytes, an upload, an open file or a nibabel image."""
    is_array_like = hasattr(source, "__array__") or hasattr(source, "__array_interface__")
    is_sequence = isinstance(source, list | tuple) and not any(isinstance(s, dict) for s in source)
    return is_array_like or is_sequence


def _load_bands(source: Any) -> Array:
    values, visible = values_and_visibility(load_image(source))
    if (values == values[..., :1]).all():  # load_image returns 8-bit gray as RGB
        values = values[..., :1]
    return np.ma.array(values, mask=np.broadcast_to(~visible[..., None], values.shape))


def _move_bands_last(image: Any, channel_axis: int | None) -> Array:
    array = image if np.ma.isMaskedArray(image) else np.asarray(image)
    if array.dtype.kind not in "fiub":
        raise ValueError(f"image must be an array of real numbers, but holds {array.dtype}.")
    if channel_axis is None:
        if array.ndim == 3 and array.size and (axis := _find_band_axis(array)) is not None:
            raise ValueError(
                f"An image of shape {array.shape} may have {array.shape[axis]} colors or bands, "
                f"or be a thin volume. For color, pass channel_axis={axis}, as for any other "
                "bands. For a volume, pass image[..., None] and channel_axis=-1."
            )
        is_gray_volume = array.shape[3:] == (1,)  # as load_image returns it
        bands = array if is_gray_volume else array[..., None]
    elif isinstance(channel_axis, Integral) and -array.ndim <= channel_axis < array.ndim:
        bands = np.moveaxis(array, channel_axis, -1)
    else:
        raise ValueError(f"channel_axis={channel_axis!r} is no axis of shape {array.shape}.")
    if bands.ndim not in (3, 4) or not bands.size:
        raise ValueError(
            "image must have shape (height, width) or (depth, height, width), and one more axis "
            f"if channel_axis names it, but has shape {array.shape} with {channel_axis=}. "
            "For a table of points, use FuzzyCMeans."
        )
    return bands


def _find_band_axis(array: Array) -> int | None:
    """Return the axis of a 3-D array, -1 or 0, that may hold bands rather than slices."""
    if 1 < array.shape[-1] <= MAX_COLOR_BANDS:
        return -1
    for axis in (-1, 0):
        planes = np.moveaxis(np.ma.getdata(array), axis, 0)
        if not 1 < len(planes) <= min(planes.shape[1:]) // 2:
            continue
        if axis == -1 and len(planes) <= MAX_MULTISPECTRAL_BANDS:
            return axis
        across, within = (_compute_median_difference(planes, along) for along in (0, 1))
        if across > MAX_SLICE_DIFFERENCE_RATIO * within:
            return axis
    return None


def _compute_median_difference(array: Array, axis: int) -> float:
    differences = np.diff(np.nan_to_num(array.astype(float), posinf=0, neginf=0), axis=axis)
    return float(np.median(np.abs(differences)))


def _check_mask(mask: Any, shape: tuple[int, ...]) -> Array:
    values = np.ma.filled(np.ma.asarray(mask), 0)
    if values.shape not in (shape, (*shape, 1)):
        raise ValueError(
            f"mask must have shape {shape}, a value for each pixel, but has shape {values.shape}. "
            "If the image has bands, name their axis with channel_axis."
        )
    if values.dtype.kind not in "fiub" or (values.dtype.kind == "f" and (values % 1 != 0).any()):
        raise ValueError("mask must hold True and False, or whole numbers. Try mask > 0.5.")
    return values.reshape(shape) != 0
