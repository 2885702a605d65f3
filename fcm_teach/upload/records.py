"""Hidden JSON records in the uploads directory, which outlast a kernel restart."""

import hashlib
import json
from pathlib import Path
from typing import Any


def hash_file(path: Path) -> str:
    """Return the SHA-256 of the file's contents, which identifies it under any name."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_record(path: Path) -> dict[str, Any]:
    """Return the stored record, or {} if there is none."""
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}


def write_record(path: Path, record: dict[str, Any]) -> None:
    """Replace the record atomically, so that a full disk leaves the previous one intact."""
    path.parent.mkdir(exist_ok=True)
    temporary_path = path.with_suffix(".part")
    temporary_path.write_text(json.dumps(record), encoding="utf-8")
    temporary_path.replace(path)
