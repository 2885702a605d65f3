"""`fcm-teach grade`: the steps in order, and the report at the end."""

import os
import textwrap
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from nbgrader.api import Gradebook, Student
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import is_grade
from tqdm import tqdm

from fcm_teach.core.memory import free_memory
from fcm_teach.course.errors import CourseError, in_words
from fcm_teach.course.grading.assembly import Work, assemble
from fcm_teach.course.grading.assignment import (
    Assignment,
    find_source,
    get_cell_timeout,
    load_assignment,
    open_course,
)
from fcm_teach.course.grading.cells import name_of
from fcm_teach.course.grading.class_list import read_class_list
from fcm_teach.course.grading.hand_ins import HandIn
from fcm_teach.course.grading.marks import enter, update_late_penalties
from fcm_teach.course.grading.reconciliation import Reconciliation
from fcm_teach.course.grading.records import RecordStore, graded_path
from fcm_teach.course.grading.running import Limits, run
from fcm_teach.course.grading.sheet import Row, sheet_rows, write_sheet
from fcm_teach.course.notebook_files import code_cells, read_notebook

SHEET = "grades.csv"


def grade(folder: Path, name: str, class_list: Path | None = None) -> None:
    """Grade what is new or changed in `folder`/submitted, and write all grades to grades.csv."""
    course = open_course(folder)
    source = find_source(course, name)
    listed = read_class_list(class_list) if class_list else {}
    assignment = load_assignment(course, source)
    with Gradebook(course.db_url, course.course_id) as gradebook:
        reconciliation = Reconciliation(course, gradebook, listed)
        hand_ins = reconciliation.hand_ins
        found = hand_ins.of(source)
        if not (
            found or hand_ins.unclaimed(source) or gradebook.assignment_submissions(assignment.name)
        ):
            place = folder / course.submitted_directory / "STUDENT_ID" / assignment.name
            raise CourseError(f"Nobody has handed in {assignment.name}. Put notebooks in {place}.")
        due = _still_to_grade(course, gradebook, assignment, found)
        errors = _grade_all(course, gradebook, assignment, due) if due else {}
        update_late_penalties(course, gradebook)
        rows = sheet_rows(course, gradebook, reconciliation)
        tasks = [*map(_describe_removal, reconciliation.find_removed_students())]
    ours = {row["student_id"]: row for row in rows if row["assignment"] == assignment.name}
    for student in errors.keys() & ours.keys():
        ours[student]["notes"].append(errors[student])
    for student in ours.keys() - listed.keys() if listed else []:
        ours[student]["notes"].append("is not on the class list")
    ungraded = Counter(row["assignment"] for row in rows if row["status"] == "not graded")
    del ungraded[assignment.name]
    tasks += [f"{other} has {n} not graded: grade it too" for other, n in ungraded.items()]
    tasks += [
        f"{name} belongs to no known student: move it to submitted/ID/"
        for name in hand_ins.unclaimed(source)
    ]
    statuses = Counter(row["status"] for row in ours.values())
    counts = ", ".join(f"{n} {status}" for status, n in statuses.items())
    print(f"{assignment.name}: {counts}. Ran {len(due)} new or changed.")
    print(_for_a_person(ours, tasks))
    try:
        write_sheet(folder / SHEET, rows)
    except (CourseError, OSError) as error:
        raise CourseError(
            f"{in_words(error)} The grades are saved, but {SHEET} is out of date. If it is open "
            "in a spreadsheet, close it. Then run this command again."
        ) from error
    print(f"Wrote {folder / SHEET}. Marks count only from the Formgrader, not from this file.")


def _describe_removal(student: Student) -> str:
    points = ", ".join(f"{entry.score:g} for {entry.name}" for entry in student.submissions)
    return (
        f"{student.id} is left out of {SHEET}, being neither in submitted/ nor on the class list. "
        f"Restore either to count the points ({points}), or erase them with: "
        "nbgrader db student remove ID --force"
    )


