"""Keep the latest upload on disk, so that neither Run All nor a restart can lose sight of it."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

MAX_BYTES = 500_000_000
_NOT_IN_A_NAME = re.compile(r'^\.+|[\x00-\x1f<>:"/\\|?*]')


class Attempt(NamedTuple):
    """A file that was chosen. If it has no `problem`, it lies in the inbox under this `name`."""

    name: str
    problem: str = ""


class Inbox:
    """A folder of uploads, and a note in it of the latest attempt that one button made."""

    def __init__(self, folder: Path, button: str) -> None:
        self.folder, self._note = folder, folder / f".latest-{button}.json"
        self.arriving: bytearray | None = None
        self.size = 0
        self.latest: Attempt | None = None
        if self._note.exists():
            try:
                self.latest = Attempt(*json.loads(self._note.read_bytes()))
            except (ValueError, TypeError):  # as when the disk was too full for the note itself
                self.latest = Attempt("The last file", "did not arrive whole")

    def begin(self, name: str, size: int) -> None:
        """Give up the earlier file at once, since the new one may never arrive."""
        self.size = size
        name = _NOT_IN_A_NAME.sub("_", name)
        if size > MAX_BYTES:
            self._record(Attempt(name, f"is over the limit of {MAX_BYTES / 1e6:g} MB"))
        else:
            self._record(Attempt(name, "did not arrive whole"))
            self.arriving = bytearray()
            self.add(b"")

    def add(self, piece: bytes) -> None:
        assert self.arriving is not None and self.latest is not None
        self.arriving += piece
        if len(self.arriving) == self.size:
            try:
                self._record(Attempt(self._store(self.latest.name, self.arriving)))
            except OSError as error:
                self.fail(f"could not be kept in {self.folder} ({error.strerror})")

    def fail(self, problem: str) -> None:
        assert self.latest is not None
        self._record(Attempt(self.latest.name, problem))

    def clear(self) -> None:
        """Stop using the upload. The file itself stays."""
        self.latest = self.arriving = None
        with suppress(OSError):
            self._note.unlink()

    def _record(self, attempt: Attempt) -> None:
        self.latest, self.arriving = attempt, None
        with suppress(OSError):  # Storing the file fails in the same way, and that is reported.
            self.folder.mkdir(exist_ok=True)
            self._note.write_text(json.dumps(attempt), encoding="utf-8")

    def _store(self, name: str, contents: bytearray) -> str:
        self.folder.mkdir(exist_ok=True)
        for path in numbered(self.folder / name):
            if not os.path.lexists(path):
                try:
                    path.write_bytes(contents)
                except OSError:
                    path.unlink(missing_ok=True)
                    raise
                break
            if path.stat().st_size == len(contents) and path.read_bytes() == contents:
                break
        return path.name


def numbered(path: Path) -> Iterator[Path]:
    """Yield a.csv, a_2.csv, a_3.csv and so on."""
    stem, extension = split_extension(path.name)
    yield path
    yield from (path.with_name(f"{stem}_{k}{extension}") for k in count(2))


def split_extension(name: str) -> tuple[str, str]:
    """Split a file name, keeping .nii.gz or .csv.gz whole, since a reader is chosen by it."""
    path = Path(name)
    stem = Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem
    return stem, path.name.removeprefix(stem)
