"""From a file or an array to an image that can be segmented."""

from typing import Any

import numpy as np
from PIL import Image

from ..core.checks import Array
from ..tables.sources import read_source
from .files import MAX_BYTES, decode, from_pillow
from .nifti import is_nibabel_image, is_nifti_name, open_nifti, read_voxels
from .pixels import from_array


def load_image(source: Any, *, page: int | None = None) -> Array:
    """Read an image, and lose none of its depth and none of its bands.

    Parameters
    ----------
    source : path, upload, bytes, open file, Pillow image, nibabel image or array
        A file is turned upright by its EXIF tag. An array has shape (h, w) or (h, w, bands).
    page : int
        Which page of a file that has several, counted from 0. In a NIfTI scan, the index of a
        slice along the third axis.

    Returns
    -------
    array of shape (h, w, bands)
        An ordinary picture is uint8 RGB, or RGBA if any of it is transparent. Any other image is a
        masked array in its own units, whose mask hides the pixels that have no value. A NIfTI
        volume is a masked array of shape (x, y, z, bands).

    Examples
    --------
    >>> load_image(np.array([[0.0, 1.0]])).tolist()
    [[[0, 0, 0], [255, 255, 255]]]
    >>> load_image(np.array([[1000.5, np.nan]])).tolist()
    [[[1000.5], [None]]]
    """
    if is_nibabel_image(source):
        return read_voxels(source, page)
    is_array = isinstance(source, np.ndarray) or (isinstance(source, list) and len(source) > 0)
    if not (is_array or isinstance(source, Image.Image)):
        name, raw = read_source(source, MAX_BYTES)
        if not is_nifti_name(name):
            return decode(name, raw, page)
        with open_nifti(name, raw) as scan:
            return read_voxels(scan, page)
    if page is not None:
        raise ValueError("page= chooses among the pages of a file, and this image is not a file.")
    return from_array(np.asanyarray(source)) if is_array else from_pillow(source)
