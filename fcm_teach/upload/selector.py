"""The widget that shows a table's first and last rows, with a tick box for each row and feature."""

import heapq
from typing import Any

import numpy as np
import pandas as pd
from traitlets import Dict

from .choices import format_rows
from .logs import has_log
from .selection import Selection
from .widget import TextFallbackWidget, read_assets

END_ROW_COUNT = 5  # shown at each end of the table
MAX_EXCLUDED_ROWS_SHOWN = 10
MAX_PINNED_COLUMNS = 3  # columns that are not features, such as a row's name
FEATURES_PER_PAGE = 8
MAX_CELL_LENGTH = 24


class Selector(TextFallbackWidget):
    """Edits a `Selection`. Only one page of cells is sent, whatever the size of the table."""

    _esm = read_assets("keys.js", "selector.js")

    page = Dict().tag(sync=True)

    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self.selection, self._query, self._page_index = selection, "", 0
        self.on_msg(self._handle_message)
        self.refresh_page()

    def __repr__(self) -> str:
        rows = {row["index"]: row["cells"] for row in self.page["rows"]}
        names = [column["name"] for column in self.page["columns"]]
        with pd.option_context("display.unicode.east_asian_width", True):
            cells = pd.DataFrame.from_dict(rows, orient="index", columns=names).to_string()
        return (
            f"The first and last rows of {self.selection.table.name}. "
            f"In a running notebook, they have tick boxes.\n{cells}"
        )

    def refresh_page(self) -> None:
        """Send the cells and ticks that are now in view."""
        selection, choices = self.selection, self.selection.choices
        table, matches = selection.table, self._find_matching_features()
        last_page_index = max(len(matches) - 1, 0) // FEATURES_PER_PAGE
        self._page_index = min(max(self._page_index, 0), last_page_index)
        start = self._page_index * FEATURES_PER_PAGE
        features = matches[start : start + FEATURES_PER_PAGE]
        pinned = table.frame.columns.difference(table.feature_names, sort=False)
        columns = [*pinned[:MAX_PINNED_COLUMNS], *features]
        rows = self._list_visible_rows()
        cells = table.frame.iloc[rows][columns].astype(object).to_numpy()
        with_log = self._find_features_with_log()
        log_matches = with_log.intersection(matches)
        self.page = {
            "name": table.name,
            "status": selection.error or selection.format_summary(),
            "has_error": bool(selection.error),
            "excluded_rows": selection.rejected_rows
            or ", ".join(format_rows(choices.excluded_rows)),
            "query": self._query,
            "position": f"{start + bool(features):,}–{start + len(features):,} of {len(matches):,}",
            "is_paged": len(table.feature_names) > FEATURES_PER_PAGE,
            "has_previous": self._page_index > 0,
            "has_next": self._page_index < last_page_index,
            "all_used": choices.excluded_columns.isdisjoint(matches),
            "all_logs": bool(log_matches) and log_matches <= choices.log_columns,
            "columns": [
                {
                    "name": name,
                    "is_feature": name in features,
                    "used": name not in choices.excluded_columns,
                    "log": name in choices.log_columns,
                    "log_allowed": name in with_log or name in choices.log_columns,
                }
                for name in columns
            ],
            "rows": [
                {
                    "index": row,
                    "used": row not in choices.excluded_rows,
                    "cells": [_format_cell(value) for value in values],
                }
                for row, values in zip(rows, cells, strict=True)
            ],
        }

    def _handle_message(self, _: Any, message: dict[str, Any], buffers: list[bytes]) -> None:
        selection, choices, value = self.selection, self.selection.choices, message["value"]
        # A tick without a target is "all": every feature that the search box matches.
        targets = {message["target"]} if "target" in message else {*self._find_matching_features()}
        match message["kind"]:
            case "row":
                rows = _set_members(choices.excluded_rows, targets, not value)
                selection.update_choices(excluded_rows=rows)
            case "column":
                names = _set_members(choices.excluded_columns, targets, not value)
                selection.update_choices(excluded_columns=names)
            case "log":
                targets &= self._find_features_with_log() | choices.log_columns
                names = _set_members(choices.log_columns, targets, value)
                selection.update_choices(log_columns=names)
            case "rows":
                selection.set_excluded_rows(value)
            case "search":
                self._query, self._page_index = value, 0
            case "page":
                self._page_index += value
        self.refresh_page()

    def _find_matching_features(self) -> list[str]:
        query = self._query.strip().casefold()
        return [name for name in self.selection.table.feature_names if query in name.casefold()]

    def _find_features_with_log(self) -> set[str]:
        table, excluded_rows = self.selection.table, list(self.selection.choices.excluded_rows)
        values = np.delete(table.data, excluded_rows, axis=0) if excluded_rows else table.data
        return set(pd.Index(table.feature_names)[has_log(values)])

    def _list_visible_rows(self) -> list[int]:
        """Return both ends, and excluded rows too, so that a mistyped number can be noticed."""
        rows = range(len(self.selection.table.data))
        excluded = heapq.nsmallest(MAX_EXCLUDED_ROWS_SHOWN, self.selection.choices.excluded_rows)
        return sorted({*rows[:END_ROW_COUNT], *excluded, *rows[-END_ROW_COUNT:]})


def _set_members(members: frozenset[Any], targets: set[Any], is_member: bool) -> frozenset[Any]:
    return members | targets if is_member else members - targets


def _format_cell(value: Any) -> str:
    if pd.isna(value):
        return ""
    text = " ".join((f"{value:.7g}" if isinstance(value, float) else str(value)).split())
    return text if len(text) <= MAX_CELL_LENGTH else text[: MAX_CELL_LENGTH - 1] + "…"
