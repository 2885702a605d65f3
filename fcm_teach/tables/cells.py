"""What one cell means: a number, a missing value or text."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import inf, nan
from typing import Any

MISSING = frozenset({"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A"})
# Among numbers these are gaps too, but among words they may be values, such as the class "-".
_GAP = re.compile(r"['$€£¥ ]*[-.–—?]*|n\.?/?a\.?|nan|null|none|<na>|#[a-z/0]+[!?]|#n/a", re.I)
_CURRENCY = (
    r"(?:[A-Z]{0,2}[$¢£¥฿₠-₿元円%]|USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|CAD|AUD|(Rs|kr)\.?|zł|Kč)"
)
_DRESSING = re.compile(rf"^'|\s*{_CURRENCY}\s*|\s*[;,|]+$")  # MATLAB ends rows with a semicolon
_NEGATIVE = re.compile(r"\((.*)\)|[-−–]\s*(.*)|(.*)-")


def _grammar(decimal: str, grouping: str) -> re.Pattern[str]:
    whole = rf"(?:[1-9]\d{{0,2}}(?:,\d\d)*(?:[{grouping} '’]\d{{3}})+|\d+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    return re.compile(rf"[+-]?(?:{digits}(?:e[+-]?\d+)?|inf(?:inity)?)", re.IGNORECASE)


_NUMBER = {".": _grammar(".", ","), ",": _grammar(",", ".")}
_TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


@lru_cache(maxsize=2**14)
def to_number(cell: str, decimal: str) -> float | None:
    """Read a cell such as -1.5e3, 1,200.50, -$12 or an accountant's (3.5), or return None."""
    plain = _DRESSING.sub("", unicodedata.normalize("NFKC", cell).strip())
    if negative := _NEGATIVE.fullmatch(plain):
        plain = "-" + "".join(negative.groups(""))
    if not _NUMBER[decimal].fullmatch(plain):
        return None
    return float(plain.translate(_TO_PYTHON[decimal]))


def read_cell(cell: object, decimal: str) -> float:
    """Return a cell's number: NaN for a gap, and infinity if it cannot be used."""
    number = cell if isinstance(cell, float) else to_number(str(cell), decimal)
    return number if number is not None else nan if is_gap(str(cell)) else inf


def is_number(cell: str) -> bool:
    return to_number(cell, ".") is not None or to_number(cell, ",") is not None


def is_gap(cell: str) -> bool:
    return bool(_GAP.fullmatch(cell.strip().rstrip(";")))


def is_quantity(cell: str) -> bool:
    """Is the cell a number, or a censored value such as <0.05?"""
    return is_number(cell.lstrip("<>≤≥＜＞= "))


def mostly_numbers(cells: Iterable[str]) -> bool:
    votes = [is_quantity(cell) for cell in cells if not is_gap(cell)]
    return 2 * sum(votes) > len(votes)


def find_decimal(columns: Mapping[Any, list[str]], separator: str) -> str:
    """Choose the decimal mark that reads more cells. Cells such as 1,234 fit both."""
    every = [cell for cells in columns.values() for cell in cells]
    lead = sum((to_number(c, ".") is not None) - (to_number(c, ",") is not None) for c in every)
    if lead:
        return "." if lead > 0 else ","
    for name, cells in columns.items():
        marked = next((cell for cell in cells if re.search(r"\d[.,]\d{3}", cell)), "")
        # Beside 987, the point of 1.234 may well group thousands.
        has_hundreds = any(re.fullmatch(r"-?\d{3}", cell) for cell in cells)
        if "," in marked and separator == ";" and not has_hundreds:
            return ","
        if "," in marked or (marked and separator == ";" and has_hundreds):
            raise ValueError(
                f"column {name!r} holds {marked!r}, where the mark may start decimals or group "
                "thousands. Name the decimal mark: decimal=',' or decimal='.'."
            )
    return "."
