"""Apply a learner's choices to a table, and keep them stored as they change."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from ..tables import Table
from .choices import Choices, ChoiceStore, format_rows, parse_rows
from .logs import apply_logs, find_skewed_columns
from .stops import Stop

MAX_LISTED_ITEMS = 10


class Selection:
    """A table and its current `choices`. `rejected_rows` is typed text that is not valid rows."""

    def __init__(self, table: Table, key: str, directory: Path) -> None:
        self.table, self.key = table, key
        self._store = ChoiceStore(directory, key, table.name)
        self.choices: Choices = self._store.load_choices()
        self.rejected_rows = self.error = self._notice = ""
        if self._store.has_only_outdated_choices():
            self._notice = (
                f"Your earlier ticks were for {table.name} with other contents or other reader's "
                "arguments, so they are not applied."
            )

    def update_choices(self, **changes: Any) -> None:
        """Replace these fields of `choices`, and store the result."""
        self.choices, self._notice = self.choices._replace(**changes), ""
        if "excluded_rows" in changes:
            self.rejected_rows = self.error = ""
        try:
            self._store.save_choices(self.choices)
        except OSError as error:
            self._notice = (
                f"A restart will reset the ticks: storing them failed ({error.strerror})."
            )

    def set_excluded_rows(self, text: str) -> None:
        """Exclude exactly the rows in `text`. Invalid text blocks the lesson until it is fixed."""
        try:
            self.update_choices(excluded_rows=parse_rows(text, len(self.table.data)))
        except ValueError as error:
            self.rejected_rows, self.error = text, f'Correct the box "Unticked rows": {error}'

    def get_features(self) -> pd.DataFrame:
        """Return the ticked rows and columns with their logs taken, and print the choices."""
        if self.error:
            raise Stop(self.error)
        print(self.format_summary())
        features = pd.DataFrame(self.table.data, columns=self.table.feature_names).drop(
            index=list(self.choices.excluded_rows), columns=self._get_excluded_columns()
        )
        log_columns = self._get_log_columns()
        if skewed := find_skewed_columns(features.drop(columns=log_columns)):
            print(f'A log would reduce the skew of {_join_items(skewed)}. To try it, tick "log".')
        return apply_logs(features, log_columns, advice='Untick its "log".')

    def format_summary(self) -> str:
        parts = {
            "Unticked rows": format_rows(self.choices.excluded_rows),
            "Unticked columns": self._get_excluded_columns(),
            "Logs": self._get_log_columns(),
        }
        sentences = [f"{label}: {_join_items(items) or 'none'}." for label, items in parts.items()]
        return " ".join([*sentences, self._notice]).strip()

    def _get_excluded_columns(self) -> list[str]:
        # A stored name may have stopped being a feature, through label= or features=.
        return [name for name in self.table.feature_names if name in self.choices.excluded_columns]

    def _get_log_columns(self) -> list[str]:
        names = self.choices.log_columns - self.choices.excluded_columns
        return [name for name in self.table.feature_names if name in names]


def _join_items(items: Sequence[str]) -> str:
    remainder = f" and {len(items) - MAX_LISTED_ITEMS:,} more" if items[MAX_LISTED_ITEMS:] else ""
    return ", ".join(items[:MAX_LISTED_ITEMS]) + remainder
