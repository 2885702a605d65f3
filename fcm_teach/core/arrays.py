"""Small helpers that keep NumPy quick, and floats within their range."""

import math

import numpy as np

from .checks import Array

# This many floats, and a few arrays of their size, fit the processor's cache.
CACHE_FLOATS = 2**16


def row_slices(n_rows: int, floats_per_row: int, fewest_rows: int = 16) -> list[slice]:
    """Cut the rows into nearly equal pieces, each of about `CACHE_FLOATS` numbers."""
    count = max(1, round(n_rows / max(fewest_rows, CACHE_FLOATS // floats_per_row)))
    return [slice(n_rows * piece // count, n_rows * (piece + 1) // count) for piece in range(count)]


def raised(base: Array, exponent: float) -> Array:
    """Return base ** exponent, with shortcuts for the two exponents that m = 2 brings."""
    if exponent == 1:
        return base
    return base * base if exponent == 2 else base**exponent


def main_clusters(U: Array) -> Array:
    """Return U.argmax(axis=1), several times as quickly for a U stored a cluster at a time."""
    c = U.shape[1]
    countdown = np.arange(c, 0, -1, dtype=np.min_scalar_type(c))
    is_top = U.max(axis=1, keepdims=True) == U
    return (c - (is_top * countdown).max(axis=1)).astype(np.intp)


def unless_rounding(new: Array, old: Array | None) -> Array:
    """Keep old values that differ from the new by rounding alone, which could go on for ever."""
    return new if old is None else np.where(np.abs(new - old) <= 1e-15 * np.abs(old), old, new)


def middle_of(X: Array) -> Array:
    """Return a point amid the rows: a median, since a far group would drag a mean away."""
    sample = np.sort(X[:: len(X) // 32 + 1], axis=0)
    return sample[(len(sample) - 1) // 2].astype(float)


def safe_unit(*tables: Array) -> float:
    """Return 1, or a unit to divide these tables by if their squares would leave floats' range."""
    # The middle, so that a huge code for a missing value is an overflow, and not the unit.
    size = max(float(np.nan_to_num(np.abs(middle_of(table))).max()) for table in tables)
    size = size or max(float(np.nanmax(np.abs(table))) for table in tables)
    return 1.0 if 1e-50 < size < 1e50 else power_of_two_near(size)


def in_safe_units(*tables: Array) -> tuple[Array, ...]:
    unit = safe_unit(*tables)
    return tables if unit == 1 else tuple(table / unit for table in tables)


def power_of_two_near(size: float) -> float:
    """Return a unit of about this size. Dividing by a power of two rounds nothing."""
    return math.ldexp(0.5, math.frexp(size)[1])
