"""What a learner has done, read from their saved notebooks alone."""

import hashlib
import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from fcm_teach.course.errors import CourseError
from fcm_teach.course.lessons import list_lessons
from fcm_teach.course.notebook_files import code_cells, read_notebook
from fcm_teach.exercises.catalog import EXERCISES, find
from fcm_teach.exercises.checker import Verdict

# From the least to the most that a check can show.
RANKS = [Verdict.NOT_ATTEMPTED, Verdict.UNFINISHED, Verdict.NOT_YET, Verdict.CORRECT]
# Version 0.1.0 saved a verdict only as these opening words.
SAVED_AS_WORDS = {"Correct. ": Verdict.CORRECT, "Not yet. ": Verdict.NOT_YET}


@dataclass
class Lesson:
    """One notebook: the best saved verdict of each exercise, in the lesson's order."""

    path: Path
    verdicts: dict[str, Verdict]
    cell_hash: str
    # The POSIX time at which a cell was last edited or run; None if none ever was.
    work_time: float | None

    @property
    def is_begun(self) -> bool:
        return self.work_time is not None

    @property
    def unsolved(self) -> list[str]:
        return [name for name, verdict in self.verdicts.items() if verdict != Verdict.CORRECT]


def read_lesson(path: Path) -> Lesson:
    notebook = read_notebook(path)
    cells = code_cells(notebook)
    # An exercise whose cell was deleted or retyped still counts, if its prompt is there.
    names = [cell.metadata.get("fcm_teach", {}).get("exercise") for cell in notebook.cells]
    verdicts = dict.fromkeys(map(_own_name, filter(None, names)), Verdict.NOT_ATTEMPTED)
    for cell in cells:
        for name, verdict in _saved_verdicts(cell):
            if name in verdicts and verdict in RANKS:
                verdicts[name] = max(verdicts[name], Verdict(verdict), key=RANKS.index)
    cell_hash = _hash_cells(notebook)
    record = notebook.metadata.get("fcm_teach", {})
    if record.get("cell_hash") == cell_hash:
        return Lesson(path, verdicts, cell_hash, record.get("work_time"))
    # No valid record: the last edit was saved without the server extension.
    is_begun = _was_run(notebook) or any(v != Verdict.NOT_ATTEMPTED for v in verdicts.values())
    return Lesson(path, verdicts, cell_hash, path.stat().st_mtime if is_begun else None)


def update_work_record(notebook: dict[str, Any], path: Path) -> None:
    """Set the work time of `notebook`, which is about to replace `path`: now, if a cell changed."""
    saved, cell_hash = read_lesson(path), _hash_cells(notebook)
    work_time = saved.work_time if cell_hash == saved.cell_hash else time.time()
    notebook["metadata"]["fcm_teach"] = {"cell_hash": cell_hash, "work_time": work_time}


def _hash_cells(notebook: dict[str, Any]) -> str:
    """Hash what editing or running a cell changes, and opening or folding one does not."""
    cells = [("".join(c.get("source", "")), c.get("execution_count")) for c in notebook["cells"]]
    return hashlib.sha256(json.dumps(cells).encode()).hexdigest()


def _was_run(notebook: NotebookNode) -> bool:
    counts = [cell.get("execution_count") for cell in code_cells(notebook)]
    # Version 0.1.0's copies came with one clean run, but without the version that a kernel adds.
    had_kernel = "version" in notebook.metadata.get("language_info", {})
    return any(counts) and (had_kernel or counts != list(range(1, len(counts) + 1)))


def _saved_verdicts(cell: NotebookNode) -> list[tuple[str, str]]:
    found = []
    checked = set(re.findall(r"(lesson\d\d\.\w+)\.check\(", cell.source))
    for output in cell.get("outputs", []):
        if ids := output.get("metadata", {}).get("fcm_teach"):
            found.append((ids.get("exercise"), ids.get("verdict")))
        elif len(checked) == 1:
            text = output.get("data", {}).get("text/plain", "")
            said = [verdict for words, verdict in SAVED_AS_WORDS.items() if text.startswith(words)]
            found += [(name, verdict) for name in map(_own_name, checked) for verdict in said]
    return found


def _own_name(name: str) -> str:
    """An exercise also answers to its name in a lesson that imports it."""
    with suppress(LookupError):
        return find(name).name
    return name


def last_worked_on(folder: Path) -> Path | None:
    """Return the lesson in `folder` that was edited or run last, if any was."""
    lessons = []
    for original in list_lessons():
        with suppress(CourseError, OSError):
            lessons.append(read_lesson(folder / original.name))
    latest = _find_latest(lessons)
    return latest.path if latest else None


def _find_latest(lessons: list[Lesson]) -> Lesson | None:
    begun = [lesson for lesson in lessons if lesson.is_begun]
    return max(begun, key=lambda lesson: (lesson.work_time, lesson.path.name), default=None)


def report(folder: Path) -> str:
    """Return a line for each lesson, and then what to do next."""
    copies = [folder / lesson.name for lesson in list_lessons()]
    if not any(path.exists() for path in copies):
        raise CourseError(
            f"There are no lessons in {folder.resolve()}. Name your folder, as in "
            "`fcm-teach progress DIR`, or make one with `fcm-teach start`."
        )
    lines, lessons = [], []
    width = max(len(path.stem) for path in copies)
    for path in copies:
        try:
            lessons.append(read_lesson(path))
            state = _state(lessons[-1])
        except FileNotFoundError:
            state = "missing: `fcm-teach start` adds it"
        except (CourseError, OSError):
            state = "cannot be read as a notebook"
        lines.append(f"{path.stem:<{width}}  {state}")
    total = sum(len(lesson.verdicts) for lesson in lessons)
    solved = total - sum(len(lesson.unsolved) for lesson in lessons)
    summary = f"{solved} of {total} exercises solved, as of each notebook's last save."
    return "\n".join([*lines, "", summary, _next_step(lessons, len(copies))])


def _state(lesson: Lesson) -> str:
    if not lesson.is_begun:
        return "not started"
    total, left = len(lesson.verdicts), [name.partition(".")[2] for name in lesson.unsolved]
    named = ", ".join(left[:3]) + (f" and {len(left) - 3} more" if len(left) > 3 else "")
    return f"{total - len(left)} of {total} solved" + (f"; left: {named}" if left else "")


def _next_step(lessons: list[Lesson], expected: int) -> str:
    """Go on from the lesson last worked on, and come back to skipped exercises at the end."""
    latest = _find_latest(lessons)
    at = lessons.index(latest) if latest else 0
    for lesson in lessons[at:] + lessons[:at]:
        for name in lesson.unsolved:
            title = f'"{EXERCISES[name].title}" ({name})' if name in EXERCISES else name
            return f"Next: {title}, in {lesson.path.name}"
    if len(lessons) < expected:
        return "Next: the lessons above that are missing or cannot be read."
    return "You have solved every exercise."
