"""Checks at the door, so that the mathematics behind it can trust its input."""

import math
import os
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Random = np.random.Generator | np.random.RandomState
Seed = int | Random | None


def check_table(values: Any, name: str, shape: str, *, gaps: bool = False) -> Array:
    """Return `values` as a two-dimensional array that is finite, or has NaN if `gaps` allows."""
    if isinstance(values, str | bytes | os.PathLike):
        raise ValueError(
            f"{name} must be an array of shape {shape}, not a file name. "
            "Read the file first: load_table(path).data"
        )
    if hasattr(values, "toarray"):
        raise TypeError(f"{name} is sparse, and FCM needs dense data. Pass {name}.toarray().")
    table = _numbers(values, name, shape)
    if table.ndim != 2:
        raise ValueError(
            f"{name} must have shape {shape}, but has shape {table.shape}. Reshape your data: "
            f"{name}.reshape(-1, 1) is one column, and {name}.reshape(1, -1) one row."
        )
    if table.shape[0] == 0:
        raise ValueError(f"{name} has no rows. It needs shape {shape}, with at least one row.")
    if table.shape[1] == 0:
        raise ValueError(
            f"{name} has 0 feature(s) (shape={table.shape}) while a minimum of 1 is required."
        )
    # NaN and infinity both surface in a sum, which needs no n × d mask.
    if not np.isfinite(np.einsum("ij->", table)):
        for row, column in np.argwhere(np.isinf(table) if gaps else ~np.isfinite(table))[:1]:
            missing = np.isnan(table[row, column])
            raise ValueError(
                f"{name} contains {'NaN (a missing value)' if missing else 'infinity'}, first at "
                f"row {row}, column {column}. Drop such rows or fill them in."
                + (" PartialDistanceFCM can keep them." if missing and name == "X" else "")
            )
    return table


def _numbers(values: Any, name: str, shape: str) -> Array:
    if np.ma.isMaskedArray(values):
        values = np.ma.filled(values.astype(float), np.nan)
    try:
        _check_column_kinds(values)
        table = np.asarray(values)
        if table.dtype.kind == "c":
            raise ValueError("Complex data not supported")
        if table.dtype.kind in "mM":
            raise ValueError("it holds dates or times")
        if table.dtype.kind in "fiub":
            return table
        if hasattr(values, "to_numpy"):  # pandas has a missing value of its own
            return values.to_numpy(dtype=float, na_value=np.nan)
        return table.astype(float)
    except (TypeError, ValueError) as error:
        raise type(error)(
            f"{name} must be a table of numbers with shape {shape}: {error}. "
            "For a file, load_table(path).data holds the numeric features."
        ) from None


def _check_column_kinds(values: Any) -> None:
    """Name a DataFrame's column of times or text. As nanoseconds, a date outweighs the rest."""
    if not hasattr(values, "iloc") or values.ndim != 2:
        return
    for (name, column), dtype in zip(values.items(), values.dtypes, strict=True):
        if dtype.kind in "fiubc":
            continue
        if np.asarray(column.dropna()).dtype.kind in "mM" or dtype.kind in "mM":
            raise ValueError(
                f"column {name!r} holds dates or times. Leave it out, or turn it into a number "
                "in a unit that you choose, such as days"
            )
        try:
            column.to_numpy(dtype=float, na_value=np.nan)
        except (TypeError, ValueError) as error:
            raise ValueError(f"column {name!r} holds something else ({error})") from None


def check_data(X: ArrayLike, *, as_float: bool = True, gaps: bool = False) -> Array:
    """Return the data as an (n, d) array. `as_float=False` spares a copy of other number types."""
    table = check_table(X, "X", "(n_samples, n_features)", gaps=gaps)
    return table.astype(float, copy=False) if as_float else table


def check_centers(V: ArrayLike, X: Array) -> Array:
    centers = check_table(V, "V", "(n_clusters, n_features)").astype(float, copy=False)
    if centers.shape[1] != X.shape[1]:
        raise ValueError(
            f"The centers must have shape (n_clusters, {X.shape[1]}) to match X of shape "
            f"{X.shape}, but have shape {centers.shape}. Is one of the two transposed?"
        )
    return centers


def check_memberships(U: ArrayLike, X: Array | None = None) -> Array:
    memberships = check_table(U, "U", "(n_samples, n_clusters)").astype(float, copy=False)
    if X is not None and len(memberships) != len(X):
        raise ValueError(
            f"U must have shape ({len(X)}, n_clusters), a row for each row of X, "
            f"but has shape {memberships.shape}. Is one of the two transposed?"
        )
    if memberships.min() < 0 or memberships.max() > 1 + 1e-6:
        raise ValueError(
            "Memberships must lie between 0 and 1, but U runs from "
            f"{memberships.min():g} to {memberships.max():g}."
        )
    if X is None and _is_transposed(memberships):
        raise ValueError(
            "U must have shape (n_samples, n_clusters), a row for each row of X, but has shape "
            f"{memberships.shape}, and its rows sum to more than 1. Is it transposed? Pass U.T."
        )
    return memberships


