"""Noise clustering's default: a noise distance that no real cluster reaches."""

from dataclasses import replace
from functools import partial

import numpy as np

from ..checks import Array, check_positive
from ..methods.noise import NoiseSteps
from ..updates import distance_rule
from .fuzzifier import choose_fuzzifier, fit_fcm, fit_method
from .grouping import CLEAR, FEWEST_ROWS, Grouping
from .search import Search
from .solution import Solution

# Noise begins at this many times a cluster's median distance from its center.
RADII = 3
# A cluster is scattered if it is this much wider than is usual.
SCATTERED = 1.2
# Groups that are no further apart than this may be the halves of one cloud.
ONE_CLOUD = 1.5


def fit_noise(search: Search, m: float | None = None, delta: float | None = None) -> Solution:
    """Fit noise clustering. By default, `delta` is three radii of the widest real cluster.

    Examples
    --------
    >>> fit_noise(Search.of([[0], [1], [9], [10], [500]], 2, seed=0), delta=5).labels.tolist()
    [0, 0, 1, 1, -1]
    """
    if delta is not None:
        delta = check_positive(delta, "delta")
        return fit_method(replace(search, reach=delta), partial(NoiseSteps, delta=delta), m)
    sample = search.on_sample(tol=search.tol)
    fcm = fit_fcm(sample, m)
    centers = _without_strays(sample, fcm.centers, fcm.settings["m"])
    groups, D = Grouping.around(sample, centers), distance_rule(sample.X, centers)
    delta = _reach(groups.radii(D).max(), groups)
    near = D.min(axis=1) <= delta**2
    if m is None and fcm.settings["m"] < 2 and not near.all():  # The strays may have lowered it.
        m = choose_fuzzifier(replace(sample, weights=groups.weights * near)).m
    method = partial(NoiseSteps, m=m or fcm.settings["m"], delta=delta)
    solution = search.run(method, centers=centers if search.draws_starts else search.init)
    solution.warning = fcm.warning
    return solution


def _without_strays(sample: Search, centers: Array, m: float) -> Array:
    """Return FCM's centers, or those found with a short reach if strays had taken one."""
    groups = Grouping.around(sample, centers)
    small = groups.small()
    scattered = groups.radii() > SCATTERED * groups.usual_radius()
    suspects = small | scattered
    if not suspects.any():
        return centers
    reach = _reach(groups.usual_radius(), groups)
    found = replace(sample, reach=reach / 2).solve(partial(NoiseSteps, m=m, delta=reach / 2))
    shapeless = (groups.counts() < FEWEST_ROWS) | (scattered & (groups.separations() < CLEAR))
    if (small & shapeless).any():
        return found.centers
    # A suspect is a real cluster if its center, set free, only cuts another cluster in two.
    near = distance_rule(sample.X, found.centers).min(axis=1) <= reach**2
    cores = Grouping.around(replace(sample, weights=groups.weights * near), found.centers)
    apart = ONE_CLOUD if (small & scattered)[suspects].all() else CLEAR
    # A suspect whose rows are still near a center was found again, which is no gain.
    near_counts = np.bincount(groups.labels, near, minlength=len(centers))
    is_real = ~suspects | (2 * near_counts > groups.counts())
    gained = (cores.separations() > apart).sum() - (groups.separations()[is_real] > apart).sum()
    return found.centers if gained > 0 else centers


def _reach(radius: float, groups: Grouping) -> float:
    """A cluster that is a single spot has no radius, so it gets one that is clear of rounding."""
    return float(max(RADII * radius, 1e-11 * np.sqrt(groups.within + groups.between)) or 1)
