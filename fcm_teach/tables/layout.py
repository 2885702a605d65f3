"""Find where the table starts, and what its columns are called."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, pairwise

from .cells import find_decimal, is_gap, is_quantity, mostly_numbers
from .grid import Grid
from .lines import Row, cells_of, find_separator, head_of, regular_rows, split_rows

_COMMENT_MARKERS = ("#", "%")
_NOTE, _YEAR = re.compile(r"^#|[:=]|\b\d{4}\b"), re.compile(r"(19|20)\d\d")


def find_grid(text: bytes, separator: str | None, decimal: str | None, header: bool | None) -> Grid:
    """Judge from the first lines whatever is given as None."""
    separator = separator or find_separator(head_of(text))
    rows = list(split_rows(head_of(text), separator))
    regular = regular_rows(rows)
    if not regular:
        raise ValueError("it has no rows with numbers in them, so there is nothing to cluster.")
    width, lower = max(row.reach for row in regular), regular[len(regular) // 2 :]
    numeric = [j for j in range(width) if mostly_numbers(cells_of(lower, j))]
    # Remarks beside the table fill few rows, and say nothing about where it starts.
    usual = [j for j in range(width) if 2 * sum(map(bool, cells_of(lower, j))) >= len(lower)]
    top, body = _find_start(rows, numeric, usual, separator == " ", header)
    if not body:
        raise ValueError("it has a header, but no rows below it.")
    titles = _titles(top, width, regular, separator) if top else [""] * width
    names = distinct_names(title or f"column {j}" for j, title in enumerate(titles))
    decimal = decimal or find_decimal({names[j]: cells_of(body, j) for j in numeric}, separator)
    return Grid(text, separator, decimal, top, titles, names, body)


def distinct_names(names: Iterable[str]) -> list[str]:
    """Number the repeats: a, a becomes a, a_2."""
    names = list(names)
    taken, suffixes = set(names), dict[str, Iterator[str]]()
    for j, name in enumerate(names):
        if name in suffixes:
            names[j] = next(name + end for end in suffixes[name] if name + end not in taken)
        suffixes.setdefault(name, (f"_{k}" for k in count(2)))
    return names


def _find_start(
    rows: list[Row], numeric: list[int], usual: list[int], spaced: bool, header: bool | None
) -> tuple[Row | None, list[Row]]:
    """Return the header, if there is one, and the rows of data."""
    width = max(usual, default=0) + 1

    def is_full(row: Row) -> bool:
        return 2 * sum(map(bool, row.at(usual))) > len(usual)

    def fits(row: Row) -> bool:
        """Are at least half of its values numbers, where the columns hold numbers?"""
        if spaced and len(row.cells) != width:
            return mostly_numbers(row.cells)
        votes = [is_quantity(cell) for cell in row.at(numeric) if not is_gap(cell)]
        return 2 * sum(votes) >= len(votes) and (any(votes) or is_full(row))

    fitting = [row for row in rows if fits(row)] or rows
    if header is False:
        first = next(row for row in rows if all(row.at(usual)) or row is fitting[0])
        return None, rows[rows.index(first) :]
    # Export details such as "Rows,150" can fit, but fill few cells.
    first = next((row for row in fitting if len(row.cells) >= width and is_full(row)), fitting[0])
    start = rows.index(first)
    shortest = width - (len(set(cells_of(rows[start:], 0))) == len(rows) - start)  # R's row names

    def could_be_names(row: Row) -> bool:
        length = len(row.cells) - (row.cells[0] in _COMMENT_MARKERS and spaced)
        filled = sum(map(bool, row.cells))
        is_title = length > width if spaced else length > 1 == filled and row.cells[0]
        return length >= shortest and 2 * filled >= len(usual) - 1 and not (fits(row) or is_title)

    if worded := list(filter(could_be_names, reversed(rows[:start]))):
        adjacent = [row for k, row in enumerate(worded) if row.line == worded[0].line - k]
        top = max(reversed(adjacent), key=_rank_as_header)
        below = rows[rows.index(top) + 1 :]
        while below[0] is not first and not fits(below[0]) and any(below[0].at(numeric)):
            del below[0]  # units
        return top, below[not "".join(below[0].cells).strip("-$€£¥") :]
    if _is_scale(first, rows[start + 1 :], numeric):
        return first, rows[start + 1 :]
    rows = rows[rows.index(fitting[0]) :]
    return (rows[0], rows[1:]) if header else (None, rows)


def _rank_as_header(row: Row) -> tuple[int, bool]:
    """Names are the fullest line. Of equals, the upper one wins over its units, unless a note."""
    return len(set(row.cells) - {""}), not _NOTE.search(" ".join(row.cells))


def _is_scale(top: Row, below: list[Row], numeric: list[int]) -> bool:
    """Does the first row alone hold years, or whole numbers in even steps, such as 0, 1, 2?"""
    titles = [cell for cell in top.at(numeric) if cell]
    if len(titles) < 2 or not below or not all(map(str.isdecimal, titles)):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(titles)}
    if all(map(_YEAR.fullmatch, titles)):
        return 0 not in steps and not any(all(map(_YEAR.fullmatch, r.at(numeric))) for r in below)
    counts = titles[0] == "0" and steps == {1}
    is_even = counts or (len(titles) > 3 and len(steps) == 1 and min(steps) > 0)
    is_alone = not any(all(map(str.isdecimal, row.at(numeric))) for row in below)
    return (is_even and is_alone) or (counts and not top.cells[0])


def _titles(top: Row, width: int, regular: list[Row], separator: str) -> list[str]:
    cells = top.cells[top.cells[0] in _COMMENT_MARKERS and separator == " " :]  # as in "# x y"
    cells = [re.sub(r"^# (?!of )", "", cells[0]), *cells[1 : max(width, top.reach)]]
    length, skip = len(regular[0].cells), f"pass skip_lines=[{top.line}]"
    if len(cells) > length:
        raise ValueError(
            f"line {top.line} has {len(cells)} names, but the rows below it have {length} cells. "
            f"If it is not the header, {skip}."
        )
    is_one_name = separator == "," and len(top.cells) == 1 < length
    if is_one_name and all(re.fullmatch(r"-?\d+,\d+", ",".join(row.cells)) for row in regular):
        raise ValueError(
            f"{cells[0]!r} is the only name above rows such as {','.join(regular[-1].cells)!r}. "
            f"For one column with decimal commas, pass separator=';'; under a title, {skip}."
        )
    absent = [""] * (width - len(cells))
    is_shifted = 2 * sum(row.reach == width for row in regular) > len(regular)
    return absent + cells if is_shifted else cells + absent
