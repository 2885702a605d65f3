import ast
import errno
import os
import runpy
import sys
from pathlib import Path

import pytest

from fcm_teach.course.cli import main
from fcm_teach.course.errors import CourseError
from fcm_teach.course.exercise_cells import for_learner
from fcm_teach.course.export.manifest import write_export
from fcm_teach.course.lessons import list_lessons
from fcm_teach.course.notebook_files import notebook_bytes, read_notebook

RUN = Path(__file__).parents[2] / "run.py"


def fill_the_disk_after(monkeypatch, room):
    write = Path.write_bytes

    def write_what_fits(path, contents):
        nonlocal room
        write(path, contents[:room])
        if (room := room - len(contents)) < 0:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", write_what_fits)


def test_start_on_a_full_disk_leaves_no_part_of_a_lesson(tmp_path, monkeypatch, capsys):
    with monkeypatch.context() as full:
        first = notebook_bytes(for_learner(read_notebook(list_lessons()[0])))
        fill_the_disk_after(full, len(first) + 100)
        assert main(["start", str(tmp_path), "--no-launch"]) == 1
    assert "01_soft_clusters.ipynb: No space left" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
    assert main(["start", str(tmp_path), "--no-launch"]) == 0
    assert "differs" not in capsys.readouterr().out


def test_an_export_on_a_full_disk_keeps_the_earlier_one_whole(tmp_path, monkeypatch):
    write_export(tmp_path, "slides", {"a": b"old", "b": b"old"})
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    fill_the_disk_after(monkeypatch, 4)
    with pytest.raises(CourseError, match="No space left"):
        write_export(tmp_path, "slides", {"a": b"new", "b": b"new"})
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("command", [["start", "--no-launch"], ["export", "solutions"]])
@pytest.mark.parametrize("folder", ["notes", "notes/course"])
def test_a_file_where_a_folder_is_needed_is_named_in_words(tmp_path, capsys, command, folder):
    (tmp_path / "notes").write_bytes(b"mine")
    assert main([*command, str(tmp_path / folder)]) == 1
    assert "notes is a file, where a folder is needed" in capsys.readouterr().err
    assert (tmp_path / "notes").read_bytes() == b"mine"


def test_a_system_error_has_no_number(tmp_path, monkeypatch, capsys):
    def refuse(path, **_):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    monkeypatch.setattr(Path, "mkdir", refuse)
    assert main(["start", str(tmp_path), "--no-launch"]) == 1
    assert capsys.readouterr().err == f"fcm-teach: Cannot use {tmp_path}: Permission denied.\n"


def test_an_old_python_reaches_the_message_in_run_py(monkeypatch):
    ast.parse(RUN.read_text("utf-8"), feature_version=(3, 7))
    script = runpy.run_path(str(RUN))
    # Before 3.9, evaluating list[str] is a TypeError.
    assert script["main"].__annotations__["arguments"] == "list[str]"
    monkeypatch.setattr(sys, "version_info", (3, 8, 18))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        script["main"](["start"])
