"""The sheet of grades: a row for each student and assignment, a column for each question."""

import csv
import io
from pathlib import Path
from typing import Any

from nbgrader.api import Assignment, Grade, Gradebook, Student, SubmittedAssignment
from nbgrader.coursedir import CourseDirectory

from fcm_teach.course.backups import compute_digest, replace_files
from fcm_teach.course.grading.cells import question_of
from fcm_teach.course.grading.hand_ins import HandIn, get_source_path
from fcm_teach.course.grading.reconciliation import DELETED, Reconciliation
from fcm_teach.course.grading.records import (
    Record,
    RecordStore,
    compute_tests_digest,
    extract_points,
)
from fcm_teach.course.grading.running import TIMED_OUT
from fcm_teach.course.notebook_files import read_notebook
from fcm_teach.course.writing import write_whole
from fcm_teach.tables.spreadsheet import as_text

Row = dict[str, Any]
WHO = ["assignment", "student_id", "last_name", "first_name", "email"]
COLUMNS = [*WHO, "status", "timed_out", "score", "max_score", "late_penalty"]


def sheet_rows(
    course: CourseDirectory, gradebook: Gradebook, reconciliation: Reconciliation
) -> list[Row]:
    """Return every assignment's rows. A score that is not known yet is left empty, never 0."""
    records, removed = RecordStore(course, gradebook), reconciliation.find_removed_students()
    rows = []
    for assignment in gradebook.assignments:
        source = get_source_path(course, assignment)
        tests_digest, max_score = _read_tests(source, assignment)
        found = reconciliation.hand_ins.of(source) if tests_digest else {}
        students = {name: Student(id=name) for name in found}
        students |= {s.id: s for s in gradebook.students if s not in removed}
        submissions = {entry.student_id: entry for entry in assignment.submissions}
        for name, student in sorted(students.items()):
            who = [assignment.name, name, student.last_name, student.first_name, student.email]
            hand_in, submission = found.get(name), submissions.get(name)
            record = records.read_record(submission, source) if submission else Record()
            row = _build_result(hand_in, submission, record, tests_digest)
            row["notes"] = [*(hand_in.notes if hand_in else []), *row.get("notes", [])]
            if not tests_digest:
                row["notes"].append(f"its tests are gone: there is no {source.name} in source/")
            rows.append(dict(zip(WHO, who, strict=True), max_score=max_score, **row))
    return rows


def write_sheet(path: Path, rows: list[Row]) -> None:
    """Write the CSV file. If the previous one was edited, it is backed up beside it."""
    contents, digest_path = _format_csv(rows), path.with_name(f".{path.stem}.sha256")
    digests = [digest_path.read_bytes().decode("latin-1")] if digest_path.is_file() else []
    replace_files(path.parent, {path.name: contents}, path.parent, digests)
    write_whole({digest_path: compute_digest(contents).encode()})


def _format_csv(rows: list[Row]) -> bytes:
    questions = sorted({key for row in rows for key in row} - {*COLUMNS, "notes"}, key=_in_order)
    writer = csv.DictWriter(text := io.StringIO(), [*COLUMNS, *questions, "notes"])
    writer.writeheader()
    for row in rows:
        cells = {**row, "notes": "; ".join(row["notes"])}
        writer.writerow({key: as_text(c) if isinstance(c, str) else c for key, c in cells.items()})
    # The byte order mark tells Excel that the names are in UTF-8.
    return text.getvalue().encode("utf-8-sig", errors="backslashreplace")


def _read_tests(source: Path, assignment: Assignment) -> tuple[str, float]:
    """Return the current tests' digest ("" without a source) and total points."""
    if not source.is_file():
        return "", assignment.max_score
    # The gradebook's points lag behind source/ until that assignment is graded again.
    paths = [source.with_name(f"{notebook.name}.ipynb") for notebook in assignment.notebooks]
    notebooks = {path: read_notebook(path) for path in {source, *paths} if path.is_file()}
    max_score = sum(sum(extract_points(notebook).values()) for notebook in notebooks.values())
    return compute_tests_digest(notebooks[source], source), max_score


def _build_result(
    hand_in: HandIn | None,
    submission: SubmittedAssignment | None,
    record: Record,
    tests_digest: str,
) -> Row:
    is_present = hand_in is not None and hand_in.status != "missing"
    if hand_in and is_present and hand_in.status:
        return {"status": hand_in.status}
    if submission is None:
        return {"status": "not graded"} if is_present else {"status": "missing", "score": 0.0}
    if hand_in and is_present and not record.matches_hand_in(hand_in):
        return {"status": "not graded"}
    if tests_digest and record.tests != tests_digest:
        can_regrade = is_present or not record.has_files
        advice = "grade this assignment again" if can_regrade else "put the work back in submitted/"
        note = (
            f"its {submission.score:g} points are not from the current tests and points: {advice}"
        )
        return {"status": "not graded", "notes": [note]}
    # Points stay when the instructor clears submitted/ for the next assignment.
    grades = [grade for notebook in submission.notebooks for grade in notebook.grades]
    scores = {grade: _get_score(grade) for grade in grades}
    waiting = {g.name for g in grades if g.needs_manual_grade or _exceeds_points(g)}
    penalty = submission.late_submission_penalty or 0.0
    timed_out = {question for question, name, _ in record.stops if name == TIMED_OUT}
    return {
        "status": "needs marking" if waiting else "graded",
        "timed_out": " ".join(sorted(timed_out, key=_in_order)),
        "score": max(0.0, sum(score or 0.0 for score in scores.values()) - penalty),
        "late_penalty": penalty,
        **_sum_by_question(scores),
        "notes": _build_notes(record, grades, waiting),
    }


def _build_notes(record: Record, grades: list[Grade], waiting: set[str]) -> list[str]:
    stops = [f"{'an added cell' if q == 'other' else q} {why}" for q, _, why in record.stops]
    notes = [*dict.fromkeys(stops), *record.notes]
    if record.absence == DELETED:
        notes.append("is no longer in submitted/, so these points are for the last version graded")
    notes += [
        f"{question_of(name)}'s cell is blank, but there is text elsewhere"
        for name in record.misplaced
        if name in waiting
    ]
    marked = {question_of(grade.name) for grade in grades if grade.manual_score is not None}
    notes += [
        f"{question} has changed since you gave it {mark}"
        for question, mark in record.withdrawn.items()
        if question not in marked
    ]
    for grade in grades:
        mark, points = record.outdated_marks.get(grade.name, [None, None])
        if _exceeds_points(grade):
            notes.append(
                f"{grade.name} is out of {grade.max_score:g}, "
                f"so your mark of {grade.manual_score:g} is not counted"
            )
        elif mark is not None and mark == grade.manual_score:
            notes.append(
                f"{grade.name} is now out of {grade.max_score:g}, "
                f"and your mark of {mark:g} was out of {points:g}"
            )
    return notes


def _exceeds_points(grade: Grade) -> bool:
    return grade.manual_score is not None and grade.manual_score > grade.max_score


def _get_score(grade: Grade) -> float | None:
    is_unmarked = grade.auto_score is None and grade.manual_score is None
    return None if is_unmarked or _exceeds_points(grade) else grade.score


def _sum_by_question(scores: dict[Grade, float | None]) -> dict[str, float | None]:
    totals: dict[str, float | None] = {}
    for grade, score in scores.items():
        total = totals.get(question := question_of(grade.name), 0.0)
        totals[question] = None if total is None or score is None else total + score
    return totals


def _in_order(question: str) -> tuple[int, str]:
    """Put q2 before q10."""
    return len(question), question
