"""Lesson 13: centers that merge as the temperature rises."""

import numpy as np
from numpy.typing import ArrayLike

from ...core import EntropySteps, converge
from ...core.collapse import count_apart, merged_clusters
from ...datasets import five_blobs
from ...marks.palette import color, marker
from ..controls import Slider
from ..drawing.numbers import number
from ..drawing.panel import Panel
from ..drawing.picture import Picture
from ..drawing.scatter import Scatter
from ..recipes import explorer
from ..sample import TOL, Sample
from ..scene import Scene

# Temperatures, as multiples of the data's largest variance. Most happens among the coldest.
HOTTEST = 3.0
HEATS = HOTTEST * np.linspace(0.05, 1, 40) ** 2
# An added point refits every temperature.
MOST_ROWS = 500


@explorer
def explore_temperature(X: ArrayLike | None = None, *, n_clusters: int | None = None) -> Scene:
    """Warm entropy c-means up, and watch its centers merge.

    Parameters
    ----------
    X : array of shape (n, d), optional
        Your own data, in place of five blobs.
    n_clusters : int, optional
        5 by default.

    Examples
    --------
    >>> explorer = explore_temperature()
    >>> explorer.controls["T ÷ largest variance"].value = 3
    >>> "1 of 5" in explorer.summary
    True
    """
    sample = Sample(five_blobs()[0] if X is None else X, most_rows=MOST_ROWS)
    return Temperature(sample, n_clusters)


class Temperature(Scene):
    name = "temperature"
    alt = (
        "Clustered points, and beside them a tree of where each center lies at each temperature. "
        "The branches join as the temperature rises, until one trunk is left."
    )

    def __init__(self, sample: Sample, n_clusters: int | None) -> None:
        self.data, self.c = sample, sample.cluster_count(n_clusters, usual=5)
        self.heat = Slider("heat", "T ÷ largest variance", 0.04, 0.01, HOTTEST, 0.01)
        self.controls = [self.heat]
        self.refit()

    def refit(self) -> None:
        # Work where the largest variance is 1, so that the slider's value is the temperature.
        X = self.sample.X
        self.mean = X.mean(axis=0)
        _, lengths, axes = np.linalg.svd(X - self.mean, full_matrices=False)
        self.unit, self.axis = lengths[0] / np.sqrt(len(X)), axes[0] * np.sign(axes[0].sum() or 1)
        self.Z = (X - self.mean) / self.unit
        self.path = [(self.sample.good_start(self.c) - self.mean) / self.unit]
        for heat in HEATS:
            self.path.append(self._fit(heat, self.path[-1])[1])

    def _fit(self, heat: float, start: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        steps = EntropySteps(self.Z, heat)
        end = converge(steps, centers=start, tol=TOL / 10, max_iter=150, accelerate=True)
        return end.memberships, end.centers

    def draw(self, picture: Picture) -> None:
        heat = self.heat.value
        U, V = self._fit(heat, self.path[np.searchsorted(HEATS, heat)])
        merged, U = merged_clusters(U), U.copy()
        for j, k in reversed(merged):  # Break their ties, in favor of the star that is on top.
            U[:, j] = 0.999 * U[:, k]
        left, right = picture.columns()
        scatter = Scatter(left, self.sample, "The clusters: fainter is less certain")
        scatter.partition(U)
        scatter.centers(V * self.unit + self.mean)

        places = np.array(self.path[1:]) @ self.axis
        reach = 1.15 * max(np.abs(places).max(), 1)
        tree = Panel(right, "Where each center lies, at each T", (0, HOTTEST), (-reach, reach))
        tree.axes("T ÷ largest variance", "z-score along the longest axis")
        tree.post(heat)
        for k, place in enumerate(V @ self.axis):
            tree.curve(HEATS, places[:, k], color(k))
            tree.markers((heat, place), marker(k), 9, color(k))
        apart = count_apart(self.c, merged)
        picture.headline(
            f"At T = {number(heat * self.unit**2)}, {apart} of {self.c} clusters can be told "
            f"apart, and a point's largest membership averages {U.max(axis=1).mean():.2f}."
        )
        picture.footnote(
            f"The data's largest variance is {number(self.unit**2)}.", self.sample.note
        )
