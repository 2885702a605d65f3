"""Grading over a term: marks, second hand-ins, mended tests, older folders, and the limits."""

import datetime
import shutil

import openpyxl
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from fcm_teach.course.cli import main
from fcm_teach.course.errors import CourseError
from fcm_teach.course.grading import running
from fcm_teach.course.grading.class_list import read_class_list
from tests.course.classroom import (
    ANSWER1,
    ESSAY,
    added,
    edit,
    gradebook,
    mark,
    nbgrader,
    summary,
    typed,
)

WRITES, SQUARES = typed(ESSAY, "Because."), typed(ANSWER1, "def double(x):\n    return x * x")


def refusal(capsys, *arguments):
    assert main(["grade", *map(str, arguments)]) == 1
    return capsys.readouterr().err


def test_a_mark_stays_while_its_answer_does(room, capsys):
    for student in ("same", "changed", "continued"):
        room.hand_in(student, WRITES, SQUARES)
    room.grade()
    for student in ("same", "changed", "continued"):
        mark(room, student, "q3_answer", 6)
        mark(room, student, "q1_hidden", 0.5)
    assert summary(room.grade()["same"]) == "graded,,11.5,1.5,4.0,6.0"
    assert "Ran 0 new or changed" in capsys.readouterr().out

    room.hand_in("same", typed(ESSAY, "Because.  \r\n"), added(ESSAY + 1, "scratch = 1"))
    room.hand_in("changed", typed(ESSAY, "On second thought."), SQUARES)
    room.hand_in("continued", WRITES, SQUARES, added(ESSAY + 1, "And so.", new_markdown_cell))
    rows = room.grade()
    assert summary(rows["same"]) == "graded,,13.0,3.0,4.0,6.0"
    assert summary(rows["changed"]) == summary(rows["continued"]) == "needs marking,,5.5,1.5,4.0,"
    assert rows["changed"]["notes"] == "q3 has changed since you gave it 6 points"


def test_a_second_assignment_keeps_the_first_and_the_instructors_sheet(room):
    room.hand_in("ann", SQUARES)
    first = room.grade()
    room.hand_in("ann", name="a2_tiny")
    assert summary(room.grade(name="a2_tiny")["ann"]) == "graded,,7.0,3.0,4.0,0.0"
    assert room.rows() == first
    assert not list(room.folder.glob("grades_kept*"))

    shutil.rmtree(room.folder / "submitted/ann/a1_tiny")
    edit(room, "grades.csv", "ann,", "ann,typed by hand")
    assert room.grade() == first
    assert room.rows(sheet="grades_kept_1.csv")["ann"]["last_name"] == "typed by hand"


def test_a_mended_test_regrades_and_a_broken_one_grades_nobody(room, capsys):
    room.hand_in("ann", WRITES, SQUARES)
    room.grade()
    mark(room, "ann", "q3_answer", 8)
    source = "source/a1_tiny/a1_tiny.ipynb"
    edit(room, source, "double(5) == BASE", "double(0) == 0")
    assert summary(room.grade()["ann"]) == "graded,,15.0,3.0,4.0,8.0"
    edit(room, source, "double(0) == 0", "duoble(0) == 0")
    assert "fail q1_hidden here. The first error is NameError" in refusal(capsys, room.folder, "a1")
    edit(room, source, "BASE = 10", "BASE = 12")
    assert "setup of source/a1_tiny is not the one" in refusal(capsys, room.folder, "a1")


def test_a_folder_graded_by_the_first_release_carries_on(room):
    for student in ("stays", "again"):
        room.hand_in(student, WRITES, SQUARES)
    nbgrader(room, "autograde", "a1_tiny")
    for student in ("stays", "again"):
        mark(room, student, "q3_answer", 6)
    shows_html = added(ANSWER1, "display({'text/html': '<blink' + '>'}, raw=True)")
    room.hand_in("again", WRITES, shows_html, added(1, "<blink>Hello", new_markdown_cell))
    nbgrader(room, "export")
    assert [summary(row) for row in room.rows().values()] == [
        "not graded,,,,,",
        "graded,,11.0,1.0,4.0,6.0",
    ]
    assert [row["score"] for row in room.grade().values()] == ["13.0", "11.0"]
    nbgrader(room, "generate_feedback", "a1_tiny")
    page = (room.folder / "feedback/again/a1_tiny/a1_tiny.html").read_text(encoding="utf-8")
    assert "13.0 / 15.0" in page
    assert "&lt; blink&gt;Hello" in page and "<blink>" not in page


