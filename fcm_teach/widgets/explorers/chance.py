"""Lesson 12: the two tests of whether clusters are real, side by side."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ...core import converge
from ...core.arrays import main_clusters
from ...core.checks import Array
from ...core.fast.stacks import StackSteps
from ...core.separation import compute_gap_p_values
from ...marks.palette import ALARM, INK, MUTED, Shade, color, marker
from ...validity.chance import HEADLINES, Structure, compare, format_p_value
from ...validity.resampling import STABLE, resample
from ..controls import Control, CountSlider, Menu, Slider
from ..drawing.panel import Column, Panel
from ..drawing.picture import Picture
from ..drawing.scatter import Scatter
from ..recipes import explorer
from ..sample import Sample
from ..scene import Scene

# Every move makes about 70 fits, so they are small, rough, and made side by side.
ROWS, MOST_ROWS, MOST_CLUSTERS, TOL = 150, 300, 6, 0.01
FORMS = ["round", "long", "a ring"]


@explorer
def explore_chance(X: ArrayLike | None = None) -> Scene:
    """Pull two groups apart, and see when their clusters are separate, and when they are stable.

    Parameters
    ----------
    X : array of shape (n, d), optional
        Your own data, in place of the two groups.

    Examples
    --------
    >>> explore_chance().summary.split(". ")[0]
    'Separate clusters'
    """
    return Chance(None if X is None else Sample(X, most_rows=MOST_ROWS))


def two_groups(form: str, gap: float) -> Array:
    """Return two groups of one form, with centers `gap` standard deviations apart."""
    X = np.random.RandomState(1).standard_normal((ROWS, 2))
    if form == "long":
        X[:, 1] *= 0.25
    if form == "a ring":
        X = 2**0.5 * X / np.linalg.norm(X, axis=1, keepdims=True) + 0.05 * X[::-1]
    X[ROWS // 2 :, 0] += gap
    return X - [gap / 2, 0]


class Chance(Scene):
    name = "two tests of the clusters"
    alt = (
        "Clustered points. Beside them, a line shows how much variance their clusters leave, among "
        "dots for data with no clusters, and bars show how stable each cluster is."
    )

    def __init__(self, sample: Sample | None) -> None:
        self.form = Menu("form", "each group is", FORMS)
        self.gap = Slider("gap", "gap between centers", 6, 0, 8, 0.5)
        self.data = sample or Sample(two_groups(self.form.value, self.gap.value))
        self.c = CountSlider("c", "clusters c", 2, 2, min(MOST_CLUSTERS, self.data.most_clusters))
        self.controls = [self.c] if sample else [self.form, self.gap, self.c]
        self.refit()

    def changed(self, control: Control) -> None:
        if control is not self.c:
            self.data, self.added = Sample(two_groups(self.form.value, self.gap.value)), ()
        self.refit()

    def refit(self) -> None:
        X, c, m = self.sample.X, self.c.value, self.sample.safe_m
        rng = np.random.RandomState(0)

        def cluster(tables: Iterable[Array]) -> Iterable[tuple[Array, Array]]:
            if not (stack := list(tables)):
                return []
            steps = StackSteps(np.array(stack), m)
            end = converge(steps, memberships=steps.first_memberships(c, rng), tol=TOL, max_iter=20)
            return zip(stack, main_clusters(end.memberships).reshape(len(stack), -1), strict=True)

        self.end = self.sample.fit(c, m)
        labels = self.end.memberships.argmax(axis=1)
        self.test = compare(X, cluster, rng)
        overlaps = resample(X, labels, c, cluster, rng)
        self.test = replace(self.test, gap_p_values=compute_gap_p_values(X, labels, rng))
        self.jaccard = np.ma.masked_invalid(overlaps).mean(axis=0).filled(0)

    def draw(self, picture: Picture) -> None:
        left, right = picture.columns()
        scatter = Scatter(left, self.sample, f"The partition at c = {self.c.value}")
        scatter.partition(self.end.memberships)
        scatter.centers(self.end.centers)
        _draw_chance(right, self.test)
        _draw_stability(right, self.jaccard)
        picture.headline(
            f"{HEADLINES[self.test.outcome]}. Tightness: {format_p_value(self.test.p_value)}. "
            f"Gap: {format_p_value(self.test.separation_p_value)}. "
            f"Stable clusters: {(self.jaccard >= STABLE).sum()} of {self.c.value}."
        )
        picture.footnote("The dashed line is at 0.75, where stable begins.", self.sample.note)


def _draw_chance(column: Column, test: Structure) -> None:
    title = "The data (line) among their look-alikes (dots)"
    panel = Panel(column, title, ylim=(1.6, -0.6), height=110)
    panel.axes("share of the variance left", yticks=dict(enumerate(test.chance)))
    for row, shares in enumerate(test.chance.values()):
        heights = row + np.linspace(-0.3, 0.3, len(shares))
        panel.markers(np.column_stack([shares, heights]), "o", 5, Shade(MUTED, 0.7))
    panel.curve([test.share] * 2, panel.ylim, ALARM, 2)


def _draw_stability(column: Column, jaccard: Array) -> None:
    c = len(jaccard)
    panel = Panel(column, "How well each cluster comes back", ylim=(c - 0.4, -0.6), height=120)
    panel.axes("mean Jaccard index", yticks={k: str(k + 1) for k in range(c)})
    for k, value in enumerate(jaccard.tolist()):
        panel.bar((0, value), (k - 0.3, k + 0.3), Shade(color(k), 0.5))
        panel.markers((value, k), marker(k), 8, color(k))
    panel.post(STABLE, INK)
