"""Read a class list, as a registrar or a spreadsheet saved it. Every cell stays text."""

import re
from pathlib import Path

from fcm_teach.course.errors import CourseError
from fcm_teach.tables.encoding import EncodingError, decode
from fcm_teach.tables.lines import Row, split_rows
from fcm_teach.tables.sources import read_source
from fcm_teach.tables.workbook import is_workbook, sheet_as_csv

MAX_BYTES = 20_000_000
# The gradebook's columns, and their headings without case, spaces or signs. The first found wins.
HEADINGS = {
    "id": "id studentid studentnumber studentno idnumber userid username 学号",
    "last_name": "lastname surname familyname name fullname studentname student 姓名",
    "first_name": "firstname givenname forename",
    "email": "email emailaddress 邮箱",
    "lms_user_id": "lmsuserid",
}


def read_class_list(path: Path) -> dict[str, dict[str, str]]:
    """Return each student's names and email, by id."""
    if not path.is_file():
        raise CourseError(f"There is no file {path.resolve()}, which --students names.")
    try:
        _, raw = read_source(path, MAX_BYTES)
    except ValueError as error:
        raise CourseError(str(error)) from error
    try:
        text, _ = sheet_as_csv(raw, None) if is_workbook(raw) else decode(raw, None)
        return _students(*_find_header(text))
    except EncodingError as error:
        raise CourseError(
            f"Cannot read the class list {path}: its encoding is uncertain, so names could be "
            'misspelled. In Excel, save it as "CSV UTF-8" or as .xlsx, and pass that to --students.'
        ) from error
    except ValueError as error:
        raise CourseError(f"Cannot read the class list {path}: {error}") from error


def _find_header(text: bytes) -> tuple[dict[str, int], list[Row]]:
    """Return the place of each known column, and the rows below the header."""
    tables = []
    for separator in ",;\t":
        rows = list(split_rows(text, separator))
        for top, row in enumerate(rows):
            if "id" in (columns := _columns(row)):
                tables.append((columns, rows[top + 1 :]))
                break
    if not tables:
        raise ValueError("no column is headed id. Its header may be id,first_name,last_name,email.")
    return max(tables, key=lambda table: len(table[0]))


def _columns(header: Row) -> dict[str, int]:
    headings = [re.sub(r"[\W_]", "", cell).casefold() for cell in header.cells]
    return {
        column: headings.index(heading)
        for column, known in HEADINGS.items()
        for heading in reversed(known.split())
        if heading in headings
    }


def _students(columns: dict[str, int], rows: list[Row]) -> dict[str, dict[str, str]]:
    students: dict[str, dict[str, str]] = {}
    for row in rows:
        details = {column: "".join(row.at([j])) for column, j in columns.items()}
        student = details.pop("id")
        if not student.strip(".") or re.search(r"[/\\]", student):
            raise ValueError(f"line {row.line} has no id that could name a folder.")
        if students.setdefault(student, details) != details:
            raise ValueError(f"line {row.line} gives the id {student} to a second student.")
    if not students:
        raise ValueError("it has no students below its header.")
    return students
