"""Tables in which NaN marks a missing value."""

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, check_data


def split_gaps(X: ArrayLike) -> tuple[Array, Array]:
    """Return X with its columns' means in the gaps, and where it had values. Each row needs one."""
    table = check_data(X, gaps=True)
    known = ~np.isnan(table)
    if (empty := np.flatnonzero(~known.any(axis=1))).size:
        raise ValueError(
            f"X has only NaN in row {empty[0]}, column 0 to the last, so nothing can place that "
            "row. Drop such rows: for a DataFrame, X.dropna(how='all')."
        )
    means = table.sum(axis=0, where=known) / np.maximum(known.sum(axis=0), 1)
    return np.where(known, table, means), known