def _still_to_grade(
    course: CourseDirectory, gradebook: Gradebook, assignment: Assignment, found: dict[str, HandIn]
) -> dict[str, HandIn]:
    """Return the work that is new, or whose inputs or graded notebook have changed or gone."""
    due = {student: hand_in for student, hand_in in found.items() if not hand_in.status}
    records, timeout = RecordStore(course, gradebook), get_cell_timeout(course)
    current_digests = assignment.digest(), assignment.tests_digest
    for submission in gradebook.assignment_submissions(assignment.name):
        student, record = submission.student_id, records.read_record(submission, assignment.source)
        is_current = (
            (record.assignment, record.tests) == current_digests
            and (not record.stops or record.timeout == timeout)
            and graded_path(course, student, assignment.source).exists()
        )
        if is_current and student in due and record.hand_in == due[student].digest():
            del due[student]
        elif not is_current and record.absence and not record.has_files:
            due[student] = HandIn(cells=record.cells, modified_time=record.modified_time)
    return due


def _grade_all(
    course: CourseDirectory, gradebook: Gradebook, assignment: Assignment, due: dict[str, HandIn]
) -> dict[str, str]:
    """Run the notebooks side by side, enter each as it ends, and return the unforeseen errors."""
    limits = Limits(seconds=get_cell_timeout(course))
    _check_model_answers(assignment, limits)

    def attempt(hand_in: HandIn) -> Work:
        work = assemble(assignment, hand_in.cells)
        run(work.notebook, hand_in.files | assignment.files, limits)
        return work

    errors = {}
    pool = ThreadPoolExecutor(_workers(limits))
    try:
        jobs = {pool.submit(attempt, hand_in): student for student, hand_in in due.items()}
        for job in tqdm(as_completed(jobs), assignment.name, len(jobs), leave=False, disable=None):
            student = jobs.pop(job)
            try:
                enter(course, gradebook, assignment, student, due[student], job.result())
            except Exception as error:  # Whatever it is, the others are still graded.
                gradebook.db.rollback()
                errors[student] = f"could not be graded: {error!r:.300}"
    finally:
        limits.cancelled.set()
        pool.shutdown(cancel_futures=True)
    return errors


def _workers(limits: Limits) -> int:
    """Each gets a core and its full memory, so that no student's code slows another's."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, free_memory() // limits.memory))


def _check_model_answers(assignment: Assignment, limits: Limits) -> None:
    """A broken test or a missing package would otherwise give the whole class 0."""
    model = read_notebook(assignment.source)
    run(model, assignment.files, limits)
    errors = [(cell, out) for cell in code_cells(model) for out in cell.outputs if "ename" in out]
    if failed := [name_of(cell) for cell, _ in errors if is_grade(cell)]:
        raise CourseError(
            f"Nobody was graded, since the model answers in {assignment.source} fail "
            f"{', '.join(failed)} here. The first error is {errors[0][1].ename}: "
            f"{errors[0][1].evalue}"
        )


def _for_a_person(rows: dict[str, Row], tasks: list[str]) -> str:
    items = [
        f"{who} ({r['status']}): {'; '.join(r['notes'])}" for who, r in rows.items() if r["notes"]
    ]
    items += tasks
    for status, task in [
        ("missing", "Nothing was found from"),
        ("needs marking", "Mark in the Formgrader, then run this again, for"),
    ]:
        if students := [student for student, row in rows.items() if row["status"] == status]:
            items.append(f"{task}: {', '.join(students)}")
    # A file's name may hold a terminal's control codes.
    items = ["".join(c if c.isprintable() else " " for c in item) for item in items]
    lines = [
        textwrap.fill(
            item,
            100,
            initial_indent="- ",
            subsequent_indent="  ",
            break_long_words=False,
            break_on_hyphens=False,
        )
        for item in items
    ]
    return "\n".join(["\nNeeds a person:", *lines]) if lines else "Nothing needs a person."
