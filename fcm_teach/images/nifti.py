"""Read NIfTI scans, and save labels in a scan's coordinate system."""

import gzip
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.checks import Array
from ..tables.sources import read_source
from .files import MAX_BYTES, check_page, describe_read_errors
from .pixels import Refusal, as_bands, check_size

EXTENSIONS = (".nii", ".nii.gz")


def is_nifti_name(name: str) -> bool:
    return name.lower().endswith(EXTENSIONS)


def is_nibabel_image(source: Any) -> bool:
    return hasattr(source, "dataobj")  # isinstance would import nibabel for every image


@contextmanager
def open_nifti(name: str, raw: bytes) -> Iterator[Any]:
    """Yield a nibabel image, of which only the header has been read."""
    import nibabel

    # nibabel.load distinguishes NIfTI-1 from NIfTI-2, but it requires a path.
    with describe_read_errors(name), TemporaryDirectory() as directory:
        path = Path(directory, "scan.nii.gz" if name.lower().endswith(".gz") else "scan.nii")
        path.write_bytes(raw)
        try:
            yield nibabel.load(path, mmap=False)
        except (nibabel.filebasedimages.ImageFileError, OSError) as error:
            # nibabel's messages name the temporary file.
            raise Refusal("It is not a NIfTI file, or it is incomplete.") from error


def read_voxels(scan: Any, page: int | None) -> Array:
    """Return a masked array of shape (x, y, z, bands), or (x, y, bands) for a single slice."""
    if not hasattr(scan, "affine"):
        raise Refusal("It holds surface data (CIFTI), not a grid of voxels.")
    if scan.dataobj.dtype.kind not in "fiub":
        raise Refusal(f"Its voxels are not real numbers: their type is {scan.dataobj.dtype}.")
    shape = _get_spatial_shape(scan)
    band_count = math.prod(scan.shape[3:])
    if page is not None or shape[2] == 1:
        index, shape = check_page(page, shape[2]), shape[:2]
        selection = np.s_[:, :, index] if scan.ndim > 2 else np.s_[...]
    else:
        selection = np.s_[...]
    check_size(shape, band_count)
    values = np.asarray(scan.dataobj[selection]).reshape(*shape, band_count)
    return as_bands(np.ascontiguousarray(values), np.zeros(shape, dtype=bool))


def save_labels(labels: ArrayLike, path: str | os.PathLike[str], reference: Any) -> Path:
    """Save labels as a new NIfTI file, with the affine of the scan that they were computed from.

    Parameters
    ----------
    labels : integer array with the scan's spatial shape
        `SpatialFCM.labels_` or `Segmentation.labels`. Hidden voxels keep the label -1.
    path : path ending in .nii or .nii.gz
        An existing file is never overwritten.
    reference : path, upload or nibabel image
        The scan.

    Examples
    --------
    >>> import nibabel
    >>> scan = nibabel.Nifti1Image(np.ones((2, 3, 4)), np.diag([2, 2, 5, 1]))
    >>> with TemporaryDirectory() as directory:
    ...     path = save_labels(np.zeros((2, 3, 4), int), Path(directory, "labels.nii.gz"), scan)
    ...     nibabel.load(path).affine.diagonal().tolist()
    [2.0, 2.0, 5.0, 1.0]
    """
    import nibabel

    path, labels = Path(path).expanduser(), np.asarray(labels)
    if not is_nifti_name(path.name):
        raise ValueError(f"path must end in .nii or .nii.gz; got {path.name!r}.")
    if labels.dtype.kind not in "iub":
        raise ValueError(f"labels must be integers, such as model.labels_; got {labels.dtype}.")
    if not is_nibabel_image(reference):
        with open_nifti(*read_source(reference, MAX_BYTES)) as scan:
            reference = scan
    shape = _get_spatial_shape(reference)
    if np.atleast_3d(labels).shape != shape:
        raise ValueError(f"labels must have the shape of reference, {shape}; got {labels.shape}.")

    is_nifti2 = isinstance(reference, nibabel.Nifti2Image)
    image_class = nibabel.Nifti2Image if is_nifti2 else nibabel.Nifti1Image
    voxels = labels.astype(np.int32).reshape(reference.shape[:3])
    image = image_class(voxels, reference.affine, reference.header, dtype=np.int32)
    image.header.set_intent("label")
    image.header["cal_min"] = image.header["cal_max"] = 0  # the scan's display range
    content = image.to_bytes()
    if path.suffix.lower() == ".gz":
        content = gzip.compress(content, compresslevel=1)
    if os.path.lexists(path):
        raise FileExistsError(f"{path} already exists. Pass another path, or delete that file.")
    with path.open("xb") as file:
        file.write(content)
    return path


def _get_spatial_shape(scan: Any) -> tuple[int, ...]:
    return (*scan.shape, 1, 1)[:3]
