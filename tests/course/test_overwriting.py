"""`export --overwrite` loses neither an edit nor a course's seed."""

import pytest

from fcm_teach.course.cli import main
from fcm_teach.course.export import assignments
from fcm_teach.course.notebook_files import notebook_bytes
from tests.course.classroom import SETUP, source_notebook
from tests.course.notebooks import prose, save

SOURCE = "source/a1_tiny/a1_tiny.ipynb"


@pytest.fixture
def course(tmp_path, monkeypatch):
    def insert_seed(notebook, seed, _):
        notebook.cells[SETUP].source += f"\nDATA = {seed}"
        return notebook

    monkeypatch.setattr(assignments, "for_class", insert_seed)  # which would start a kernel
    (tmp_path / "assignments").mkdir()
    (tmp_path / "assignments/a1_tiny.ipynb").write_bytes(notebook_bytes(source_notebook("a1_tiny")))
    assert export_course(tmp_path / "course") == 0
    return tmp_path / "course"


def export_course(course, *options):
    arguments = [str(course), "--from", str(course.parent), "--overwrite", *options]
    return main(["export", "assignments", *arguments])


def read_files(directory):
    paths = filter(lambda path: path.is_file(), directory.rglob("*"))
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def replace_text(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def release_source(course):
    (course / "release/a1_tiny").mkdir(parents=True)
    (course / "release/a1_tiny/a1_tiny.ipynb").write_bytes((course / SOURCE).read_bytes())


@pytest.mark.parametrize("deleted_name", ["seed.txt", "README.md"])
def test_export_assignments_keeps_the_seed(course, deleted_name):
    before = read_files(course)
    (course / deleted_name).unlink()
    assert export_course(course) == 0
    assert read_files(course) == before


def test_export_assignments_asks_for_a_lost_seed(course, capsys):
    for name in ("seed.txt", "README.md"):
        (course / name).unlink()
    assert export_course(course) == 1
    assert "Pass --seed N" in capsys.readouterr().err


@pytest.mark.parametrize("name", [SOURCE, "nbgrader_config.py", "RUBRIC.md"])
def test_export_assignments_backs_up_every_edit_outside_source(course, name, capsys):
    original = read_files(course)
    edits = [original[name] + b"\n" * count for count in (1, 2)]
    for contents in edits:
        (course / name).write_bytes(contents)
        assert export_course(course) == 0
    backups = read_files(course / "backups")
    assert sorted(backups.values()) == edits
    assert read_files(course) == original | {f"backups/{key}": backups[key] for key in backups}
    output = capsys.readouterr().out
    assert all(str(course / "backups" / key) in output for key in backups)


def test_export_assignments_changes_the_seed_only_before_release(course, capsys):
    assert export_course(course, "--seed", "1") == 0
    assert b'DATA = 1"' in (course / SOURCE).read_bytes()
    release_source(course)
    before = read_files(course)
    assert export_course(course, "--seed", "2") == 1
    assert "nothing was written" in capsys.readouterr().err
    assert read_files(course) == before


def test_export_assignments_updates_a_released_source_only_if_compatible(course, capsys):
    release_source(course)
    template = course.parent / "assignments/a1_tiny.ipynb"
    replace_text(template, "shift(1) == 11", "shift(2) == 12")
    assert export_course(course) == 0
    updated = (course / SOURCE).read_bytes()
    assert b"shift(2) == 12" in updated
    replace_text(template, "double(2) == 4", "double(3) == 6")
    replace_text(template, "The model answer.", "Another answer.")
    assert export_course(course) == 0
    assert "left as it is" in capsys.readouterr().out
    assert (course / SOURCE).read_bytes() == updated
    assert b"The model answer." in (course / "RUBRIC.md").read_bytes()


@pytest.mark.parametrize(
    ("kind", "name"), [("slides", "a.html"), ("handouts", "a.html"), ("solutions", "a.ipynb")]
)
def test_export_lessons_backs_up_edits_outside_the_site(
    kind, name, tmp_path, user_data_directory, capsys, monkeypatch
):
    monkeypatch.setattr("fcm_teach.course.export.live.runtime", dict)
    for module in ("published", "solutions"):
        monkeypatch.setattr(f"fcm_teach.course.export.{module}.execute", lambda nb, *_, **__: nb)
    lessons, output_directory = tmp_path / "lessons", tmp_path / "site" / kind
    arguments = ["export", kind, str(output_directory), "--from", str(lessons), "--overwrite"]
    for title in ("# First", "# Second"):
        save(lessons / "a.ipynb", prose(title))
        assert main(arguments) == 0
    assert not read_files(user_data_directory)
    (output_directory / name).write_bytes(b"PRIVATE ANSWERS")
    assert main(arguments) == 0
    (backup,) = user_data_directory.rglob("a_kept_1.*")
    assert backup.read_bytes() == b"PRIVATE ANSWERS"
    assert str(backup) in capsys.readouterr().out
    assert b"PRIVATE ANSWERS" not in read_files(tmp_path).values()
