"""FCM's three relatives, with scikit-learn's interface."""

import numpy as np
from numpy.typing import ArrayLike

from ..core import GustafsonKesselSteps, NoiseSteps, PossibilisticSteps
from ..core.checks import Seed
from ..core.fitting import Search, Solution, fit_gustafson_kessel, fit_noise, fit_possibilistic
from ..core.fitting.fuzzifier import candidates
from ..core.loop import MAX_ITER, TOL
from ..core.methods.gustafson_kessel import axes_at_volume_one
from ..core.methods.noise import noise_share
from .base import Predictor


class GustafsonKessel(Predictor):
    """Fuzzy clustering in which each cluster learns its own elliptical shape, at volume 1.

    Where many columns force FCM's m below 2, m="auto" starts from FCM's centers, with half of FCM's
    m − 1. Otherwise half as many random starts follow k-means++'s, to find clusters that cross.
    If the clusters then fit worse than FCM's, it starts again from FCM's centers and lowers m.

    Parameters
    ----------
    shrinkage : float from 0 to 1, optional
        How far each shape is blended with a round one; 0 is the textbook's method. The default is
        0 too, unless a cluster goes flat or has too few rows for its covariance. Then it is raised,
        with a `ShrinkageWarning`.

    Attributes
    ----------
    norm_matrices_ : array of shape (c, d, d)
        A_k, of determinant 1. The squared distance is (x − v_k)ᵀ A_k (x − v_k).
    shrinkage_ : float

    The other parameters and attributes are those of `FuzzyCMeans`.

    Examples
    --------
    >>> from sklearn.metrics import adjusted_rand_score
    >>> from fcm_teach.datasets import long_clusters
    >>> X, y = long_clusters()
    >>> adjusted_rand_score(y, GustafsonKessel(2, random_state=0).fit_predict(X)) > 0.95
    True
    """

    _method = GustafsonKesselSteps

    def __init__(
        self,
        n_clusters: int = 3,
        *,
        m: float | str = "auto",
        shrinkage: float | None = None,
        init: str | ArrayLike = "k-means++",
        n_init: int | str = "auto",
        max_iter: int = MAX_ITER,
        tol: float = TOL,
        accelerate: bool = True,
        random_state: Seed = None,
        verbose: bool = False,
    ) -> None:
        super().__init__(
            n_clusters,
            m=m,
            init=init,
            n_init=n_init,
            max_iter=max_iter,
            tol=tol,
            accelerate=accelerate,
            random_state=random_state,
            verbose=verbose,
        )
        self.shrinkage = shrinkage

    def _solve(self, search: Search, m: float | None) -> Solution:
        return fit_gustafson_kessel(search, m, self.shrinkage)

    def _keep(self, solution: Solution) -> None:
        super()._keep(solution)
        variances, axes = axes_at_volume_one(solution.settings["shapes"])
        self.norm_matrices_ = axes.mT @ (axes / variances[:, :, None])
        self.shrinkage_ = solution.settings["shrinkage"]

    def _floats_needed(self, n: int, d: int, c: int) -> int:
        return super()._floats_needed(n, d, c) + 2 * n * (d + c) + 12 * c * d * d


class NoiseClustering(Predictor):
    """FCM with one more cluster, for outliers, that lies at the distance `delta` from every point.

    Parameters
    ----------
    delta : float, optional
        A distance, not squared. By default, three times the median distance of the widest
        cluster's points from its center. A few scattered points do not count as a cluster.

    Attributes
    ----------
    noise_memberships_ : array of shape (n,)
        What each row of `memberships_` lacks of 1. `labels_` is -1 where this is the largest.
    delta_ : float

    The other parameters and attributes are those of `FuzzyCMeans`.

    Examples
    --------
    >>> X = [[0.0], [1.0], [9.0], [10.0], [500.0]]
    >>> NoiseClustering(2, delta=5, random_state=0).fit_predict(X).tolist()
    [0, 0, 1, 1, -1]
    """

    _method = NoiseSteps

    def __init__(
        self,
        n_clusters: int = 3,
        *,
        m: float | str = "auto",
        delta: float | None = None,
        init: str | ArrayLike = "k-means++",
        n_init: int | str = "auto",
        max_iter: int = MAX_ITER,
        tol: float = TOL,
        accelerate: bool = True,
        random_state: Seed = None,
        verbose: bool = False,
    ) -> None:
        super().__init__(
            n_clusters,
            m=m,
            init=init,
            n_init=n_init,
            max_iter=max_iter,
            tol=tol,
            accelerate=accelerate,
            random_state=random_state,
            verbose=verbose,
        )
        self.delta = delta

    def _solve(self, search: Search, m: float | None) -> Solution:
        return fit_noise(search, m, self.delta)

    def _keep(self, solution: Solution) -> None:
        super()._keep(solution)
        self.noise_memberships_ = noise_share(solution.memberships)
        self.delta_ = solution.settings["delta"]


class PossibilisticCMeans(Predictor):
    """Clustering by typicality: how well a point fits each cluster, regardless of the others.

    It starts from converged FCM, or straight from `init` when that is an array and `eta` is given.

    Parameters
    ----------
    eta : float, array of shape (c,) or "textbook", optional
        The squared distance at which typicality is one half. "textbook" is each FCM cluster's
        weighted mean squared distance, with which clusters that touch run into each other. The
        default halves that until they stay apart, or else holds the centers at FCM's, and gives a
        `CollapseWarning` that says which it did.

    Attributes
    ----------
    eta_ : array of shape (c,)

    The other parameters and attributes are those of `FuzzyCMeans`. `memberships_` holds the
    typicalities, whose rows need not sum to 1.

    Examples
    --------
    >>> model = PossibilisticCMeans(2, eta=4, random_state=0).fit([[0.0], [1.0], [99.0], [100.0]])
    >>> model.predict_memberships([[2.5], [50.0]]).round(2).tolist()
    [[0.5, 0.0], [0.0, 0.0]]
    """

    _method = PossibilisticSteps

    def __init__(
        self,
        n_clusters: int = 3,
        *,
        m: float | str = "auto",
        eta: ArrayLike | str | None = None,
        init: str | ArrayLike = "k-means++",
        n_init: int | str = "auto",
        max_iter: int = MAX_ITER,
        tol: float = TOL,
        accelerate: bool = True,
        random_state: Seed = None,
        verbose: bool = False,
    ) -> None:
        super().__init__(
            n_clusters,
            m=m,
            init=init,
            n_init=n_init,
            max_iter=max_iter,
            tol=tol,
            accelerate=accelerate,
            random_state=random_state,
            verbose=verbose,
        )
        self.eta = eta

    def _solve(self, search: Search, m: float | None) -> Solution:
        return fit_possibilistic(search, m, self.eta)

    def _keep(self, solution: Solution) -> None:
        super()._keep(solution)
        self.eta_ = np.resize(solution.settings["eta"], len(solution.centers))

    def _collapse_advice(self, search: Search, solution: Solution) -> str:
        advice = "Possibilistic clusters do not compete for points. Try a smaller eta."
        if self.m_ > search.threshold:
            safer = next(candidates(search, below=self.m_))
            advice += f" FCM, from which they start, can collapse here too: try m={safer:.10g}."
        return advice
