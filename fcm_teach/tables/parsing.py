"""Convert each kind of source to a `Grid`."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from .arff import arff_as_csv, is_arff
from .encoding import decode
from .formats import read_binary_table
from .frames import build_frame_grid, convert_frame, format_frame
from .grid import Grid
from .layout import find_grid
from .lines import SEPARATORS, blank_lines
from .syntax import (
    convert_full_width,
    convert_matlab_literal,
    find_comment_lines,
    select_octave_variable,
)
from .workbook import find_text_decimal, format_sheet, is_workbook, read_sheet


@dataclass(frozen=True)
class ParseOptions:
    """The arguments of `load_table` that describe the file's syntax."""

    encoding: str | None
    separator: str | None
    decimal: str | None
    header: bool | None
    skip_lines: set[int]
    sheet: str | None


@dataclass(frozen=True)
class ParsedSource:
    grid: Grid
    description: str
    nominal: list[int] = field(default_factory=list)  # positions of columns declared categorical
    comment_lines: set[int] = field(default_factory=set)
    has_only_observations: bool = False


def parse_file(extension: str, raw: bytes, options: ParseOptions) -> ParsedSource:
    if (data := read_binary_table(extension, raw, options.sheet)) is not None:
        return parse_frame(data, options, f"a {extension} file")
    return _parse_workbook(raw, options) if is_workbook(raw) else _parse_text(raw, options)


def parse_frame(
    data: pd.DataFrame | np.ndarray, options: ParseOptions, description: str
) -> ParsedSource:
    frame, nominal = convert_frame(data)
    text = blank_lines(format_frame(frame), options.skip_lines)
    if options.header and not any(frame.columns):
        return ParsedSource(find_grid(text, ",", ".", header=True), description)
    return ParsedSource(build_frame_grid(text, list(frame.columns)), description, nominal)


def _parse_workbook(raw: bytes, options: ParseOptions) -> ParsedSource:
    rows, description = read_sheet(raw, options.sheet, check_codebook=True)
    included = [row for line, row in enumerate(rows, 1) if line not in options.skip_lines]
    decimal = options.decimal or find_text_decimal(included)
    text = blank_lines(format_sheet(rows, decimal), options.skip_lines)
    description += ", without number formats (a number shown as 00007 is 7, and 45% is 0.45)"
    return ParsedSource(find_grid(text, ",", decimal, options.header), description)


def _parse_text(raw: bytes, options: ParseOptions) -> ParsedSource:
    text, encoding = decode(raw, options.encoding)
    text = text if b"\n" in text else text.replace(b"\r", b"\n")
    if (matrix := convert_matlab_literal(text)) is not None:
        grid = find_grid(blank_lines(matrix, options.skip_lines), " ", ".", bool(options.header))
        return ParsedSource(grid, "a MATLAB matrix")
    text = select_octave_variable(blank_lines(text, options.skip_lines), options.sheet)
    if is_arff(text):
        text, arff_separator, nominal = arff_as_csv(text)
        grid = find_grid(text, arff_separator, options.decimal, header=True)
        return ParsedSource(grid, f"ARFF in {encoding}", nominal, has_only_observations=True)
    text, separator = convert_full_width(text, options.separator)
    comment_lines = find_comment_lines(text, separator, options.header)
    grid = find_grid(blank_lines(text, comment_lines), separator, options.decimal, options.header)
    description = encoding
    if len(grid.names) > 1:
        description += f", separated by {SEPARATORS.get(grid.separator, repr(grid.separator))}"
    return ParsedSource(grid, description, comment_lines=comment_lines)
