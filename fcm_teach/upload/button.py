"""The upload button. It fetches a file in small pieces, which every server lets through."""

import os
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from numpy.typing import ArrayLike
from traitlets import Bool, Unicode

from ..tables import Table, sample_path, save_memberships
from .inbox import Inbox, numbered, split_extension
from .stops import Stop, stop_on_bad_input
from .widget import TextFallbackWidget, read_assets

PIECE = 2**20  # Jupyter drops the connection at a message of 10 MiB.
FOLDER = "uploads"


class UploadButton(TextFallbackWidget):
    """A button for one file, which also knows which file the notebook is working on."""

    _esm = read_assets("keys.js", "button.js")

    what = Unicode().tag(sync=True)
    status = Unicode().tag(sync=True)
    holds_a_file = Bool().tag(sync=True)
    has_failed = Bool().tag(sync=True)

    def __init__(self, what: str, home: Path) -> None:
        super().__init__(what=what)
        self._home, self._inbox = home, Inbox(home / FOLDER, what)
        self._in_use, self._transfer = self._inbox.latest, None
        self._practicing = True
        self.on_msg(self._receive)
        self._report()

    def choose(self, path: str | os.PathLike[str] | None = None) -> Path | None:
        """Say which file is to be used, and return it: the upload, or `path`, or else None.

        After an upload that failed it raises `Stop`, until there is another or Clear is pressed.
        """
        latest = self._inbox.latest
        if self._inbox.arriving is not None:
            raise Stop(
                f"{self.status} Run this cell again when the button says that it is ready. "
                "If it has stalled, choose the file again."
            )
        if latest and (problem := self._problem()):
            raise Stop(problem)
        if latest and path:
            raise Stop(
                f"There are two files: the upload {latest.name}, and the path {os.fspath(path)}. "
                "Set the path to None to use the upload, or press Clear to use the path."
            )
        self._in_use, self._practicing = latest, not (latest or path)
        if latest:
            print(f"Using your upload, {Path(FOLDER, latest.name)}.")
            return self._inbox.folder / latest.name
        if path:
            print(f"Using your file, {Path(path).expanduser().absolute()}.")
            return Path(path)
        print(f"Using the sample, since you have given no {self.what} of your own.")
        return None

    def save(self, table: Table, memberships: ArrayLike) -> Path:
        """Save as `save_memberships` does, under a new name beside the notebook, and say where."""
        self._check_up_to_date(table)
        is_sample = self._practicing and table.name == sample_path().name
        folder = Path(mkdtemp()) if is_sample else self._home
        names = numbered(folder / f"{split_extension(table.name)[0]}_memberships.csv")
        free = next(path for path in names if not os.path.lexists(path))
        with stop_on_bad_input():
            saved = save_memberships(table, memberships, free)
        place = "a temporary folder, since this is practice" if is_sample else folder
        print(f"Saved {table.name} with its clusters as {saved.name}, in {place}.")
        return saved

    def __repr__(self) -> str:
        return f"Upload button: your {self.what}. Run this cell to use it."

    def _check_up_to_date(self, table: Table) -> None:
        if self._inbox.latest != self._in_use:
            raise Stop(
                f"Nothing was saved or reported: this result is for {table.name}, and the button "
                "has been used since. Run the cells again, from the one that loads the file."
            )

    def _receive(self, _: Any, message: dict[str, Any], buffers: list[bytes]) -> None:
        inbox, kind = self._inbox, message["kind"]
        if kind == "clear":
            inbox.clear()
        elif kind == "begin":
            self._transfer = message["transfer"]
            inbox.begin(message["name"], message["size"])
        elif kind == "connected":
            pass  # A new page gets the pending request, and reports it if no page answers.
        elif inbox.arriving is None or message["transfer"] != self._transfer:
            return  # a late word about a file that has been given up
        elif kind == "unreadable":
            inbox.fail("could not be read by the browser")
        elif message["start"] != len(inbox.arriving):
            return  # a reply to an earlier request
        elif kind == "unanswered":
            inbox.fail("did not arrive whole, because the page was reloaded or closed")
        else:
            inbox.add(buffers[0])
        self._report()
        start = None if inbox.arriving is None else len(inbox.arriving)
        self.send({"transfer": self._transfer, "start": start, "length": PIECE})

    def _problem(self) -> str:
        latest = self._inbox.latest
        if latest is None or self._inbox.arriving is not None:
            return ""
        is_gone = not latest.problem and not (self._inbox.folder / latest.name).is_file()
        problem = f"is no longer in the folder {FOLDER}" if is_gone else latest.problem
        advice = "Upload a file again, or press Clear to use a path or the sample."
        return problem and f"{latest.name} {problem}. {advice}"

    def _report(self) -> None:
        inbox, problem = self._inbox, self._problem()
        if inbox.latest is None:
            status = "No file yet."
        elif inbox.arriving is not None:
            status = f"{inbox.latest.name} is arriving: {len(inbox.arriving) / inbox.size:.0%}."
        else:
            status = problem or f"{inbox.latest.name} is ready. Run the cells below."
        with self.hold_sync():
            self.status, self.has_failed = status, bool(problem)
            self.holds_a_file = inbox.latest is not None
