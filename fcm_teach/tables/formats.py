"""Choose a file's reader by its extension: gzip, NumPy, MATLAB and Stata."""

import gzip
import io
from collections.abc import Iterator
from contextlib import contextmanager
from math import prod
from pathlib import PurePath

import numpy as np
import pandas as pd

from .frames import check_cell_count

_R_ADVICE = ("an R data file", 'In R, load it and run write.csv(data, "data.csv")')
UNSUPPORTED_FORMATS = {
    ".sav": ("an SPSS file", "In SPSS, export it as CSV or Excel"),
    ".sas7bdat": ("a SAS file", "In SAS, export it as CSV"),
    ".rda": _R_ADVICE,
    ".rdata": _R_ADVICE,
    ".rds": _R_ADVICE,
    ".npz": ("a NumPy archive", "Pass one of its arrays: numpy.load(path)[name]"),
    ".parquet": ("a Parquet file", "Pass the DataFrame from pandas.read_parquet(path)"),
}
_NON_NUMERIC_CLASSES = ("char", "cell", "struct", "sparse", "object", "function", "opaque")


def decompress(name: str, raw: bytes, max_bytes: int) -> tuple[str, bytes]:
    """Return the extension and the content of a file, or of the file inside a .gz."""
    path = PurePath(name.lower())
    if path.suffix != ".gz":
        return path.suffix, raw
    with _report_errors("gzip"):
        content = gzip.GzipFile(fileobj=io.BytesIO(raw)).read(max_bytes + 1)
    if len(content) > max_bytes:
        raise ValueError(f"it decompresses past the limit of {max_bytes / 1e6:g} MB.")
    return PurePath(path.stem).suffix, content


def read_binary_table(
    extension: str, raw: bytes, variable: str | None
) -> pd.DataFrame | np.ndarray | None:
    """Return the table in a binary format, or None if the extension is not one of those."""
    if extension in UNSUPPORTED_FORMATS:
        description, advice = UNSUPPORTED_FORMATS[extension]
        raise ValueError(f"it is {description}, which load_table does not read. {advice}.")
    if extension == ".npy":
        with _report_errors("NumPy"):
            return np.lib.format.read_array(io.BytesIO(raw), allow_pickle=False)
    if extension == ".dta":
        with _report_errors("Stata"):
            return pd.read_stata(io.BytesIO(raw))
    return _read_matlab(raw, variable) if extension == ".mat" else None


def _read_matlab(raw: bytes, variable: str | None) -> np.ndarray:
    from scipy.io import loadmat, whosmat  # slow to import

    with _report_errors("MATLAB", " In MATLAB or Octave, save it with save('data.mat', '-v7')."):
        variables = whosmat(io.BytesIO(raw))
    shapes = {name: shape for name, shape, kind in variables if kind not in _NON_NUMERIC_CLASSES}
    if not shapes:
        raise ValueError("it has no dense numeric matrix. In MATLAB, export the table as CSV.")
    matrices = [name for name, shape in shapes.items() if min(shape) > 1] or list(shapes)
    if variable is None and len(matrices) == 1:
        variable = matrices[0]
    if variable not in shapes:
        raise ValueError(
            f"its numeric variables have the shapes {shapes}. Choose one, as in "
            f"sheet={matrices[0]!r}."
        )
    check_cell_count(prod(shapes[variable]))  # before it is decompressed
    with _report_errors("MATLAB"):
        return loadmat(io.BytesIO(raw), variable_names=[variable])[variable]


@contextmanager
def _report_errors(format_name: str, advice: str = "") -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each library raises many exception types for a corrupt file
        raise ValueError(f"it cannot be read as a {format_name} file ({error}).{advice}") from None
