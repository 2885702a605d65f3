"""Split text into rows of cells, and find the separator that does it."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from statistics import mode
from typing import NamedTuple

from .cells import is_gap, is_number

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
HEAD_LINES, HEAD_BYTES = 300, 100_000
MAX_LINE_BYTES = 2_000_000
_INNER_BREAK = re.compile(r"[\t;|,]|(?<=\d) +(?=[-\d])")


class Row(NamedTuple):
    line: int  # counted from 1, as in an editor
    cells: list[str]

    @property
    def reach(self) -> int:
        """The number of cells, without the empty ones at the end."""
        return next((j for j in range(len(self.cells), 0, -1) if self.cells[j - 1]), 0)

    def at(self, columns: list[int]) -> list[str]:
        return [self.cells[j] for j in columns if j < len(self.cells)]


def cells_of(rows: list[Row], j: int) -> list[str]:
    return [row.cells[j] for row in rows if j < len(row.cells)]


def split_rows(text: bytes, separator: str) -> Iterator[Row]:
    """Yield the rows that are not empty. A space stands for any run of spaces and tabs."""
    lines: Iterator[str] = io.TextIOWrapper(io.BytesIO(text), "utf-8", newline="")
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    records = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    with suppress(csv.Error):  # a cell too long to be one: under this separator, the table ends
        for record in records:
            if any(cells := [cell.strip().rstrip(";") for cell in record]):
                yield Row(line, cells)
            line = records.line_num + 1  # a quoted cell may span lines


def head_of(text: bytes) -> bytes:
    """Return the first lines, from which the layout is judged."""
    if re.match(rb'[\s\[]*\{\s*"', text):
        raise ValueError("it is JSON. Convert it first: pandas.read_json(path).to_csv(...).")
    stream = io.BytesIO(text)
    for count in range(HEAD_LINES):
        if len(stream.readline(MAX_LINE_BYTES)) == MAX_LINE_BYTES:
            raise ValueError(f"a line is past the limit of {MAX_LINE_BYTES / 1e6:g} MB.")
        if count >= 5 and stream.tell() > HEAD_BYTES:
            break
    return text[: stream.tell()]


def regular_rows(rows: list[Row]) -> list[Row]:
    """Of the rows that hold a number, return those of the commonest length."""
    numeric = [row for row in rows if any(map(is_number, row.cells))]
    commonest = numeric and mode(len(row.cells) for row in reversed(numeric))  # ties: later rows
    return [row for row in numeric if len(row.cells) == commonest]


def find_separator(head: bytes) -> str:
    """Choose the separator that gives the most regular rows, and then the least text."""
    return max(SEPARATORS, key=lambda separator: score_separator(head, separator)[:3])


def score_separator(head: bytes, separator: str) -> tuple[int, ...]:
    """Return a sort key. Its last item counts the header too, which may use another separator."""
    rows = list(split_rows(head, separator))
    if not (regular := regular_rows(rows)):
        return ()
    cells = regular[len(regular) // 2].cells
    words = [cell for cell in cells if not (is_number(cell) or is_gap(cell))]
    # Under the wrong separator, one cell of "text" is really many cells.
    word_count = sum(len(_INNER_BREAK.split(word)) for word in words)
    full_row_count = sum(len(row.cells) == len(cells) for row in rows)
    return len(regular), len(cells) > 1, -word_count, full_row_count


def blank_lines(text: bytes, numbers: set[int]) -> bytes:
    """Empty some lines, so that the others keep their numbers."""
    if not numbers:
        return text
    lines = text.splitlines(keepends=True)
    if outside := numbers.difference(range(1, len(lines) + 1)):
        raise ValueError(f"skip_lines has {outside.pop()!r}, but lines run from 1 to {len(lines)}.")
    return b"".join(b"\r\n" if n in numbers else line for n, line in enumerate(lines, 1))
