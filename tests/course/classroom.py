"""A tiny assignment that imports nothing, and what students do to their copies of it."""

import csv
import json
import subprocess
import sys
from copy import deepcopy

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.api import Gradebook

from fcm_teach.course.cli import main
from fcm_teach.course.grading.assignment import load_assignment, open_course
from fcm_teach.course.notebook_files import notebook_bytes

# Exactly as the first release wrote it, without its comments.
RELEASED_CONFIG = """\
import os
import sysconfig
from pathlib import Path

os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
c = get_config()
c.CourseDirectory.course_id = "fcm"
c.CourseDirectory.root = str(Path(__file__).resolve().parent)
c.Execute.timeout = 30
c.IgnorePattern.enabled = True
c.IgnorePattern.pattern = r"(?s).+"
c.ClearSolutions.code_stub = {"python": "# YOUR CODE HERE\\nraise NotImplementedError"}
c.ExportApp.plugin_class = "fcm_teach.course.gradebook_csv.CsvByQuestion"
"""
TITLE, SETUP, ASK1, ANSWER1, VISIBLE1, HIDDEN1, ASK2, ANSWER2, HIDDEN2, ASK3, ESSAY = range(11)


def _named(make, name, source, points=None):
    is_answer = name.endswith("_answer")
    grading = {"grade_id": name, "schema_version": 3, "task": False, "grade": points is not None}
    grading |= {"solution": is_answer, "locked": not is_answer}
    return make(source, metadata={"nbgrader": grading | ({"points": points} if points else {})})


def source_notebook(name):
    """Question 1 has 1 + 2 points, question 2 has 4, and the written question 3 has 8."""
    solution = "    ### BEGIN SOLUTION\n    return {}\n    ### END SOLUTION".format
    hidden = "# Hidden tests\n### BEGIN HIDDEN TESTS\nassert {}\n### END HIDDEN TESTS".format
    cells = [
        new_markdown_cell(f"# The assignment named {name}"),
        _named(new_code_cell, "setup", "BASE = 10"),
        new_markdown_cell(f"## Question 1 of {name}: double a number"),
        _named(new_code_cell, "q1_answer", "def double(x):\n" + solution("2 * x")),
        _named(new_code_cell, "q1_visible", "assert double(2) == 4", 1),
        _named(new_code_cell, "q1_hidden", hidden("double(5) == BASE"), 2),
        new_markdown_cell(f"## Question 2 of {name}: add BASE"),
        _named(new_code_cell, "q2_answer", "def shift(x):\n" + solution("x + BASE")),
        _named(new_code_cell, "q2_hidden", hidden("shift(1) == 11"), 4),
        new_markdown_cell(f"## Question 3 of {name}: explain"),
        _named(new_markdown_cell, "q3_answer", "The model answer.", 8),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


class Classroom:
    def __init__(self, folder, seconds=30):
        self.folder = folder
        self.write("nbgrader_config.py", RELEASED_CONFIG.replace("= 30", f"= {seconds}").encode())
        self.blanks = {}
        for name in ("a1_tiny", "a2_tiny"):
            source = self.write(
                f"source/{name}/{name}.ipynb", notebook_bytes(source_notebook(name))
            )
            blank = load_assignment(open_course(folder), source).notebook
            for cell in blank.cells:
                cell.source = cell.source.partition("\n### BEGIN HIDDEN")[0]
            self.write(f"release/{name}/{name}.ipynb", notebook_bytes(blank))
            self.blanks[name] = json.loads(notebook_bytes(blank))

    def write(self, place, contents):
        path = self.folder / place
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)
        return path

    def work(self, *edits, name="a1_tiny"):
        """Return a notebook with both functions right and no essay, after the edits."""
        notebook = deepcopy(self.blanks[name])
        typed(ANSWER1, "def double(x):\n    return x + x")(notebook["cells"])
        typed(ANSWER2, "def shift(x):\n    return BASE + x")(notebook["cells"])
        for edit in edits:
            edit(notebook["cells"])
        return json.dumps(notebook).encode()

    def hand_in(self, student, *edits, name="a1_tiny"):
        return self.write(f"submitted/{student}/{name}/{name}.ipynb", self.work(*edits, name=name))

    def grade(self, *options, name="a1_tiny"):
        assert main(["grade", str(self.folder), name, *map(str, options)]) == 0
        return self.rows(name)

    def rows(self, name="a1_tiny", sheet="grades.csv"):
        with (self.folder / sheet).open(encoding="utf-8-sig", newline="") as file:
            return {r["student_id"]: r for r in csv.DictReader(file) if r["assignment"] == name}


def gradebook(room):
    return Gradebook(f"sqlite:///{room.folder / 'gradebook.db'}", "fcm")


def mark(room, student, cell, points):
    """Do what the Formgrader does."""
    with gradebook(room) as book:
        grade = book.find_grade(cell, "a1_tiny", "a1_tiny", student)
        grade.manual_score, grade.needs_manual_grade = points, False
        book.db.commit()


def edit(room, place, old, new):
    path = room.folder / place
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def nbgrader(room, *arguments):
    command = [sys.executable, "-m", "nbgrader", *arguments]
    subprocess.run(command, cwd=room.folder, check=True, capture_output=True, timeout=200)


def summary(row):
    return ",".join(row[column] for column in ["status", "timed_out", "score", "q1", "q2", "q3"])


def typed(index, text):
    return lambda cells: cells[index].update(source=text)


def appended(index, text):
    return lambda cells: cells[index].update(source="".join(cells[index]["source"]) + "\n" + text)


def added(index, text, make=new_code_cell):
    return lambda cells: cells.insert(index, make(text))


def duplicated(index, to, text=None):
    def edit(cells):
        copy = deepcopy(cells[index]) | {"id": f"copy-{len(cells)}"}
        cells.insert(to, copy | ({"source": text} if text else {}))

    return edit


def deleted(*indices):
    return lambda cells: [cells.pop(index) for index in sorted(indices, reverse=True)]


def moved(index, to):
    return lambda cells: cells.insert(to, cells.pop(index))


def stripped(cells):
    """Some editors keep nothing of a cell but its kind and text."""
    for cell in cells:
        cell["metadata"] = {}
        del cell["id"]
