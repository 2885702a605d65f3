import os

import pytest
from jupyter_server.services.contents.filemanager import FileContentsManager
from nbformat.v4 import new_code_cell, new_output

from fcm_teach.course.cli import main
from fcm_teach.course.exercise_cells import exercise_of
from fcm_teach.course.lessons import list_lessons
from fcm_teach.course.notebook_files import code_cells, notebook_bytes, read_notebook
from fcm_teach.course.progress import last_worked_on, read_lesson
from fcm_teach.course.server_extension import record_work_time
from fcm_teach.exercises import of_lesson


@pytest.fixture
def copies(tmp_path, capsys):
    main(["start", str(tmp_path), "--no-launch"])
    capsys.readouterr()
    return sorted(tmp_path.glob("*.ipynb"))


def answer(path, verdicts, *, saved_at, in_words=False):
    """Save a verdict under each of the first exercises, and return their names."""
    notebook = read_notebook(path)
    cells = [cell for cell in code_cells(notebook) if exercise_of(cell)]
    for cell, verdict in zip(cells, verdicts, strict=False):
        ids = {"fcm_teach": {"exercise": exercise_of(cell).name, "verdict": verdict}}
        data = {"text/plain": verdict if in_words else "Any words at all"}
        cell.outputs = [new_output("display_data", data, metadata={} if in_words else ids)]
    notebook.cells.append(new_code_cell("print('Correct. ')"))
    path.write_bytes(notebook_bytes(notebook))
    os.utime(path, (saved_at, saved_at))
    return [exercise_of(cell).name for cell in cells]


def test_a_new_folder_starts_at_the_first_exercise(copies, tmp_path, capsys):
    assert main(["progress", str(tmp_path)]) == 0
    said = capsys.readouterr().out
    assert said.count("not started") == len(copies)
    assert said.endswith(f"in {copies[0].name}\n")
    assert last_worked_on(tmp_path) is None
    assert sorted(tmp_path.glob("*.ipynb")) == copies


def test_the_next_exercise_is_in_the_lesson_saved_last(copies, tmp_path, capsys, monkeypatch):
    answer(copies[5], ["correct"], saved_at=1000)
    names = answer(copies[3], ["correct", "not_yet", "hint"], saved_at=2000)
    copies[7].write_text("not a notebook")
    copies[8].unlink()
    monkeypatch.chdir(tmp_path)
    assert main(["progress"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert f"1 of {len(of_lesson('lesson03'))} solved" in lines[3]
    assert "cannot be read" in lines[7]
    assert "missing" in lines[8]
    assert lines[-1].endswith(f"({names[1]}), in {copies[3].name}")
    assert last_worked_on(tmp_path) == copies[3]


def test_notebooks_of_the_first_version_are_read(copies, tmp_path):
    # Its copies came with outputs and run counts, and its verdicts had no ids.
    for copy, original in zip(copies, list_lessons(), strict=True):
        copy.write_bytes(original.read_bytes())
    words = ["Correct. So it is.", "Not yet. No.", "Solution. Correct. "]
    names = answer(copies[2], words, saved_at=1000, in_words=True)
    assert read_lesson(copies[2]).unsolved == names[1:]
    assert last_worked_on(tmp_path) == copies[2]


def test_start_reopens_the_lesson_last_worked_on(copies, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(
        "fcm_teach.course.start._run_jupyterlab", lambda *got: opened.append(got[1])
    )
    answer(copies[4], ["not_yet"], saved_at=1000)
    main(["start", str(tmp_path)])
    assert opened == [copies[4].name]


def test_a_folder_without_lessons_is_named(tmp_path, capsys):
    assert main(["progress", str(tmp_path / "none")]) == 1
    assert "no lessons in" in capsys.readouterr().err


def save_with_kernel_version(path, *, use_extension):
    """Save as JupyterLab does after opening the notebook: only the metadata has changed."""
    notebook = read_notebook(path)
    notebook.metadata.language_info.version = "3.99"
    if use_extension:
        manager = FileContentsManager(root_dir=str(path.parent))
        record_work_time({"type": "notebook", "content": notebook}, f"/{path.name}", manager)
    path.write_bytes(notebook_bytes(notebook))


@pytest.mark.parametrize("use_extension", [False, True])
def test_last_worked_on_ignores_lesson_that_was_only_opened(copies, tmp_path, use_extension):
    answer(copies[3], ["correct"], saved_at=1000)
    save_with_kernel_version(copies[5], use_extension=use_extension)
    assert not read_lesson(copies[5]).is_begun
    assert last_worked_on(tmp_path) == copies[3]


def test_last_worked_on_ignores_unchanged_save_but_not_later_external_edit(copies, tmp_path):
    answer(copies[2], ["correct"], saved_at=1000)
    answer(copies[3], ["correct"], saved_at=2000)
    for _ in range(2):
        save_with_kernel_version(copies[2], use_extension=True)
        assert last_worked_on(tmp_path) == copies[3]
    answer(copies[2], ["correct", "correct"], saved_at=3000)
    assert last_worked_on(tmp_path) == copies[2]


def test_record_work_time_skips_originals_and_other_notebooks(copies, tmp_path):
    for path in list_lessons()[0], copies[0].rename(tmp_path / "notes.ipynb"):
        notebook, manager = read_notebook(path), FileContentsManager(root_dir=str(path.parent))
        record_work_time({"type": "notebook", "content": notebook}, path.name, manager)
        assert notebook == read_notebook(path)
