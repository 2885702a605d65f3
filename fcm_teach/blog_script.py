"""A re-creation of the script in the blog post 模糊C均值聚类 python实现, faults included.

The names `dist`, `old_u` and `u` are the post's. This is the only loop outside `core.loop`,
because its stopping rule is the subject of lesson 06.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .core import random_memberships, update_centers, update_memberships
from .core.checks import Array, check_count, check_data, check_memberships, check_not_negative

__all__ = ["Run", "random_start", "run"]


@dataclass(frozen=True)
class Run:
    """One run of the script.

    Attributes
    ----------
    centers, u
        What the script returns.
    dist : array
        The script's stopping quantity after each iteration.
    steps : array
        The largest change of a membership in each iteration: what `dist` was meant to be.
    history : array of shape (iterations, n, c)
        `u` after each iteration.

    Examples
    --------
    >>> run([[0], [1], [9], [10]], random_start(4, 2, seed=0)).history.shape
    (20, 4, 2)
    """

    centers: Array
    u: Array
    dist: Array
    steps: Array
    history: Array


def random_start(n: int, c: int, seed: int | None = None) -> Array:
    """Return the post's start, drawn from the generator that `np.random.seed(seed)` would set up.

    Examples
    --------
    >>> random_start(1, 2, seed=0).round(3).tolist()
    [[0.434, 0.566]]
    """
    return random_memberships(n, c, seed)


def run(
    X: ArrayLike,
    u: ArrayLike,
    *,
    refresh: Literal["never", "alias", "copy"] = "never",
    threshold: float = 1e-7,
    max_iter: int = 20,
    m: float = 2,
) -> Run:
    """Run the script from the memberships `u`, which are left as they are.

    Parameters
    ----------
    refresh : "never", "alias" or "copy"
        How `old_u` is set after each iteration: not at all, as posted; by `old_u = u`, the repair
        that only seems to work; or by `old_u = u.copy()`.
    threshold, max_iter
        The loop goes on while `dist > threshold`, for at most `max_iter` iterations.

    Examples
    --------
    >>> X, start = [[0], [1], [9], [10]], random_start(4, 2, seed=0)
    >>> len(run(X, start).dist), len(run(X, start, refresh="alias").dist)
    (20, 2)
    """
    if refresh not in ("never", "alias", "copy"):
        raise ValueError(f'refresh must be "never", "alias" or "copy", not {refresh!r}.')
    threshold = check_not_negative(threshold, "threshold")
    max_iter = check_count(max_iter, "max_iter")
    X = check_data(X)
    u = check_memberships(u, X).copy()
    history, dists = [u.copy()], list[float]()

    old_u = u.copy()
    dist = np.inf
    while dist > threshold and len(dists) < max_iter:
        centers = update_centers(X, u, m)
        u[:] = update_memberships(X, centers, m)
        dist = np.abs(u - old_u).max()
        if refresh == "alias":
            old_u = u
        elif refresh == "copy":
            old_u = u.copy()
        dists.append(dist)
        history.append(u.copy())

    steps = [np.abs(after - before).max() for before, after in pairwise(history)]
    return Run(centers, u, np.array(dists), np.array(steps), np.array(history[1:]))
