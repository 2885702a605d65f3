"""Facts about one column, each worked out only if a rule asks for it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..core.checks import Array
from .cells import is_gap, is_number, is_quantity, mostly_numbers, read_cell

SAMPLE, MANY_CODES = 1000, 100


@dataclass(eq=False)
class Column:
    position: int
    name: str
    title: str  # "" if the file gives none
    series: pd.Series
    decimal: str
    first_cells: list[str]  # as they were written, without the gaps
    is_nominal: bool  # ARFF can declare that its numbers are only names

    @cached_property
    def words(self) -> str:
        """The title in lowercase words: CustomerID gives "customer id"."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=ID)(?=[A-Z][a-z])", " ", self.title)
        return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))

    @property
    def is_unnamed(self) -> bool:
        """R, pandas and our saved files make up V1, 0 and column 0 for columns without names."""
        return bool(re.fullmatch(r"((V|column )?\d{1,3})?", self.title))

    @property
    def is_parsed(self) -> bool:
        return self.series.dtype.kind in "fiu"

    @cached_property
    def is_padded(self) -> bool:
        """Does it hold codes such as 0001?"""
        cells = self.first_cells
        return all(map(str.isdigit, cells)) and any(re.match(r"0\d", cell) for cell in cells)

    @cached_property
    def sample(self) -> pd.Series:
        """Values from all over the column, without the missing ones."""
        spread = self.series.iloc[:: max(1, len(self.series) // SAMPLE)].dropna()
        return spread if len(spread) else self.series.dropna().iloc[:SAMPLE]

    @cached_property
    def filled(self) -> float:
        """The share of its cells that are not empty."""
        values = self.numbers if self.is_parsed else self.series.array
        return 1 - pd.isna(values[:: max(1, len(values) // SAMPLE)]).mean()

    @cached_property
    def is_numeric(self) -> bool:
        """Numbers, perhaps with censored values or a few distinct words, such as "ND"."""
        if self.is_parsed or self.is_nominal:
            return not self.is_nominal
        cells = [text for cell in self.sample if not is_gap(text := str(cell).strip())]
        numbers = set(filter(is_number, cells))
        if not numbers and len({cell[0] for cell in cells}) > 1:  # classes, such as <50 and >=50
            return False
        words = {cell for cell in cells if not is_quantity(cell)}
        has_few_words = len(words) <= max(3, len(cells) // 20)
        return has_few_words and (mostly_numbers(cells) or len(numbers) > 5 * len(words))

    @cached_property
    def numbers(self) -> Array:
        """The values as floats: NaN for a gap, and infinity for a cell that cannot be used."""
        if self.is_parsed:
            return self.series.to_numpy(dtype=float)
        return self._map(lambda cell: read_cell(cell, self.decimal), float)

    @cached_property
    def is_discrete(self) -> bool:
        """Text or whole numbers, as ids and classes are."""
        if self.series.dtype.kind in "iu" or not self.is_numeric:
            return True
        return not any((np.floor(x) < x).any() for x in (self.numbers[:SAMPLE], self.numbers))

    def repeats(self, most: int = MANY_CODES) -> bool:
        """Has it few enough values to be classes?"""
        most = min(most, max(3, len(self.series) // 2))
        return self.is_discrete and self.sample.nunique() <= most and len(self._coded[1]) <= most

    def classes(self) -> Array:
        """The values as a target: whole numbers as integers, and text without outer spaces."""
        if (self.is_parsed or self.is_numeric) and not np.isinf(x := self.numbers).any():
            return x.astype(int if (np.floor(x) == x).all() else float)
        return self._map(lambda cell: str(cell).strip("; \t"), object)

    def _map(self, read: Callable[[object], object], dtype: type) -> Array:
        codes, cells = self._coded
        return np.array([*map(read, cells), np.nan], dtype)[codes]

    @cached_property
    def _coded(self) -> tuple[Array, pd.Index]:
        """Each row's position among the distinct values (-1 if missing), and those values."""
        if self.series.dtype == "category":
            return self.series.cat.codes.to_numpy(), self.series.cat.categories
        return pd.factorize(self.series)
