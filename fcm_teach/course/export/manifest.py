"""Update an export of the lessons. Its manifest of digests tells generated files from edited."""

import json
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from fcm_teach.course.backups import compute_digest, replace_files
from fcm_teach.course.writing import write_whole


def write_export(directory: Path, kind: str, files: dict[str, bytes]) -> None:
    """Write `files`, back up the edited files that they replace, and remove stale ones."""
    manifest_path = directory / f".fcm-teach-{kind}.json"
    manifest: dict[str, str] = {}
    with suppress(OSError, ValueError, TypeError):
        manifest = dict(json.loads(manifest_path.read_bytes()))
    # An edited file may hold solutions, and both `directory` and its parent may be published.
    backup_directory = user_data_path("fcm-teach") / "backups" / directory.resolve().name
    replace_files(directory, files, backup_directory, manifest.values())
    _remove_stale_files(directory, kind, files, manifest)
    digests = {name: compute_digest(files[name]) for name in sorted(files)}
    write_whole({manifest_path: json.dumps(digests, indent=0).encode()})


def _remove_stale_files(
    directory: Path, kind: str, files: dict[str, bytes], manifest: dict[str, str]
) -> None:
    """Delete the unedited files of the previous export that are not among `files`."""
    # Iterate over the directory, so that no name in the manifest can lead out of it.
    for path in sorted(directory.rglob("*"), reverse=True):
        name = path.relative_to(directory).as_posix()
        if name in files or not path.is_file():
            continue
        if name in manifest and manifest[name] == compute_digest(path.read_bytes()):
            path.unlink()
            with suppress(OSError):
                path.parent.rmdir()  # if that was its last file
            if not name.startswith("assets/"):
                print(f"Removed {name}, since its lesson is gone.")
        elif name in manifest or (path.parent == directory and _is_our_page(path)):
            print(f"Kept {name}, which may hold your edits. It is no longer part of the {kind}.")


def _is_our_page(path: Path) -> bool:
    return path.suffix == ".html" and b'href="assets/page.css"' in path.read_bytes()
