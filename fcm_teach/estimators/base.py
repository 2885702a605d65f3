"""What all the estimators share: checking at the door, reporting, and predicting."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import (
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    ClusterMixin,
    TransformerMixin,
)
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted, validate_data

from ..core import FuzzySteps, checks
from ..core.checks import Array, Seed
from ..core.collapse import CollapseWarning, count_apart
from ..core.fast.reading import from_distances
from ..core.fitting import Search, Solution, fit_method
from ..core.fitting.fuzzifier import candidates, choose_fuzzifier
from ..core.fitting.search import STARTS, no_progress
from ..core.loop import MAX_ITER, TOL
from ..core.memory import check_memory
from ..core.outliers import OutlierWarning, find_distant_outliers

MAX_LISTED_ROWS = 10


class Clusterer(ClusterMixin, BaseEstimator):
    """Fits one of the methods in `core`. A subclass says how, in `_solve`."""

    m_: float
    _init_names: tuple[str, ...] = ("k-means++", "random")
    # Advice on a collapse takes more fits, which `validity` spares the copies that it makes.
    _advises = True
    # The parameter that makes memberships soft, and its check.
    _softness = "m"
    _check_softness = staticmethod(checks.check_fuzzifier)
    _search_kind: type[Search] = Search

    def __init__(
        self,
        n_clusters: int = 3,
        *,
        m: float | str = "auto",
        init: str | ArrayLike = "k-means++",
        n_init: int | str = "auto",
        max_iter: int = MAX_ITER,
        tol: float = TOL,
        accelerate: bool = True,
        random_state: Seed = None,
        verbose: bool = False,
    ) -> None:
        self.n_clusters = n_clusters
        self.m = m
        self.init = init
        self.n_init = n_init
        self.max_iter = max_iter
        self.tol = tol
        self.accelerate = accelerate
        self.random_state = random_state
        self.verbose = verbose

    def _solve(self, search: Search, m: float | None) -> Solution:
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: None = None, sample_weight: ArrayLike | None = None) -> Self:
        """Cluster X (n, d). A sample weight counts as that many copies of its row; y is ignored."""
        m = None if self._chooses_softness else self._check_softness(getattr(self, self._softness))
        search = self._search(X, sample_weight)
        solution = self._solve(search, m)
        # Only now, so that a fit that fails leaves an earlier one whole.
        validate_data(self, X, skip_check_array=True)
        self._keep(solution)
        if not self.converged_:
            warnings.warn(
                f"{type(self).__name__} reached max_iter={self.max_iter} before a step fell to "
                f"tol={self.tol:g}. Raise max_iter or tol.",
                ConvergenceWarning,
                stacklevel=2,
            )
        if self._advises and solution.merged and not isinstance(solution.warning, CollapseWarning):
            warnings.warn(self._collapse_message(search, solution), CollapseWarning, stacklevel=2)
        if solution.warning:
            warnings.warn(solution.warning, stacklevel=2)
        outliers = find_distant_outliers(search.X, self.labels_, solution.centers, search.weights)
        if outliers.size:
            warnings.warn(_format_outliers(X, outliers), OutlierWarning, stacklevel=2)
        return self

    @property
    def _chooses_softness(self) -> bool:
        return _is_auto(getattr(self, self._softness))

    def _search(self, X: ArrayLike, sample_weight: ArrayLike | None) -> Search:
        gaps = self.__sklearn_tags__().input_tags.allow_nan
        X = checks.check_table(X, "X", "(n_samples, n_features)", gaps=gaps)
        c = checks.check_count(self.n_clusters, "n_clusters")
        if c <= len(X):
            job = f"Fitting {c:,} clusters to {len(X):,} rows of {X.shape[1]:,} columns"
            check_memory(self._floats_needed(len(X), X.shape[1], c), job)
        if isinstance(self.init, str) and self.init not in self._init_names:
            raise ValueError(
                f"init must be one of {self._init_names} or an array of centers, not {self.init!r}."
            )
        return self._search_kind.of(
            X,
            c,
            sample_weight,
            init=self.init,
            n_init=STARTS if _is_auto(self.n_init) else self.n_init,
            tol=self.tol,
            max_iter=self.max_iter,
            accelerate=bool(self.accelerate),
            seed=self.random_state,
            progress=_progress_bar if self.verbose else no_progress,
        )

    def _floats_needed(self, n: int, d: int, c: int) -> int:
        return n * (d + 2 + 2 * c) + 4 * c * c

    def _keep(self, solution: Solution) -> None:
        self.cluster_centers_ = solution.centers
        self.memberships_ = solution.memberships
        self.labels_ = solution.labels
        self.objective_ = solution.objective
        self.n_iter_ = solution.n_iter
        self.converged_ = solution.converged
        setattr(self, f"{self._softness}_", solution.settings[self._softness])
        self._settings = solution.settings

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Load a pickle. Version 0.1.0 stored units too, and lacks the parameters added since."""
        state = {name: value for name, value in state.items() if name != "_units"}
        super().__setstate__(type(self)().get_params() | state)

    def _collapse_message(self, search: Search, solution: Solution) -> str:
        distinct = count_apart(search.n_clusters, solution.merged)
        # In data with no structure, a lower m would only make noise look like clusters.
        nothing = (
            solution.converged and not self._chooses_softness and choose_fuzzifier(search).warning
        )
        advice = nothing or self._collapse_advice(search, solution)
        setting = f"{self._softness}={solution.settings[self._softness]:.4g}"
        return (
            f"Centers have collapsed onto each other at {setting}: only {distinct} of "
            f"{search.n_clusters} clusters can be told apart. {advice}"
        )

    def _collapse_advice(self, search: Search, solution: Solution) -> str:
        safer = None if _is_auto(self.m) else self._safer_fuzzifier(search, solution)
        if safer is None:
            return "A lower m did not part them. Try fewer clusters, or other starting centers."
        return f'Try m={safer:.10g}, or m="auto", which searches for one.'

    def _safer_fuzzifier(self, search: Search, solution: Solution) -> float | None:
        """Return a short number that serves as m where this fit collapsed, if there is one."""
        for m in candidates(search, below=self.m_):
            # A fit that was cut short asked for little work, so it gets the first guess untried.
            if not solution.converged:
                return m
            # A fresh search draws the starts that the next fit will draw.
            if not self._solve(replace(search).on_sample(progress=no_progress), m).merged:
                return m
        return None


