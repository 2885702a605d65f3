"""The test for structure: are the clusters tighter than chance, and does a gap separate them?"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.checks import Array, Random, Seed, check_count, check_data, check_enough_rows
from ..core.separation import Pair, compute_gap_p_values
from ..core.starts import generator
from .refits import ClusterEach, Refits, rounds

SHAPES = ("bell", "box")
LEVEL = 0.05
# With these, the lowest p is 1 / 25, which is clear of LEVEL.
DRAWS = 24
STARTS = 3

SEPARATE_CLUSTERS = "separate clusters"
ONE_CLOUD = "one cloud of an unusual shape"
NO_EVIDENCE = "no evidence"
HEADLINES = {
    SEPARATE_CLUSTERS: "Separate clusters",
    ONE_CLOUD: "One cloud of an unusual shape, or groups that overlap",
    NO_EVIDENCE: "No evidence of clusters",
}


@dataclass(frozen=True, eq=False, repr=False)
class Structure:
    """The result of `structure`.

    Attributes
    ----------
    share : float
        The proportion of the data's variance that is left within the clusters.
    chance : dict
        For each shape, the same proportion in each look-alike.
    n_rows, n_tried : int
    gap_p_values : dict
        For each pair of neighboring clusters, the p-value of a gap between them, before `n_tried`.

    Examples
    --------
    >>> result = Structure(0.2, {"bell": np.array([0.5, 0.6, 0.7])}, n_rows=50)
    >>> result.p_value, result.outcome
    (0.25, 'no evidence')
    """

    share: float
    chance: dict[str, Array]
    n_rows: int
    n_tried: int = 1
    gap_p_values: dict[Pair, float] = field(default_factory=dict)

    @property
    def p_values(self) -> dict[str, float]:
        """For each shape, the data's rank as a part of all the ranks, times `n_tried`."""

        def p(shares: Array) -> float:
            rank = 1 + int((shares <= self.share + 1e-9).sum())
            return min(1.0, self.n_tried * rank / (1 + len(shares)))

        return {shape: p(shares) for shape, shares in self.chance.items()}

    @property
    def p_value(self) -> float:
        """The larger p, since the data must beat both shapes."""
        return max(self.p_values.values())

    @property
    def separation_p_value(self) -> float:
        """The p-value of the clearest gap, times `n_tried`."""
        return min(1.0, self.n_tried * min(self.gap_p_values.values(), default=1.0))

    @property
    def separated_pairs(self) -> list[Pair]:
        """The pairs of neighboring clusters that have a gap between them."""
        return [pair for pair, p in self.gap_p_values.items() if self.n_tried * p <= LEVEL]

    @property
    def outcome(self) -> str:
        """One of "separate clusters", "one cloud of an unusual shape" and "no evidence"."""
        if self.p_value > LEVEL:
            return NO_EVIDENCE
        return SEPARATE_CLUSTERS if self.separated_pairs else ONE_CLOUD

    @property
    def found(self) -> bool:
        """Whether the clusters are tighter than chance, and a gap separates at least two."""
        return self.outcome == SEPARATE_CLUSTERS

    def __repr__(self) -> str:
        lines = [
            f"{HEADLINES[self.outcome]}.",
            f"The clusters leave {self.share:.0%} of the variance. Of look-alikes, they leave",
            *(
                f"  {np.median(self.chance[shape]):.0%} in a {shape} (p = {p:.2g})"
                for shape, p in self.p_values.items()
            ),
            f"A gap separates {len(self.separated_pairs)} of {len(self.gap_p_values)} pairs of "
            f"neighboring clusters ({format_p_value(self.separation_p_value)}).",
        ]
        return "\n".join(lines)


def format_p_value(p_value: float) -> str:
    """Return the p-value with its symbol, in the form in which papers report it.

    Examples
    --------
    >>> format_p_value(0.0412), format_p_value(1e-9)
    ('p = 0.041', 'p < 0.001')
    """
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.2g}"


