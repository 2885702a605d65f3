"""Locking, reading and atomic writing of my_fcm.py in the current directory."""

import os
import shutil
from contextlib import AbstractContextManager, nullcontext
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

FILE = "my_fcm.py"
HEADING = '''"""My fuzzy c-means: the functions that I wrote in the lessons.

Each is added when it passes its check. The file is yours to edit and to import.
"""
'''
LOCK_TIMEOUT_S = 60


class BrokenLibrary(Exception):
    """Why the file cannot be used, in words that follow "because"."""


def lock_library() -> AbstractContextManager[object]:
    """Return a lock that excludes other threads and kernels, or raises TimeoutError."""
    try:
        from filelock import FileLock
    except ImportError:  # A web page has NumPy alone, and a single thread.
        return nullcontext()
    digest = sha256(os.fsencode(Path(FILE).resolve())).hexdigest()[:16]
    lock_path = Path(gettempdir(), f"fcm_teach-{digest}.lock")
    return FileLock(lock_path, timeout=LOCK_TIMEOUT_S, is_singleton=True)


def read_library() -> str:
    try:
        return Path(FILE).read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return HEADING
    except (OSError, UnicodeError) as error:
        raise BrokenLibrary(f"{FILE} cannot be read as UTF-8 text ({error})") from error


def write_library(text: str) -> None:
    """Replace the file atomically, preserving its mode and line endings."""
    path = Path(FILE).resolve()
    with TemporaryDirectory(dir=path.parent, prefix=".") as directory:
        temporary_path = Path(directory, FILE)
        if path.exists():
            with path.open("r+b") as file:  # Raises if the file is read-only.
                newline = "\r\n" if b"\r\n" in file.read() else "\n"
            temporary_path.write_text(text, encoding="utf-8", newline=newline)
            shutil.copymode(path, temporary_path)
        else:
            temporary_path.write_text(text, encoding="utf-8")
        temporary_path.replace(path)


def back_up_library() -> Path:
    """Copy the file to the first unused my_fcm.backup-N.py, and return that path."""
    paths = (Path(FILE).with_suffix(f".backup-{number}.py") for number in count(1))
    backup_path = next(path for path in paths if not os.path.lexists(path))
    shutil.copy(FILE, backup_path)
    return backup_path
