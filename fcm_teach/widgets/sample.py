"""The data behind an explorer: checked, thinned if large, flattened for drawing, and clustered."""

from copy import copy
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core import (
    FuzzySteps,
    State,
    adjusted_rand_index,
    collapse_threshold,
    converge,
    squared_distances,
)
from ..core.checks import Array, check_count, check_data, check_enough_rows, distinct_rows
from ..core.collapse import safe_fuzzifier
from ..core.fitting import Search, fit_fcm
from ..marks.projection import FEATURES, Projection, some_rows
from .controls import CountSlider
from .drawing.numbers import shortened

Places = tuple[tuple[float, float], ...]

MOST_ROWS = 2000
# Wide data keep fewer rows, though never under 200, so that a fit stays quick.
MOST_VALUES, FEWEST_ROWS = 200_000, 200
# A slider for c runs to 8, unless more are asked for. A picture cannot tell over 50 apart.
SLIDER_CLUSTERS, MOST_CLUSTERS = 8, 50
# Finer than a picture can show.
TOL = 1e-4


class Sample:
    """At most `most_rows` rows of the data, in `X`, with all of their columns.

    `flat` is where they are drawn, and `note` tells the reader what was left out. The first `given`
    rows are the data's, and `y` holds their classes as numbers, if any. The rest are the reader's.
    """

    def __init__(
        self, X: ArrayLike, y: ArrayLike | None = None, most_rows: int = MOST_ROWS
    ) -> None:
        self.whole = data = check_data(X, as_float=False)
        self.row_names = getattr(X, "index", None) if hasattr(X, "columns") else None
        most_rows = min(most_rows, max(FEWEST_ROWS, MOST_VALUES // data.shape[1]))
        self.rows, self.thinning = some_rows(len(data), most_rows), ""
        if len(data) > most_rows:
            self.thinning = f"Uses a random {most_rows:,} of the {len(data):,} rows."
        self.X, self.given = data[self.rows].astype(float), len(self.rows)
        check_enough_rows(self.X, 2)
        self.y = None if y is None else _class_numbers(y, len(data))[self.rows]
        self.projection = Projection(self.X, getattr(X, "columns", FEATURES))
        self.flat = self.projection.project(self.X)
        self.is_line = data.shape[1] == 1
        self.flattening = self.projection.note and f"Drawing: {self.projection.note}."
        if self.is_line:
            self.flat[:, 1] = np.ptp(self.X) * np.random.RandomState(0).permutation(
                np.linspace(-0.1, 0.1, len(self.X))
            )
            self.flattening = "One column: height only keeps the points apart."
        self.note = f"{self.thinning} {self.flattening}".strip()
        self._starts: dict[int, Array] = {}
        self._extended: dict[Places, Sample] = {}
        self._original: Sample | None = None

    def __deepcopy__(self, memo: Any) -> "Sample":
        return self  # It never changes, and may be large.

    def plus(self, places: Places) -> "Sample":
        """Return the sample with a row more for each place in the plane of view."""
        if places and places not in self._extended:
            more = copy(self)
            vars(more).pop("threshold", None)
            more.X = np.vstack([self.X, self.projection.lift(places)])
            more.flat = np.vstack([self.flat, places])
            more._starts, more._extended, more._original = {}, {}, self
            self._extended = {places: more}
        return self._extended.get(places, self)

    def name(self, row: int) -> str:
        """Return what to call a row of `X`."""
        return self.name_in_whole(self.rows[row] if row < self.given else len(self.whole))

    def name_in_whole(self, row: int) -> str:
        if row >= len(self.whole):
            return "your point"
        return shortened(f"row {row if self.row_names is None else self.row_names[row]}", 24)

    def accuracy(self, labels: Array) -> float:
        """Return the ARI of the rows that have a class."""
        assert self.y is not None
        return adjusted_rand_index(self.y, labels[: self.given])

    @cached_property
    def threshold(self) -> float:
        return collapse_threshold(self.X)

    @property
    def safe_m(self) -> float:
        return safe_fuzzifier(self.threshold)

    @property
    def most_clusters(self) -> int:
        return distinct_rows(self.X, SLIDER_CLUSTERS)

    def cluster_count(self, wanted: int | None, usual: int = 3) -> int:
        """Check the c that was asked for. Without one, take the number of classes, or the usual."""
        if wanted is None:
            classes = usual if self.y is None else len(np.unique(self.y))
            return max(2, distinct_rows(self.X, min(classes, MOST_CLUSTERS)))
        if not 2 <= check_count(wanted, "n_clusters") <= MOST_CLUSTERS:
            raise ValueError(f"An explorer takes from 2 to {MOST_CLUSTERS} clusters, not {wanted}.")
        check_enough_rows(self.X, wanted)
        return wanted

    def cluster_slider(self, wanted: int | None = None, usual: int = 3) -> CountSlider:
        c = self.cluster_count(wanted, usual)
        for count in range(2, self.most_clusters + 1):  # now, and not under the reader's hand
            self.good_start(count)
        return CountSlider("c", "clusters c", c, 2, max(c, self.most_clusters))

    def good_start(self, c: int) -> Array:
        """Return the centers of the best of several runs. Reusing them keeps the colors steady."""
        if c not in self._starts:
            V = fit_fcm(Search(self.X, c, n_init=5, tol=0.01, seed=0), self.safe_m).centers
            self._starts[c] = _in_order_of(self._original.good_start(c), V) if self._original else V
        return self._starts[c]

    def fit(self, c: int, m: float) -> State:
        steps = FuzzySteps(self.X, m)
        return converge(steps, centers=self.good_start(c), tol=TOL, max_iter=100, accelerate=True)


def _in_order_of(earlier: Array, V: Array) -> Array:
    """Pair off the closest centers first, so that a cluster keeps its color."""
    gaps, ordered = squared_distances(earlier, V).copy(), np.empty_like(V)
    for _ in V:
        old, new = np.unravel_index(gaps.argmin(), gaps.shape)
        ordered[old], gaps[old], gaps[:, new] = V[new], np.inf, np.inf
    return ordered


def _class_numbers(y: ArrayLike, n: int) -> Array:
    classes = np.asarray(y)
    if classes.shape != (n,):
        raise ValueError(
            f"y must hold a class for each of the {n:,} rows, but has shape {classes.shape}."
        )
    return np.unique(
        classes if classes.dtype.kind in "iub" else classes.astype(str), return_inverse=True
    )[1]
