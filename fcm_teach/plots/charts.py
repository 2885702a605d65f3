"""Charts of numbers: curves, bars, spreads, matrices and contours."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ..core.checks import Array
from ..images import preview
from ..marks.palette import INK, MUTED, color, marker
from ..validity import best_counts
from .figures import axes_or_new, panels
from .style import literal

DASHES = ["-", "--", "-.", ":"]
MOST_PIXELS_ACROSS = 1200


def curves(
    lines: Mapping[str, ArrayLike],
    x: ArrayLike | None = None,
    *,
    dots: bool = False,
    ax: Axes | None = None,
    **settings: Any,
) -> Axes:
    """Draw named curves against `x`, or against 1, 2, 3, ... `settings` go to `ax.set`.

    Examples
    --------
    >>> curves({"step": [1, 0.1]}, yscale="log").lines[0].get_xdata().tolist()
    [1, 2]
    """
    ax = axes_or_new(ax)
    for k, (name, values) in enumerate(lines.items()):
        y = np.asarray(values)
        across = np.arange(1, len(y) + 1) if x is None else np.asarray(x)
        dashes, dot = DASHES[k % len(DASHES)], marker(k) if dots else ""
        ax.plot(across, y, label=literal(name), color=color(k), ls=dashes, marker=dot, ms=4.5)
        if across.dtype.kind in "iu":
            ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.set(**settings)
    if len(lines) > 1:
        ax.legend()
    return ax


def mark(x: float, y: float | None, text: str, *, ax: Axes, below: bool = False) -> Axes:
    """Label the point (x, y), or with `y=None` a vertical line at x.

    Examples
    --------
    >>> mark(1, 2, "here", ax=curves({"": [2, 3]})).texts[0].get_text()
    'here'
    """
    place: dict[str, Any]
    if y is None:
        ax.axvline(x, color=INK, linewidth=1, linestyle=":")
        place = {"xy": (x, 1), "xycoords": ax.get_xaxis_transform(), "xytext": (5, -2), "va": "top"}
    else:
        ax.plot(x, y, "o", color=INK, markersize=6, zorder=6)
        place = {"xy": (x, y), "xytext": (0, -15 if below else 8), "ha": "center"}
    ax.annotate(text, textcoords="offset points", **place)
    return ax


def bars(
    series: Mapping[str, ArrayLike],
    names: Sequence[object],
    *,
    ax: Axes | None = None,
    **settings: Any,
) -> Axes:
    """Draw a group of bars for each name, one from each series, with their values written on.

    Examples
    --------
    >>> [text.get_text() for text in bars({"d": [10, 0.25]}, "AB").texts]
    ['10', '0.25']
    """
    ax = axes_or_new(ax)
    width, places = 0.8 / len(series), np.arange(len(names))
    for k, (name, values) in enumerate(series.items()):
        style: dict[str, Any] = {
            "color": color(k),
            "hatch": ["", "//", ".."][k % 3],
            "edgecolor": "white",
        }
        drawn = ax.bar(
            places - 0.4 + width * (k + 0.5), values, width, label=literal(name), **style
        )
        ax.bar_label(drawn, fmt=lambda value: f"{round(value, 2):g}", padding=2, fontsize=9)
    ax.set_xticks(places, [literal(name) for name in names])
    ax.margins(y=0.12)
    ax.set(**settings)
    if len(series) > 1:
        ax.legend()
    return ax


def spread(groups: Mapping[str, ArrayLike], *, ax: Axes | None = None, **settings: Any) -> Axes:
    """Draw each group's values as a row of dots, with a bar at their mean.

    Examples
    --------
    >>> spread({"ARI": [0.5, 1.0]}).lines[0].get_xdata()[0]
    np.float64(0.75)
    """
    ax, jitter = axes_or_new(ax), np.random.RandomState(0)
    for k, group in enumerate(groups.values()):
        values = np.asarray(group, dtype=float)
        rows = k + jitter.uniform(-0.22, 0.22, len(values))
        ax.scatter(values, rows, s=16, color=color(k), marker=marker(k), alpha=0.6, linewidths=0)
        ax.plot([values.mean()] * 2, [k - 0.35, k + 0.35], color=INK)
    ax.set_yticks(range(len(groups)), [literal(name) for name in groups])
    ax.set(ylim=(len(groups) - 0.5, -0.5), **settings)
    return ax


def matrix(
    values: ArrayLike,
    rows: Sequence[object] | None = None,
    columns: Sequence[object] | None = None,
    *,
    ax: Axes | None = None,
    **settings: Any,
) -> Axes:
    """Draw a small table of numbers, each in a cell that is darker the farther from 0.

    Examples
    --------
    >>> [text.get_text() for text in matrix([[0.126, 1.0]]).texts]
    ['0.13', '1.00']
    """
    ax, table = axes_or_new(ax), np.asarray(values)
    low, high = min(0, table.min()), table.max()
    signed = low < -0.2 * high
    low, high = (min(low, -high), max(high, -low)) if signed else (low, high)
    ax.imshow(table, cmap="RdBu" if signed else "Blues", vmin=low, vmax=high, aspect="auto")
    for (i, k), value in np.ndenumerate(table):
        text = f"{value:z.2f}" if table.dtype.kind == "f" else str(value)
        ink = "white" if abs(value) > 0.6 * high else INK
        ax.text(k, i, text, ha="center", va="center", color=ink, fontsize=9)
    n, c = table.shape
    ax.set_yticks(range(n), [literal(name) for name in (range(n) if rows is None else rows)])
    ax.set_xticks(range(c), [literal(name) for name in (range(c) if columns is None else columns)])
    ax.spines[:].set_visible(False)
    ax.set(**settings)
    return ax


def contours(
    height: Callable[[Array], float],
    xlim: tuple[float, float],
    ylim: tuple[float, float],
    *,
    levels: int | Sequence[float] = 9,
    ax: Axes | None = None,
    **settings: Any,
) -> Axes:
    """Draw labeled contour lines of a function of one 2-D point.

    Examples
    --------
    >>> contours(lambda v: v @ v, (-1, 1), (-1, 1)).get_xlim()
    (np.float64(-1.0), np.float64(1.0))
    """
    ax = axes_or_new(ax)
    xs, ys = np.linspace(*xlim, 70), np.linspace(*ylim, 70)
    heights = [[height(np.array([x, y])) for x in xs] for y in ys]
    lines = ax.contour(xs, ys, heights, levels=levels, colors=MUTED, linewidths=0.8, zorder=0)
    ax.clabel(lines, fontsize=8, fmt="%g")
    ax.set_aspect("equal", adjustable="box")
    ax.set(xlim=xlim, ylim=ylim, **settings)
    return ax


def indices(table: pd.DataFrame, *, ax: Sequence[Axes] | None = None) -> Sequence[Axes]:
    """Draw each index of a `validity.sweep` on one of six axes, with its favorite c ringed.

    Examples
    --------
    >>> from fcm_teach import datasets, validity
    >>> indices(validity.sweep(datasets.iris()[0], [2, 3]))[3].get_title()
    'Xie-Beni'
    """
    axes = panels(3, 2, height=4.2) if ax is None else ax
    for panel, (name, best) in zip(axes, best_counts(table).items(), strict=True):
        labels = {"xlabel": "clusters c", "ylabel": "score", "title": name}
        curves({name: table[name]}, table.index, dots=True, ax=panel, **labels)
        panel.plot(best, table[name][best], "o", color=color(1), ms=12, fillstyle="none", mew=2)
        panel.margins(0.1, 0.16)
    return axes


def picture(
    pixels: ArrayLike, title: str = "", *, scale: str = "", top: float = 1, ax: Axes | None = None
) -> Axes:
    """Draw an image. For values from 0 to `top`, name their `scale`, and get a color bar.

    Examples
    --------
    >>> len(picture(np.eye(4), scale="membership").figure.axes)
    2
    """
    ax = axes_or_new(ax)
    limits: dict[str, Any] = {"vmin": 0, "vmax": top} if scale else {}
    # matplotlib copies an image several times as floats, so it gets no more than a figure can show.
    image = np.asanyarray(pixels)
    height, width = image.shape[:2]
    step = -(-max(height, width) // MOST_PIXELS_ACROSS)
    shown = image[::step, ::step]
    drawn = ax.imshow(
        preview(shown) if shown.ndim >= 3 else shown,
        cmap="magma" if scale else "gray_r",
        extent=(-0.5, width - 0.5, height - 0.5, -0.5),
        **limits,
    )
    if scale:
        ax.figure.colorbar(drawn, ax=ax, label=scale, shrink=0.8)
    ax.set(title=literal(title), xticks=[], yticks=[])
    ax.spines[:].set_visible(True)
    return ax
