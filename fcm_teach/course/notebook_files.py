"""Read and write notebooks, the same way on every system."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from fcm_teach.course.errors import CourseError


def read_notebook(path: Path) -> NotebookNode:
    """Read a notebook, or say which file is not one."""
    try:
        return nbformat.reads(path.read_text(encoding="utf-8"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} is not a readable notebook: {error}") from error


def notebook_bytes(notebook: NotebookNode) -> bytes:
    """Return the contents of the notebook's file."""
    return (nbformat.writes(notebook) + "\n").encode("utf-8")


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]
