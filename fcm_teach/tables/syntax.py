"""Reduce comments, full-width separators and MATLAB literals to plain delimited text."""

import re

from .cells import is_gap, is_number
from .lines import Row, find_separator, head_of, regular_rows, score_separator, split_rows

FULL_WIDTH_SEPARATORS = {"，": ",", "；": ";"}
_MARKED_LINE = re.compile(rb"\n([#%][^\r\n]*)")
_KEY_AND_VALUE = re.compile(rb"[#%]+[^,;|\t]*[:=]")
_SENTENCE = re.compile(rb" (the|of|in|on|by|for|from|with|and|is|are) |[a-z]{3}[.!]\s*$")
_MATRIX = re.compile(
    # Statements such as `clear; clc` may precede an assignment.
    rb"(?P<above>(?:\s|%[^\n]*\n)*+(?:(?:[a-z][^\[\n]*\n(?:\s|%[^\n]*\n)*+){0,50}+"
    rb"(?:[a-z][^\[\n]{0,200};[ \t]*)?[\w.]+ *= *)?)"
    rb"\[(?P<body>(?:[-+\d.,;\se]|nan|inf|%[^\n]*)++)\][ \t]*(?P<below>(?:[;'\r\n].*)?)",
    re.IGNORECASE | re.DOTALL,
)
_OCTAVE_VARIABLE = re.compile(rb"# name: (\S+)\r?\n# type: ")


def convert_matlab_literal(text: bytes) -> bytes | None:
    """Return the rows of a literal such as `X = [1 2; 3 4];`, or None for any other text."""
    if not (match := _MATRIX.fullmatch(text)):
        return None
    above, body, below = (re.sub(rb"%.*", b"", part) for part in match.groups())
    if not re.search(rb"[;\n]", body) and b"[" not in below and len(below.split()) > 1:
        return None  # a note above a table, such as `range = [0 10]`
    if below.strip(b"; \t\r\n"):
        raise ValueError(
            f"its MATLAB matrix is followed by {below.strip()[:20].decode(errors='replace')!r}. "
            "Keep one matrix in the file, with a row for each observation, or save it as .mat."
        )
    body = re.sub(rb"\.\.\.\s*\n", b" ", body)  # a continued line
    rows = re.sub(rb";[ \t]*(\r?\n)?", b"\n", body).replace(b",", b" ")
    return b"\n" * above.count(b"\n") + rows


def select_octave_variable(text: bytes, variable: str | None) -> bytes:
    """Blank all but one variable of an Octave text file, so that line numbers are preserved."""
    matches = list(_OCTAVE_VARIABLE.finditer(text)) if text.startswith(b"#") else []
    if len(matches) < 2:
        return text
    names = [match[1].decode() for match in matches]
    if variable not in names:
        raise ValueError(
            f"it holds the Octave variables {names}. Choose one, as in sheet={names[0]!r}."
        )
    offsets, index = [*(match.start() for match in matches), len(text)], names.index(variable)
    start, end = offsets[index : index + 2]
    return b"\n" * text.count(b"\n", 0, start) + text[start:end]


def convert_full_width(text: bytes, separator: str | None) -> tuple[bytes, str | None]:
    """Replace full-width separators, if `separator` is one or they give more regular rows."""
    head = head_of(text)
    for wide, narrow in FULL_WIDTH_SEPARATORS.items():
        if separator is None and wide.encode() in head:
            score = score_separator(_replace_unquoted(head, wide, narrow), narrow)
            if score > score_separator(head, find_separator(head)):
                separator = wide
        if separator == wide:
            return _replace_unquoted(text, wide, narrow), narrow
    return text, separator


def _replace_unquoted(text: bytes, old: str, new: str) -> bytes:
    parts = text.split(b'"')
    parts[::2] = [part.replace(old.encode(), new.encode()) for part in parts[::2]]
    return b'"'.join(parts)


def find_comment_lines(text: bytes, separator: str | None, header: bool | None) -> set[int]:
    """Return the numbers of the lines that start with # or %, and are neither header nor data."""
    if not (b"#" in text or b"%" in text) or not _MARKED_LINE.search(text := b"\n" + text):
        return set()
    unmarked = head_of(_MARKED_LINE.sub(b"", text))
    separator = separator or find_separator(unmarked)
    rows = list(split_rows(unmarked, separator))
    if not (regular := regular_rows(rows)):
        return set()
    rows_above = rows[: rows.index(regular[0])]
    may_be_header = header is not False and all(r.reach != regular[0].reach for r in rows_above)
    comments, line, quote_count, end = set(), 0, 0, 0
    for match in _MARKED_LINE.finditer(text):
        between, end = text[end : match.start()], match.end()
        line, quote_count = line + between.count(b"\n") + 1, quote_count + between.count(b'"')
        may_be_header = may_be_header and not re.search(rb"(?m)^[-+.\d]", between)
        if quote_count % 2 or _is_table_row(match[1], separator, regular[0], may_be_header):
            quote_count += match[1].count(b'"')
        else:
            comments.add(line)
    return comments


def _is_table_row(line: bytes, separator: str, typical: Row, may_be_header: bool) -> bool:
    """Headers such as `# x y` and `#,name`, and rows such as `#12,5.1`, are not comments."""
    row = next(split_rows(line, separator), None)
    if row is None:
        return False
    (first, *others), width = row.cells, len(typical.cells)
    has_numbers = any(map(is_number, others))
    # Prose has a space after each comma, and a header such as `#Time: s,x,y` has none.
    is_spaced = separator == " " or not others or f"{separator} ".encode() in line
    if _KEY_AND_VALUE.match(line):
        return may_be_header and row.reach == width and not (is_spaced or has_numbers)
    if is_gap(first) or (re.match(r"#[^\s#]", first) and has_numbers):
        return True
    if is_spaced and _SENTENCE.search(line):
        return False
    if separator == " ":
        return may_be_header and len(others) + bool(first.strip("#%")) == width
    has_shape = row.reach >= min(2, width) and abs(len(row.cells) - width) <= (width > 1)
    return has_shape and (may_be_header or has_numbers)
