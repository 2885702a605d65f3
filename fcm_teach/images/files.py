"""Decode an image file, with all of its depth and all of its bands."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import Any

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from ..core.checks import Array
from .pixels import MAX_PIXELS, Refusal, as_bands, check_size, from_channels, is_transparency

MAX_BYTES = 500_000_000
FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "GIF", "BMP")
TIFF_MARKS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
PNG_DEPTH = 24  # the place in the file of its bits per channel
NO_DATA_RTOL = 1e-3  # -3.4e38 still matches the float32 minimum


def decode(name: str, raw: bytes, page: int | None) -> Array:
    """Return one page of a file, upright, in one of the forms that `pixels` describes."""
    # Pillow has a higher limit of its own; ours gives the clearer message.
    ignore_limit = warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning)
    with describe_read_errors(name), ignore_limit:
        return _tiff(raw, page) if raw.startswith(TIFF_MARKS) else _other(raw, page)


@contextmanager
def describe_read_errors(name: str) -> Iterator[None]:
    """Convert a decoder's exception to a ValueError that names the file and the cause."""
    try:
        yield
        return
    except Image.DecompressionBombError:
        reason = f"It is far past the limit of {MAX_PIXELS // 10**6} megapixels. Scale it down."
    except UnidentifiedImageError:
        reason = (
            f"It is none of {', '.join(FORMATS)}. Save it as JPEG or PNG. A NIfTI scan is "
            "recognized by its file name, which must end in .nii or .nii.gz."
        )
    except Refusal as refusal:
        reason = str(refusal)
    except MemoryError:
        raise
    except Exception as error:  # Each decoder fails on a broken file in ways of its own.
        reason = f"It is damaged ({error})."
    raise ValueError(f"Cannot read {name}. {reason}")


def from_pillow(picture: Image.Image) -> Array:
    """Return a Pillow image's present frame."""
    check_size((picture.height, picture.width))  # known from the header, before decoding
    if picture.getexif().get(ExifTags.Base.Orientation, 1) != 1:
        picture = ImageOps.exif_transpose(picture)
    if picture.mode[0] in "IF":  # deep gray, which a conversion would clip at 255
        return from_channels(np.array(picture)[..., None], has_alpha=False)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    channels = np.array(picture if picture.mode == mode else picture.convert(mode))
    return from_channels(channels, has_alpha=mode == "RGBA")


def _other(raw: bytes, page: int | None) -> Array:
    picture = Image.open(io.BytesIO(raw), formats=FORMATS)
    check_size((picture.height, picture.width))
    # A camera's JPEG may hold further frames, but they are previews or depth maps.
    page_count = 1 if picture.format == "MPO" else getattr(picture, "n_frames", 1)
    picture.seek(check_page(page, page_count))
    if picture.format == "PNG" and raw[PNG_DEPTH] == 16 and not picture.tell():
        from imagecodecs import png_decode  # Pillow would cut 16-bit color to 8 bits.

        channels = np.atleast_3d(png_decode(raw))
        channels = _upright(channels, picture.getexif().get(ExifTags.Base.Orientation, 1))
        return from_channels(channels, has_alpha=channels.shape[2] in (2, 4))
    return from_pillow(picture)


def _tiff(raw: bytes, page: int | None) -> Array:
    from tifffile import PHOTOMETRIC, TiffFile

    with TiffFile(io.BytesIO(raw)) as file:
        pages = [each for series in file.series for each in _pages(series)]
        if not pages:
            raise ValueError("it has no page")
        parts = pages[check_page(page, len(pages))]
        first = parts[0].keyframe
        check_size((first.imagelength, first.imagewidth), first.samplesperpixel * len(parts))
        if first.imagedepth > 1:
            raise Refusal("It holds a volume in one page. Pass one slice of it, as an array.")
        is_measured = first.photometric in (PHOTOMETRIC.MINISBLACK, PHOTOMETRIC.RGB)
        if first.dtype is None or first.dtype.kind == "c":
            raise Refusal("Its pixels are not real numbers.")
        # Pillow knows how to show palettes, inks, a JPEG's colors, and gray of a few bits.
        if first.bitspersample < 8 or (first.bitspersample == 8 and not is_measured):
            picture = Image.open(io.BytesIO(raw))
            picture.seek(parts[0].index)
            return from_pillow(picture)
        channels = np.dstack([_bands_last(part.asarray(), first.axes) for part in parts])
        channels = _upright(channels, first.tags.valueof("Orientation", 1))
        no_data = first.tags.valueof("GDAL_NODATA")
    # Programs often mark a fourth band as alpha, whatever it holds.
    has_alpha = any(first.extrasamples[-1:]) and is_transparency(channels[..., -1])
    if no_data is None:
        return from_channels(channels, has_alpha)
    hidden = _find_no_data(channels[..., : -1 if has_alpha else None], float(no_data))
    if has_alpha:
        return as_bands(channels[..., :-1], hidden | (channels[..., -1] == 0))
    return as_bands(channels, hidden)


def _find_no_data(bands: Array, no_data: float) -> Array:
    """Return the (h, w) mask of the pixels that have a GeoTIFF's no-data value."""
    if no_data == 0:  # 0 in only some bands is a color
        return (bands == 0).all(axis=2)
    if bands.dtype.kind == "f":  # The tag may hold the float64 minimum for float32 pixels.
        limit = float(np.finfo(bands.dtype).max)
        no_data = float(np.clip(no_data, -limit, limit))
    if 1e-30 < abs(no_data) < 1e9:
        return (bands == no_data).any(axis=2)
    # A value this extreme is a data type's limit, which the tag's decimal text often rounds.
    low, high = np.sort([no_data * (1 - NO_DATA_RTOL), no_data * (1 + NO_DATA_RTOL)])
    return ((low <= bands) & (bands <= high)).any(axis=2)


def _pages(series: Any) -> list[list[Any]]:
    """Group a series' planes into pages. A microscope stores each channel as a plane of its own."""
    if series.keyframe.is_reduced or series.keyframe.is_mask:
        return []
    outer = {
        axis: size
        for axis, size in enumerate(series.shape)
        if series.axes[axis] not in series.keyframe.axes
    }
    places = np.arange(len(series.pages)).reshape(list(outer.values()))
    if "C" in series.axes:
        places = np.moveaxis(places, list(outer).index(series.axes.index("C")), -1)
    else:
        places = places[..., None]
    return [[series.pages[k] for k in row] for row in places.reshape(-1, places.shape[-1]).tolist()]


def _bands_last(plane: Array, axes: str) -> Array:
    return np.moveaxis(plane, axes.index("S"), -1) if "S" in axes else plane[..., None]


def _upright(channels: Array, orientation: int) -> Array:
    """Undo a TIFF or EXIF orientation, from 1 to 8."""
    if orientation in (5, 6, 7, 8):
        channels = channels.swapaxes(0, 1)
    down, across = (-1 if orientation in turned else 1 for turned in [(3, 4, 7, 8), (2, 3, 6, 7)])
    return channels[::down, ::across]


def check_page(page: int | None, count: int) -> int:
    if page is None and count == 1:
        return 0
    if isinstance(page, Integral) and 0 <= page < count:
        return int(page)
    raise Refusal(
        f"It has {count:,} page(s), and one is segmented at a time. "
        f"Choose it with load_image(..., page=0), from 0 to {count - 1}. If the pages are "
        "one image's bands, pass them as an array of shape (h, w, bands)."
    )
