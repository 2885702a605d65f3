"""grades.csv stays true, and marks survive, whatever happens to the course directory."""

import copy
import datetime
import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from fcm_teach.course.cli import main
from fcm_teach.course.grading import marks
from tests.course.classroom import ANSWER1, ESSAY, edit, gradebook, mark, summary, typed

SOURCE = "source/a1_tiny/a1_tiny.ipynb"
GRADED_NOTEBOOK = "autograded/123/a1_tiny/a1_tiny.ipynb"
WRITES, SQUARES = typed(ESSAY, "Because."), typed(ANSWER1, "def double(x):\n    return x * x")
MARKED = "graded,,13.0,1.0,4.0,8.0"


@pytest.fixture(scope="module")
def marked_template(empty_room, tmp_path_factory):
    room = copy.copy(empty_room)
    room.folder = shutil.copytree(room.folder, tmp_path_factory.mktemp("marked") / "course")
    room.hand_in("123", WRITES, SQUARES)
    room.hand_in("ann", WRITES).with_name("data.txt").write_text("1")
    room.grade()
    mark(room, "123", "q3_answer", 8)
    mark(room, "ann", "q3_answer", 4)
    assert summary(room.grade()["123"]) == MARKED
    return room


@pytest.fixture
def marked(marked_template, tmp_path):
    """A course without a class list. 123 fails q1_hidden, and ann also submitted a data file."""
    room = copy.copy(marked_template)
    room.folder = shutil.copytree(room.folder, tmp_path / "marked")
    return room


def read_report(capsys):
    return " ".join(capsys.readouterr().out.split())


def test_grade_regrades_or_flags_cleared_work_after_a_test_changes(marked):
    before = marked.rows()
    shutil.rmtree(marked.folder / "submitted")
    assert marked.grade() == before
    edit(marked, SOURCE, "double(5) == BASE", "double(0) == 0")
    rows = marked.grade()
    assert summary(rows["123"]) == "graded,,15.0,3.0,4.0,8.0"
    assert summary(rows["ann"]) == "not graded,,,,,"
    assert "11 points are not from the current tests" in rows["ann"]["notes"]


def test_grade_flags_another_assignment_only_if_its_tests_changed(marked, capsys):
    marked.hand_in("ann", name="a2_tiny")
    edit(marked, SOURCE, "double a number", "double any number")
    marked.grade(name="a2_tiny")
    assert summary(marked.rows()["123"]) == MARKED
    edit(marked, SOURCE, '"points": 4', '"points": 2')
    marked.grade(name="a2_tiny")
    row = marked.rows()["123"]
    assert (summary(row), row["max_score"]) == ("not graded,,,,,", "13.0")
    assert "a1_tiny has 2 not graded" in read_report(capsys)
    shutil.rmtree(marked.folder / "source/a1_tiny")
    marked.grade(name="a2_tiny")
    assert "its tests are gone" in marked.rows()["123"]["notes"]


def test_grade_flags_marks_given_before_the_points_changed(marked):
    edit(marked, SOURCE, '"points": 8', '"points": 5')
    rows = marked.grade()
    assert summary(rows["123"]) == "needs marking,,5.0,1.0,4.0,"
    assert "your mark of 8 is not counted" in rows["123"]["notes"]
    assert "now out of 5, and your mark of 4 was out of 8" in rows["ann"]["notes"]
    mark(marked, "123", "q3_answer", 5)
    row = marked.grade()["123"]
    assert (summary(row), row["notes"]) == ("graded,,10.0,1.0,4.0,5.0", "")


def test_grade_keeps_marks_and_notes_without_autograded(marked):
    marked.hand_in("ann", typed(ESSAY, "On second thought."))
    before = marked.grade()
    assert before["ann"]["notes"] == "q3 has changed since you gave it 4 points"
    shutil.rmtree(marked.folder / "autograded")
    assert marked.grade() == before
    assert (marked.folder / GRADED_NOTEBOOK).is_file()


@pytest.mark.parametrize("step", ["replace_files", "_score"])
def test_grade_resumes_after_an_interruption(marked, monkeypatch, step):
    def interrupt(*_):
        raise KeyboardInterrupt

    marked.hand_in("123", typed(ESSAY, "On second thought."))
    with monkeypatch.context() as patched:
        patched.setattr(marks, step, interrupt)
        assert main(["grade", str(marked.folder), "a1"]) == 130
    assert marked.grade()["123"]["notes"] == "q3 has changed since you gave it 8 points"