def structure(
    X: ArrayLike,
    model: Any,
    *,
    n_tried: int = 1,
    n_draws: int | None = None,
    random_state: Seed = None,
    verbose: bool = True,
) -> Structure:
    """Test whether X has separate clusters, by two tests of the model's clusters.

    First, the model is refitted to look-alikes of X in two shapes, a bell and a box. A small
    `p_value` rules out those two shapes, but a skewed or curved cloud gets one too. Second, the
    rows between neighboring clusters are counted. A small `separation_p_value` shows a gap.
    `found` needs both to be 0.05 or less. A large p-value does not show that there are no clusters.

    Parameters
    ----------
    X : array of shape (n, d)
        Past 2,000 rows, or 50 a cluster, a random sample is tested.
    model : estimator
        Fitted or not, and never changed. Rows that it calls noise are left out, as are rows
        with gaps, if it takes those.
    n_tried : int
        If c was picked as the best of several on these data, how many. Both p-values are
        multiplied by it.
    n_draws : int, optional
        How many look-alikes of each shape. By default, enough for p to reach 0.04, and no lower.
    random_state : int, generator or None
    verbose : bool
        Show a progress bar.

    Examples
    --------
    >>> from fcm_teach import FuzzyCMeans, datasets
    >>> structure(datasets.iris()[0], FuzzyCMeans(3), random_state=0).outcome
    'separate clusters'
    """
    n_tried = check_count(n_tried, "n_tried")
    n_draws = (DRAWS + 1) * n_tried - 1 if n_draws is None else check_count(n_draws, "n_draws")
    if n_draws < (fewest := round(n_tried / LEVEL) - 1):
        raise ValueError(f"With n_draws={n_draws}, p could never be {LEVEL}. Use {fewest} or more.")
    refits = Refits(X, model, random_state)
    complete = ~np.isnan(refits.X).any(axis=1)
    if complete.mean() < 0.5:
        raise ValueError(
            f"This test uses the rows that have no gaps, and only {complete.mean():.0%} are such. "
            "Leave out the columns with the most gaps."
        )
    indices = refits.sample(np.flatnonzero(complete & (refits.labels >= 0)))
    rows, labels = refits.X[indices], refits.labels[indices]
    check_enough_rows(rows, refits.n_clusters)
    cluster = partial(refits.cluster_each, n_init=STARTS)
    learns_shapes = any(hasattr(refits.model, name) for name in ("norm_matrices_", "covariances_"))
    measure = volume_left if learns_shapes else share_left
    draws = rounds(n_draws, "look-alikes", verbose)
    result = compare(rows, cluster, refits.rng, draws, measure)
    gap_p_values = compute_gap_p_values(rows, labels, refits.rng, whiten=learns_shapes)
    return replace(result, n_tried=n_tried, gap_p_values=gap_p_values)


def share_left(X: Array, labels: Array) -> float:
    """Return the share of the variance that is left within the hard clusters."""
    members = (labels == np.unique(labels)[:, None]).astype(float)
    X = X - X.mean(axis=0)
    means = members @ X / members.sum(axis=1, keepdims=True)
    return float(np.square(X - members.T @ means).sum() / np.square(X).sum())


def volume_left(X: Array, labels: Array) -> float:
    """Return the same for a model that learns shapes: each cluster is first squeezed round."""
    floor = 1e-6 * np.diag(X.var(axis=0))  # or a flat cluster would have no volume at all

    def variance_when_round(rows: Array) -> float:
        covariance = np.cov(rows, rowvar=False, bias=True) + floor
        return np.exp(np.linalg.slogdet(covariance).logabsdet / X.shape[1])

    clusters = (X[labels == k] for k in np.unique(labels))
    left = sum(len(rows) * variance_when_round(rows) for rows in clusters)
    return float(left / (len(X) * variance_when_round(X)))


def compare(
    X: Array,
    cluster: ClusterEach,
    rng: Random,
    draws: Iterable[int] = range(DRAWS),
    measure: Callable[[Array, Array], float] = share_left,
) -> Structure:
    """Run the test against look-alikes with any way to cluster. This needs NumPy alone."""
    # Turning the data onto their principal axes changes no distance.
    turned, spreads, _ = _principal_axes(X)
    clouds = (_cloud(turned.shape, shape, rng) * spreads for _ in draws for shape in SHAPES)
    clustered = cluster(chain(clouds, [turned]))
    *shares, own = (measure(rows / spreads[0], labels) for rows, labels in clustered)
    chance = dict(zip(SHAPES, np.reshape(shares, (-1, len(SHAPES))).T, strict=True))
    return Structure(own, chance, len(X))


def lookalike(X: ArrayLike, shape: str = "bell", random_state: Seed = None) -> Array:
    """Return one cloud with no clusters, that has X's size, mean, variances and correlations.

    A "bell" is Gaussian. A "box" is uniform, and lies along X's principal axes.

    Examples
    --------
    >>> X = np.array([[0, 1], [1, 0], [8, 9], [9, 9]])
    >>> np.allclose(np.cov(lookalike(X, "box").T), np.cov(X.T))
    True
    """
    if shape not in SHAPES:
        raise ValueError(f"shape must be one of {SHAPES}, not {shape!r}.")
    X = check_data(X)
    turned, spreads, axes = _principal_axes(X)
    return X.mean(axis=0) + (_cloud(turned.shape, shape, generator(random_state)) * spreads) @ axes


def _principal_axes(X: Array) -> tuple[Array, Array, Array]:
    """Return the rows along the axes on which they vary, their length along each, and the axes."""
    X = X.astype(float)
    directions, spreads, axes = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    kept = np.flatnonzero(spreads > 1e-12 * spreads[0])[: len(X) - 1]
    return (directions * spreads)[:, kept], spreads[kept], axes[kept]


def _cloud(size: tuple[int, ...], shape: str, rng: Random) -> Array:
    """Return random columns with a mean of 0, a length of 1, and no correlation at all."""
    cloud = rng.standard_normal(size) if shape == "bell" else rng.random(size)
    return np.linalg.qr(cloud - cloud.mean(axis=0)).Q
