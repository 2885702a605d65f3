"""Replace files without losing a person's edits. Every overwriting command uses this."""

from collections.abc import Collection, Mapping
from hashlib import sha256
from itertools import count
from pathlib import Path

from fcm_teach.course.writing import write_whole

# Within a course directory. Not under source/, all of which nbgrader releases to the students.
COURSE_BACKUP_DIRECTORY = "backups"


def compute_digest(contents: bytes) -> str:
    return sha256(contents).hexdigest()


def replace_files(
    directory: Path,
    files: Mapping[str, bytes],
    backup_directory: Path,
    disposable_digests: Collection[str] = (),
) -> None:
    """Write `files` under `directory`, first backing up each existing file that would change.

    `disposable_digests` identifies unedited output of an earlier run, which needs no backup.
    """
    for name, contents in files.items():
        path = directory / name
        previous = path.read_bytes() if path.is_file() else contents
        if previous != contents and compute_digest(previous) not in disposable_digests:
            backup_path = _write_backup(backup_directory / name, previous)
            print(f"{path} may hold your edits, so a copy is kept as {backup_path}", flush=True)
    write_whole({directory / name: contents for name, contents in files.items()})


def _write_backup(base_path: Path, contents: bytes) -> Path:
    """Write to the first free numbered variant of `base_path`, or reuse an identical backup."""
    candidates = (base_path.with_stem(f"{base_path.stem}_kept_{number}") for number in count(1))
    path = next(path for path in candidates if not path.exists() or path.read_bytes() == contents)
    write_whole({path: contents})
    return path
