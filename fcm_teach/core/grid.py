"""Where an image's pixels lie: who neighbors whom, and what varies smoothly across them."""

from functools import cache, partial
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from .checks import Array

# Half of a normal variable's values lie within this many standard deviations of its mean.
MEDIAN_SIZE = 0.6745
NOISE_LAGS = (1, 2, 3, 4, 5, 6, 8, 12)
MAX_PLATEAU_RATIO = 2.1  # of the variance at twice a lag to the variance at that lag
# The 0.9 quantile of absolute differences over their 0.25 quantile: 5.2 for Gaussian noise, and
# 7.8 or more for the anatomy of the brain template.
MAX_TAIL_RATIO = 7


class Grid:
    """The pixels at which `mask` is true, in the order of `image[mask]`.

    Examples
    --------
    >>> grid = Grid(np.array([[True, True, True, False]]))
    >>> grid.neighbor_means(np.array([[2.0], [0.0], [4.0]])).ravel().tolist()
    [0.0, 3.0, 0.0]
    """

    def __init__(self, mask: Array) -> None:
        self.mask = mask
        # The work is done in the smallest box around the mask, without axes of length 1.
        self.inside = np.atleast_1d(mask[box_around(mask)].squeeze())

    def image(self, values: Array, outside: Any = 0) -> Array:
        """Put a value, or a row of them, back at each pixel."""
        image = np.full(self.mask.shape + values.shape[1:], outside, dtype=values.dtype)
        image[self.mask] = values
        return image

    def neighbor_means(self, table: Array) -> Array:
        """Average each column over a pixel's 8 neighbors, or a voxel's 26. Absent ones count 0."""
        means = np.empty(table.shape, order="F")
        for column, mean in zip(table.T, means.T, strict=True):
            own = column.astype(np.float32)  # ample for memberships, and twice as quick
            sums = np.zeros(self.inside.shape, dtype=np.float32)
            sums[self.inside] = own
            for axis in range(sums.ndim):  # A box's sum is a sum of three along each axis in turn.
                before, sums = sums, sums.copy()
                later, earlier = _pair_pixels(before, axis)
                later_sums, earlier_sums = _pair_pixels(sums, axis)
                later_sums += earlier
                earlier_sums += later
            mean[:] = (sums[self.inside] - own) / (3**sums.ndim - 1)
        return means

    def noise_variance(self, values: Array, lag: int = 1) -> float:
        """Estimate the variance of noise that is independent between pixels `lag` apart.

        A difference along every axis in turn cancels slopes, and doubles that variance each time.
        The median ignores the few edges. Flat patches, such as padding, have nothing to tell.
        """
        differences = self._fill_box(values)
        varies = np.zeros(self.inside.shape, dtype=bool)
        for axis in range(differences.ndim):
            differences = np.subtract(*_pair_pixels(differences, axis, lag))
            varies = np.logical_or(*_pair_pixels(varies, axis, lag)) | (differences != 0)
        sizes = np.abs(differences[varies & ~np.isnan(differences)])
        return float(np.median(sizes) / MEDIAN_SIZE) ** 2 / 2**differences.ndim if sizes.size else 0

    def estimate_noise_lag(self, values: Array) -> int:
        """Estimate the distance in pixels at which noise is independent: over 1 if upsampled.

        The variance estimate reaches a plateau at that lag. Noise-free structure has a plateau
        too, but its differences are heavy-tailed, and then the result is 1.
        """
        get_variance = cache(partial(self.noise_variance, values))
        plateaus = (
            lag
            for lag in NOISE_LAGS
            if 0 < get_variance(2 * lag) <= MAX_PLATEAU_RATIO * get_variance(lag)
        )
        lag = next(plateaus, 1)
        return lag if lag > 1 and self._has_gaussian_differences(values, lag) else 1

    def _has_gaussian_differences(self, values: Array, lag: int) -> bool:
        box = self._fill_box(values)
        differences = (np.subtract(*_pair_pixels(box, axis, lag)) for axis in range(box.ndim))
        sizes = np.concatenate([size[size > 0] for size in map(np.abs, differences)])
        low, high = np.quantile(sizes, [0.25, 0.9])
        return bool(high <= MAX_TAIL_RATIO * low)

    def _fill_box(self, values: Array) -> Array:
        box = np.full(self.inside.shape, np.nan)
        box[self.inside] = values
        return box

    def polynomials(self, degree: int) -> Array | None:
        """Return the products of 1 to `degree` coordinates, a column each, with mean 0."""
        places = [
            np.linspace(-1, 1, length)[indices]
            for length, indices in zip(self.inside.shape, self.inside.nonzero(), strict=True)
        ]
        products = [
            factors
            for count in range(1, degree + 1)
            for factors in combinations_with_replacement(places, count)
        ]
        terms = np.ones((len(places[0]), len(products)), order="F")
        for term, factors in zip(terms.T, products, strict=True):
            for factor in factors:
                term *= factor
            term -= term.mean()
        return terms if products else None


def box_around(mask: Array) -> tuple[slice, ...]:
    """Return the slices that cut out the smallest box with all of the mask in it."""
    axes = set(range(mask.ndim))
    used = (np.flatnonzero(mask.any(axis=tuple(axes - {axis}))) for axis in range(mask.ndim))
    return tuple(slice(indices[0], indices[-1] + 1) for indices in used)


def _pair_pixels(array: Array, axis: int, lag: int = 1) -> tuple[Array, Array]:
    """Return two views, offset along `axis` by `lag`, or by as much as a short axis allows."""
    lag = max(1, min(lag, array.shape[axis] - 1))
    leading = (slice(None),) * axis
    return array[(*leading, slice(lag, None))], array[(*leading, slice(None, -lag))]
