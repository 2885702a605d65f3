"""Keep a reader's arguments, such as skip_lines=, from carrying over to the next file."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from .records import read_record, write_record
from .stops import Stop


class ArgumentGuard:
    """Remembers the file that one button loaded last, and the arguments that it was given."""

    def __init__(self, record_path: Path) -> None:
        self._record_path = record_path
        self._previous = read_record(record_path)

    def check_arguments(self, name: str, digest: str, arguments: dict[str, Any]) -> None:
        """Raise `Stop` if an argument is unchanged since it was used for a different file."""
        current = [f"{keyword}={value!r}" for keyword, value in arguments.items()]
        previous = self._previous.get("arguments", [])
        inherited = [argument for argument in current if argument in previous]
        if inherited and digest != self._previous["digest"]:
            owner = self._previous["name"]
            raise Stop(
                f"You wrote {', '.join(inherited)} for "
                f"{'an earlier version of ' if owner == name else ''}{owner}, and it may be wrong "
                f"for this file. Delete it from this cell, and run the cell again. If {name} "
                "needs it too, put it back after that."
            )
        self._previous = {"name": name, "digest": digest, "arguments": current}
        if current or previous:
            with suppress(OSError):  # In a read-only directory, the guard lasts until a restart.
                write_record(self._record_path, self._previous)
