"""Where the template stops, rather than go on to a result that would mislead."""

from collections.abc import Iterator
from contextlib import contextmanager
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd

from ..tables import Table

FEWEST_ROWS = 3  # to compare two clusters
HANDFUL = 3  # rows, such as a total, a mean and a standard deviation
FAR = 20  # widths of a column's middle 80%: about 50 standard deviations of a bell curve
DECIDING = 0.9  # of a column's variance
NEARLY_EVEN = 0.05  # of the way from an even split to certainty


class Stop(Exception):
    """A reason not to go on. A notebook shows it without a traceback, and Run All ends there.

    Examples
    --------
    >>> print(Stop("The file is empty."))
    The file is empty.
    """

    def _render_traceback_(self) -> list[str]:
        # Jupyter would break a long line in the middle of a word.
        lines = f"Stopped. {self}".splitlines()
        return [fill(line, 80, break_long_words=False, break_on_hyphens=False) for line in lines]


@contextmanager
def stop_on_bad_input() -> Iterator[None]:
    """Raise a `ValueError` or `OSError` again as `Stop`, so that it shows without a traceback.

    Examples
    --------
    >>> with stop_on_bad_input():
    ...     raise ValueError("The file is empty.")
    Traceback (most recent call last):
    fcm_teach.upload.stops.Stop: The file is empty.
    """
    try:
        yield
    except (ValueError, OSError) as error:
        raise Stop(str(error)) from error


def forget(variables: dict[str, Any], names: str) -> None:
    """Delete those of the names that exist, so that no later cell can use an earlier file.

    Examples
    --------
    >>> forget(variables := {"table": 1, "np": 2}, "table model")
    >>> variables
    {'np': 2}
    """
    for name in names.split():
        variables.pop(name, None)


def check_rows(features: pd.DataFrame) -> None:
    """Stop if too few rows are complete, or if a stray value would flatten its whole column.

    Examples
    --------
    >>> check_rows(pd.DataFrame({"x": [1, 2, 3, None]}))
    """
    complete, gaps = features.dropna(), features.isna().sum()
    if features.columns.empty:
        raise Stop("No feature is left. Put at least one column back in step 2.")
    if len(complete) < len(features) / 2:
        worst = ", ".join(f"{name!r} ({n:,})" for name, n in gaps[gaps > 0].nlargest(5).items())
        raise Stop(
            f"Only {len(complete):,} of {len(features):,} rows are complete. The most missing "
            f"values are in {worst}. Leave such columns out in step 2, or remove check_rows to go "
            "on with so few."
        )
    if (distinct := len(complete.drop_duplicates())) < FEWEST_ROWS:
        raise Stop(
            f"There are only {distinct} different complete row(s), and choosing c takes at least "
            f"{FEWEST_ROWS}. Check in the report above that the right columns are features."
        )
    low, middle, high = complete.quantile([0.1, 0.5, 0.9], interpolation="nearest").to_numpy()
    far = ((complete - middle).abs() > FAR * (high - low)) & (high > low)
    for name in complete.columns[far.any()]:
        _check_far_values(complete[name], far[name])


def _check_far_values(column: pd.Series, far: pd.Series) -> None:
    """A few far values, or one that repeats, are slips or a code. Many different ones are data."""
    strays, others = column[far], column[~far]
    if strays.nunique() <= HANDFUL and others.var() < (1 - DECIDING) * column.var():
        values, rows = strays.unique().tolist(), strays.index.tolist()
        raise Stop(
            f"Column {column.name!r} runs from {others.min():g} to {others.max():g}, except for "
            f"{values} in row(s) {rows[:10]}{' and more' if rows[10:] else ''}. Scaling would "
            f"flatten the rest of it. If that means 'not measured', pass missing={values} to "
            "load_table. If it is a typing error, fix the file or leave the rows out in step 2. If "
            "it is real, take the column's log or leave it out there, or remove check_rows."
        )


def check_clusters(table: Table, Z: pd.DataFrame, model: Any) -> None:
    """Stop if a fit found nothing, or found only a few stray rows. Z's index numbers the rows.

    Examples
    --------
    >>> from fcm_teach import FuzzyCMeans, load_table
    >>> table = load_table(b"x\\n0.1\\n0.2\\n5.1\\n5.2\\n")
    >>> check_clusters(table, table.frame, FuzzyCMeans(2, m=2).fit(table.data))
    """
    n, c = model.memberships_.shape
    certainty = model.memberships_.max(axis=1).mean()
    if certainty < 1 / c + NEARLY_EVEN * (1 - 1 / c):
        raise Stop(
            f"No clusters were found in {table.name}: every row is shared almost evenly among the "
            f"{c} centers, so its label would mean nothing. If you expected groups, keep only the "
            "features that should tell them apart."
        )
    sizes = np.bincount(model.labels_, minlength=c)
    too_small = (sizes == 1) | ((sizes <= HANDFUL) & (sizes < n / 100))
    if rows := Z.index[too_small[model.labels_]].tolist():
        raise Stop(
            "\n".join(
                [
                    f"In {table.name}, {len(rows)} row(s) took a cluster for themselves:",
                    *(_describe(table, Z, row) for row in rows),
                    "Such a row is often no measurement at all: a second header, a total, a typing "
                    'error or a code for "missing". Fix the file, or leave out row(s) '
                    f"{rows} in step 2 and run the cells again from there. If the rows are real "
                    "and you want their cluster, remove check_clusters.",
                ]
            )
        )
    if not sizes.all():
        raise Stop(f"Only {np.count_nonzero(sizes)} of {c} clusters got any row. Choose a lower c.")


def _describe(table: Table, Z: pd.DataFrame, row: int) -> str:
    """Name a row by its first cell, and give the cell in which it is furthest from the others."""
    oddest = (Z.loc[row] - Z.median()).abs().idxmax()
    cells, usual = table.frame.iloc[row], table.frame[oddest].median()
    return (
        f"  row {row}, which begins with {cells.iloc[0]}, has {oddest} = {cells[oddest]:g}, "
        f"where the median is {usual:g}"
    )
