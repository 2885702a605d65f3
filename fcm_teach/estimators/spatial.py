"""FCM for images and volumes, in which a pixel's neighbors have a say."""

import math
import warnings
from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning

from ..core import checks
from ..core.background import is_background_split
from ..core.checks import Array, Seed
from ..core.collapse import CollapseWarning
from ..core.fitting import Search
from ..core.fitting.search import no_progress
from ..core.fitting.spatial import MEAN_TOL, fit_spatial
from ..core.grid import Grid
from ..core.memory import check_memory
from ..core.pixel_outliers import estimate_value_range, find_isolated_outliers
from .base import _is_auto, _progress_bar

HIGHEST_DEGREE = 6


class SpatialFCM(BaseEstimator):
    """Segment a noisy or shaded image or volume. This is for teaching, and is no medical tool.

    Parameters
    ----------
    n_clusters : int
        The number of clusters, c. Without a mask, count the background too.
    m : float
        The fuzzifier, greater than 1.
    smoothing : float or "auto"
        What a pixel pays for differing from its neighbors: β, over the variance of the pixels.
        0 is plain FCM, and 10 is a lot. "auto" makes β 15 times the variance of the noise,
        and more in proportion if the image was upsampled.
    shading : int
        The degree of a polynomial that multiplies the brightness: 0 for none, 1 for a ramp, up
        to 6. It also absorbs real trends, and so harms an image that has no shading.
    max_iter : int
    tol : float
        Stop when one step changes the memberships by no more than this on average.
    random_state : int, generator or None
    verbose : bool
        Show progress bars.

    Attributes
    ----------
    labels_ : int32 array of the image's shape, without its bands
        The clusters count from dark to bright in the first band. Outside the mask, −1.
    memberships_ : array of that shape, with a last axis of length c
        0 outside the mask.
    gain_ : array of the shape of `labels_`
        The shading, with mean 1. `image / gain_` is a gray image without it. 1 outside the mask.
    cluster_centers_ : array of shape (c, bands)
    smoothing_ : float
        The smoothing that was used.
    n_outliers_ : int
        The number of isolated extreme pixels. They are clipped to the range of the others.
    objective_, n_iter_, converged_
        As in `FuzzyCMeans`.

    Examples
    --------
    >>> image = np.repeat([[0, 0, 0, 10, 10, 10]], 5, axis=0)
    >>> image[2, 1] = 6
    >>> SpatialFCM(2, smoothing=3, random_state=0).fit(image).labels_[2].tolist()
    [0, 0, 0, 1, 1, 1]
    """

    def __init__(
        self,
        n_clusters: int = 3,
        *,
        m: float = 2,
        smoothing: float | str = "auto",
        shading: int = 0,
        max_iter: int = 300,
        tol: float = MEAN_TOL,
        random_state: Seed = None,
        verbose: bool = False,
    ) -> None:
        self.n_clusters = n_clusters
        self.m = m
        self.smoothing = smoothing
        self.shading = shading
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state
        self.verbose = verbose

    def fit(self, image: Any, mask: Any = None, channel_axis: int | None = None) -> Self:
        """Cluster the pixels of a 2-D or 3-D image at which `mask` is true, or not 0.

        Each is an array, or a file that `load_image` reads, such as a NIfTI scan. `channel_axis`
        is the axis of an array's bands, if there are any: −1 for a color photograph. The hidden
        pixels of a masked array are left out too.
        """
        from ..images.spatial_input import load_pixels  # `images` imports the estimators

        c, m = checks.check_count(self.n_clusters, "n_clusters"), checks.check_fuzzifier(self.m)
        smoothing, degree = self._smoothing(), self._degree()
        bands, inside = load_pixels(image, mask, channel_axis)
        X, outlier_count = _clip_outliers(bands, inside)
        n_terms = math.comb(degree + inside.ndim, degree)
        floats = len(X) * (3 * X.shape[1] + 6 * c + n_terms) + inside.size * (c + 2)
        check_memory(floats, "Fitting {:,} clusters to {:,} pixels", c, len(X))
        if (distinct := checks.distinct_rows(X, c)) < c:
            raise ValueError(f"Too few distinct pixels: there are {distinct}, and n_clusters={c}.")
        search = Search.of(
            X,
            c,
            tol=self.tol,
            max_iter=self.max_iter,
            seed=self.random_state,
            progress=_progress_bar if self.verbose else no_progress,
        )
        grid = Grid(inside)
        solution = fit_spatial(search, grid, m, smoothing, degree)
        U = solution.memberships
        # smoothing=0 is the plain FCM baseline, which splits any noisy region.
        if mask is None and smoothing != 0 and is_background_split(X, grid, U, solution.centers, m):
            raise ValueError(
                f"The background takes two of the n_clusters={c} clusters, which differ only by "
                "noise. Pass mask=, true at the pixels of the object: for example, "
                "mask=image > threshold. To cluster all pixels anyway, pass "
                f"mask=np.ones({inside.shape}, bool)."
            )

        self.labels_ = grid.image(solution.labels.astype(np.int32), -1)  # nibabel rejects int64
        self.n_outliers_ = outlier_count
        self.memberships_ = grid.image(U)
        self.gain_ = grid.image(solution.settings["gain"], outside=1)
        self.cluster_centers_, self.smoothing_ = solution.centers, solution.settings["smoothing"]
        self.objective_, self.n_iter_ = solution.objective, solution.n_iter
        self.converged_ = solution.converged
        if not self.converged_:
            warnings.warn(
                f"SpatialFCM reached max_iter={self.max_iter} before the mean step fell to "
                f"tol={self.tol:g}. Raise max_iter or tol, or lower the smoothing.",
                ConvergenceWarning,
                stacklevel=2,
            )
        if solution.merged:
            warnings.warn(
                f"Centers have collapsed onto each other at m={m:g}. Try fewer clusters, less "
                "smoothing or shading, or a lower m, such as FuzzyCMeans chooses for these pixels.",
                CollapseWarning,
                stacklevel=2,
            )
        return self

    def fit_predict(self, image: Any, mask: Any = None, channel_axis: int | None = None) -> Array:
        """Fit, and return `labels_`."""
        return self.fit(image, mask, channel_axis).labels_

    def _smoothing(self) -> float | None:
        if _is_auto(self.smoothing):
            return None
        return checks.check_not_negative(self.smoothing, 'smoothing, unless "auto",')

    def _degree(self) -> int:
        if not (isinstance(self.shading, Integral) and 0 <= int(self.shading) <= HIGHEST_DEGREE):
            raise ValueError(
                f"shading is the degree of a polynomial, a whole number from 0 to "
                f"{HIGHEST_DEGREE}, not {self.shading!r}."
            )
        return int(self.shading)


def _clip_outliers(bands: Array, inside: Array) -> tuple[Array, int]:
    """Return the pixels to cluster, a row each, and how many were isolated outliers."""
    X, is_outlier = bands[inside], find_isolated_outliers(bands, inside)[inside]
    X[is_outlier] = X[is_outlier].clip(*estimate_value_range(bands, inside))
    return X, int(is_outlier.sum())
