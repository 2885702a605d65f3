"""Find what each student handed in, whatever it is named and wherever it was put."""

import hashlib
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.api import Assignment
from nbgrader.coursedir import CourseDirectory

from fcm_teach.course.errors import in_words
from fcm_teach.course.grading.cells import read_cells
from fcm_teach.course.notebook_files import read_notebook

MAX_FILES_BYTES = 100_000_000
# Files closer in time than this were copied together, so their times don't say which is newer.
SECONDS_APART = 2
SHARE_OF_A_COPY = 0.2
LITTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}


@dataclass
class HandIn:
    """A student's notebook and the files beside it or, with a `status`, why there is none."""

    status: str = ""
    notes: list[str] = field(default_factory=list)
    cells: list[NotebookNode] = field(default_factory=list)
    files: dict[Path, Path] = field(default_factory=dict)
    modified_time: float | None = None

    def digest(self) -> str:
        return digest_of(self.cells, self.files)


@dataclass
class _File:
    path: Path
    shown: str
    cells: list[NotebookNode] = field(default_factory=list)
    copy_of: Path | None = None  # the source notebook
    is_whole: bool = False
    problem: str = "is not a notebook"


class HandIns:
    """All that is in submitted/, sorted by student, and by which assignment its text is from."""

    def __init__(
        self, course: CourseDirectory, roster: Collection[str], graded_ids: Collection[str]
    ) -> None:
        self._folder = Path(course.root, course.submitted_directory)
        sources = source_notebooks(course)
        self._assignments = {source.parent.name for source in sources}
        self._lines = {source: _lines(read_notebook(source).cells) for source in sources}
        self._files: dict[str | None, list[_File]] = {}
        paths = files_in(self._folder)
        folders = {place.parts[0] for place in paths if len(place.parts) > 1} - self._assignments
        for place, path in paths.items():
            # An id that came from a misnamed directory must not claim the corrected one.
            students = roster if place.parts[0] in folders else {*roster, *graded_ids}
            owner = _owner(place, students, folders)
            self._files.setdefault(owner, []).append(self._read(path))

    def of(self, source: Path) -> dict[str, HandIn]:
        """Return, by student, what was handed in for one source notebook."""
        found = {who: self._choose(who, source) for who in self._files if who}
        return {student: hand_in for student, hand_in in found.items() if hand_in}

    def has_files(self, student: str) -> bool:
        return student in self._files

    def unclaimed(self, source: Path) -> list[str]:
        """Name the files that may be for this assignment, and whose student is unknown."""
        return [file.shown for file in self._files.get(None, []) if file.copy_of in (source, None)]

    def _read(self, path: Path) -> _File:
        file = _File(path, path.relative_to(self._folder.parent).as_posix())
        if ".ipynb" in path.name.lower() or path.suffix.lower() in ("", ".json"):
            try:
                file.cells = read_cells(path)
            except (ValueError, OSError) as error:
                file.problem = in_words(error)
                return file
            self._recognize(file)
            file.problem = f"is {file.copy_of.stem if file.copy_of else 'none of the assignments'}"
        return file

    def _recognize(self, file: _File) -> None:
        """A copy has much of an assignment's text. Loose answers have one of its `def` lines."""
        theirs = _lines(file.cells)
        shared = {source: lines & theirs for source, lines in self._lines.items()}
        best = max(
            shared, key=lambda s: (len(shared[s]), s.parent.name in file.path.parts), default=None
        )
        if best:
            file.is_whole = len(shared[best]) > SHARE_OF_A_COPY * len(self._lines[best])
            if file.is_whole or any(line.startswith("def ") for line in shared[best]):
                file.copy_of = best

    def _is_named_for(self, file: _File, assignment: str) -> bool:
        return assignment.casefold() in file.shown.casefold()

    def _choose(self, student: str, source: Path) -> HandIn | None:
        files = self._files[student]
        named = [file for file in files if self._is_named_for(file, source.parent.name)]
        # A damaged notebook may be the latest hand-in, so it is not passed over for an older one.
        damaged = [file for file in named if file.path.suffix == ".ipynb" and not file.cells]
        copies = [file for file in files if file.copy_of == source]
        if candidates := ([file for file in copies if file.is_whole] or copies) + damaged:
            return self._newest(student, candidates)
        if named:
            return HandIn("failed", [f"{file.shown} {file.problem}" for file in named[:3]])
        strays = [
            f"{file.shown} {file.problem}"
            for file in files
            if not file.copy_of and not any(self._is_named_for(file, a) for a in self._assignments)
        ]
        return HandIn("missing", strays[:3]) if strays else None

    def _newest(self, student: str, candidates: list[_File]) -> HandIn:
        files = self._files[student]
        newest, *older = sorted(candidates, key=_time, reverse=True)
        rivals = [file for file in older if _texts(file) != _texts(newest)]
        names = ", ".join(sorted(file.shown for file in [newest, *rivals]))
        if rivals and _time(newest) - _time(rivals[0]) < SECONDS_APART:
            return HandIn("not graded", [f"{names} differ, and neither is newer: keep one"])
        notes = [f"of {names}, the newest counts: {newest.path.name}"] if rivals else []
        if not newest.cells:
            return HandIn("failed", [*notes, f"{newest.shown} {newest.problem}"])
        home = newest.path.parent
        places = {f.path.relative_to(home): f.path for f in files if f.path.is_relative_to(home)}
        beside = {
            place: path
            for place, path in places.items()
            if path.suffix != ".ipynb" and place.parts[0] not in self._assignments
        }
        if newest.path.relative_to(self._folder).parts[0] != student:
            notes.append(f"taken from {newest.shown}")
        try:
            if sum(path.stat().st_size for path in beside.values()) > MAX_FILES_BYTES:
                notes.append(f"its other files pass {MAX_FILES_BYTES / 1e6:g} MB, and are left out")
                beside = {}
            digest_of([], beside)
        except OSError as error:
            return HandIn("failed", [in_words(error)])
        return HandIn("", notes, newest.cells, beside, _time(newest))


