"""Many small tables of one shape, fitted side by side to pay NumPy's cost per call only once."""

import numpy as np

from ..arrays import middle_of
from ..checks import Array, Random
from ..methods.fcm import FuzzySteps
from ..updates import membership_rule

CANDIDATES = 3


class StackSteps(FuzzySteps):
    """FCM on a stack (tables, n, d). Each table has its own centers, so V is (c, tables, d).

    U has a row for each row of each table. Start the loop from `first_memberships`.
    """

    def __init__(self, stack: Array, m: float) -> None:
        self.stack = stack - middle_of(stack.swapaxes(0, 1))[:, None]
        super().__init__(self.stack.reshape(-1, stack.shape[2]), m)
        self._columns = np.ascontiguousarray(self.stack.mT)
        self._norms = np.square(self._columns).sum(axis=1)

    def distances(self, V: Array, U: Array | None) -> Array:
        D = np.empty((len(V), *self._norms.shape))
        np.matmul(-2 * V.swapaxes(0, 1), self._columns, out=D.swapaxes(0, 1))
        D += self._norms
        D += np.vecdot(V, V)[..., None]
        return np.abs(D, out=D).reshape(len(V), -1).T  # Rounding may leave a 0 just below 0.

    def center_step(self, U: Array, previous: Array | None) -> Array:
        weights = self.weights(U).T.reshape(-1, *self._norms.shape)
        sums = (weights.swapaxes(0, 1) @ self.stack).swapaxes(0, 1)
        return sums / weights.sum(axis=2, keepdims=True).clip(1e-300)

    def first_memberships(self, n_clusters: int, rng: Random) -> Array:
        """Seed every table by greedy k-means++."""
        (count, n), tables = self._norms.shape, np.arange(len(self.stack))
        chances, nearest, to_seeds = np.ones((count, n)), np.inf, []
        for k in range(n_clusters):
            totals = chances.cumsum(axis=1)
            drawn = rng.random((CANDIDATES if k else 1, count, 1)) * totals[:, -1:]
            candidates = self.stack[tables, (totals < drawn).sum(axis=2)]
            D = self.distances(candidates, None).T.reshape(-1, count, n)
            to_seeds.append(D[np.minimum(D, nearest).sum(axis=2).argmin(axis=0), tables])
            chances = nearest = np.minimum(nearest, to_seeds[-1])
        return membership_rule(np.reshape(to_seeds, (n_clusters, -1)).T, self.m)
