"""What was done and found, in a few sentences for a methods section."""

from collections.abc import Iterable
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd

from .. import __version__
from ..tables import Table
from ..validity import Structure, best_counts
from ..validity.chance import LEVEL, ONE_CLOUD, format_p_value
from ..validity.resampling import STABLE

MOST_NAMES = 12


def report(
    table: Table,
    data: pd.DataFrame,
    scores: pd.DataFrame,
    model: Any,
    chance: Structure,
    stable: pd.DataFrame,
    far: pd.Series,
) -> None:
    """Print the data, the method and the evidence. The arguments are lesson 11's variables.

    Examples
    --------
    >>> from fcm_teach import FuzzyCMeans, load_table, validity
    >>> table = load_table(b"x\\n0.1\\n0.2\\n0.3\\n5.1\\n5.2\\n5.3\\n")
    >>> Z = table.frame
    >>> model = FuzzyCMeans(2, random_state=0).fit(Z)
    >>> tests = validity.structure(Z, model), validity.stability(Z, model)
    >>> report(table, Z, validity.sweep(Z, [2]), model, *tests, Z.x > 9)  # doctest: +ELLIPSIS
    We clustered 6 of the 6 rows...
    """
    paragraphs = [
        _data(table, data) + " " + _method(scores, model, far),
        _evidence(chance, stable, len(data)),
    ]
    print("\n\n".join(fill(text, 80, break_long_words=False) for text in paragraphs))


def _data(table: Table, data: pd.DataFrame) -> str:
    logs = data.attrs.get("logs", {})
    names = [*logs.values(), *(name for name in data if name not in logs)]
    others = f" and {len(names) - MOST_NAMES:,} more" if names[MOST_NAMES:] else ""
    is_subset = len(data) < len(table.data)
    rest = " The other rows had missing values, or were left out." if is_subset else ""
    return (
        f"We clustered {len(data):,} of the {len(table.data):,} rows of {table.name}, on "
        f"{len(names):,} z-scored feature(s): {', '.join(names[:MOST_NAMES])}{others}.{rest}"
    )


def _method(scores: pd.DataFrame, model: Any, far: pd.Series) -> str:
    c, sizes = model.n_clusters, np.bincount(model.labels_)
    return (
        f"We used fuzzy c-means (fcm_teach {__version__}, seed {model.random_state}) with c={c} "
        f"and m={model.m_:g}.{'' if model.converged_ else ' The fit did not converge.'} Of "
        f"c={scores.index.min()} to {scores.index.max()}, the fuzzy silhouette favored "
        f"{best_counts(scores)['fuzzy silhouette']}. The clusters had {_listed(sizes, ',')} rows, "
        f"and the mean largest membership was {model.memberships_.max(axis=1).mean():.2f}. "
        f"Clustered rows whose distance marks them as outliers: {far.sum():,}."
    )


def _evidence(chance: Structure, stable: pd.DataFrame, n_rows: int) -> str:
    bell, box = (np.median(shares) for shares in chance.chance.values())
    sample = f"In a random {chance.n_rows:,} rows, the" if chance.n_rows < n_rows else "The"
    allowing = f", allowing for {chance.n_tried} values of c" if chance.n_tried > 1 else ""
    shaky = stable.index[~(stable["jaccard"] >= STABLE)]
    return " ".join(
        [
            f"{sample} clusters left {chance.share:.0%} of the variance, against {bell:.0%} in "
            f"Gaussian and {box:.0%} in uniform data with the same covariance "
            f"({len(chance.chance['box'])} draws of each; p={chance.p_value:.2g}{allowing}).",
            _conclusion(chance),
            f"The mean bootstrap Jaccard indices were {_listed(stable['jaccard'], '.2f')}.",
            f"Cluster(s) {_listed(shaky, 'd')} did not reach {STABLE}, and cannot be called stable."
            if len(shaky)
            else f"All reached {STABLE}, the usual mark of a stable cluster.",
        ]
    )


def _conclusion(chance: Structure) -> str:
    p_value = format_p_value(chance.separation_p_value).replace(" ", "")
    if chance.found:
        pairs = "; ".join(f"{j} and {k}" for j, k in chance.separated_pairs)
        touching_count = len(chance.gap_p_values) - len(chance.separated_pairs)
        others = f" The other {touching_count} neighboring pair(s) showed no gap."
        return (
            f"The density had a gap between clusters {pairs} (binomial test of the row counts, "
            f"smallest {p_value}). So the data hold separate clusters."
            + (others if touching_count else "")
        )
    if chance.outcome == ONE_CLOUD:
        return (
            f"But the density had no clear gap between neighboring clusters ({p_value}). This is "
            "no evidence of separate clusters: the data may be one cloud of an unusual shape, such "
            "as a skewed or curved one, or groups that overlap."
        )
    if chance.p_values["bell"] <= LEVEL:
        return (
            "This is no evidence of clusters: beating only the Gaussian data is what overlapping "
            "groups and a single, evenly filled cloud both do."
        )
    return "This is no evidence of clusters: they may be only a division of a single cloud."


def _listed(numbers: Iterable[float], form: str) -> str:
    *first, last = (format(number, form) for number in numbers)
    return f"{', '.join(first)} and {last}" if first else last
