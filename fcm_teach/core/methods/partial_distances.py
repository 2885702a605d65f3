"""FCM on rows with gaps: J adds up only the differences that can be taken.

J = Σ_i Σ_k u_ik^m Σ_a o_ia (x_ia − v_ka)²        o_ia is 1 for a value, and 0 for a gap
"""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import row_slices, unless_rounding
from ..checks import Array, check_no_overflow
from ..gaps import split_gaps
from ..updates import weighted_means
from .fcm import FuzzySteps


class PartialDistanceSteps(FuzzySteps):
    """The partial distance strategy, credited to Hathaway and Bezdek. NaN marks a gap.

    Examples
    --------
    >>> from fcm_teach.core import converge
    >>> steps = PartialDistanceSteps([[0, 2], [0, np.nan], [9, 5], [np.nan, 5]], m=2)
    >>> converge(steps, centers=[[1, 1], [8, 8]]).centers.round(2).tolist()
    [[0.0, 2.0], [9.0, 5.0]]
    """

    def __init__(self, X: ArrayLike, m: float, **options: Any) -> None:
        filled, known = split_gaps(X)
        super().__init__(filled, m, **options)
        self.known = np.asfortranarray(known, dtype=float)

    @cached_property
    def zeroed(self) -> Array:
        """X with 0 in its gaps, which then add nothing to a sum."""
        return self.known * self.X

    def distances(self, V: Array, U: Array | None) -> Array:
        D = np.empty((len(self.X), len(V)), order="F")
        for rows in row_slices(len(D), V.size):
            differences = self.X[rows].T - V[:, :, None]
            differences *= self.known[rows].T
            np.einsum("kai,kai->ki", differences, differences, out=D[rows].T)
        check_no_overflow(D.max())
        return D

    def center_step(self, U: Array, previous: Array | None) -> Array:
        """Average each column over the rows that have it. Where none pulls, the center stays."""
        weights = self.weights(U)
        sums, totals = weights.T @ self.zeroed, weights.T @ self.known
        stay = np.broadcast_to(self.X.mean(axis=0), sums.shape) if previous is None else previous
        return unless_rounding(weighted_means(sums, totals, stay), previous)
