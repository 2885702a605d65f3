"""A plan names an export's files before any is made, so a clash is found before the work."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from tqdm import tqdm

from fcm_teach.course.errors import CourseError
from fcm_teach.course.writing import make_folder

# Each file's path within the export, and how to make its contents.
Plan = dict[str, Callable[[], bytes]]

TEMPLATES = Path(__file__).with_name("templates")
# The slow jobs wait on a kernel each, and every kernel takes a few hundred megabytes.
MOST_JOBS_AT_ONCE = 4


def build_files(plan: Plan, directory: Path, *, label: str, overwrite: bool) -> dict[str, bytes]:
    """Return the contents of every planned file, showing progress. The caller writes them."""
    existing = [name for name in plan if os.path.lexists(directory / name)]
    if existing and not overwrite:
        others = f" and {len(existing) - 1} more of these files" if len(existing) > 1 else ""
        raise CourseError(
            f"{directory} already holds {existing[0]}{others}, so nothing was written. Choose "
            "another directory, or pass --overwrite, which keeps a copy of each file you edited."
        )
    make_folder(directory)
    return _make(plan, label)


def _make(plan: Plan, label: str) -> dict[str, bytes]:
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_JOBS_AT_ONCE))
    try:
        names = {pool.submit(make): name for name, make in plan.items()}
        with tqdm(as_completed(names), desc=label, total=len(plan), unit="file") as finished:
            return {names[job]: job.result() for job in finished}
    finally:
        pool.shutdown(cancel_futures=True)
