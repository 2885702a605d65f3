"""my_fcm.py, through a learner's cells."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from fcm_teach import core
from fcm_teach.course.execution import execute
from fcm_teach.exercises import lesson03, lesson04, lesson05, mine
from fcm_teach.exercises.catalog import EXERCISES
from fcm_teach.exercises.checker import Coding
from fcm_teach.exercises.checker.library import SWITCH
from fcm_teach.exercises.checker.source import compiled

FILE = Path("my_fcm.py")
CENTERS, LOOP = lesson03.center_update, lesson05.the_loop
X, U = np.array([[0.0], [1], [9]]), np.array([[0.9, 0.1], [0.8, 0.2], [0.1, 0.9]])
WITH_HELPERS = """
import numpy as np
from numpy import average
FIRST = 0
def helper(X, w, axis=FIRST):
    return average(X, axis=axis, weights=w)
def centers(X, U, m):
    # a mean for each column
    return [helper(X, np.power(u, m)) for u in U.T]
"""
OWN_LOOP = """
def my_fcm(X, V, m, tol):
    U = update_memberships(X, V, m)
    while True:
        U, old = update_memberships(X, my_update_centers(X, U, m), m), U
        if abs(U - old).max() <= tol:
            return U
"""


@pytest.fixture(autouse=True)
def new_kernel():
    for exercise in EXERCISES.values():
        if isinstance(exercise, Coding):
            exercise._passed = None


def cell(source, **names):
    notebook = {"__name__": "__main__", **names}
    exec(compiled(source, "cell"), notebook)
    return notebook


def test_a_passing_function_is_kept_with_all_that_it_needs(capsys):
    function = cell(WITH_HELPERS)["centers"]
    assert CENTERS.submit(function).kept == "added"
    assert "# a mean for each column" in FILE.read_text()
    saved = runpy.run_path(str(FILE))["my_update_centers"]
    assert np.allclose(saved(X, U, 2), core.update_centers(X, U, 2))
    assert CENTERS.submit(function).kept == "same"
    assert mine("my_update_centers")(X, U, 2).shape == (2, 1)
    assert capsys.readouterr().out == "Using your my_update_centers, from my_fcm.py.\n"
    assert [path.name for path in Path().iterdir()] == ["my_fcm.py"]


def test_nothing_is_written_for_a_wrong_answer_or_by_grading():
    CENTERS.submit(CENTERS.code.replace("U**m", "U"))
    CENTERS.grade(CENTERS.code)
    assert "package's own" in repr(CENTERS.submit(core.update_centers))
    assert not FILE.exists()


def test_another_version_and_the_learners_edits_stay_until_they_ask():
    CENTERS.submit(CENTERS.code)
    edited = FILE.read_text().replace("U**m", "U**m  # mine") + "\n\nNOTE = '我的'\n"
    FILE.write_text(edited, encoding="utf-8")
    assert CENTERS.submit(CENTERS.code).kept == "same"
    other = cell(WITH_HELPERS)["centers"]
    assert "lesson03.center_update.replace(centers)" in repr(CENTERS.submit(other))
    assert FILE.read_text("utf-8") == edited

    assert "# mine" in CENTERS.submit(other, overwrite=True).listing
    assert "NOTE = '我的'" in FILE.read_text("utf-8")
    assert "helper(X" in FILE.read_text("utf-8")


def test_two_helpers_of_one_name_both_survive(capsys):
    CENTERS.submit(cell(WITH_HELPERS)["centers"])
    source = (
        "import fcm_teach\ndef helper(X, V, m):\n    return fcm_teach.update_memberships(X, V, m)"
    )
    function = cell(f"{source}\ndef f(X, V, m):\n    return helper(X, V, m)")["f"]
    assert [lesson04.membership_update.submit(function).kept for _ in "12"] == ["added", "same"]
    mine("my_update_centers", "my_update_memberships")
    assert capsys.readouterr().out.count("from my_fcm.py") == 2


def test_the_package_stands_in_for_a_skipped_function_until_it_is_written(capsys):
    centers, memberships = mine("my_update_centers", "my_update_memberships")
    assert capsys.readouterr().out.count("Using the package's") == 2
    loop = cell(OWN_LOOP, my_update_centers=centers, update_memberships=memberships)["my_fcm"]
    assert LOOP.submit(loop).kept == "added"
    mine("my_update_centers")
    assert "not solved lesson03.center_update" in capsys.readouterr().out

    assert CENTERS.submit(CENTERS.code).kept == "added"
    assert LOOP.submit(loop).kept == "same"
    library = runpy.run_path(str(FILE))
    assert library["my_update_centers"].__code__.co_filename == "my_fcm.py"
    assert library["my_fcm"](X, X[1:] - 0.5, 2, 1e-3).shape == (3, 2)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (b"def broken(:", "syntax error in line 1"),
        (b"\n1 / 0", "ZeroDivisionError in line 2"),
        (b"while True: pass", "never ends"),
        (b"# caf\xe9", "UTF-8"),
        (b"def my_update_centers(X, U, m): return U", "does not pass"),
    ],
)
def test_a_broken_file_is_left_alone_and_the_learner_is_told(text, reason, capsys):
    FILE.write_bytes(text)
    assert np.allclose(mine("my_update_centers")(X, U, 2), core.update_centers(X, U, 2))
    assert reason in capsys.readouterr().out
    feedback = CENTERS.submit(CENTERS.code)
    assert feedback.verdict == "correct"
    assert feedback.kept in ("failed", "differs")
    assert FILE.read_bytes() == text
    mine("my_update_centers")
    assert "from this notebook" in capsys.readouterr().out


def test_switched_off_it_neither_reads_nor_writes(monkeypatch, capsys):
    FILE.write_text("broken(")
    monkeypatch.setenv(SWITCH, "1")
    mine("my_update_centers")
    assert "not solved" in capsys.readouterr().out
    assert CENTERS.submit(CENTERS.code).kept == ""


def test_all_the_solutions_make_one_library(capsys):
    kept = [each for each in EXERCISES.values() if isinstance(each, Coding) and each.keep]
    assert {each.submit(each.code).kept for each in kept} == {"added"}
    mine(*(each.function_name for each in kept))
    assert capsys.readouterr().out.count("from my_fcm.py") == len(kept)


def test_an_unknown_name_is_refused_with_the_known_ones():
    with pytest.raises(LookupError, match="my_update_centers"):
        mine("update_centres")


def test_the_courses_notebooks_ignore_a_stray_file(pytestconfig):
    FILE.write_text("broken(")
    source = "from fcm_teach.exercises import lesson11, mine\n"
    source += "_ = mine('my_margin')\nlesson11.margin.check(lesson11.margin.code)"
    notebook = execute(new_notebook(cells=[new_code_cell(source)]), files=Path())
    assert "not solved" in notebook.cells[0].outputs[0].text

    notebook.cells[0].outputs.pop()
    notebook.cells[0].source = source.replace("lesson11.margin.check", "_ = lesson11.margin.submit")
    nbformat.write(notebook, "lesson.ipynb")
    shutil.copy(pytestconfig.rootpath / "notebooks" / "conftest.py", ".")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "lesson.ipynb"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert FILE.read_text() == "broken("


MEMBERSHIPS = lesson04.membership_update
LIST_CENTERS = """
def my_update_centers(X, U, m):
    return [(u**m) @ X / (u**m).sum() for u in U.T]