def source_notebooks(course: CourseDirectory) -> list[Path]:
    return sorted(Path(course.root, course.source_directory).glob("*/[!.]*.ipynb"))


def get_source_path(course: CourseDirectory, assignment: Assignment) -> Path:
    notebook = min((notebook.name for notebook in assignment.notebooks), default=assignment.name)
    return Path(course.root, course.source_directory, assignment.name, f"{notebook}.ipynb")


def list_data_files(source: Path) -> dict[Path, Path]:
    return {name: path for name, path in files_in(source.parent).items() if name.suffix != ".ipynb"}


def files_in(folder: Path) -> dict[Path, Path]:
    """Return the files below a folder, by their place in it, without hidden ones and litter."""
    paths = [
        path for top in sorted(folder.glob("*")) for path in [top, *sorted(top.glob("**/*"))]
    ]  # in two steps, to follow a student's folder that is a link
    places = {path.relative_to(folder): path for path in paths if path.is_file()}
    return {
        place: path
        for place, path in places.items()
        if not any(part.startswith(".") or part in LITTER for part in place.parts)
    }


def digest_of(cells: list[NotebookNode], files: dict[Path, Path]) -> str:
    """Return a text that changes when any of the cells or files does."""
    parts = [
        (c.cell_type, c.source, c.get("attachments"), c.metadata.get("nbgrader")) for c in cells
    ]
    contents = {p.as_posix(): hashlib.sha256(f.read_bytes()).hexdigest() for p, f in files.items()}
    return hashlib.sha256(ascii((parts, contents)).encode()).hexdigest()


def _owner(place: Path, students: Collection[str], folders: set[str]) -> str | None:
    """The top folder names the student. If it names none that we know, the rest of the path may."""
    top = place.parts[0]
    if top in students:
        return top
    # A folder that is named a little wrong can be only that of a student who has no other.
    free = set(students) - folders if top in folders else {*students, *folders}
    text = "/".join([*place.parts[:-1], place.stem])
    named = [student for student in free if normalize_id(student) == normalize_id(top)] or [
        student
        for student in free
        # Not in brackets, where a browser numbers its downloads.
        if re.search(rf"(?<![^\W_])(?<!\(){re.escape(student)}(?![^\W_])", text, re.IGNORECASE)
    ]
    owner = named[0] if len(named) == 1 else top if top in folders else None
    return owner if owner and owner.isprintable() else None


def normalize_id(student: str) -> str:
    """People change case, and spreadsheets drop leading zeros."""
    return student.strip().casefold().lstrip("0")


def _lines(cells: list[NotebookNode]) -> set[str]:
    lines = {line.strip() for cell in cells for line in cell.source.splitlines()}
    return {line for line in lines if len(line) > 10 and not line.startswith(("import ", "from "))}


def _time(file: _File) -> float:
    return file.path.stat().st_mtime


def _texts(file: _File) -> list[tuple]:
    return [(cell.source, cell.get("attachments")) for cell in file.cells]
