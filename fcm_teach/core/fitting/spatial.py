"""The fit of an image: plain FCM first, then the shading, and last the neighbors."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from ..checks import Array
from ..grid import Grid
from ..loop import MAX_ITER, TOL, converge, iterate
from ..methods.fcm import FuzzySteps
from ..methods.spatial import SpatialSteps
from ..state import State
from ..updates import distance_rule
from .search import Search
from .solution import Solution

# β over the noise's variance. It was chosen on brain scans, where lesson 14 tries others.
BETA_PER_NOISE = 15
MEAN_TOL = 1e-3
SHADING_PIXELS = 20_000


def fit_spatial(
    search: Search, grid: Grid, m: float = 2, smoothing: float | None = None, shading: int = 0
) -> Solution:
    """Fit the pixels `search.X`. β is `smoothing` times their variance, or chosen from the noise.

    The settings hold the `smoothing` and each pixel's `gain`. `search.tol` bounds the mean change.

    Examples
    --------
    >>> row = np.array([[0, 0, 6, 0, 0, 10, 10, 10]])
    >>> fit_spatial(Search.of(row.T, 2, seed=0), Grid(row >= 0), smoothing=5).labels.tolist()
    [0, 0, 0, 0, 0, 1, 1, 1]
    """
    X, terms, mix = search.X, grid.polynomials(shading), None
    V = replace(search, tol=TOL, max_iter=MAX_ITER).solve(partial(FuzzySteps, m=m)).centers
    if terms is not None:
        rows = np.random.default_rng(0).permutation(len(X))[:SHADING_PIXELS]
        shaded = SpatialSteps(X[rows], m, grid, terms=terms[rows])
        end = converge(shaded, centers=V)
        V, mix = end.V, shaded.mix(end.V, end.U)

    variance = float(X.var(axis=0, dtype=float).sum())
    beta = _choose_beta(X, grid, V) if smoothing is None else smoothing * variance
    steps = SpatialSteps(X, m, grid, beta, terms, mix)
    solution = Solution.of(_settled_on_average(iterate(steps, centers=V), search), sort=True)
    mix = solution.settings["mix"]
    solution.settings["gain"] = np.ones(len(X)) if mix is None else 1 + terms @ mix
    solution.settings["smoothing"] = beta / variance if variance else 0.0
    return solution


def _choose_beta(X: Array, grid: Grid, V: Array) -> float:
    """Return β from the noise variance of one band, on average."""
    lag = grid.estimate_noise_lag(X.mean(axis=1))
    measured = float(np.mean([grid.noise_variance(band, lag) for band in X.T]))
    # Fine, clean detail also looks like noise. But c centers leave at least 1/c² of real noise's
    # variance unexplained, so an image that they fit closely has little.
    variance = min(measured, len(V) ** 2 * float(distance_rule(X, V).min(axis=1).mean()))
    # Upsampling multiplies a region's area by `lag` more than it multiplies its perimeter.
    return BETA_PER_NOISE * variance * lag


def _settled_on_average(states: Iterator[State], search: Search) -> State:
    """Stop on the mean change. Among a million pixels, some border is always still on the move."""
    whole_steps = (state for state in states if state.step == "memberships" and state.iteration)
    for state in search.progress(whole_steps, "iterations", None):
        if search.tol and np.abs(state.U - state.earlier_U).mean() <= search.tol:
            return replace(state, converged=True)
        if state.iteration == search.max_iter:
            break
    return state
