"""A quick check that data are not just noise, made before a default sharpens their memberships."""

from dataclasses import replace

import numpy as np

from ..checks import Array, distinct_rows
from ..collapse import CollapseWarning, largest_eigenvalue
from ..methods.k_means import KMeansSteps
from ..separation import compute_gap_p_values
from .grouping import Grouping
from .search import Search

SHUFFLES = 3
# An axis is a main one if it is this many times as strong as any in a round cloud.
MAIN_AXIS = 5
# A single column needs a nearly empty gap: values that pile up at both ends of a scale have none.
GAP_LEVEL, MAX_GAP_RATIO = 0.01, 0.25
CANDIDATE_COLUMN_COUNT = 3

NO_STRUCTURE = (
    "No structure was found: these data fall into groups no better than a copy with each column "
    "shuffled. Nearly even memberships are the right answer to that."
)


def check_structure(trial: Search, groups: Grouping) -> tuple[Grouping, CollapseWarning | None]:
    """Return the groups that a fit should keep, and a warning if FCM is right to collapse instead.

    Shuffling keeps each column's values, so a gap within one column needs a test of its own.
    """
    if trial.threshold >= 2 or has_structure(trial, groups):
        return groups, None
    for column in _rank_columns_by_bimodality(trial.X)[:CANDIDATE_COLUMN_COUNT]:
        if (column_labels := _split_column(trial, column)) is None:
            continue
        column_groups = Grouping(trial, column_labels)
        # Otherwise a cut through the other columns has a lower J, and the fit would end there.
        if column_groups.between > max(0.98 * groups.between, _estimate_cut_gain(trial)):
            return column_groups, None
        return groups, CollapseWarning(
            f"Column {column} of X has separate groups, but the other columns outweigh it, so the "
            "memberships are nearly even. Leave out the columns that tell no groups apart."
        )
    return groups, CollapseWarning(NO_STRUCTURE)


def _estimate_cut_gain(trial: Search) -> float:
    """Return the variance that c − 1 cuts through a Gaussian cloud's longest axes would explain."""
    offsets = trial.X - np.average(trial.X, axis=0, weights=trial.weights)
    return 2 / np.pi * (trial.n_clusters - 1) * largest_eigenvalue(offsets) / len(offsets)


def _rank_columns_by_bimodality(X: Array) -> Array:
    """Order the columns by the proportion of their variance that one cut explains."""
    values = np.sort(X, axis=0).astype(float)
    values -= values.mean(axis=0)
    left_sizes = np.arange(1, len(X))[:, None]
    between = values[:-1].cumsum(axis=0) ** 2 / (left_sizes * (len(X) - left_sizes))
    # Any 0/1 column would come first.
    columns = np.flatnonzero((np.diff(values, axis=0) > 0).sum(axis=0) >= 2)
    return columns[np.argsort(-between.max(axis=0)[columns] / values.var(axis=0)[columns])]


def _split_column(trial: Search, column: int) -> Array | None:
    """Return k-means's labels on this column alone, or None if no gap separates them."""
    values = trial.X[:, [column]]
    if distinct_rows(values, trial.n_clusters, trial.weights) < trial.n_clusters:
        return None
    labels = replace(trial, X=values, init="k-means++", n_init=1).solve(KMeansSteps).labels
    rows = np.arange(len(labels)) if trial.weights is None else np.flatnonzero(trial.weights)
    p_values = compute_gap_p_values(
        values[rows], labels[rows], np.random.default_rng(0), max_ratio=MAX_GAP_RATIO
    )
    # The column was the best of all, hence the Bonferroni correction.
    return labels if min(p_values.values(), default=1) * trial.X.shape[1] <= GAP_LEVEL else None


def has_structure(trial: Search, groups: Grouping) -> bool:
    """Say whether the data have a gap or a main axis, or more order than shuffled copies."""
    X, weights = trial.X[groups.weights > 0], groups.weights[groups.weights > 0]
    n, d = len(X), int((X.max(axis=0) > X.min(axis=0)).sum())
    # Shuffling spares what lies along single columns, so that is looked for first.
    round_cloud = (1 + np.sqrt(d / n)) ** 2 / d  # about the λ of n points with no main axis
    if groups.has_gap() or _main_axis(trial) > MAIN_AXIS * round_cloud:
        return True
    margin = 0.02 + 1 / np.sqrt(n)  # Chance alone makes differences that shrink as 1/√n.
    luck = d / n / 4  # In wide data, k-means also ends higher or lower by its start.
    shuffler = np.random.default_rng(0)
    copies = (
        replace(trial, X=shuffler.permuted(X, axis=0), weights=weights, init="k-means++")
        for _ in range(SHUFFLES)
    )
    return all(
        _main_axis(trial) > _main_axis(copy) * (1 + 4 * margin)
        or groups.tighter_than(Grouping.by_k_means(copy), margin + luck)
        for copy in copies
    )


def _main_axis(search: Search) -> float:
    """Return lesson 09's λ, up to one half: how nearly the rows all lie along one axis."""
    return (1 - 1 / search.threshold) / 2
