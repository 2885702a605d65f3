"""Lesson 09: the centers fall together as m passes a threshold that can be predicted."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ...core import FuzzySteps, State, converge
from ...core.checks import Array
from ...core.collapse import count_apart, merged_clusters
from ...datasets import digits
from ...marks.palette import ALARM, INK, MUTED, PAPER, Shade, color, marker
from ...validity import modified_partition_coefficient
from ..controls import Slider
from ..drawing.numbers import round_step
from ..drawing.panel import Panel
from ..drawing.picture import Picture
from ..drawing.scatter import Scatter
from ..recipes import explorer
from ..sample import TOL, Sample
from ..scene import Scene

HIGHEST_M = 8
CURVE_POINTS = 25


@explorer
def explore_collapse(
    X: ArrayLike | None = None, y: ArrayLike | None = None, *, n_clusters: int | None = None
) -> Scene:
    """Move m across the predicted threshold, and watch the centers meet at the mean.

    Parameters
    ----------
    X : array of shape (n, d), optional
        Your own data, in place of Digits.
    y : array of shape (n,), optional
        Their classes, for ARI.
    n_clusters : int, optional
        By default the number of classes, or 3.

    Examples
    --------
    >>> explorer = explore_collapse()
    >>> explorer.controls["fuzzifier m"].value = 2
    >>> "all 10 centers have met" in explorer.summary
    True
    """
    return Collapse(Sample(*digits()) if X is None else Sample(X, y), n_clusters)


class Collapse(Scene):
    name = "the collapse"
    alt = (
        "Clustered data with their centers, beside curves that show the spread of the centers and "
        "the crispness falling to zero as m grows. A dashed line marks the predicted threshold."
    )

    def __init__(self, sample: Sample, n_clusters: int | None) -> None:
        self.data, self.c = sample, sample.cluster_count(n_clusters)
        high = min(max(2, math.ceil(1.3 * min(sample.threshold, HIGHEST_M))), HIGHEST_M)
        step = round_step((high - 1) / 200 * 1.01)
        start = 1 + step * max(1, round((sample.safe_m - 1) / step))
        self.m = Slider("m", "fuzzifier m", start, 1 + step, high, step)
        self.controls = [self.m]
        # Each m on the curve starts from the centers at the one before, and so does the slider's.
        self.grid = self.m.min + (high - self.m.min) * np.linspace(0, 1, CURVE_POINTS) ** 1.5
        self.refit()

    def refit(self) -> None:
        self.mean = self.sample.X.mean(axis=0)
        self.starts, measures = [self._fit(self.m.min, self.sample.good_start(self.c)).centers], []
        for m in self.grid:
            end = self._fit(m, self.starts[-1])
            self.starts.append(end.centers)
            measures.append(self._measure(end))
        self.curves = np.array(measures)

    def _fit(self, m: float, start: Array) -> State:
        return converge(
            FuzzySteps(self.sample.X, m), centers=start, tol=TOL, max_iter=60, accelerate=True
        )

    def _measure(self, end: State) -> tuple[float, float]:
        """Return the centers' spread, as a part of that at the lowest m, and the crispness."""
        spread, first = (np.linalg.norm(V - self.mean) for V in (end.centers, self.starts[0]))
        return float(spread / first), modified_partition_coefficient(end.memberships)

    def draw(self, picture: Picture) -> None:
        m, threshold = self.m.value, self.sample.threshold
        end = self._fit(m, self.starts[np.searchsorted(self.grid, m, side="right")])
        U = end.memberships
        left, right = picture.columns()
        scatter = Scatter(left, self.sample, "The centers, and how sure each point is")
        scatter.partition(U)
        scatter.centers(end.centers)

        fall = Panel(
            right, "What is left of the clusters", (1, self.m.max), (-0.03, 1.18), height=235
        )
        fall.axes(
            "fuzzifier m",
            "part that is left",
            yticks={0: "0", 0.5: "0.5", 1: "1"},
        )
        if threshold < self.m.max:
            fall.bar((threshold, self.m.max), fall.ylim, Shade(ALARM, 0.06))
            fall.post(threshold, ALARM)
            side = 1 if threshold < (1 + self.m.max) / 2 else -1
            fall.text(
                (threshold, 1.08),
                f"predicted m* = {threshold:.2f}",
                (6 * side, 0),
                align="left" if side > 0 else "right",
                color=ALARM,
            )
        else:
            prediction = "no threshold" if math.isinf(threshold) else f"m* = {threshold:.3g}"
            fall.text((self.m.max, 1.08), f"predicted: {prediction}", align="right", color=MUTED)
        fall.curve([m, m], (0, 1), INK, 1)
        fall.legend(
            ("●", color(0), "spread of the centers"),
            ("■", color(1), "modified partition coefficient"),
        )
        for k, (curve, value) in enumerate(zip(self.curves.T, self._measure(end), strict=True)):
            fall.curve(self.grid, curve, color(k))
            fall.markers((m, value), marker(k), 11, color(k), PAPER, 1.5)

        apart = count_apart(self.c, merged_clusters(U))
        state = (
            f"all {self.c} centers have met"
            if apart == 1
            else f"{apart} of {self.c} centers are distinct"
        )
        top, score = U.max(axis=1).mean(), ""
        if self.sample.y is not None and apart > 1:  # Otherwise the labels are rounding noise.
            score = f" ARI {self.sample.accuracy(U.argmax(axis=1)):.2f}."
        picture.headline(f"At m = {m:.2f}, {state}. Mean top membership {top:.2f}.{score}")
        picture.footnote("Past m*, the mean attracts the centers.", self.sample.note)
