"""The choice of m: the highest, up to 2, at which FCM keeps the groups that the data have."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..checks import Array
from ..collapse import safe_fuzzifier
from ..loop import MAX_ITER
from ..methods.fcm import FuzzySteps
from .grouping import Grouping
from .search import ROUGH_TOL, STARTS, Method, Search, no_progress
from .solution import Solution
from .structure import check_structure

# After 2 comes at most 1.7. Then m − 1 shrinks by this factor, at most this many times.
SECOND_CHOICE, LOWERING, MOST_LOWERINGS = 1.7, 0.6, 8
TRIAL_STARTS = 3


@dataclass
class Choice:
    """An m or a temperature, with centers that keep the `groups`, or a warning if none exist."""

    m: float
    centers: Array | None = None
    groups: Grouping | None = None
    warning: Warning | None = None


def fit_fcm(search: Search, m: float | None = None) -> Solution:
    """Fit FCM at this m, or choose m if it is None.

    Examples
    --------
    >>> fit_fcm(Search.of([[0], [1], [9], [10]], 2, seed=0)).settings
    {'m': 2.0}
    """
    if m is not None:
        return search.solve(partial(FuzzySteps, m=m))
    choice = choose_fuzzifier(search)
    return solve_keeping(search, partial(FuzzySteps, m=choice.m), choice)


def solve_keeping(search: Search, method: Method, choice: Choice) -> Solution:
    """Fit from the best start, or from the choice's centers if that start loses its groups."""
    solution = search.solve(method)
    if choice.groups and search.n_init > 1:
        # These starts may have found a lower J that loses a group.
        found = Grouping.around(search.on_sample(), solution.centers)
        if solution.merged or not choice.groups.kept_by(found):
            del solution  # its memberships would stay in memory for the next run
            solution = search.run(method, centers=choice.centers)
    solution.warning = choice.warning
    return solution


def fit_method(search: Search, method: Method, m: float | None = None) -> Solution:
    """Fit any method at this m, or if it is None at the m that FCM would choose.

    Examples
    --------
    >>> fit_method(Search.of([[0], [1], [9], [10]], 2, seed=0), FuzzySteps).labels.tolist()
    [0, 0, 1, 1]
    """
    if m is not None:
        return search.solve(partial(method, m=m))
    return parted(search, choose_fuzzifier(search), lambda m: search.solve(partial(method, m=m)))


def parted(search: Search, choice: Choice, fit: Callable[[float], Solution]) -> Solution:
    """Fit at the chosen m. Another method's centers may merge where FCM's don't: then go lower."""
    solution = fit(choice.m)
    solution.warning = choice.warning or solution.warning
    if choice.groups and solution.merged:
        lower_fits = map(fit, candidates(search, below=choice.m))
        return next((lower for lower in lower_fits if not lower.merged), solution)
    return solution


def choose_fuzzifier(search: Search) -> Choice:
    """Lower m from 2 until no centers merge and the clusters are as tight as k-means's."""
    if search.n_clusters == 1:
        return Choice(2.0)
    trial = trial_of(search)
    groups = Grouping.by_k_means(trial)
    trial = replace(trial, n_init=TRIAL_STARTS)
    highest_apart = None

    def keeps_groups(found: Solution) -> bool:
        return not found.merged and groups.kept_by(Grouping(trial, found.labels))

    for m in candidates(trial):
        method = partial(FuzzySteps, m=m)
        found = trial.run(method, centers=groups.centers if trial.draws_starts else trial.init)
        keeps = keeps_groups(found)
        if keeps and trial.draws_starts:
            rival = trial.solve(method)
            if rival.objective < found.objective:
                found, keeps = rival, keeps_groups(rival)
        if keeps:
            return Choice(m, found.centers, groups)
        if m == 2:
            groups, warning = check_structure(trial_of(search), groups)
            if warning:
                return Choice(m, warning=warning)
        if not found.merged:
            highest_apart = highest_apart or m
    return Choice(highest_apart or safe_fuzzifier(trial.threshold))  # m is not the cause.


def trial_of(search: Search) -> Search:
    """Return a search whose results depend on the data, not on the seed or the stopping rule."""
    return search.on_sample(
        init="k-means++" if search.draws_starts else search.init,
        n_init=STARTS,
        tol=ROUGH_TOL,
        max_iter=MAX_ITER,
        accelerate=True,
        seed=np.random.default_rng(0),
        progress=no_progress,
        extra_random_starts=0,
    )


def candidates(search: Search, below: float | None = None) -> Iterator[float]:
    """Yield short numbers to try as m, highest first: from 2, or from under `below`."""
    if below is None:
        yield 2.0
    highest = SECOND_CHOICE if below is None else 1 + (below - 1) * LOWERING
    first = min(highest, safe_fuzzifier(search.threshold))
    for lowerings in range(MOST_LOWERINGS + 1):
        yield round(1 + float(f"{(first - 1) * LOWERING**lowerings:.2g}"), 12)
