"""What each submission's points were computed from. It is stored in the gradebook with them."""

from dataclasses import asdict, dataclass, field
from pathlib import Path

from nbformat import NotebookNode, from_dict
from nbgrader.api import Gradebook, SubmittedAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import is_grade, is_locked, is_task

from fcm_teach.course.backups import compute_digest
from fcm_teach.course.errors import CourseError
from fcm_teach.course.grading.cells import name_of, question_of, read_cells, words
from fcm_teach.course.grading.hand_ins import HandIn, digest_of, list_data_files
from fcm_teach.course.grading.running import STOPPED, TIMED_OUT
from fcm_teach.course.grading.store import Store
from fcm_teach.course.notebook_files import read_notebook

# In a graded notebook's metadata: absent after `nbgrader autograde`, empty after `fcm-teach grade`.
# Version 0.1 stored the record itself there.
KEY = "fcm_teach_grading"


@dataclass
class Record:
    # Digests of the inputs, and of the graded notebook as it was written or imported.
    hand_in: str = ""
    assignment: str = ""
    tests: str = ""
    written_notebook: str = ""
    imported_notebook: str = ""
    timeout: float | None = None
    # The submission itself, since submitted/ and autograded/ may both be deleted.
    cells: list[NotebookNode] = field(default_factory=list)
    has_files: bool = True
    modified_time: float | None = None
    locked_names: list[str] = field(default_factory=list)
    absence: str = ""  # why it is no longer in submitted/: see `reconciliation`
    # By cell: its points, and [mark, points] for a manual mark given before they changed.
    points: dict[str, float] = field(default_factory=dict)
    outdated_marks: dict[str, list[float]] = field(default_factory=dict)
    stops: list[list[str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    misplaced: list[str] = field(default_factory=list)
    withdrawn: dict[str, str] = field(default_factory=dict)  # the earlier marks, by question

    def matches_hand_in(self, hand_in: HandIn) -> bool:
        if self.hand_in:
            return self.hand_in == hand_in.digest()
        # `nbgrader autograde` keeps no digest, but it copies the answers and the added cells.
        texts = {words(cell.source) for cell in self.cells}
        editable = [cell for cell in hand_in.cells if name_of(cell) not in self.locked_names]
        return bool(editable) and all(words(cell.source) in texts for cell in editable)


class RecordStore:
    def __init__(self, course: CourseDirectory, gradebook: Gradebook) -> None:
        self._course, self._store = course, Store(gradebook)

    def read_record(self, submission: SubmittedAssignment, source: Path) -> Record:
        """Return the stored record, or import one from a notebook that another program graded."""
        record = Record(**self._store.read_value(submission.id) or {})
        record.cells = from_dict(record.cells)
        path = graded_path(self._course, submission.student_id, source)
        if not path.is_file():
            return record
        digest = compute_digest(path.read_bytes())
        if digest in (record.written_notebook, record.imported_notebook):
            return record
        try:
            cells, notebook = read_cells(path), read_notebook(path)
        except (ValueError, CourseError):  # A damaged file says nothing about the points.
            return record
        metadata = notebook.metadata.get(KEY)
        if metadata == {} or (metadata and record.cells):
            return record
        return Record(
            **{"withdrawn": record.withdrawn, **(metadata or {})},
            tests=compute_tests_digest(notebook, source),
            imported_notebook=digest,
            cells=cells,
            locked_names=[name_of(cell) for cell in notebook.cells if is_locked(cell)],
            points=extract_points(notebook),
            stops=extract_stops(notebook),
        )

    def write_record(self, submission: SubmittedAssignment, record: Record) -> None:
        """Store the record in the gradebook's current transaction."""
        self._store.write_value(submission.id, asdict(record))


def graded_path(course: CourseDirectory, student: str, source: Path) -> Path:
    folder = course.format_path(course.autograded_directory, student, source.parent.name)
    return Path(folder, source.name)


def compute_tests_digest(notebook: NotebookNode, source: Path) -> str:
    """Hash what decides the points: locked code, each cell's points, and `source`'s data files."""
    locked_code = [
        words(cell.source)
        for cell in notebook.cells
        if cell.cell_type == "code" and is_locked(cell)
    ]
    data_digest = digest_of([], list_data_files(source))
    return compute_digest(ascii((locked_code, extract_points(notebook), data_digest)).encode())


def extract_points(notebook: NotebookNode) -> dict[str, float]:
    return {
        name_of(cell): float(cell.metadata.nbgrader.get("points") or 0)
        for cell in notebook.cells
        if is_grade(cell) or is_task(cell)
    }


def extract_stops(notebook: NotebookNode) -> list[list[str]]:
    """Return each stopped cell's question, error and reason. An added cell is "other"."""
    return [
        [question_of(name_of(cell) or "other"), output.ename, output.evalue or "ran out of time"]
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if output.get("ename") in (TIMED_OUT, STOPPED)
    ]
