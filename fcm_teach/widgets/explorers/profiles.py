"""Lesson 15: curves over time, clustered by level or by shape, and each cluster's core."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ...core import scale_rows
from ...core.checks import Array, check_count, check_table, distinct_rows
from ...core.fitting import GapSearch, fit_partial_distances
from ...core.fitting.fuzzifier import choose_fuzzifier
from ...datasets import shipped
from ...marks.palette import INK, MUTED, Shade, color
from ..controls import Control, CountSlider, Slider, Switch, fuzzifier_slider
from ..drawing.numbers import shortened
from ..drawing.panel import Column, Panel, Tip
from ..drawing.picture import Picture
from ..drawing.scatter import membership_keys
from ..recipes import explorer
from ..sample import MOST_CLUSTERS, MOST_ROWS, SLIDER_CLUSTERS, some_rows
from ..scene import Scene

MOST_CURVES, MOST_TIMES, LISTED = 40, 26, 5
GROUPS_OF_COUNTRIES = ("members", "small states", "income levels", "classification")


@explorer
def explore_profiles(X: ArrayLike | None = None, *, n_clusters: int = 3) -> Scene:
    """Cluster curves by level or by shape, and see one cluster's members and its core.

    Parameters
    ----------
    X : array or DataFrame of shape (n, times), optional
        Your own curves, in place of fertility rates. NaN marks a gap. A row needs half its values,
        with some in its first and last quarters. A DataFrame's index names the rows.
    n_clusters : int

    Examples
    --------
    >>> explore_profiles([[1, 2, 3], [5, 7, 9], [3, 2, 1]], n_clusters=2).summary.split(":")[0]
    '3 of 3 rows are in a core'
    """
    if X is None:
        data = shipped.load("fertility")
        kept = [not any(w in name for w in GROUPS_OF_COUNTRIES) for name in data["countries"]]
        scene = Profiles(data["rates"][kept], data["countries"][kept], n_clusters, data["years"])
        scene.credit = "Fertility rates from the World Bank, CC BY 4.0."
        return scene
    table = check_table(X, "X", "(n_samples, n_times)", gaps=True).astype(float)
    names = getattr(X, "index", []) if hasattr(X, "columns") else range(len(table))
    return Profiles(table, np.array([str(name) for name in names]), n_clusters)


class Profiles(Scene):
    name = "profiles over time"
    alt = (
        "The curves of one cluster's members, darker the higher their membership, beside the "
        "centers of all the clusters and the names of its strongest members."
    )
    credit = ""

    def __init__(self, X: Array, names: Array, c: int, years: Array | None = None) -> None:
        known, quarter = ~np.isnan(X), max(1, X.shape[1] // 4)
        spans = known[:, :quarter].any(axis=1) & known[:, -quarter:].any(axis=1)
        rows = np.flatnonzero(spans & (known.mean(axis=1) >= 0.5))
        if len(rows) < 2 or X.shape[1] < 3:
            raise ValueError("Profiles need 3 columns or more, and 2 rows whose values span them.")
        self.note = f"Uses {min(len(rows), MOST_ROWS):,} of the {len(X):,} rows."
        rows = rows[some_rows(len(rows), MOST_ROWS)]
        self.table, self.names = X[rows], names[rows]
        self.times = np.arange(X.shape[1]) if years is None else years
        self.xlabel = "column" if years is None else "year"
        self.drawn = np.linspace(0, X.shape[1] - 1, min(X.shape[1], MOST_TIMES)).round().astype(int)

        if check_count(c, "n_clusters") > MOST_CLUSTERS:
            raise ValueError(f"n_clusters={c} is more than a picture can show: {MOST_CLUSTERS}.")
        search = GapSearch.of(scale_rows(self.table), c, seed=0)
        shapes = distinct_rows(search.X, SLIDER_CLUSTERS)
        self.by_shape = Switch("by_shape", "scale each row", True)
        self.c = CountSlider("c", "clusters c", c, min(c, 2), max(c, shapes))
        self.m = fuzzifier_slider(choose_fuzzifier(search).m, high=3)
        self.shown = CountSlider("shown", "cluster shown", 1, 1, c)
        self.core = Slider("core", "core threshold", 0.7, 0.5, 1, 0.01)
        self.controls = [self.by_shape, self.c, self.m, self.shown, self.core]
        self.changed(self.c)

    def changed(self, control: Control) -> None:
        if control in (self.by_shape, self.c, self.m):
            self.Z = scale_rows(self.table) if self.by_shape.value else self.table
            search = GapSearch.of(self.Z, self.c.value, seed=0, n_init=3, tol=1e-3)
            self.fit = fit_partial_distances(search, self.m.value)
            self.shown.max = self.c.value
            self.shown.set(self.shown.value)

    def draw(self, picture: Picture) -> None:
        U, k = self.fit.memberships, self.shown.value - 1
        members = np.flatnonzero(self.fit.labels == k)
        members = members[np.argsort(U[members, k])]
        ranks = np.linspace(len(members) - 1, 0, min(len(members), MOST_CURVES)).astype(int)
        rows, in_core = members[ranks[::-1]], U.max(axis=1) >= self.core.value
        left, right = picture.columns()

        part = f"{len(rows)} of its " if len(rows) < len(members) else ""
        title = f"Cluster {k + 1}: {part}{len(members):,} curves"
        curves = self._panel(left, title, self.Z, 250)
        for row in rows:
            paint = Shade(color(k), strength=round(float(U[row, k]), 1))
            self._curve(curves, self.Z[row], paint if in_core[row] else Shade(MUTED, 0.3), 1)
        self._curve(curves, self.fit.centers[k], INK, 3)
        curves.legend(("━", INK, "center"), ("━", color(k), "core"), ("━", MUTED, "others"))
        curves.on_hover = partial(self._tip, rows)

        centers = self._panel(right, "All the centers", self.fit.centers, 150)
        for other, center in enumerate(self.fit.centers):
            self._curve(centers, center, color(other), 3.5 if other == k else 1.5)
            centers.text((self.times[-1], center[-1]), str(other + 1), (3, 0), size=10)
        core = members[in_core[members]][::-1]
        self._list(right, core[:LISTED], k)

        picture.headline(
            f"{in_core.sum():,} of {len(U):,} rows are in a core: "
            f"{len(core):,} of them in cluster {k + 1}."
        )
        picture.footnote(
            "Some centers have merged." * bool(self.fit.merged), self.note, self.credit
        )

    def _panel(self, column: Column, title: str, values: Array, height: int) -> Panel:
        low, high = np.nanmin(values), np.nanmax(values)
        margin = 0.05 * (high - low) or 1
        limits = (self.times[0], self.times[-1]), (low - margin, high + margin)
        panel = Panel(column, title, *limits, height=height)
        return panel.axes(self.xlabel, "z-score in the row" if self.by_shape.value else "value")

    def _curve(self, panel: Panel, values: Array, paint: Shade | str, width: float) -> None:
        panel.curve(self.times[self.drawn], values[self.drawn], paint, width)

    def _list(self, column: Column, rows: Array, k: int) -> None:
        title = "Its strongest members" if len(rows) else "Its core is empty."
        panel = Panel(column, title, ylim=(LISTED, 0), height=80)
        for place, row in enumerate(rows):
            text = f"{self.fit.memberships[row, k]:.2f}  {shortened(str(self.names[row]), 30)}"
            panel.text((0, place + 0.5), text)

    def _tip(self, rows: Array, at: Array, reach: Array) -> Tip | None:
        time = self.drawn[np.abs(self.times[self.drawn] - at[0]).argmin()]
        gaps = np.abs(self.Z[rows, time] - at[1])
        if not (gaps <= reach[1]).any():
            return None
        row, colors = rows[np.nanargmin(gaps)], [color(k) for k in range(self.c.value)]
        place = np.array([self.times[time], self.Z[row, time]])
        return Tip(place, str(self.names[row]), membership_keys(self.fit.memberships[row], colors))
