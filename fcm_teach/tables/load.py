"""From a file to a `Table`: the steps in order."""

import os
from codecs import BOM_UTF8
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from types import EllipsisType
from typing import Any

import numpy as np
import pandas as pd

from .columns import Column
from .formats import decompress
from .grid import Grid
from .odd_rows import check_rows
from .parsing import ParsedSource, ParseOptions, parse_file, parse_frame
from .roles import CLASS, FEATURE, assign_roles
from .sources import read_source
from .syntax import FULL_WIDTH_SEPARATORS
from .table import Table

MAX_BYTES = 500_000_000


def load_table(
    source: Any,
    *,
    label: str | int | EllipsisType | None = ...,
    features: Iterable[str | int] | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    skip_lines: Iterable[int] = (),
    keep_lines: Iterable[int] = (),
    missing: Iterable[str | float] = (),
    sheet: str | None = None,
) -> Table:
    """Read a table, and sort its columns into features, class and ids.

    No row is dropped. Where a file is ambiguous, the error names the argument that settles it.

    `source` is a path, an upload, bytes, an open file, a DataFrame or an array. A file may be text,
    a workbook, ARFF, .npy, .mat or .dta, or one of those in a .gz. `sheet` names a sheet or a
    MATLAB or Octave variable.

    `label` is the class column (None if there is none) and `features` are those to cluster, by name
    or by position from 0. `header` says whether the first row holds names. `skip_lines` are passed
    over, and `keep_lines` are data however odd they look; lines count from 1. `missing` adds marks
    for a gap, such as -999.
    `encoding`, `separator` and `decimal` are such as "gbk", ";" and ","; " " is any white space.

    Examples
    --------
    >>> table = load_table(b"Id;length;Species\\n1;5,1;setosa\\n2;7,0;versicolor\\n")
    >>> table.feature_names, table.data.tolist(), table.target.tolist()
    (['length'], [[5.1], [7.0]], ['setosa', 'versicolor'])
    """
    _check_arguments(separator, decimal, header)
    options = ParseOptions(encoding, separator, decimal, header, set(_listed(skip_lines)), sheet)
    is_frame = isinstance(source, pd.DataFrame | np.ndarray)
    name, raw = ("the data", b"") if is_frame else read_source(source, MAX_BYTES)
    try:
        if is_frame:
            parsed = parse_frame(source, options, type(source).__name__)
        else:
            parsed = parse_file(*decompress(name, raw, MAX_BYTES), options)
        grid = parsed.grid
        is_path = isinstance(source, str | os.PathLike)
        is_on_disk = is_path and grid.text == raw.removeprefix(BOM_UTF8)
        gaps = [str(mark) for mark in _listed(missing)]
        columns = grid.columns(gaps, parsed.nominal, Path(source) if is_on_disk else None)
        if not parsed.has_only_observations:
            check_rows(grid, columns, set(_listed(keep_lines)), header)
        chosen = None if features is None else _pick(columns, _listed(features))
        target = None if label is ... else _pick(columns, [] if label is None else [label])
        roles = assign_roles(columns, target, chosen)
        if not (used := [column for column, role in roles.items() if role.kind == FEATURE]):
            why = "; ".join(f"{c.name!r} is {r.kind} ({r.reason})" for c, r in [*roles.items()][:8])
            raise ValueError(f"no column is left to cluster: {why}. See features= and separator=.")
        for column in used:
            _check_numbers(grid, column)
    except ValueError as error:
        raise ValueError(f"Cannot read {name}: {error}") from None
    data, names = np.array([column.numbers for column in used]).T, [column.name for column in used]
    classes = next((column.classes() for column in columns if roles[column].kind == CLASS), None)
    notes = _build_notes(parsed, options.skip_lines)
    return Table(data, classes, names, name, notes, {c: roles[c] for c in columns}, grid)


def sample_path() -> Path:
    """Return the path of a small, mildly messy CSV file to practice on.

    It holds six measurements of the 178 wines in the UCI Wine data (S. Aeberhard and M. Forina,
    CC BY 4.0), from scikit-learn's copy. The title, the ids and the gaps were added.

    Examples
    --------
    >>> load_table(sample_path()).data.shape
    (178, 6)
    """
    return Path(__file__).with_name("wines.csv")


def _check_arguments(separator: Any, decimal: Any, header: Any) -> None:
    is_ascii_character = isinstance(separator, str) and len(separator.encode()) == 1
    if not (is_ascii_character or separator in (None, *FULL_WIDTH_SEPARATORS)):
        raise ValueError(f"separator must be one ASCII character, such as ';', not {separator!r}.")
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if not isinstance(header, bool | None):
        raise ValueError(f"header must be True or False, not {header!r}. Titles go in skip_lines=.")


def _listed(values: Any) -> list[Any]:
    return [values] if np.isscalar(values) else list(values)


def _pick(columns: list[Column], keys: list[Any]) -> list[Column]:
    known = {key: c for c in columns for key in (c.name, c.position, c.position - len(columns))}
    if wrong := [key for key in keys if key not in known or isinstance(key, bool)]:
        raise ValueError(
            f"you asked for {wrong[0]!r}, which is not a column. Use a position from 0 to "
            f"{len(columns) - 1}, or a name such as {[column.name for column in columns[:20]]}."
        )
    return [known[key] for key in keys]


def _check_numbers(grid: Grid, column: Column) -> None:
    if (unusable := np.isinf(column.numbers)).any():
        position = int(unusable.argmax())
        cell, line = (
            str(column.series.iloc[position]),
            next(islice(grid.rows(), position, None)).line,
        )
        may_be_header = position == 0 and grid.header is None
        raise ValueError(
            f"line {line} has {cell!r} in column {column.name!r}, where a finite number with the "
            f"decimal mark {column.decimal!r} belongs. Mend it, or pass missing=[{cell!r}], "
            f"{'header=True, ' * may_be_header}skip_lines=[{line}], or features= without it."
        )


def _build_notes(parsed: ParsedSource, skipped: set[int]) -> list[str]:
    grid, parts = parsed.grid, [f"Read as {parsed.description}"]
    if grid.decimal == ",":
        parts.append("with decimal commas")
    parts.append(f"with the header on line {grid.header.line}" if grid.header else "no header")
    notes = [", ".join(parts) + "."]
    if (start := grid.head[0].line) > 1 + bool(grid.header):
        notes.append(f"The data start on line {start}: titles and units above are passed over.")
    if skipped:
        notes.append(f"Skipped line(s) {sorted(skipped)}, as skip_lines= asks.")
    if comments := parsed.comment_lines:
        notes.append(
            f"Skipped {len(comments):,} comment line(s), the last on line {max(comments)}."
        )
    return notes
