"""Export the assignments into a course directory, preserving its seed and its released work."""

import re
import secrets
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from fcm_teach.course.backups import COURSE_BACKUP_DIRECTORY, replace_files
from fcm_teach.course.errors import CourseError
from fcm_teach.course.export.assignments import SEED_FILE, build_rubric, plan_assignments
from fcm_teach.course.export.plan import build_files
from fcm_teach.course.grading.cells import name_of, words
from fcm_teach.course.notebook_files import read_notebook

SEED_OPTION = re.compile(rb"--seed (\d+)")
HIDDEN_TESTS = re.compile(r"^.*BEGIN HIDDEN TESTS(?s:.*?)END HIDDEN TESTS.*$", re.MULTILINE)


def export_assignments(source: Path, directory: Path, seed: int | None, *, overwrite: bool) -> int:
    """Write or update the course in `directory`, and return the number of files written."""
    stored_seed = _read_seed(directory)
    seed = _choose_seed(directory, stored_seed) if seed is None else seed
    plan = plan_assignments(source, seed)
    files = build_files(plan, directory, label="assignments", overwrite=overwrite)
    notebooks = {
        name: nbformat.reads(files[name].decode(), as_version=4)
        for name in plan
        if name.startswith("source/")
    }
    for name, notebook in notebooks.items():
        released_path = directory / "release" / Path(name).relative_to("source")
        if not released_path.is_file() or _matches_release(notebook, read_notebook(released_path)):
            continue
        if seed != stored_seed:
            raise CourseError(
                f"With --seed {seed}, {name} would not match {released_path}, so nothing was "
                "written. Keep the course's seed, or export to a new directory for a new class."
            )
        if (directory / name).is_file():
            del files[name]
            notebooks[name] = read_notebook(directory / name)
            print(
                f"{name} is left as it is: the new version could not grade the released one. "
                f"To replace it, delete {released_path.parent} and export again."
            )
    files["RUBRIC.md"] = build_rubric({Path(name).stem: notebooks[name] for name in notebooks})
    # Even an unedited source is backed up: it may be the only version that grades earlier work.
    replace_files(directory, files, directory / COURSE_BACKUP_DIRECTORY)
    return len(files)


def _read_seed(directory: Path) -> int | None:
    for path in (directory / SEED_FILE, directory / "README.md"):
        if path.is_file() and (match := SEED_OPTION.search(path.read_bytes())):
            return int(match[1])
    return None


def _choose_seed(directory: Path, stored_seed: int | None) -> int:
    if stored_seed is not None:
        return stored_seed
    if any(directory.glob("source/*/*.ipynb")):
        raise CourseError(
            f"{directory} has assignments, but neither {SEED_FILE} nor README.md gives their "
            "seed, so nothing was written. Pass --seed N, or export to a new directory."
        )
    # A fixed default would give every class the same answers.
    return secrets.randbelow(10**9)


def _matches_release(source: NotebookNode, released: NotebookNode) -> bool:
    return _extract_given_code(source) == _extract_given_code(released)


def _extract_given_code(notebook: NotebookNode) -> dict[str, str]:
    """Map each named cell to its read-only code as students see it, or to "" if it has none."""
    return {
        name_of(cell): words(HIDDEN_TESTS.sub("", cell.source))
        if cell.cell_type == "code" and not cell.metadata.nbgrader.get("solution")
        else ""
        for cell in filter(name_of, notebook.cells)
    }