class Predictor(ClassNamePrefixFeaturesOutMixin, TransformerMixin, Clusterer):
    """A clusterer whose centers also place new points."""

    _method: type[FuzzySteps] = FuzzySteps

    def _solve(self, search: Search, m: float | None) -> Solution:
        return fit_method(search, self._method, m)

    def predict_memberships(self, X: ArrayLike) -> Array:
        """Return the memberships (n, c) of new points. The model does not change."""
        steps = self._steps_on(X)
        return self._table(steps, steps.memberships)

    def predict(self, X: ArrayLike) -> Array:
        """Return the cluster in which each new point has its largest membership."""
        steps = self._steps_on(X)
        return from_distances(
            steps, self.cluster_centers_, lambda D: steps.labels(steps.memberships(D), D)
        )

    def transform(self, X: ArrayLike) -> Array:
        """Return the distance (n, c) from each point to each center, as `KMeans` does."""
        return self._table(self._steps_on(X), np.sqrt)

    def score(self, X: ArrayLike, y: None = None, sample_weight: ArrayLike | None = None) -> float:
        """Return −J for these points. J falls as c or m grows, so this cannot choose either."""
        steps = self._steps_on(X, sample_weight)
        D = self._table(steps, lambda D: D)
        return -steps.cost(steps.memberships(D), D)

    @property
    def _n_features_out(self) -> int:
        return len(self.cluster_centers_)

    def _steps_on(self, X: ArrayLike, sample_weight: ArrayLike | None = None) -> FuzzySteps:
        check_is_fitted(self)
        # Names first: a wrong column is a likelier cause than the NaN that it brings.
        if hasattr(X, "columns"):
            validate_data(self, X, reset=False, skip_check_array=True)
        steps = self._method(X, **self._settings, sample_weight=sample_weight)
        if not hasattr(X, "columns"):
            validate_data(self, steps.data, reset=False, skip_check_array=True)
        return steps

    def _table(self, steps: FuzzySteps, pick: Callable[[Array], Array]) -> Array:
        n, c = len(steps.data), len(self.cluster_centers_)
        check_memory(n * c, f"An answer of {n:,} rows and {c:,} clusters")
        return from_distances(steps, self.cluster_centers_, pick)


def _format_outliers(X: Any, positions: Array) -> str:
    # After dropna, a DataFrame's positions are no longer the row numbers that its user sees.
    has_index = hasattr(X, "iloc")
    rows = (X.index[positions] if has_index else positions).tolist()
    listed = ", ".join(f"row {row!r}" for row in rows[:MAX_LISTED_ROWS])
    unlisted = f" and {len(rows) - MAX_LISTED_ROWS} more" if rows[MAX_LISTED_ROWS:] else ""
    numbering = "by its index" if has_index else "counted from 0"
    return (
        f"Very few rows took a cluster for themselves: {listed}{unlisted} of X, {numbering}. "
        "Check for a typing error, or a missing-value code such as 999. Correct or drop such rows, "
        "or use NoiseClustering, which gives them no center."
    )


def _progress_bar(items: Iterable[Any], name: str, total: int | None) -> Iterable[Any]:
    from tqdm.auto import tqdm  # in a notebook, this imports ipywidgets

    return tqdm(items, desc=name, total=total)


def _is_auto(setting: Any) -> bool:
    return isinstance(setting, str) and setting == "auto"
