"""A sweep whose range of c grows until the fuzzy silhouette has clearly passed its peak."""

from textwrap import fill

import pandas as pd

from ..validity import best_counts, sweep

RANGE_ENDS = (6, 12, 20)
MIN_ROWS_PER_CLUSTER = 5
# On its way up to the right c, the silhouette can dip by a few percent.
MIN_RELATIVE_DROP = 0.05
INDEX_NAME = "fuzzy silhouette"


def sweep_growing_range(Z: pd.DataFrame) -> pd.DataFrame:
    """Return `validity.sweep` for c = 2 to 6, or to 12 or 20 while the last c is about the best.

    The range also ends at one cluster for every five distinct rows. If the last c wins and the
    range cannot grow, a message says so.

    Examples
    --------
    >>> from fcm_teach import datasets
    >>> sweep_growing_range(pd.DataFrame(datasets.three_blobs()[0])).index.tolist()
    [2, 3, 4, 5, 6]
    """
    distinct_row_count = len(Z.drop_duplicates())
    row_limit = max(distinct_row_count // MIN_ROWS_PER_CLUSTER, 2)
    for end in sorted({min(end, row_limit) for end in RANGE_ENDS}):
        # The whole range is swept again, because indices are comparable only at one m.
        scores = sweep(Z, range(2, end + 1))
        best_count, silhouettes = best_counts(scores)[INDEX_NAME], scores[INDEX_NAME]
        has_peaked = silhouettes[end] < (1 - MIN_RELATIVE_DROP) * silhouettes[best_count]
        if has_peaked or end in scores.attrs.get("merged", []):
            break
    if best_count == end:
        reason = "this template's limit" if end < row_limit else "the most that so few rows allow"
        message = (
            f"The {INDEX_NAME} is best at c = {end}, the end of the range, which is {reason}. "
            "There may be more clusters, or none. To look further, use "
            f"scores = validity.sweep(Z, range(2, {min(2 * end + 1, distinct_row_count)}))."
        )
        print(fill(message, 80))
    return scores
