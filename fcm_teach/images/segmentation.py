"""Cluster an image's pixels, and fold the answer back into pictures."""

import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..core.checks import Array, Seed, check_count
from ..core.memory import check_memory
from ..core.outliers import OutlierWarning
from ..core.pixel_outliers import find_isolated_outliers
from ..estimators import FuzzyCMeans
from .display import alpha_of, black_and_white, screen_colors, with_alpha
from .load import load_image
from .pixels import format_size, values_and_visibility

_CLEAR = 1 << 24  # the code of a transparent pixel, one past the last color


@dataclass(frozen=True, eq=False, repr=False)
class Segmentation:
    """What `segment` returns. Each picture is made when it is first asked for.

    For a volume, (x, y, z) replaces (h, w) in these shapes.

    Attributes
    ----------
    centers : array of shape (c, bands)
        In the units of the loaded image, darkest first.
    colors : uint8 array of shape (c, 3)
        The centers as a screen shows them.
    strays : int
        How many lone pixels of extreme value were labeled, but had no say in the centers.
    labels : array of shape (h, w)
        The cluster of each pixel's largest membership; -1 where it is transparent.
    memberships : float32 array of shape (h, w, c)
        NaN where transparent. It takes 4 c bytes a pixel; `membership(k)` gives one map.
    doubt : float32 array of shape (h, w)
        1 minus the largest membership; NaN where transparent.
    painted : uint8 array of shape (h, w, 3) or (h, w, 4)
        The image in the centers' colors, with its transparency kept.

    Examples
    --------
    >>> result = segment(np.array([[0, 10, 245, 255]], dtype=np.uint8), 2)
    >>> result
    Segmentation of 4 × 1 pixels into 2 colors
    >>> result.painted[..., 0].tolist(), result.memberships.shape
    ([[5, 5, 250, 250]], (1, 4, 2))
    """

    centers: Array
    colors: Array
    strays: int
    _U: Array  # a row for each distinct color, then a row of NaN for transparent pixels
    _labels: Array  # one for each row of _U
    _rows: Array  # (h, w): each pixel's row of _U
    _alpha: Array | None

    @cached_property
    def labels(self) -> Array:
        return self._labels[self._rows]

    @cached_property
    def memberships(self) -> Array:
        check_memory(self._rows.size * len(self.colors) // 2, "Holding every membership map")
        return self._U.take(self._rows, axis=0)

    def membership(self, k: int) -> Array:
        """Return the (h, w) map of cluster k alone."""
        return self._U[:, k][self._rows]

    @cached_property
    def doubt(self) -> Array:
        return (1 - self._U.max(axis=1))[self._rows]

    @cached_property
    def painted(self) -> Array:
        return with_alpha(self.colors[self._labels][self._rows], self._alpha)

    def __repr__(self) -> str:
        c, bands = self.centers.shape
        in_bands = f" in {bands} bands" if bands not in (1, 3) else ""
        strays = f" ({self.strays:,} stray pixel(s) had no say in them)" if self.strays else ""
        return f"Segmentation of {format_size(self._rows.shape)}{in_bands} into {c} colors{strays}"


def segment(
    image: Any, n_clusters: int = 4, *, m: float | str = 2, random_state: Seed = 0
) -> Segmentation:
    """Cluster the pixels of an image, at its full depth and by all of its bands.

    Each distinct color is clustered once, weighted by its number of pixels. That is the same
    objective as for all of the pixels, at a fraction of the work. Hidden pixels take no part.

    Parameters
    ----------
    image : anything that `load_image` takes
    n_clusters, m, random_state
        As for `FuzzyCMeans`.

    Examples
    --------
    >>> segment(np.array([[255, 245, 10, 0]], dtype=np.uint8), 2).labels.tolist()
    [[1, 1, 0, 0]]
    """
    image = load_image(image)
    values, visible = values_and_visibility(image)
    colors, counts, rows = _distinct_colors(values, visible)
    is_deep = np.ma.isMaskedArray(image)
    strays = rows[find_isolated_outliers(values, visible)] if is_deep else rows[:0, 0]
    np.subtract.at(counts, strays, 1)
    if np.count_nonzero(counts) < check_count(n_clusters, "n_clusters"):
        raise ValueError(
            f"The image has only {np.count_nonzero(counts)} visible color(s), too few for "
            f"n_clusters={n_clusters}."
        )
    # A membership that moves by less than this moves no center by a visible step.
    model = FuzzyCMeans(n_clusters, m=m, tol=1e-4, random_state=random_state)
    # Isolated outliers have weight 0, so a cluster of a few pixels is a small object.
    with warnings.catch_warnings(action="ignore", category=OutlierWarning):
        model.fit(colors, sample_weight=counts)
    order = np.argsort(model.cluster_centers_.sum(axis=1), kind="stable")
    centers = model.cluster_centers_[order]
    U = np.full((len(colors) + 1, n_clusters), np.nan, dtype=np.float32)
    for k, column in enumerate(order):
        U[:-1, k] = model.memberships_[:, column]
    labels = np.append(np.argsort(order)[model.labels_], -1).astype(np.int32)
    shown = screen_colors(centers, *black_and_white(image))
    return Segmentation(centers, shown, len(strays), U, labels, rows, alpha_of(image))


def _distinct_colors(values: Array, visible: Array) -> tuple[Array, Array, Array]:
    """Return the visible colors, their counts, and each pixel's position among them.

    A hidden pixel's position is one past the last color.
    """
    if values.dtype == np.uint8 and values.shape[-1] == 3:
        return _distinct_rgb(values, visible)
    colors = values[visible]
    if colors.shape[1] == 1:
        levels, positions = np.unique(colors[:, 0], return_inverse=True)
        colors = levels[:, None]
    else:  # Deep colors seldom repeat, so looking for repeats would cost more than it saves.
        positions = np.arange(len(colors))
    rows = np.full(visible.shape, len(colors), dtype=np.int32)
    rows[visible] = positions
    return colors, np.bincount(positions), rows


def _distinct_rgb(values: Array, visible: Array) -> tuple[Array, Array, Array]:
    codes = np.zeros(visible.shape, dtype=np.int32)
    for channel in range(3):
        codes <<= 8
        codes |= values[..., channel]
    codes[~visible] = _CLEAR
    distinct, counts = np.unique(codes, return_counts=True)
    position = np.empty(_CLEAR + 1, dtype=np.int32)
    position[distinct] = np.arange(len(distinct))
    shown = distinct < _CLEAR
    colors = np.column_stack([(distinct[shown] >> bits).astype(np.uint8) for bits in (16, 8, 0)])
    return colors, counts[shown], position[codes]
