"""Logarithms for skewed columns: offered, and taken only when asked for."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..core.checks import Array
from .stops import Stop

SKEWED = 1  # A bell curve has a skewness of 0, and an exponential one of 2.


def with_logs(features: pd.DataFrame, take_logs: Sequence[str]) -> pd.DataFrame:
    """Return the table with logs of these columns, and name any others that a log would even out.

    A column with zeros first gets its smallest positive value added, which is 1 for counts.
    The result's `attrs["logs"]` says what was taken, for the report.

    Examples
    --------
    >>> prices = pd.DataFrame({"price": [1, 10, 100, 1000]})
    >>> _ = with_logs(prices, [])
    A log would even out a long tail. To try it, set take_logs = ['price']
    >>> with_logs(prices, ["price"])["price"].round(1).tolist()
    [0.0, 2.3, 4.6, 6.9]
    """
    if isinstance(take_logs, str):
        raise Stop(f"take_logs must be a list of names, such as [{take_logs!r}].")
    if unknown := [name for name in take_logs if name not in features]:
        raise Stop(f"take_logs names {unknown[0]!r}, which is not a feature here. Take it out.")
    names = list(dict.fromkeys(take_logs))
    result = apply_logs(features, names, advice="Take it out of take_logs.")
    if skewed := find_skewed_columns(features.drop(columns=names)):
        print(f"A log would even out a long tail. To try it, set take_logs = {names + skewed}")
    return result


def apply_logs(features: pd.DataFrame, names: list[str], advice: str) -> pd.DataFrame:
    """Return the table with logs of the columns `names`. `advice` ends the error for a bad one."""
    indices = features.columns.get_indexer(names)
    values = features.to_numpy(dtype=float, copy=True)
    selected = values[:, indices]
    if not (is_valid := has_log(selected)).all():
        column = features[names[is_valid.argmin()]]
        raise Stop(
            f"Column {column.name!r} runs from {column.min():g} to {column.max():g}, "
            f"so it has no log. {advice}"
        )
    shifts = _compute_shifts(selected)
    values[:, indices] = np.log(selected + shifts)
    result = pd.DataFrame(values, features.index, features.columns)
    result.attrs["logs"] = _LogLabels(
        (name, f"log({name} + {shift:g})" if shift else f"log({name})")
        for name, shift in zip(names, shifts, strict=True)
    )
    return result


def find_skewed_columns(features: pd.DataFrame) -> list[str]:
    """Return the skewed columns whose skewness a log would halve, which excludes rare flags."""
    skewness = features.skew()
    skewed = features.loc[:, (skewness > SKEWED) & has_log(features.to_numpy(dtype=float))]
    logs = np.log(skewed + _compute_shifts(skewed.to_numpy(dtype=float)))
    return skewed.columns[logs.skew().abs() < skewness[skewed.columns] / 2].tolist()


def has_log(values: Array) -> Array:
    """Return for each column whether it has a positive value and no negative one."""
    return np.asarray((values > 0).any(axis=0) & ~(values < 0).any(axis=0))


def _compute_shifts(values: Array) -> Array:
    """Return each column's smallest positive value if it has zeros, and otherwise 0."""
    smallest = np.min(values, axis=0, where=values > 0, initial=np.inf)
    return np.where((values == 0).any(axis=0), smallest, 0.0)


class _LogLabels(dict[str, str]):
    """pandas deep-copies attrs at each column access, which is quadratic in a wide table."""

    def __deepcopy__(self, memo: object) -> "_LogLabels":
        return self
