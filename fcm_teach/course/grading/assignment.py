"""An assignment as the instructor means it: the students' copy, with the hidden tests put back."""

import glob
import logging
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import Execute
from nbgrader.utils import is_locked
from traitlets.config import Config, PyFileConfigLoader

from fcm_teach.course.errors import CourseError
from fcm_teach.course.grading.cells import name_of, words
from fcm_teach.course.grading.hand_ins import digest_of, list_data_files, source_notebooks
from fcm_teach.course.grading.records import compute_tests_digest
from fcm_teach.course.notebook_files import code_cells, read_notebook

CONFIG = "nbgrader_config.py"


@dataclass
class Assignment:
    name: str
    source: Path  # the notebook with the model answers
    notebook: NotebookNode
    handed_out: list[NotebookNode]  # the cells as the students got them
    files: dict[Path, Path]
    tests_digest: str

    def digest(self) -> str:
        return digest_of(self.notebook.cells, self.files)


def open_course(folder: Path) -> CourseDirectory:
    """Read the course's settings, as nbgrader would if it were run in that folder."""
    if not (folder / CONFIG).is_file():
        raise CourseError(
            f"{folder} has no {CONFIG}. Name the folder that `export assignments` wrote."
        )
    if glob.has_magic(str(folder.resolve())):
        raise CourseError(f"nbgrader fails where a path has [, * or ?. Rename {folder.resolve()}.")
    try:
        config = PyFileConfigLoader(CONFIG, str(folder.resolve())).load_config()
    except Exception as error:
        raise CourseError(f"{folder / CONFIG} fails: {error!r}") from error
    config.CourseDirectory.root = str(folder.resolve())
    return CourseDirectory(config=config)


def get_cell_timeout(course: CourseDirectory) -> float:
    return Execute(config=course.config).timeout or float("inf")


def find_source(course: CourseDirectory, name: str) -> Path:
    """Return an assignment's notebook. The start of its name is enough, as is a path to it."""
    sources = source_notebooks(course)
    name = Path(name).name.removesuffix(".ipynb")
    found = [source for source in sources if source.parent.name == name] or [
        source for source in sources if source.parent.name.startswith(f"{name}_")
    ]
    if len({source.parent for source in found}) != 1:
        names = ", ".join(sorted({source.parent.name for source in sources})) or "none"
        raise CourseError(f"There is no assignment {name}. The course has {names}.")
    if len(found) > 1:
        raise CourseError(f"{name} has several notebooks. Grade it with `nbgrader autograde`.")
    return found[0]


def load_assignment(course: CourseDirectory, source: Path) -> Assignment:
    """Bring the gradebook up to date with source/, so that a mended hidden test counts."""
    name = source.parent.name
    released = Path(course.format_path(course.release_directory, ".", name), source.name)
    notebook = _generate(course, source, save=False)
    handed_out = deepcopy(notebook.cells)
    if released.exists():
        _check_same_numbers(notebook, earlier := read_notebook(released), name)
        handed_out = earlier.cells
    _generate(course, source, save=True)
    with Gradebook(course.db_url, course.course_id) as gradebook:
        for cell in filter(name_of, notebook.cells):
            saved = gradebook.find_source_cell(name_of(cell), source.stem, name)
            cell.source, cell.metadata.nbgrader.checksum = saved.source, saved.checksum
    tests_digest = compute_tests_digest(read_notebook(source), source)
    return Assignment(name, source, notebook, handed_out, list_data_files(source), tests_digest)


def _generate(course: CourseDirectory, source: Path, save: bool) -> NotebookNode:
    """Make the students' copy, and leave the one in release/ as it was handed out."""
    name = source.parent.name
    log = logging.Logger(__name__, logging.ERROR)
    log.addHandler(logging.StreamHandler())
    with TemporaryDirectory() as folder:
        config = deepcopy(course.config)
        config.merge(
            Config(SaveCells={"enabled": save}, GenerateAssignment={"no_database": not save})
        )
        config.CourseDirectory.update(assignment_id=name, release_directory=folder)
        try:
            GenerateAssignment(CourseDirectory(config=config), config=config, log=log).start()
        except NbGraderException as error:
            raise CourseError(f"nbgrader cannot use {source}. Its reason is above.") from error
        return read_notebook(Path(folder, name, source.name))


def _check_same_numbers(new: NotebookNode, released: NotebookNode, name: str) -> None:
    """An export with another seed would fail the whole class on numbers that it never saw."""
    given = {name_of(cell): words(cell.source) for cell in code_cells(released)}
    for cell in filter(is_locked, code_cells(new)):
        if given.get(name_of(cell)) != words(cell.source):
            raise CourseError(
                f"The cell {name_of(cell)} of source/{name} is not the one that was handed out in "
                f"release/{name}. Put the source back or, to grade by the new one, delete "
                f"release/{name}."
            )
