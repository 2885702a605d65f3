"""The upload button's steps in lesson 11: load its file, apply the ticks, refuse stale results."""

import hashlib
import os
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from .. import datasets
from ..core.checks import Array
from ..images import load_image
from ..tables import Table, load_table, sample_path
from .arguments import ArgumentGuard
from .button import FOLDER, UploadButton
from .choices import Choices
from .records import hash_file
from .selection import Selection
from .selector import Selector
from .stops import Stop, forget, stop_on_bad_input

RESULT_NAMES = "features data Z scores model U chance stable far all_rows"
# These arguments renumber no row, so changing them keeps the ticks.
ROW_PRESERVING_ARGUMENTS = {"label", "features", "missing", "encoding"}


class TemplateButton(UploadButton):
    """An upload button that also keeps each of the learner's choices with its own file."""

    def __init__(self, what: str, home: Path) -> None:
        super().__init__(what, home)
        self._guard = ArgumentGuard(home / FOLDER / f".arguments-{what}.json")
        self._loaded_table: Table | None = None
        self._loaded_key = ""
        self._selector: Selector | None = None
        self._result_choices: tuple[str, Choices, str] | None = None

    def load_table(self, path: str | os.PathLike[str] | None = None, **arguments: Any) -> Table:
        """Call `load_table` on the upload, `path` or the sample. Its questions raise `Stop`."""
        with stop_on_bad_input():
            file = self.choose(path) or sample_path()
            digest = self._check_file(file, arguments)
            table = load_table(file, **arguments)
        layout = sorted(
            item for item in arguments.items() if item[0] not in ROW_PRESERVING_ARGUMENTS
        )
        self._loaded_table = table
        self._loaded_key = _hash_parts(digest, layout, len(table.data))
        return table

    def load_image(self, path: str | os.PathLike[str] | None = None, **arguments: Any) -> Array:
        """Call `load_image` on the upload, `path` or the sample. Its questions raise `Stop`."""
        with stop_on_bad_input():
            if not (file := self.choose(path)):
                return load_image(datasets.photograph())
            self._check_file(file, arguments)
            image = load_image(file, **arguments)
        if image.ndim == 4:
            slice_count = image.shape[2]
            raise Stop(
                f"{file.name} is a volume of {slice_count} slices, and this lesson draws one "
                f"picture. Choose a slice: page={slice_count // 2} is the middle one."
            )
        return image

    def select_data(self, table: Table) -> Selector:
        """Return the widget in which the table's rows, columns and logs are ticked."""
        key = self._loaded_key if table is self._loaded_table else _hash_table(table)
        if self._selector is None or self._selector.selection.key != key:
            if self._selector is not None:
                self._selector.close()  # Its ticks would no longer affect any result.
            self._selector = Selector(Selection(table, key, self._home / FOLDER))
        elif self._selector.selection.table is not table:
            self._selector.selection.table = table
            self._selector.refresh_page()
        return self._selector

    def get_features(self, table: Table) -> pd.DataFrame:
        """Return the ticked rows and columns, with their logs. The index numbers the rows."""
        return self.select_data(table).selection.get_features()

    def forget_results(self, variables: dict[str, Any]) -> None:
        """Delete lesson 11's results from `variables`. The next ones are for the current ticks."""
        forget(variables, RESULT_NAMES)
        if "table" in variables:
            self._result_choices = self._get_choices(variables["table"])

    def check_results(self, variables: dict[str, Any], names: str) -> None:
        """Raise `Stop` unless the variables `names` exist and match the current file and ticks."""
        if missing := [name for name in ["table", *names.split()] if name not in variables]:
            raise Stop(
                f"There is no up-to-date {', '.join(missing)}: a cell above has not run since your "
                "last change. Choose Run > Run All Cells."
            )
        self._check_up_to_date(variables["table"])

    def _check_up_to_date(self, table: Table) -> None:
        super()._check_up_to_date(table)
        if self._result_choices and self._result_choices != self._get_choices(table):
            raise Stop(
                "Nothing was saved or reported: the ticks have changed since this result was "
                "computed. Run the cells again from step 2."
            )

    def _get_choices(self, table: Table) -> tuple[str, Choices, str]:
        selection = self.select_data(table).selection
        return selection.key, selection.choices, selection.error

    def _check_file(self, file: Path, arguments: dict[str, Any]) -> str:
        """Return the file's digest, or raise `Stop` if it is absent or `arguments` are not its."""
        if not file.expanduser().is_file():
            raise Stop(
                f"There is no file {os.fspath(file)!r}. A relative path starts in {self._home}. "
                r'On Windows, put r before the quotes, as in r"C:\Users\me\customers.csv".'
            )
        digest = hash_file(file.expanduser())
        self._guard.check_arguments(file.name, digest, arguments)
        return digest


def _hash_table(table: Table) -> str:
    """Identify a table that the button did not load, such as one made from a DataFrame."""
    return _hash_parts(hashlib.sha256(table.data.tobytes()).hexdigest(), table.feature_names)


def _hash_parts(*parts: Any) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def upload_button(what: str) -> TemplateButton:
    """Return this folder's button for a kind of file, such as "table". It keeps its latest upload.

    Examples
    --------
    >>> upload_button("example").choose()
    Using the sample, since you have given no example of your own.
    """
    return _get_cached_button(what, Path.cwd())


# Running its cell again shows the same button, so a file that is on its way still arrives.
_get_cached_button = cache(TemplateButton)
