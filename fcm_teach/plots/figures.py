"""Making a figure, and showing it with a caption and a description."""

from io import BytesIO
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from PIL import Image

from .style import RC

SCREEN_DPI, DENSITY = 88, 2


def use_style() -> None:
    """Give every later figure the course's colors and fonts.

    Examples
    --------
    >>> with plt.rc_context():
    ...     use_style()
    ...     plt.rcParams["axes.spines.top"]
    False
    """
    plt.rcParams.update(RC)


def panels(
    columns: int = 1,
    rows: int = 1,
    *,
    width: float | None = None,
    height: float = 3.4,
    **options: Any,
) -> Any:
    """Return the axes of a new figure: one, or a flat array. `options` go to `plt.subplots`.

    Examples
    --------
    >>> left, right = panels(2)
    >>> left.figure is right.figure
    True
    """
    size = (width or (6.4 if columns == 1 else 9), height)
    _, axes = plt.subplots(rows, columns, figsize=size, layout="constrained", **options)
    return axes if rows * columns == 1 else axes.ravel()


def axes_or_new(ax: Axes | None) -> Axes:
    return panels() if ax is None else ax


def show(caption: str, *, alt: str) -> None:
    """Show the current figure and close it. `caption` says what to see; `alt` describes it.

    Examples
    --------
    >>> _ = panels().plot([0, 1])
    >>> show("It rises.", alt="A straight line.")  # doctest: +ELLIPSIS
    {...'text/plain': 'A straight line.'}
    {'text/markdown': '*It rises.*', 'text/plain': 'It rises.'}
    """
    figure, drawn, packed = plt.gcf(), BytesIO(), BytesIO()
    figure.savefig(drawn, format="tiff", dpi=SCREEN_DPI * DENSITY, bbox_inches="tight")
    plt.close(figure)
    picture = Image.open(drawn).convert("RGB")
    # A chart has few colors, and a palette makes it a third of the size. A photograph has many.
    has_photograph = any(
        np.asarray(im.get_array()).ndim == 3 for ax in figure.axes for im in ax.images
    )
    if not has_photograph:
        picture = picture.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    picture.save(packed, format="png")
    display(
        {"image/png": packed.getvalue(), "text/plain": alt},
        metadata={"image/png": {"alt": alt, "width": picture.width // DENSITY}},
        raw=True,
    )
    display({"text/markdown": f"*{caption}*", "text/plain": caption}, raw=True)
