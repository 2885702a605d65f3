"""Paints a frame as a PNG, for wherever there is no Python to answer the view."""

import json
import textwrap
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle

from ...core.checks import Array
from ...marks.kinds import Dots, Image, Mark, Text
from ...marks.painter import FONTS, paint, pixels
from ...marks.palette import INK, MUTED, PAPER, Color, rgba
from ..drawing.display_list import Frame, marks_of
from ..drawing.picture import WIDTH
from .quantization import quantize_colors

NOTICE = "This is a still picture. Run its cell in the notebook to use it."
DENSITY, MARGIN = 2, 12
ANCHORS = {"left": 0.0, "center": 0.5, "right": 1.0}


def still(frame: Frame) -> bytes:
    picture, sheet = json.loads(frame.text)["picture"], _Sheet()
    top = 6 + sheet.paragraph(picture["headline"], 0, 8, WIDTH, 13, picture["headline_color"], True)
    left, bottom = 0.0, top
    for column in picture["columns"]:
        y = top
        for panel in column["panels"]:
            y = sheet.panel(panel, frame.data, left, y, column["width"])
        left, bottom = left + column["width"], max(bottom, y)
    bottom = sheet.paragraph(picture["footnote"], 0, bottom, WIDTH, 10, MUTED)
    return sheet.png(sheet.paragraph(NOTICE, 0, bottom + 2, WIDTH, 10, MUTED, True) + 6)


class _Sheet:
    """One pair of axes in CSS pixels from the top left corner, at a point to the pixel."""

    def __init__(self) -> None:
        self.figure = Figure(dpi=72 * DENSITY, facecolor=PAPER)
        self.figure.set_layout_engine("none")
        self.ax = self.figure.add_axes((0, 0, 1, 1), autoscale_on=False)
        self.ax.set_axis_off()
        self.ruler = RendererAgg(1, 1, 72 * DENSITY)

    def paragraph(
        self,
        text: str,
        left: float,
        top: float,
        width: float,
        size: float,
        color: Color = INK,
        bold: bool = False,
    ) -> float:
        """Write wrapped text, and return where it ends."""
        style = Text((0, 0), text, size=size, color=color, bold=bold)
        fitting = int(len(text) * (width - 2 * MARGIN) / (self._width(style) or 1))
        for line in textwrap.wrap(text, len(text) + 1 if fitting >= len(text) else fitting - 2):
            self._write(style._replace(text=line), left + MARGIN, top + 0.7 * size)
            top += 1.4 * size
        return top

    def panel(self, panel: dict[str, Any], data: bytes, x: float, y: float, width: float) -> float:
        """Draw a panel, and return where it ends."""
        y = self.paragraph(panel["title"], x, y, width, 12)
        y = self._legend(panel["keys"], x, y, width)
        left, top, right, bottom = panel["margins"]
        corner = np.array([x + left, y + top])
        size = np.array([width - left - right, panel["height"]])
        for mark in marks_of(panel, data):
            self._mark(mark, corner, size, (x, x + width))
        return y + top + panel["height"] + bottom

    def png(self, height: float) -> bytes:
        self.figure.set_size_inches(WIDTH / 72, round(height) / 72)
        self.ax.set(xlim=(0, WIDTH), ylim=(round(height), 0))
        canvas, file = FigureCanvasAgg(self.figure), BytesIO()
        canvas.draw()
        quantize_colors(np.asarray(canvas.buffer_rgba())).save(file, "PNG")
        return file.getvalue()

    def _legend(self, keys: list[Any], left: float, top: float, width: float) -> float:
        x = left + MARGIN
        for symbol, color, words in keys:
            label = Text((0, 0), words, size=10)
            room = self._width(label) + 26
            if x + room > left + width:
                x, top = left + MARGIN, top + 15
            self._write(label._replace(text=symbol, color=color), x, top + 8)
            self._write(label, x + 13, top + 8)
            x += room
        return top + 15 * bool(keys)

    def _mark(self, mark: Mark, corner: Array, size: Array, sides: tuple[float, float]) -> None:
        if isinstance(mark, Text):
            x, y = corner + mark.at * size + mark.shift
            if not mark.upright:
                width = self._width(mark)
                x = max(sides[0], min(x - ANCHORS[mark.align] * width, sides[1] - width))
            self._write(mark, x, y)
        elif isinstance(mark, Image):
            (left, top), (right, bottom) = corner, corner + size
            smoothing = "bilinear" if mark.smooth else "nearest"
            place: dict[str, Any] = {"extent": (left, right, bottom, top), "origin": "upper"}
            self.ax.imshow(pixels(mark), aspect="auto", interpolation=smoothing, zorder=1, **place)
        else:
            drawn = paint(self.ax, mark._replace(points=corner + mark.points * size), 1, zorder=1)
            spare = 14 if isinstance(mark, Dots) else 1
            (x, y), (width, height) = corner - spare, size + 2 * spare
            drawn.set_clip_path(Rectangle((x, y), width, height, transform=self.ax.transData))

    def _write(self, text: Text, x: float, y: float) -> None:
        """Start at x, or for upright text put its middle there."""
        backing = {"facecolor": PAPER, "alpha": 0.85, "linewidth": 0, "pad": 1}
        self.ax.text(
            x,
            y,
            text.text,
            fontproperties=_font(text),
            color=rgba(text.color),
            ha="center" if text.upright else "left",
            va="center" if text.upright else "center_baseline",
            rotation=90 * text.upright,
            bbox=backing if text.backed else None,
            parse_math=False,
            usetex=False,
            zorder=1,
        )

    def _width(self, text: Text) -> float:
        return self.ruler.get_text_width_height_descent(text.text, _font(text), False)[0] / DENSITY


def _font(text: Text) -> FontProperties:
    return FontProperties(family=FONTS, size=text.size, weight="bold" if text.bold else "normal")
