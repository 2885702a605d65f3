"""The test by resampling: does each cluster come back when the rows are drawn again?"""

from collections.abc import Iterable
from itertools import tee
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.checks import Array, Random, Seed, check_count, distinct_rows
from ..core.outliers import find_outlier_rows
from .refits import ClusterEach, Refits, rounds

if TYPE_CHECKING:
    import pandas as pd

RESAMPLES = 20
# Hennig's rules of thumb, from the manual of R's fpc::clusterboot.
STABLE, DOUBTFUL, DISSOLVED = 0.75, 0.6, 0.5


def stability(
    X: ArrayLike,
    model: Any,
    *,
    n_resamples: int = RESAMPLES,
    random_state: Seed = None,
    verbose: bool = True,
) -> "pd.DataFrame":
    """Refit the model to rows drawn with replacement, and return a row for each of its clusters.

    "share" is the cluster's part of the rows. "jaccard" is its mean overlap with its best match in
    each refit, from 0 to 1, and "dissolved" the part of the refits in which that was 0.5 or less.
    "verdict" is "stable" from 0.75, "doubtful" from 0.6, and else "unstable". Stable does not mean
    real: a long cloud with no clusters is cut in the same place every time. A cluster that is only
    a few outliers is left out of the resamples, and is "untested".

    Parameters
    ----------
    X : array of shape (n, d)
        A resample has at most 2,000 rows, or 50 a cluster.
    model : estimator
        Never changed. If it was fitted to X, the table's clusters are its own.
    n_resamples : int
    random_state : int, generator or None
    verbose : bool
        Show a progress bar.

    Examples
    --------
    >>> from fcm_teach import FuzzyCMeans, datasets
    >>> table = stability(datasets.iris()[0], FuzzyCMeans(3), random_state=0)
    >>> table["verdict"].tolist()
    ['stable', 'stable', 'stable']
    """
    import pandas as pd  # here, so that the indices need NumPy alone

    check_count(n_resamples, "n_resamples")
    refits = Refits(X, model, random_state)
    draws = rounds(n_resamples, "resamples", verbose)
    c, labels = refits.n_clusters, refits.labels
    size = min(len(labels), refits.most_rows)
    overlaps = pd.DataFrame(
        resample(refits.X, labels, c, refits.cluster_each, refits.rng, draws, size)
    )
    table = pd.DataFrame(
        {
            "share": [np.mean(labels == k) for k in range(c)],
            "jaccard": overlaps.mean(),
            "dissolved": (overlaps <= DISSOLVED).sum() / overlaps.count(),
        }
    )
    return table.assign(verdict=table["jaccard"].map(verdict)).rename_axis("cluster")


def verdict(jaccard: float) -> str:
    if np.isnan(jaccard):
        return "untested"
    return "stable" if jaccard >= STABLE else "doubtful" if jaccard >= DOUBTFUL else "unstable"


def resample(
    X: Array,
    labels: Array,
    n_clusters: int,
    cluster: ClusterEach,
    rng: Random,
    draws: Iterable[int] = range(RESAMPLES),
    size: int | None = None,
) -> Array:
    """Return each cluster's overlap in each refit, (refits, c). This needs NumPy alone."""

    def varied(rows: Array) -> bool:  # A tiny table can draw too few different rows.
        return distinct_rows(np.nan_to_num(X[rows]), n_clusters) == n_clusters

    # A resample would repeat the same outlier, which new data would not.
    inliers = np.delete(np.arange(len(X)), find_outlier_rows(labels, n_clusters))
    usable, same = tee(filter(varied, (rng.choice(inliers, size or len(X)) for _ in draws)))
    refitted = zip(usable, cluster(X[rows] for rows in same), strict=True)
    overlaps = [best_overlaps(labels[rows], new, n_clusters) for rows, (_, new) in refitted]
    return np.reshape(overlaps, (-1, n_clusters))


def best_overlaps(old: Array, new: Array, n_clusters: int) -> Array:
    """Return each old cluster's Jaccard index with the new one most like it; NaN if it is empty.

    Examples
    --------
    >>> best_overlaps(np.array([0, 0, 0, 1]), np.array([1, 1, 0, 0]), 2).round(2).tolist()
    [0.67, 0.5]
    """
    in_old, in_new = (labels[:, None] == np.arange(n_clusters) for labels in (old, new))
    both = in_old.T.astype(float) @ in_new
    either = np.add.outer(in_old.sum(axis=0), in_new.sum(axis=0)) - both
    return np.where(in_old.any(axis=0), (both / np.maximum(either, 1)).max(axis=1), np.nan)
