"""Convert a DataFrame or an array to a `Grid`, whose layout needs no detection."""

import numpy as np
import pandas as pd

from .grid import Grid
from .layout import distinct_names
from .lines import head_of, split_rows

MAX_FRAME_CELLS = 20_000_000


def check_cell_count(cell_count: int) -> None:
    if cell_count > MAX_FRAME_CELLS:
        raise ValueError(f"it is past the limit of {MAX_FRAME_CELLS:,} cells.")


def convert_frame(data: pd.DataFrame | np.ndarray) -> tuple[pd.DataFrame, list[int]]:
    """Return a flat DataFrame, and the positions of its index and categorical columns."""
    if data.ndim not in (1, 2) or not data.size:
        raise ValueError(f"it has shape {data.shape}, not (n_samples, n_features) with both >= 1.")
    check_cell_count(data.size)
    frame = pd.DataFrame(data)
    if any(dtype.kind == "c" for dtype in frame.dtypes):
        raise ValueError(
            "it holds complex numbers. Pass their real and imaginary parts as columns."
        )
    titles = [" ".join(map(str, c)) if isinstance(c, tuple) else str(c) for c in frame.columns]
    if titles == [str(position) for position in range(len(titles))]:  # pandas' default labels
        titles = [""] * len(titles)
    has_index = any(frame.index.names) or not frame.index.equals(pd.RangeIndex(len(frame)))
    index_titles = [str(name or "index") for name in frame.index.names] if has_index else []
    frame = frame.reset_index(drop=not has_index, allow_duplicates=True)
    frame.columns = [*index_titles, *titles]
    categorical = [j for j, dtype in enumerate(frame.dtypes) if dtype == "category"]
    return frame, [*range(len(index_titles)), *categorical]


def format_frame(frame: pd.DataFrame) -> bytes:
    """Return CSV with a line for each row, below a header if the columns have titles."""
    # An empty line would be skipped, so missing values are spelled out.
    return frame.to_csv(index=False, header=any(frame.columns), na_rep="NA").encode()


def build_frame_grid(text: bytes, titles: list[str]) -> Grid:
    rows = list(split_rows(head_of(text), ","))
    header = rows.pop(0) if any(titles) and rows else None
    if not rows:
        raise ValueError("skip_lines= leaves no rows.")
    names = distinct_names(title or f"column {j}" for j, title in enumerate(titles))
    return Grid(text, ",", ".", header, titles, names, rows)