def test_nbgraders_late_penalty_applies(room):
    edit(
        room,
        "nbgrader_config.py",
        "c.Execute",
        "c.LateSubmissionPlugin.penalty_method = 'zero'\nc.Execute",
    )
    with gradebook(room) as book:
        book.update_or_create_assignment("a1_tiny", duedate=datetime.datetime(2020, 1, 1))
    room.hand_in("late").with_name("timestamp.txt").write_text("2020-01-02 00:00:00 UTC")
    row = room.grade()["late"]
    assert (row["score"], row["late_penalty"]) == ("0.0", "7.0")


def test_mistaken_commands_name_their_cause(room, capsys):
    assert "has no nbgrader_config.py" in refusal(capsys, room.folder / "source", "a1_tiny")
    assert "The course has a1_tiny, a2_tiny" in refusal(capsys, room.folder, "a3")
    assert "Nobody has handed in a1_tiny" in refusal(capsys, room.folder, "source/a1_tiny/")
    assert "no file" in refusal(capsys, room.folder, "a1", "--students", room.folder / "no.csv")


def errors_of(*sources, **limits):
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    running.run(notebook, {}, running.Limits(**limits))
    return [next((o.evalue for o in cell.outputs if "ename" in o), "") for cell in notebook.cells]


def test_a_hog_loses_its_own_cell_and_no_other():
    assert errors_of(
        "import time; kept = 1",
        "hog = b'x' * 400_000_000; time.sleep(60)",
        "open('hog', 'wb').write(b'x' * 20_000_000); time.sleep(60)",
        "print('x' * 2_000_000); raise ValueError('after a flood')",
        "said = !{__import__('sys').executable} -m pip list\nassert 'pip-is-off' in said.s",
        "assert kept",
        seconds=50,
        memory=300_000_000,
        disk=10_000_000,
    ) == ["", "took over 0.3 GB", "wrote over 0.01 GB", "after a flood", "", ""]


def test_cells_that_are_never_reached_earn_nothing(monkeypatch):
    monkeypatch.setattr(running, "MAX_STOPS", 1)
    assert errors_of("exit()", "pass", seconds=50)[1].startswith("was not run")


LIST = "id,first_name,last_name,email\r\n007,小明,王,a@example.org\r\n12,丽华,张,\r\n"


@pytest.mark.parametrize(
    "contents",
    [
        LIST.encode("utf-8-sig"),
        LIST.encode("gbk"),
        LIST.replace(",", "\t").encode("utf-16"),
        ("Class list;;;\r\n\r\n" + LIST.replace(",", ";") + ";;;\r\n").encode(),
        LIST.replace(
            "id,first_name,last_name,email", "Student ID,First Name,Surname,E-mail"
        ).encode(),
        None,
    ],
)
def test_a_class_list_is_read_as_it_was_saved(tmp_path, contents):
    path = tmp_path / "list"
    if contents:
        path.write_bytes(contents)
    else:
        book = openpyxl.Workbook()
        for line in LIST.split():
            book.active.append([12 if cell == "12" else cell for cell in line.split(",")])
        book.save(path)
    assert read_class_list(path) == {
        "007": {"first_name": "小明", "last_name": "王", "email": "a@example.org"},
        "12": {"first_name": "丽华", "last_name": "张", "email": ""},
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("7,Ann", "no column is headed id"),
        ("id,name", "no students"),
        ("id,name\n7,Ann\n7,Bo", "line 3 gives the id 7 to a second student"),
        ("id,name\n7,Ann\n,Bo", "line 3 has no id"),
    ],
)
def test_a_doubtful_class_list_is_refused(tmp_path, text, cause):
    (tmp_path / "list.csv").write_text(text)
    with pytest.raises(CourseError, match=cause):
        read_class_list(tmp_path / "list.csv")
