"""Show exported pages on this machine. A browser starts their Python only over HTTP."""

import re
import sys
import webbrowser
from contextlib import suppress
from email.utils import formatdate
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any, ClassVar

from fcm_teach.course.errors import CourseError

# A browser saves a reader's answers under the address, so it is the same every time.
PORT = 8642
LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
NAMED_BY_CONTENTS = re.compile(r"/assets/\w+-[0-9a-f]{12}/")


class Pages(SimpleHTTPRequestHandler):
    # Windows's registry may call a script plain text, which a browser then refuses to run.
    extensions_map: ClassVar = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}  # type: ignore[misc]
    _may_be_kept = False

    def send_head(self) -> Any:
        # Another site could reach loopback under a name of its own, and read the solutions.
        if not LOOPBACK.fullmatch(self.headers.get("Host", "")):
            return self.send_error(403, "Open this address as 127.0.0.1 or localhost")
        if (path := Path(self.translate_path(self.path))).is_dir():
            path /= "index.html"
        self._may_be_kept = path.is_file() and bool(NAMED_BY_CONTENTS.search(self.path))
        # The browser's copy may be a newer file of another folder that was served here.
        changed = path.is_file() and formatdate(path.stat().st_mtime, usegmt=True)
        if self.headers.get("If-Modified-Since") != changed:
            del self.headers["If-Modified-Since"]
        return super().send_head()

    def end_headers(self) -> None:
        keep = "max-age=31536000, immutable" if self._may_be_kept else "no-cache"
        self.send_header("Cache-Control", keep)
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # A reader left the page while it loaded.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class PageServer(ThreadingHTTPServer):
    # On Windows, SO_REUSEADDR binds a port even while another server listens on it.
    allow_reuse_address = sys.platform != "win32"


def serve(folder: Path, port: int, *, launch: bool) -> None:
    """Serve a folder of exported pages on loopback, until Ctrl+C."""
    exports = ("assets/page.css", "*/assets/page.css")
    if not any(any(folder.glob(pattern)) for pattern in exports):
        raise CourseError(
            f"There are no exported pages in {folder.resolve()}. Make them first, as in: "
            "fcm-teach export handouts DIR"
        )
    try:
        server = PageServer(("127.0.0.1", port), partial(Pages, directory=str(folder)))
    except (OSError, OverflowError) as error:
        reason = getattr(error, "strerror", "There is no such port")
        raise CourseError(f"Cannot use port {port}: {reason}. Choose one with --port.") from error
    with server:
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"Showing {folder.resolve()} at {address}\nPress Ctrl+C to stop.", flush=True)
        if launch:  # In a thread, since a browser that runs in the terminal does not return.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
