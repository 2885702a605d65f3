"""A table's text and its layout, and the reading of its rows with pandas."""

import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from .cells import MISSING, is_gap, mostly_numbers
from .columns import Column
from .lines import HEAD_BYTES, Row, cells_of, head_of, split_rows

MAX_CELLS = 250_000_000


@dataclass(frozen=True)
class Grid:
    """A table's text. It is kept, so that a saved copy has every cell as it was written."""

    text: bytes
    separator: str
    decimal: str
    header: Row | None
    titles: list[str]  # as in the file; "" where it gives none
    names: list[str]  # filled in and distinct
    head: list[Row]  # the first rows of data

    def columns(self, missing: list[str], nominal: list[int], path: Path | None) -> list[Column]:
        """Return the columns, with numbers as numbers, and missing cells as NaN.

        `path` is a file with the same text, if there is one: pandas reads files on several cores.
        """
        width = len(self.names)
        starts = [[c for c in cells_of(self.head, j) if not is_gap(c)] for j in range(width)]
        worded = {j: cells for j, cells in enumerate(starts) if cells and not mostly_numbers(cells)}
        types = {j: "category" if 2 * len({*c}) <= len(c) else "object" for j, c in worded.items()}
        gaps = {"na_values": [*MISSING, *missing], "keep_default_na": False}
        frame = self._parse(path, dtype=types, decimal=self.decimal, **gaps)
        # Between spaces, a missing cell leaves no trace and shifts the others.
        may_be_short = self.separator == " " and frame[width - 1].hasnans
        if may_be_short or frame.iloc[:, width:].notna().any(axis=None):
            self._check_lengths()
        if all(series.hasnans for _, series in frame.items()) and frame.isna().all(axis=1).any():
            # An empty row goes, and a row of NA stays.
            frame = frame.loc[self.cells().index].reset_index(drop=True)
        return [
            Column(j, name, self.titles[j], frame[j], self.decimal, starts[j], j in nominal)
            for j, name in enumerate(self.names)
        ]

    def cells(self) -> pd.DataFrame:
        """Return the same rows as text, with the columns named by position."""
        frame = self._parse(None, dtype=object, na_filter=False)
        empty = frame.index
        for j in frame:
            if len(empty):
                empty = empty[frame[j].loc[empty].str.strip() == ""]
        return frame.drop(empty)

    def rows(self) -> Iterator[Row]:
        """Yield the rows of data with their line numbers. It is slow, and serves error messages."""
        return (r for r in split_rows(self.text, self.separator) if r.line >= self.head[0].line)

    def rows_below_blanks(self, most: int) -> list[int]:
        """Return how many rows follow each empty line near the end."""
        lines = self.text[-HEAD_BYTES:].splitlines()[-most:]
        filled = [bool(re.search(rb'[^\s,;|"]', line)) for line in lines]
        return [sum(filled[k:]) for k in range(len(lines)) if not filled[k]]

    def _parse(self, path: Path | None, **options: Any) -> pd.DataFrame:
        length = max(len(self.names), *(len(row.cells) for row in self.head))
        # Counting the lines takes time, so do it only if there is room for too many.
        if len(self.text) * length > MAX_CELLS < self.text.count(b"\n") * length:
            raise ValueError(f"it is past the limit of {MAX_CELLS:,} cells.")
        above = head_of(self.text).splitlines(keepends=True)[: self.head[0].line - 1]
        (stream := io.BytesIO(self.text)).seek(sum(map(len, above)))  # quicker than skiprows
        # pandas counts lines as we do unless a quoted cell runs over several.
        if path := None if any(line.count(b'"') % 2 for line in above) else path:
            options |= {"skiprows": len(above), "compression": None}
        # Skipping spaces slows pandas down, so ask for it only where there are some.
        options["skipinitialspace"] = f"{self.separator} ".encode() in self.text[:HEAD_BYTES]
        options["sep"] = r"\s+" if self.separator == " " else self.separator
        try:
            # Columns of mixed types are sorted out cell by cell afterward.
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                return pd.read_csv(path or stream, names=range(length), index_col=False, **options)
        except pd.errors.ParserError as error:
            self._check_lengths(length)
            raise ValueError(f"its quotes are uneven ({str(error).strip()}).") from None

    def _check_lengths(self, longest: float = float("inf")) -> None:
        width = len(self.names)
        shortest = width if self.separator == " " else 0
        for row in self.rows():
            if row.reach > width or not shortest <= len(row.cells) <= longest:
                # R writes no name above its row names.
                may_be_header = not self.header and row == self.head[0] and row.reach == width - 1
                raise ValueError(
                    f"line {row.line} has {len(row.cells)} cells, but the table has {width} "
                    f"columns. Fix that line, or pass skip_lines=[{row.line}]."
                    + " If it names the columns, pass header=True instead."
                    * may_be_header
                )
