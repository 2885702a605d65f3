"""What a scene can be asked: sliders, menus and switches, as plain values.

Each has an `id`, by which the view knows it, and a `label`, which the reader sees.
"""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ..core.checks import Array, check_seed
from .drawing.numbers import Limits, round_step

Number = TypeVar("Number", int, float)
NUMBER_PUNCTUATION = str.maketrans("−,。", "-..")


@dataclass(eq=False)
class Slider(Generic[Number]):
    id: str
    label: str
    value: Number
    min: Number
    max: Number
    step: Number
    format: str = ".2f"

    def set(self, value: Any) -> None:
        """Take the nearest value in range."""
        if not isinstance(value, Real) or math.isnan(value):
            raise ValueError(f"{self.label} must be a number, not {value!r}.")
        self.value = self._within_range(float(value))

    def take(self, sent: Any) -> None:
        """Take what the view sent: the knob's place, or typed text, ignored unless a number."""
        if isinstance(sent, str):
            with suppress(ValueError):
                self.set(self._parse_text(sent))
        else:
            self.set(self._value_at(sent))

    def describe(self) -> dict[str, Any]:
        knob = {"min": self.min, "max": self.max, "step": self.step, "value": self._place()}
        # A browser counts its steps in decimals, and would lose the last one to a rounding error.
        knob = {name: float(f"{value:.15g}") for name, value in knob.items()}
        return {"kind": "slider", **knob, "readout": format(self.value, self.format)}

    def _parse_text(self, text: str) -> float:
        """Parse `text` in the readout's unit: with a percent format, "3" and "3%" are 0.03."""
        # NFKC converts the full-width characters of an East Asian input method.
        text = unicodedata.normalize("NFKC", text).translate(NUMBER_PUNCTUATION).strip()
        return float(text.removesuffix("%")) / 100 if self.format.endswith("%") else float(text)

    def _within_range(self, value: float) -> Any:
        return min(max(value, self.min), self.max)

    def _place(self) -> float:
        return self.value

    def _value_at(self, place: float) -> float:
        return place


class CountSlider(Slider[int]):
    def __init__(self, id: str, label: str, value: int, low: int, high: int) -> None:
        super().__init__(id, label, value, low, high, 1, "d")

    def _within_range(self, value: float) -> int:
        return round(super()._within_range(value))


class DecadeSlider(Slider[float]):
    """Runs from 10^low to 10^high."""

    def __init__(self, id: str, label: str, value: float, low: int, high: int) -> None:
        super().__init__(id, label, value, low, high, 0.25, ".1e")

    def _within_range(self, value: float) -> float:
        return min(max(value, 10.0**self.min), 10.0**self.max)

    def _place(self) -> float:
        return math.log10(self.value)

    def _value_at(self, place: float) -> float:
        return 10.0**place


class Menu:
    """An option is a pair of a label and a value, or a value that is its own label."""

    def __init__(self, id: str, label: str, options: Iterable[Any], value: Any = None) -> None:
        self.id, self.label = id, label
        self.offer(options)
        if value is not None:
            self.set(value)

    def offer(self, options: Iterable[Any]) -> None:
        """Replace the options, and choose the first."""
        pairs = [each if isinstance(each, tuple) else (str(each), each) for each in options]
        self.labels, self.values = zip(*pairs, strict=True)
        self.value = self.values[0]

    def set(self, value: Any) -> None:
        if value not in self.values:
            raise ValueError(f"{self.label} must be one of {list(self.values)}, not {value!r}.")
        self.take(self.values.index(value))

    def take(self, sent: int) -> None:
        # The options may have become fewer while the choice was on its way.
        self.value = self.values[min(sent, len(self.values) - 1)]

    def describe(self) -> dict[str, Any]:
        return {"kind": "menu", "options": self.labels, "value": self.values.index(self.value)}


@dataclass(eq=False)
class Switch:
    id: str
    label: str
    value: bool = False

    def set(self, value: Any) -> None:
        self.value = bool(value)

    take = set

    def describe(self) -> dict[str, Any]:
        return {"kind": "switch", "value": self.value}


Control = Slider[Any] | Menu | Switch


def fuzzifier_slider(value: float = 2, high: float = 5) -> Slider[float]:
    # The value may be the highest that is safe for the data, so round it down, and finely near 1.
    parts = 20 if value >= 1.2 else 100
    start = math.floor(parts * value + 1e-9) / parts
    low = 1 + 1 / parts
    return Slider("m", "fuzzifier m", min(max(start, low), high), low, high, 1 / parts)


def seed_slider(value: int = 0) -> CountSlider:
    return CountSlider("seed", "seed", check_seed(value), 0, max(30, value))


class Position:
    """A slider for each axis, so that whatever can be dragged can be set by keyboard too.

    Given the limits of x alone, the point stays at height 0.
    """

    def __init__(self, id: str, label: str, limits: Sequence[Limits], at: ArrayLike) -> None:
        self.sliders = [
            Slider(f"{id}_{axis}", f"{label} {axis}", 0.0, 0, 1, 1) for axis in "xy"[: len(limits)]
        ]
        self.cover(limits)
        self.move(at)

    @property
    def point(self) -> Array:
        return np.array([*(control.value for control in self.sliders), 0.0][:2])

    def cover(self, limits: Sequence[Limits]) -> None:
        """Let the sliders run over this area."""
        for control, (low, high) in zip(self.sliders, limits, strict=True):
            control.step = step = round_step((high - low) / 600)
            control.min, control.max = math.ceil(low / step) * step, math.floor(high / step) * step
            digits = math.ceil(math.log10(max(-low, high) / step)) + 1
            control.format = ".2f" if 0.01 <= step < 1 else f".{digits}g"

    def nearest(self, points: ArrayLike) -> Array:
        """Return the closest places that the sliders can hold."""
        low, high, step = np.transpose([(s.min, s.max, s.step) for s in self.sliders])
        return np.clip(np.round(points / step) * step, low, high) * (1, len(self.sliders) - 1)

    def move(self, to: ArrayLike) -> None:
        for control, value in zip(self.sliders, self.nearest(to).tolist(), strict=False):
            control.value = float(f"{value + 0.0:.15g}")