def _is_transposed(U: Array) -> bool:
    """Rows of typicalities may sum to more than 1 too, but no fit has more clusters than rows."""
    tolerance = 0.02  # for memberships that were rounded
    if not 1 < len(U) <= U.shape[1] or U.sum(axis=1).max() <= 1 + tolerance:
        return False
    return len(U) < U.shape[1] or bool(U.sum(axis=0).max() <= 1 + tolerance)


def check_partition(
    X: ArrayLike, U: ArrayLike, V: ArrayLike, *, gaps: bool = False
) -> tuple[Array, Array, Array]:
    X = check_data(X, gaps=gaps)
    U, V = check_memberships(U, X), check_centers(V, X)
    if U.shape[1] != len(V):
        raise ValueError(f"U has columns for {U.shape[1]} clusters, but V has {len(V)} centers.")
    return X, U, V


def check_no_empty_cluster(U: Array) -> None:
    empty = np.flatnonzero(~U.any(axis=0))
    if empty.size:
        raise ValueError(f"Cluster {empty[0]} is empty: its column of U is all zeros.")


def check_fuzzifier(m: Any) -> float:
    if not (_is_finite_number(m) and m > 1):
        raise ValueError(
            f"The fuzzifier m must be a finite number greater than 1, not {m!r}. "
            "The usual choice is m=2; for the hard clusters of m=1, use k-means."
        )
    return float(m)


def check_not_negative(value: Any, name: str) -> float:
    if not (_is_finite_number(value) and value >= 0):
        raise ValueError(f"{name} must be a finite number, 0 or more, not {value!r}.")
    return float(value)


def check_positive(value: Any, name: str) -> float:
    if not (_is_finite_number(value) and value > 0):
        raise ValueError(f"{name} must be a finite number greater than 0, not {value!r}.")
    return float(value)


def check_count(value: Any, name: str) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise ValueError(f"{name} must be a whole number, 1 or more, not {value!r}.")
    return int(value)


def check_seed(seed: Any) -> Any:
    if not (
        isinstance(seed, Random | None) or (isinstance(seed, Integral) and 0 <= int(seed) < 2**32)
    ):
        raise ValueError(f"random_state must be None or from 0 to 2**32 - 1, not {seed!r}.")
    return seed


def _is_finite_number(value: Any) -> bool:
    return isinstance(value, Real) and math.isfinite(value)


def check_weights(sample_weight: ArrayLike | None, X: Array) -> Array | None:
    if sample_weight is None:
        return None
    weights: Array = np.ma.filled(np.ma.asarray(sample_weight, dtype=float), np.nan)
    if weights.ndim == 0:
        weights = np.full(len(X), weights)
    if weights.shape != (len(X),):
        raise ValueError(
            f"sample_weight must have shape ({len(X)},), a number for each row of X, "
            f"but has shape {weights.shape}."
        )
    if not np.isfinite(weights).all() or weights.min() < 0:
        raise ValueError(
            "sample_weight contains a masked value, a negative weight, NaN or infinity. "
            "Use 0 to leave a row out."
        )
    if not weights.any():
        raise ValueError("Every sample_weight is zero. Give some rows a positive weight.")
    return weights


def check_enough_rows(X: Array, n_clusters: int, weights: Array | None = None) -> None:
    """Refuse to look for more clusters than there are distinct points."""
    if len(X) < n_clusters:
        raise ValueError(
            f"Too few distinct rows: X has n_samples={len(X)}, and n_clusters={n_clusters}. "
            "X needs shape (n_samples, n_features); if it is transposed, pass X.T."
        )
    distinct = distinct_rows(X, n_clusters, weights)
    if distinct < n_clusters:
        counted = "" if weights is None else " with a positive weight"
        raise ValueError(
            f"Too few distinct rows: X has {distinct}{counted}, and "
            f"n_clusters={n_clusters}. Ask for {distinct} or fewer."
        )


def distinct_rows(X: Array, enough: int, weights: Array | None = None) -> int:
    """Count the different rows that have a weight, and stop at `enough`."""
    unseen = np.ones(len(X), dtype=bool) if weights is None else weights > 0
    rows = np.flatnonzero(unseen)
    # A thin slice nearly always settles it. Adding 0.0 makes -0.0 and 0.0 the same bytes.
    spaced = rows[:: max(1, len(rows) // (4 * enough))]
    if len({row.tobytes() for row in X[spaced] + 0.0}) >= enough:
        return enough
    for count in range(enough):
        if not unseen.any():
            return count
        unseen &= (X[unseen.argmax()] != X).any(axis=1)
    return enough


def check_no_overflow(largest_square: float) -> None:
    if not largest_square < math.inf:
        raise ValueError(
            "Squared distances overflow, because some values are too large. If they are a code "
            "for missing values, drop those rows. Rescale X otherwise."
        )


def check_scale(X: Array) -> None:
    """Refuse data whose squared distances are too large or too small for a float."""
    if X.dtype.kind == "f" and X.itemsize >= 8:
        squares = float(np.einsum("ij,ij->", X, X))
        check_no_overflow(16 * squares)
        if squares < 1e-303 * len(X) and X.any():
            raise ValueError("Squared distances underflow, as the values are too small. Rescale X.")