@pytest.mark.parametrize("new_id", ["0123", "bob"])
def test_grade_moves_marks_with_a_renamed_directory(marked, new_id):
    (marked.folder / "submitted/123").rename(marked.folder / "submitted" / new_id)
    rows = marked.grade()
    assert (set(rows), summary(rows[new_id])) == ({new_id, "ann"}, MARKED)


def test_grade_moves_marks_to_the_id_on_a_later_class_list(marked):
    rows = marked.grade("--students", marked.write("list.csv", b"id\n0123\nann"))
    assert (set(rows), summary(rows["0123"])) == ({"0123", "ann"}, MARKED)


def test_grade_gives_no_marks_to_a_later_copy_of_cleared_work(marked):
    shutil.rmtree(marked.folder / "submitted")
    os.utime(marked.hand_in("bob", WRITES, SQUARES), (2e9, 2e9))
    marked.grade()
    rows = marked.grade()
    assert (summary(rows["123"]), rows["bob"]["status"]) == (MARKED, "needs marking")


def test_grade_omits_a_deleted_student_until_enrolled(marked, capsys):
    shutil.rmtree(marked.folder / "submitted/123")
    assert set(marked.grade()) == {"ann"}
    assert "123 is left out of grades.csv" in read_report(capsys)
    shutil.rmtree(marked.folder / "submitted")
    assert set(marked.grade()) == {"ann"}
    marked.grade("--students", marked.write("list.csv", b"id\n123\nann"))
    row = marked.grade()["123"]
    assert summary(row) == MARKED
    assert "no longer in submitted/" in row["notes"]


def test_grade_recomputes_late_penalties(marked):
    penalty_setting = "c.LateSubmissionPlugin.penalty_method = 'zero'\nc.Execute"
    edit(marked, "nbgrader_config.py", "c.Execute", penalty_setting)
    for due_day, expected in [(1, "0.0"), (3, "13.0")]:
        with gradebook(marked) as book:
            book.find_submission("a1_tiny", "123").timestamp = datetime.datetime(2020, 1, 2)
            book.update_or_create_assignment("a1_tiny", duedate=datetime.datetime(2020, 1, due_day))
        assert marked.grade()["123"]["score"] == expected


def test_grade_backs_up_only_an_edited_graded_notebook(marked, capsys):
    edit(marked, GRADED_NOTEBOOK, "Because.", "Because. [see me]")
    edit(marked, SOURCE, "double a number", "double any number")
    assert summary(marked.grade()["123"]) == MARKED
    (backup,) = (marked.folder / "backups").rglob("*.ipynb")
    assert b"[see me]" in backup.read_bytes()
    assert str(backup) in capsys.readouterr().out


def test_grade_imports_records_from_notebook_metadata(marked):
    with gradebook(marked) as book:
        connection = book.db.connection()
        key = book.find_submission("a1_tiny", "123").id
        query = "SELECT value FROM fcm_teach WHERE name = ?"
        record = json.loads(connection.exec_driver_sql(query, (key,)).scalar())
        connection.exec_driver_sql("DROP TABLE fcm_teach")
        book.db.commit()
    stored = {name: record[name] for name in ("hand_in", "assignment", "misplaced", "withdrawn")}
    metadata = json.dumps(stored | {"notes": ["an earlier note"]})
    edit(marked, GRADED_NOTEBOOK, '"fcm_teach_grading": {}', f'"fcm_teach_grading": {metadata}')
    shutil.rmtree(marked.folder / "autograded/ann")
    rows = marked.grade()
    assert (summary(rows["123"]), rows["123"]["notes"]) == (MARKED, "an earlier note")
    assert rows["ann"]["q3"] == "4.0"
    assert "the answers that you marked are not on file" in rows["ann"]["notes"]


def test_grade_reports_when_the_sheet_is_locked(marked, monkeypatch, capsys):
    replace = Path.replace

    def deny_sheet(path, target):
        if target.name == "grades.csv":
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(path, target)

    marked.write("submitted/whose.zip", b"PK")
    mark(marked, "123", "q3_answer", 7)
    with monkeypatch.context() as patched:
        patched.setattr(Path, "replace", deny_sheet)
        assert main(["grade", str(marked.folder), "a1"]) == 1
    output = capsys.readouterr()
    assert "whose.zip belongs to no known student" in output.out
    assert "Wrote" not in output.out
    assert "open in a spreadsheet, close it" in output.err
    assert marked.grade()["123"]["q3"] == "7.0"
    assert not list(marked.folder.glob("grades_kept*"))
