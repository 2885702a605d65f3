"""Turn a sheet of an Excel or OpenDocument workbook into CSV, a line for each of its rows."""

import csv
import io
import zipfile
from collections.abc import Iterable
from typing import Any

import python_calamine as calamine

from .cells import find_decimal, is_number
from .lines import HEAD_LINES

Cells = list[list[Any]]

MAX_UNPACKED_BYTES = 300_000_000
MAX_SHEET_CELLS = 20_000_000
MAX_CODEBOOK_ROWS = 1000
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_EXCEL))


def sheet_as_csv(raw: bytes, sheet: str | None) -> tuple[bytes, str]:
    """Return a sheet, by default the first visible one that holds a number, and its description."""
    rows, description = read_sheet(raw, sheet)
    return format_sheet(rows, "."), description


def read_sheet(raw: bytes, sheet: str | None, check_codebook: bool = False) -> tuple[Cells, str]:
    """Return a sheet's typed cells and its description."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(raw)).infolist() if raw.startswith(_ZIP) else []
        parts = {part.filename: part.file_size for part in archive}
        if sum(parts.values()) > MAX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks past the limit of {MAX_UNPACKED_BYTES / 1e6:g} MB.")
        book = calamine.load_workbook(io.BytesIO(raw))
        names = book.sheet_names
        if sheet is not None and sheet not in names:
            raise ValueError(f"sheet={sheet!r} is not one of its sheets, {names}.")
        shown = calamine.SheetVisibleEnum.Visible
        visible = [page.name for page in book.sheets_metadata if page.visible == shown]
        candidates = iter([sheet] if sheet else visible or names)
        for name in candidates:
            rows = _rows(book, name, merged="content.xml" not in parts)  # not in OpenDocument
            if any(_is_numeric_cell(cell) for row in rows for cell in row):
                break
    except (zipfile.BadZipFile, calamine.CalamineError) as error:
        raise ValueError(
            f"it is an archive, or a workbook that is damaged, too large or locked ({error}). "
            "Unpack it, or save the table as CSV."
        ) from None
    if check_codebook and len(rows) <= MAX_CODEBOOK_ROWS:
        _check_codebook(book, name, rows, candidates)
    others = f" of {names} (sheet= picks another)" if len(names) > 1 else ""
    return rows, f"sheet {name!r}{others}"


def find_text_decimal(rows: Cells) -> str:
    """Return the decimal mark of the numbers that are stored as text."""
    columns = enumerate(zip(*rows[:HEAD_LINES], strict=True))
    return find_decimal(
        {j: [c for c in cells if isinstance(c, str) and is_number(c)] for j, cells in columns}, ","
    )


def format_sheet(rows: Cells, decimal: str) -> bytes:
    """Return CSV whose numeric cells use `decimal`, so that parsing restores their values."""
    text = io.StringIO()
    csv.writer(text).writerows([_format_cell(cell, decimal) for cell in row] for row in rows)
    return text.getvalue().encode()


def _check_codebook(
    book: calamine.CalamineWorkbook, name: str, rows: Cells, later_names: Iterable[str]
) -> None:
    """Ask for sheet= if a later sheet has more numbers, and this one appears to describe it."""
    columns = [set(column) - {""} for column in zip(*rows, strict=True)]
    number_count = _count_numbers(rows)
    is_mostly_text = 2 * number_count < sum(cell != "" for row in rows for cell in row)
    for later_name in later_names:
        try:
            later_rows = _rows(book, later_name, merged=False)
        except (ValueError, calamine.CalamineError):
            continue  # a sheet that cannot be read is no alternative
        headers = (
            {cell for cell in row if cell and isinstance(cell, str)} for row in later_rows[:5]
        )
        lists_columns = any(
            2 * len(header & column) > max(2, len(header))
            for header in headers
            for column in columns
        )
        if (is_mostly_text or lists_columns) and _count_numbers(later_rows) > 2 * number_count:
            raise ValueError(
                f"sheet {name!r} may be a codebook, since sheet {later_name!r} holds more "
                f"numbers. Pass sheet={later_name!r} or sheet={name!r}."
            )


def _count_numbers(rows: Cells) -> int:
    return sum(_is_numeric_cell(cell) for row in rows for cell in row)


def _is_numeric_cell(cell: Any) -> bool:
    return type(cell) in (int, float) or (isinstance(cell, str) and is_number(cell))


def _rows(book: calamine.CalamineWorkbook, name: str, merged: bool) -> Cells:
    page = book.get_sheet_by_name(name, load_merged_cells=merged)
    height, width = page.end or (0, 0)
    if (height + 1) * (width + 1) > MAX_SHEET_CELLS:
        raise ValueError(f"its sheet is past the limit of {MAX_SHEET_CELLS:,} cells.")
    rows = page.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in page.merged_cell_ranges if merged else []:
        if left == right <= width:  # merged downward, its value holds for each of those rows
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return rows


def _format_cell(cell: Any, decimal: str) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}".replace(".", decimal)  # the digits that a spreadsheet shows
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
