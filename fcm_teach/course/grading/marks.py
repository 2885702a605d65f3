"""Enter one student's run in nbgrader's gradebook, and keep the marks that still apply."""

import logging
from datetime import datetime
from pathlib import Path

from nbformat.v4 import new_notebook
from nbgrader.api import Gradebook, SubmittedNotebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import AssignLatePenalties, IgnorePattern, LimitOutput
from nbgrader.utils import determine_grade, is_grade, is_task, parse_utc

from fcm_teach.course.backups import COURSE_BACKUP_DIRECTORY, compute_digest, replace_files
from fcm_teach.course.grading.assembly import Work, assemble
from fcm_teach.course.grading.assignment import Assignment, get_cell_timeout
from fcm_teach.course.grading.cells import name_of, question_of
from fcm_teach.course.grading.hand_ins import HandIn
from fcm_teach.course.grading.records import (
    KEY,
    Record,
    RecordStore,
    extract_points,
    extract_stops,
    graded_path,
)
from fcm_teach.course.notebook_files import notebook_bytes

TIMESTAMP = Path("timestamp.txt")


def enter(
    course: CourseDirectory,
    gradebook: Gradebook,
    assignment: Assignment,
    student: str,
    hand_in: HandIn,
    work: Work,
) -> None:
    for tidy in (IgnorePattern(config=course.config), LimitOutput(config=course.config)):
        tidy(work.notebook, {})
    gradebook.update_or_create_student(student)
    with gradebook.db.no_autoflush:  # or SQLAlchemy warns of nbgrader's half-built objects
        submission = gradebook.update_or_create_submission(assignment.name, student)
    entry = gradebook.find_submission_notebook(assignment.source.stem, assignment.name, student)
    records = RecordStore(course, gradebook)
    previous = records.read_record(submission, assignment.source)
    path = graded_path(course, student, assignment.source)
    record = Record(
        hand_in=hand_in.digest(),
        assignment=assignment.digest(),
        tests=assignment.tests_digest,
        written_notebook=_write_notebook(course, path, work, previous),
        timeout=get_cell_timeout(course),
        cells=hand_in.cells,
        has_files=bool(hand_in.files.keys() - {TIMESTAMP}),
        modified_time=hand_in.modified_time,
        absence=previous.absence,
        points=extract_points(work.notebook),
        stops=extract_stops(work.notebook),
        misplaced=work.misplaced,
    )
    submission.timestamp = _time_handed_in(hand_in, record) or submission.timestamp
    if previous.cells:
        earlier = assemble(assignment, previous.cells).answers
        changed = {name for name, answer in work.answers.items() if earlier.get(name) != answer}
        record.withdrawn = previous.withdrawn | _withdraw_marks(entry, changed)
    elif any(grade.manual_score is not None for grade in entry.grades):
        record.notes.append("your marks are kept, but the answers that you marked are not on file")
    record.outdated_marks = _find_outdated_marks(entry, previous)
    if not _score(entry, work):
        record.notes += work.repairs
    records.write_record(submission, record)
    # One transaction, and the last step: after an interruption, the next run repeats all of this.
    gradebook.db.commit()


def update_late_penalties(course: CourseDirectory, gradebook: Gradebook) -> None:
    """Recompute the penalties, which depend on the current marks, due dates and extensions."""
    penalties = AssignLatePenalties(config=course.config, log=logging.Logger(__name__, "ERROR"))
    late_entries = [
        {"assignment": assignment.name, "student": submission.student_id, "notebook": entry.name}
        for assignment in gradebook.assignments
        for submission in assignment.submissions
        for entry in submission.notebooks
        if submission.total_seconds_late or entry.late_submission_penalty
    ]
    for names in late_entries:
        penalties.preprocess(new_notebook(), {"nbgrader": {**names, "db_url": course.db_url}})
    gradebook.db.expire_all()  # The preprocessor writes through a session of its own.


def _write_notebook(course: CourseDirectory, path: Path, work: Work, previous: Record) -> str:
    """Write the graded notebook for the Formgrader, and return its digest."""
    work.notebook.metadata[KEY] = {}
    contents, root = notebook_bytes(work.notebook), Path(course.root)
    if path.exists():
        path.chmod(0o644)  # nbgrader leaves it read-only, and Windows won't replace such a file
    backup_directory = root / COURSE_BACKUP_DIRECTORY / "autograded" / path.parent.parent.name
    replace_files(path.parent, {path.name: contents}, backup_directory, [previous.written_notebook])
    return compute_digest(contents)


def _find_outdated_marks(entry: SubmittedNotebook, previous: Record) -> dict[str, list[float]]:
    """Return [mark, points then] for each cell whose points changed after it was marked."""
    outdated = {}
    for grade in entry.grades:
        mark, points = previous.outdated_marks.get(grade.name, [None, None])
        if mark != grade.manual_score:
            points = previous.points.get(grade.name)
        if grade.manual_score is not None and points not in (None, grade.max_score):
            outdated[grade.name] = [grade.manual_score, points]
    return outdated


def _score(entry: SubmittedNotebook, work: Work) -> bool:
    """Set the automatic points, and say whether every test passed."""
    grades = {grade.name: grade for grade in entry.grades}
    passed = True
    for cell in work.notebook.cells:
        if is_grade(cell) or is_task(cell):
            grade = grades[name_of(cell)]
            by_hand = is_task(cell) or grade.name in work.misplaced
            grade.auto_score = None if by_hand else determine_grade(cell)[0]
            grade.needs_manual_grade = grade.auto_score is None and grade.manual_score is None
            passed &= cell.cell_type != "code" or grade.auto_score in (None, grade.max_score)
    for comment in entry.comments:
        comment.auto_comment = "No response." if work.answers.get(comment.name) == [] else None
    return passed


def _withdraw_marks(entry: SubmittedNotebook, changed: set[str]) -> dict[str, str]:
    """Take back what the instructor said of answers that have changed, and return it."""
    said: dict[str, list[str]] = {}
    for grade in entry.grades:
        if grade.name in changed and (grade.manual_score is not None or grade.extra_credit):
            said.setdefault(question_of(grade.name), []).append(f"{grade.score:g} points")
            grade.manual_score = grade.extra_credit = None
    for comment in entry.comments:
        if comment.name in changed and comment.manual_comment:
            said.setdefault(question_of(comment.name), []).append(f'"{comment.manual_comment}"')
            comment.manual_comment = None
    return {question: " and ".join(parts) for question, parts in said.items()}


def _time_handed_in(hand_in: HandIn, record: Record) -> datetime | None:
    """Read the file that nbgrader's exchange puts beside a notebook."""
    if TIMESTAMP not in hand_in.files:
        return None
    try:
        return parse_utc(hand_in.files[TIMESTAMP].read_text(encoding="utf-8").strip())
    except (ValueError, OverflowError):
        record.notes.append(f"{TIMESTAMP} holds no time")
        return None
