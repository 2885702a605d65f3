"""The rows, columns and logs that a learner chose for one table, and their storage."""

import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from .records import read_record, write_record

_ROW_RANGE = re.compile(r"(\d{1,12})(?:[-–](\d{1,12}))?")


class Choices(NamedTuple):
    """Rows are indices from 0, and columns are names."""

    excluded_rows: frozenset[int] = frozenset()
    excluded_columns: frozenset[str] = frozenset()
    log_columns: frozenset[str] = frozenset()


class ChoiceStore:
    """The record of one table's choices. `key` identifies the table's contents."""

    def __init__(self, directory: Path, key: str, table_name: str) -> None:
        self._path, self._table_name = directory / f".choices-{key[:32]}.json", table_name

    def load_choices(self) -> Choices:
        record = read_record(self._path)
        return Choices(*(frozenset(record.get(field, ())) for field in Choices._fields))

    def save_choices(self, choices: Choices) -> None:
        fields = {field: sorted(values) for field, values in choices._asdict().items()}
        write_record(self._path, {"name": self._table_name, **fields})

    def has_only_outdated_choices(self) -> bool:
        """Return whether choices exist for another table of this name, and none for this one."""
        return not self._path.exists() and any(
            record.get("name") == self._table_name and any(map(record.get, Choices._fields))
            for record in map(read_record, self._path.parent.glob(".choices-*.json"))
        )


def parse_rows(text: str, row_count: int) -> frozenset[int]:
    """Parse row indices and inclusive ranges. A list pasted from a message is accepted too.

    Examples
    --------
    >>> sorted(parse_rows("[7, 2], 10 - 12", row_count=20))
    [2, 7, 10, 11, 12]
    """
    rows: set[int] = set()
    for token in re.findall(r"[^\s,;，、\[\]]+", re.sub(r"(?<=\d)\s*([-–])\s+", r"\1", text)):
        match = _ROW_RANGE.fullmatch(token)
        if not match or not int(match[1]) <= int(match[2] or match[1]) < row_count:
            raise ValueError(
                f"{token!r} is not a row number from 0 to {row_count - 1}, or a range such as 0-2."
            )
        rows.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return frozenset(rows)


def format_rows(rows: Iterable[int]) -> list[str]:
    """Return the sorted indices, with each consecutive run as one range.

    Examples
    --------
    >>> format_rows({12, 2, 10, 11})
    ['2', '10-12']
    """
    groups = groupby(enumerate(sorted(rows)), key=lambda pair: pair[1] - pair[0])
    runs = ([row for _, row in group] for _, group in groups)
    return [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