"""
INDEXING_LOOP = LOOP.code.replace("(X, U, m)", "(X, U, m)[None][0]")
MAIN_BLOCK = """

if __name__ == "__main__":
    my_update_centers = my_update_centers
    FIRST = 1
    print(sorted(name for name in dir() if name.startswith("my_")))
"""
# Each of these two fails with the other's `max`.
BUILTIN_MAX = CENTERS.code.replace("U**m", "U ** max(m, 1.0)")
NUMPY_MAX = """
from numpy import max
from fcm_teach import update_memberships
def my_update_memberships(X, V, m):
    # the max of one value
    return update_memberships(X, V, max([m], axis=0))
"""


def append_text(text):
    FILE.write_text(FILE.read_text() + text)


def assert_stored_functions_pass(*exercises):
    namespace = runpy.run_path(str(FILE))
    verdicts = [exercise.grade(namespace[exercise.function_name]).verdict for exercise in exercises]
    assert verdicts == ["correct"] * len(exercises)


@pytest.mark.parametrize(
    "centers_source",
    [
        LIST_CENTERS,
        "my_update_centers = lambda X, U, m: list((U**m).T @ X / (U**m).sum(0)[:, None])",
    ],
)
@pytest.mark.parametrize("loop_first", [False, True])
def test_submit_converts_list_results_for_callers(centers_source, loop_first):
    answers = [(CENTERS, centers_source), (LOOP, INDEXING_LOOP)][:: -1 if loop_first else 1]
    assert [exercise.submit(source).kept for exercise, source in answers] == ["added"] * 2
    assert_stored_functions_pass(CENTERS, LOOP)
    assert [exercise.submit(source).kept for exercise, source in answers] == ["same"] * 2
    assert CENTERS.submit(CENTERS.code, overwrite=True).kept == "replaced"
    assert_stored_functions_pass(CENTERS, LOOP)


@pytest.mark.parametrize("order", [1, -1])
def test_submit_keeps_builtin_and_shadowing_import_apart(order):
    answers = [(CENTERS, BUILTIN_MAX), (MEMBERSHIPS, NUMPY_MAX)][::order]
    assert [exercise.submit(source).kept for exercise, source in answers] == ["added"] * 2
    assert_stored_functions_pass(CENTERS, MEMBERSHIPS)
    assert "# the max of one value" in FILE.read_text()
    assert [exercise.submit(source).kept for exercise, source in answers] == ["same"] * 2


def test_replace_rejects_change_that_breaks_caller():
    CENTERS.submit(CENTERS.code)
    loop = LOOP.code.replace("my_update_centers(X, U, m)", "my_update_centers(X, U, m=m)")
    assert LOOP.submit(loop).kept == "added"
    before = FILE.read_bytes()
    feedback = CENTERS.submit(LIST_CENTERS.replace("m)", "q)"), overwrite=True)
    assert feedback.kept == "failed"
    assert "`my_fcm` does not pass `lesson05.the_loop.check`: it raises `TypeError" in repr(
        feedback
    )
    assert FILE.read_bytes() == before


def test_submit_reports_function_that_already_fails():
    FILE.write_text("def my_update_memberships(X, V, m):\n    return X\n")
    feedback = CENTERS.submit(CENTERS.code)
    assert feedback.kept == "added"
    assert "`my_update_memberships` does not pass" in repr(feedback)


def test_submit_rejects_identical_function_that_fails_in_file():
    CENTERS.submit(BUILTIN_MAX)
    append_text("\nfrom numpy import *\n")
    assert CENTERS.submit(BUILTIN_MAX).kept == "failed"


def test_replace_preserves_main_block_and_defines_functions_above_it(capsys):
    CENTERS.submit(CENTERS.code)
    append_text(MAIN_BLOCK)
    assert CENTERS.submit(cell(WITH_HELPERS)["centers"], overwrite=True).kept == "replaced"
    assert MEMBERSHIPS.submit(NUMPY_MAX).kept == "added"
    assert FILE.read_text().endswith(MAIN_BLOCK)
    namespace = runpy.run_path(str(FILE), run_name="__main__")
    assert "my_update_memberships" in capsys.readouterr().out
    assert namespace["FIRST_2"] == 0


@pytest.mark.parametrize(
    "statement",
    [
        "NOTE, my_update_centers = 1, None",
        "NOTE = 1; my_update_centers = None",
        "try:\n    NOTE = 1\nfinally:\n    my_update_centers = None",
    ],
)
def test_replace_preserves_statement_that_defines_other_names(statement):
    FILE.write_text(f"{statement}\n")
    assert CENTERS.submit(CENTERS.code, overwrite=True).kept == "replaced"
    assert statement in FILE.read_text()
    assert_stored_functions_pass(CENTERS)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# a mean", "# new: a mean"),
        ("def centers", "# new\ndef centers"),
        ("U.T]\n", "U.T]\n    # new\n"),
        ("weights=w)", "weights=w)  # new"),
    ],
)
def test_replace_stores_changed_comments(old, new):
    CENTERS.submit(cell(WITH_HELPERS)["centers"])
    function = cell(WITH_HELPERS.replace(old, new))["centers"]
    assert [CENTERS.submit(function, overwrite=True).kept for _ in "12"] == ["replaced", "same"]
    assert FILE.read_text().count("# new") == 1


@pytest.mark.parametrize("has_earlier_version", [False, True])
def test_replace_stores_helper_named_after_exercise(has_earlier_version):
    if has_earlier_version:
        CENTERS.submit(CENTERS.code)
    LOOP.submit(LOOP.code)
    assert LOOP.submit(LIST_CENTERS + LOOP.code, overwrite=True).kept == "replaced"
    assert LIST_CENTERS in FILE.read_text()
    assert_stored_functions_pass(CENTERS, LOOP)


def test_replace_backs_up_each_previous_version():
    CENTERS.submit(CENTERS.code)
    FILE.write_text(FILE.read_text().replace("def my_", "# my note\ndef my_"))
    versions = {}
    for number, source in enumerate([LIST_CENTERS, BUILTIN_MAX], 1):
        versions[name := f"my_fcm.backup-{number}.py"] = FILE.read_bytes()
        assert name in repr(CENTERS.submit(source, overwrite=True))
    assert {name: Path(name).read_bytes() for name in versions} == versions
    assert "# my note\ndef my_" in FILE.read_text()


def test_replace_preserves_mode_and_line_endings():
    FILE.write_bytes(LIST_CENTERS.replace("\n", "\r\n").encode())
    FILE.chmod(0o600)
    mode = FILE.stat().st_mode
    assert CENTERS.submit(CENTERS.code, overwrite=True).kept == "replaced"
    assert [path.stat().st_mode for path in Path().iterdir()] == [mode, mode]
    assert FILE.read_bytes().count(b"\n") == FILE.read_bytes().count(b"\r\n")


def test_submit_preserves_edit_saved_during_check():
    FILE.write_text("with open('my_fcm.py', 'a') as file:\n    file.write('# edit\\n')\n")
    assert "edited during the check" in repr(CENTERS.submit(CENTERS.code))
    assert FILE.read_text().endswith("# edit\n")


def test_submit_stores_all_functions_from_concurrent_processes():
    FILE.write_text("import time\ntime.sleep(0.3)\n")  # Widens the read-to-write window.
    script = (
        "import sys; from fcm_teach.exercises import find; exercise = find(sys.argv[1]);"
        "print(flush=True); input(); print(exercise.submit(exercise.code).kept)"
    )
    exercises = [CENTERS, MEMBERSHIPS, LOOP]
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    processes = [
        subprocess.Popen([sys.executable, "-c", script, exercise.name], **options)
        for exercise in exercises
    ]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    assert [process.communicate()[0] for process in processes] == ["added\n"] * 3
    assert all(f"def {exercise.function_name}(" in FILE.read_text() for exercise in exercises)
