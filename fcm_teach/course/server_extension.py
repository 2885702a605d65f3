"""A Jupyter server extension that saves explorers' stills and the time of work on a lesson.

Installing the package turns it on, by way of `jupyter_server.json`.
"""

from base64 import b64encode
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from .lessons import lessons_folder

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_pictures(model: dict[str, Any], **_: Any) -> None:
    """Drop our widgets' live views, which would reopen as "model not found".

    They are the outputs with `fcm_teach` in their metadata. An explorer leaves its latest frame.
    """
    if model.get("type") != "notebook":
        return
    for cell in (model.get("content") or {}).get("cells", []):
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "fcm_teach" in output.get("metadata", {}) and WIDGET_VIEW in data:
                # Only now, so that a server that shows no explorer never loads NumPy.
                from ..widgets.view import latest

                if frame := latest.find(str(data.pop(WIDGET_VIEW).get("model_id"))):
                    # Another version may have left the frame, and the notebook must still be saved.
                    with suppress(Exception):
                        data["image/png"] = _still(frame)
                latest.discard_old()


@lru_cache(maxsize=16)
def _still(frame: Any) -> str:
    from ..widgets.view.still import still

    return b64encode(still(frame)).decode()


def record_work_time(model: dict[str, Any], path: str, contents_manager: Any, **_: Any) -> None:
    """Store when a copy of a lesson was last edited or run, since any save changes its mtime."""
    file = Path(contents_manager.root_dir, path.strip("/"))
    original = lessons_folder() / file.name
    is_lesson_copy = original.is_file() and file.is_file() and not file.samefile(original)
    if model.get("type") == "notebook" and is_lesson_copy:
        from .progress import update_work_record  # Deferred, because it imports NumPy.

        update_work_record(model["content"], file)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # Deferred until all extensions have loaded, because Jupytext replaces the contents manager.
    server.io_loop.add_callback(_register_save_hooks, server)
    _install_quick_connection(server)  # Last, so that its failure cannot affect the hooks.


def _register_save_hooks(server: Any) -> None:
    for hook in keep_pictures, record_work_time:
        server.contents_manager.register_pre_save_hook(hook)


def _install_quick_connection(server: Any) -> None:
    from .quick_connection import QuickConnection

    settings, name = server.web_app.settings, "kernel_websocket_connection_class"
    if settings[name] is QuickConnection.__base__:  # A host may have put in a kind of its own.
        settings[name] = QuickConnection
