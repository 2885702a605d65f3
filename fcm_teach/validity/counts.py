"""A sweep over the number of clusters, and perhaps over m, judged by every index."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from ..core.checks import Array, Seed, check_count, check_data, check_fuzzifier, distinct_rows
from ..core.collapse import CollapseWarning, count_apart
from ..core.fitting import GapSearch, Search, Solution, fit_fcm, fit_partial_distances
from ..core.fitting.fuzzifier import Choice, candidates, choose_fuzzifier, trial_of
from ..core.fitting.grouping import Grouping
from ..core.starts import generator
from . import indices

if TYPE_CHECKING:
    import pandas as pd

HIGHER_IS_BETTER = {
    "partition coefficient": True,
    "modified coefficient": True,
    "partition entropy": False,
    "Xie-Beni": False,
    "Fukuyama-Sugeno": False,
    "fuzzy silhouette": True,
}
SILHOUETTE_ROWS = 4000
# Whatever counts are asked for, the highest m to try is chosen among these.
USUAL_COUNTS = range(2, 11)


def sweep(
    X: ArrayLike,
    n_clusters: Iterable[int] = range(2, 9),
    *,
    m: float | str | Iterable[float] = "auto",
    random_state: Seed = 0,
) -> "pd.DataFrame":
    """Fit FCM for each c, and return a table of m, J and the six indices, with a row for each c.

    Indices can be compared only at one m. So "auto" takes the m of a default fit at the c, from 2
    to 10, whose k-means groups are most distinct, and lowers it until no centers merge at any c
    in `n_clusters`. Past 4,000 rows, the silhouette is that of a random 4,000. Rows with NaN are
    fitted and judged by partial distances, as in `PartialDistanceFCM`.

    With a list of values of m, there is a row for each m and c, and one more column: "distinct",
    the number of centers that stayed apart. `table.pivot(columns="m", values=name)` is a grid.

    Examples
    --------
    >>> from fcm_teach.datasets import five_blobs
    >>> int(sweep(five_blobs()[0], range(3, 7))["Xie-Beni"].idxmin())
    5
    """
    import pandas as pd  # here, so that the indices need NumPy alone

    X = check_data(X, gaps=True)
    counts = list(n_clusters) if isinstance(n_clusters, Iterable) else []
    if not counts or min(counts) < 2:
        raise ValueError("n_clusters must list counts of 2 or more, such as range(2, 9).")
    search = GapSearch.of(X, max(check_count(c, "n_clusters") for c in counts), seed=random_state)
    few = generator(random_state).permutation(len(X))[:SILHOUETTE_ROWS]

    def table_at(m: float) -> "pd.DataFrame":
        # Each fit starts afresh, so that its row is that of a sweep at this m and c alone.
        fits = (fit_partial_distances(replace(search, n_clusters=c), m) for c in counts)
        columns = ["m", "J", *HIGHER_IS_BETTER, "distinct"]
        return pd.DataFrame(
            [_judge(X, fit, few) for fit in fits], pd.Index(counts, name="c"), columns
        )

    if isinstance(m, Iterable) and not isinstance(m, str):
        if not (fuzzifiers := [check_fuzzifier(each) for each in m]):
            raise ValueError("m is an empty list. Give it some values, such as [1.3, 1.6, 2].")
        return pd.concat(map(table_at, dict.fromkeys(fuzzifiers)))

    choice = _one_fuzzifier(search.X) if m == "auto" else Choice(check_fuzzifier(m))
    table = table_at(choice.m)
    if m == "auto" and not choice.warning and (merged := _merged_counts(table)):
        trial = trial_of(search)
        lower_values = candidates(trial, below=choice.m)
        lower_tables = (table_at(m) for m in lower_values if _keeps_apart(trial, max(merged), m))
        table = next((lower for lower in lower_tables if not _merged_counts(lower)), table)
    merged = table.attrs["merged"] = _merged_counts(table)
    del table["distinct"]
    if merged:
        message = f"Centers have collapsed at m={choice.m:g} for c in {merged}."
        warnings.warn(choice.warning or CollapseWarning(message), stacklevel=2)
    return table


def _judge(X: Array, fit: Solution, few: Array) -> list[float]:
    U, V, m = fit.memberships, fit.centers, fit.settings["m"]
    return [
        m,
        fit.objective,
        indices.partition_coefficient(U),
        indices.modified_partition_coefficient(U),
        indices.partition_entropy(U),
        indices.xie_beni(X, U, V, m),
        indices.fukuyama_sugeno(X, U, V, m),
        indices.fuzzy_silhouette(X[few], U[few]),
        count_apart(len(V), fit.merged),
    ]


def _keeps_apart(trial: Search, n_clusters: int, m: float) -> bool:
    """Return whether a rough fit has distinct centers, which is far cheaper than a whole sweep."""
    return not fit_fcm(replace(trial, n_clusters=n_clusters, n_init=1), m).merged


def _merged_counts(table: "pd.DataFrame") -> list[int]:
    if "distinct" in table:
        return table.index[table["distinct"] < table.index].tolist()
    return table.attrs.get("merged", [])


def _one_fuzzifier(X: Array) -> Choice:
    sample = trial_of(Search(X, 2))
    distinct = distinct_rows(sample.X, max(USUAL_COUNTS) + 1)
    counts = [c for c in USUAL_COUNTS if c < distinct] or [2]
    groupings = {c: Grouping.by_k_means(replace(sample, n_clusters=c)) for c in counts}
    return choose_fuzzifier(Search(X, max(counts, key=lambda c: groupings[c].distinctness())))


def best_counts(table: "pd.DataFrame") -> dict[str, int]:
    """Return the c that each index of a `sweep` prefers, among those whose centers stayed apart.

    A fit with merged centers does not have c clusters, though it can have the best silhouette.

    Examples
    --------
    >>> from fcm_teach.datasets import iris
    >>> best_counts(sweep(iris()[0], [2, 3]))["partition coefficient"]
    2
    """
    if "m" in table and table["m"].nunique() > 1:
        raise ValueError(
            "Indices can be compared only at one m, and this table has several. "
            f'Pick one first: table[table["m"] == {table["m"].iloc[0]:g}].'
        )
    apart = table.drop(index=_merged_counts(table), errors="ignore")
    table = table if apart.empty else apart
    return {
        name: int(table[name].idxmax() if higher else table[name].idxmin())
        for name, higher in HIGHER_IS_BETTER.items()
    }
