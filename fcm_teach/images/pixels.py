"""The two forms in which an image is held, and the way from any array to one of them.

An ordinary picture is uint8 RGB or RGBA. An image that those would not hold in full is a masked
array of shape (h, w, bands): each channel is a measurement, and masked pixels take no part.
A volume is such an array of shape (x, y, z, bands).
"""

import math

import numpy as np

from ..core.checks import Array

MAX_PIXELS = 70_000_000
MAX_VALUES = 4 * MAX_PIXELS
WHITES = (255, 1, 65535)  # the scales on which pictures are stored


class Refusal(ValueError):
    """The image is sound, but is not taken as it stands. The message says what to do."""


def check_size(shape: tuple[int, ...], band_count: int = 1) -> None:
    if math.prod(shape) > MAX_PIXELS:
        raise Refusal(
            f"The image has {format_size(shape)}, past the limit of "
            f"{MAX_PIXELS // 10**6} megapixels. Scale it down first."
        )
    if math.prod(shape) * band_count > MAX_VALUES:
        raise Refusal(
            f"The image has {format_size(shape)} in {band_count:,} bands, past the limit of "
            f"{MAX_VALUES // 10**6} million values. Scale it down first."
        )


def format_size(shape: tuple[int, ...]) -> str:
    """Return an image's width × height, or a volume's axis lengths in order."""
    lengths, unit = (shape[::-1], "pixels") if len(shape) == 2 else (shape, "voxels")
    return " × ".join(f"{length:,}" for length in lengths) + f" {unit}"


def from_array(array: Array) -> Array:
    """Return an array in one of the two forms. A masked array is all bands, whatever its shape."""
    if array.dtype.kind not in "fiub":
        raise TypeError(f"An image must hold numbers, not {array.dtype}.")
    is_masked = np.ma.isMaskedArray(array)
    if array.ndim not in ((2, 3, 4) if is_masked else (2, 3)) or not array.size:
        raise ValueError(f"An image must have shape (h, w) or (h, w, bands), not {array.shape}.")
    array = np.atleast_3d(array)
    check_size(array.shape[:-1], array.shape[-1])
    if is_masked:
        return as_bands(np.ma.getdata(array), np.any(np.ma.getmaskarray(array), axis=-1))
    height, width, bands = array.shape
    if bands > max(4, min(height, width) // 2):
        raise ValueError(
            f"An image must have shape (h, w, bands), and {array.shape} seems to have its bands or "
            "pages first. Pass np.moveaxis(image, 0, -1), or np.ma.array(image) if it is right."
        )
    is_plain = array.dtype == np.uint8
    return from_channels(array, bands in (2, 4) and (is_plain or is_transparency(array[..., -1])))


def from_channels(channels: Array, has_alpha: bool) -> Array:
    """Return (h, w, k) channels as an ordinary picture if that loses nothing, or else as bands."""
    values = channels[..., :-1] if has_alpha else channels
    picture = _as_bytes(values) if values.shape[2] in (1, 3) else None
    alpha = channels[..., -1] if has_alpha else None
    if picture is None:
        return as_bands(values, np.zeros(values.shape[:2], bool) if alpha is None else alpha == 0)
    if picture.shape[2] == 1:
        picture = picture.repeat(3, axis=2)
    if alpha is not None and alpha.dtype != np.uint8:
        alpha = np.ceil(alpha / (alpha.max() or 1) * 255).astype(np.uint8)
    return picture if alpha is None or (alpha == 255).all() else np.dstack([picture, alpha])


def as_bands(values: Array, hidden: Array) -> Array:
    """Mask the hidden pixels, and those that lack a number in any band."""
    hidden = hidden | ~np.isfinite(values).all(axis=-1)
    values = values.astype(np.promote_types(values.dtype, np.uint8), copy=False)  # not bool
    return np.ma.array(values, mask=hidden[..., None].repeat(values.shape[-1], axis=-1))


def is_transparency(channel: Array) -> bool:
    """Say whether most pixels are clear or opaque, as is so for alpha and not for a measurement."""
    top = channel.max()
    is_opaque = np.isclose(top, (0, *WHITES), rtol=0.1, atol=0).any()
    return bool(is_opaque and np.mean((channel == 0) | (channel == top)) > 0.5)


def values_and_visibility(image: Array) -> tuple[Array, Array]:
    """Return either form's (h, w, bands) values, and the (h, w) pixels that take part."""
    if np.ma.isMaskedArray(image):
        return np.ma.getdata(image), ~np.ma.getmaskarray(image)[..., 0]
    return image[..., :3], np.all(image[..., 3:] > 0, axis=2)


def _as_bytes(values: Array) -> Array | None:
    """Return the values as uint8, if they are just its 256 levels on one of the usual scales."""
    if values.dtype == np.uint8:
        return values
    low, high = float(values.min()), float(values.max())
    fitting = [white for white in WHITES if low >= 0 and high <= white]
    if not fitting:
        return None
    is_whole = values.dtype.kind in "iu"  # so that its 1 is not white
    white = min(white for white in fitting if white > 1 or not is_whole)
    picture = np.empty(values.shape, np.uint8)
    for row, original in zip(picture, values, strict=True):
        levels = original * (255 / white)
        row[:] = levels.round()
        if (np.abs(levels - row) > 1e-6 * levels).any():
            return None
    return picture
