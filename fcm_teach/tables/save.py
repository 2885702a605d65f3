"""Write a table back, with the memberships beside it."""

import csv
import os
import uuid
import warnings
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from ..core.checks import Array, check_memberships
from ..core.methods.noise import noise_share
from .layout import distinct_names
from .spreadsheet import as_text
from .table import Table


@runtime_checkable
class FittedModel(Protocol):
    memberships_: Array
    labels_: Array


def save_memberships(
    table: Table,
    memberships: FittedModel | ArrayLike,
    path: str | os.PathLike[str],
    *,
    labels: ArrayLike | None = None,
    overwrite: bool = False,
) -> Path:
    """Save a CSV file with the table's own columns, then `cluster`, `membership_0` and so on.

    Cells are copied as they were written, except that text such as =1+1 gets an apostrophe, so
    that a spreadsheet does not run it. A table with decimal commas is saved with semicolons.
    `memberships` is a fitted model, or an array with a row for each row of the table: NaN for
    those that were not clustered.

    `cluster` is `labels`, or the model's `labels_`, or else the largest membership's index. An
    array cannot tell noise from low typicalities, so where 1 - sum exceeds the largest membership
    and no row sums to more than 1, `cluster` is blank, with a warning.

    Examples
    --------
    >>> import tempfile, fcm_teach
    >>> table = fcm_teach.load_table(b"id,x\\n001,-1.50\\n002,?\\n")
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     saved = save_memberships(table, [[0.2, 0.8], [np.nan, np.nan]], Path(folder, "out.csv"))
    ...     print(saved.read_text(encoding="utf-8-sig"), end="")
    id,x,cluster,membership_0,membership_1
    001,-1.50,1,0.2,0.8
    002,?,,,
    """
    if not isinstance(table, Table):
        raise TypeError(f"table must come from load_table, but is a {type(table).__name__}.")
    path = Path(path).expanduser()
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise ValueError(f"The file is saved as CSV, so name it {path.stem + '.csv'!r}.")
    _check_free(path, overwrite)
    decimal = table._grid.decimal
    if isinstance(memberships, FittedModel):
        labels = memberships.labels_ if labels is None else labels
        memberships = memberships.memberships_
    U = np.asarray(memberships, dtype=float)
    added = _cluster_columns(U, labels, len(table.data), decimal)
    own: list[Any] = [cells.tolist() for _, cells in table._grid.cells().items()]
    # What pandas read as numbers throughout cannot be a formula.
    plain = [column.is_parsed and not column.series.hasnans for column in table._roles]
    own = [own[j] if is_plain else map(as_text, own[j]) for j, is_plain in enumerate(plain)]
    names = distinct_names(map(as_text, [*table._grid.names, *added]))
    rows = chain([names], zip(*own, *added.values(), strict=True))
    _write_whole(rows, path, overwrite, separator=";" if decimal == "," else ",")
    return path


def _cluster_columns(
    U: Array, labels: ArrayLike | None, n: int, decimal: str
) -> dict[str, Iterable[str]]:
    if U.ndim != 2 or len(U) != n or not U.size:
        raise ValueError(
            f"memberships must have shape ({n}, n_clusters), a row for each row of the table, but "
            f"has shape {U.shape}. Fill the rows that were not clustered with NaN."
        )
    blank = np.isnan(U).sum(axis=1) == U.shape[1]
    filled = check_memberships(np.where(blank[:, None], 0, U))
    clusters = filled.argmax(axis=1) if labels is None else np.asarray(labels)
    if clusters.shape != (n,) or clusters.dtype.kind not in "iu":
        raise ValueError(
            f"labels must be {n} integers, one for each row of the table, but has shape "
            f"{clusters.shape} and dtype {clusters.dtype}."
        )
    if labels is None and (is_ambiguous := _find_possible_noise(filled) & ~blank).any():
        blank |= is_ambiguous
        warnings.warn(
            f"`cluster` is blank in {is_ambiguous.sum():,} row(s) whose memberships may mean noise "
            "or low typicality. Pass the fitted model as memberships, or labels=model.labels_.",
            stacklevel=3,
        )
    return {"cluster": np.where(blank, "", clusters.astype(str)).tolist()} | {
        f"membership_{k}": (repr(u).replace(".", decimal) if u == u else "" for u in column)
        for k, column in enumerate(U.T.tolist())
    }


def _find_possible_noise(U: Array) -> Array:
    may_have_noise_cluster = U.sum(axis=1).max() <= 1 + 1e-6  # only typicalities sum to more
    return may_have_noise_cluster & (noise_share(U) > U.max(axis=1))


def _check_free(path: Path, overwrite: bool) -> None:
    if os.path.lexists(path) and not overwrite:
        raise FileExistsError(
            f"{path.name!r} already exists. Choose another name, or pass overwrite=True."
        )


def _write_whole(rows: Iterable[Any], path: Path, overwrite: bool, separator: str) -> None:
    """Write under another name first, so that a failure leaves no half of a file."""
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        # Excel needs the byte-order mark to read UTF-8.
        with draft.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter=separator).writerows(rows)
        _check_free(path, overwrite)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    except OSError as error:
        raise type(error)(
            f"Cannot save {path.name!r} in the folder {str(path.parent.resolve())!r}: "
            f"{error.strerror or error}. Choose a folder that exists, is writable and has room."
        ) from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()
