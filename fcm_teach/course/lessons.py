"""Where the lessons are."""

from pathlib import Path

from fcm_teach.course.errors import CourseError


def lessons_folder() -> Path:
    """Return the notebooks that the wheel carries or, in an editable install, the checkout's."""
    package = Path(__file__).resolve().parents[1]
    carried = package / "notebooks"
    return carried if carried.is_dir() else package.parent / "notebooks"


def list_lessons(folder: Path | None = None) -> list[Path]:
    """Return the notebooks directly in `folder` (default: the course's own), in order of name."""
    folder = folder or lessons_folder()
    lessons = sorted(folder.glob("[!.]*.ipynb"))
    if not lessons:
        raise CourseError(f"There is no notebook (.ipynb) in {folder}.")
    return lessons
