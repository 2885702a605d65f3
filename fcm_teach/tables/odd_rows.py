"""Ask about rows that are unlike the others: a header of times, a sum, a mean or a note."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from ..core.checks import Array
from .columns import Column
from .grid import Grid

ALL_ROWS = 10_000  # a longer table is no hand-made sheet, and only its ends are compared
HEAD, TAIL, WIDTH = 100, 30, 40  # the rows at each end, and the columns
FOOT = 8  # last rows, where summaries stand
SUM_TOLERANCE = 0.03  # relative, for the first and last rows
STATISTICS_TOLERANCE, STATISTICS_WIDTH = 0.02, 8  # of the interquartile range; columns compared
ENOUGH = 5  # other rows, for one to stand out
_TOTAL = re.compile(r"(?i)((.* |sub-?)?totals?|sum|.*summe|gesamt|[合总總小]\s*[计計])\W*(\(.*\))?")
_MEAN = re.compile(r"(?i)(mean|average|median|std|std?\.? ?dev|平均值?|标准差)\W*(\(.*\))?")
_HINT = re.compile(r"(?i)avg|sd|sem?|m(in|ax)(imum)?|count|n|variance|time|dose|.* (mean|average)")


def check_rows(grid: Grid, columns: list[Column], keep: set[int], header: bool | None) -> None:
    """Raise the question, with the argument for either answer, unless the user has answered it."""
    odd = _find_odd(grid, columns[:WIDTH] + columns[WIDTH:][-1:])
    if header is False:
        odd.discard(0)
    asked = odd and [row for i, row in enumerate(grid.rows()) if i in odd and row.line not in keep]
    if not asked:
        return
    lines, cells = [row.line for row in asked], ", ".join(filter(None, asked[0].cells))[:60]
    answers = f"If it is not data, pass skip_lines={lines}; if it is, keep_lines={lines}."
    is_alone = asked[0] == grid.head[0] and not odd & {1}
    if is_alone and not grid.header and not _is_size_line(grid, len(columns[0].series)):
        answers = "If it names the columns, pass header=True; if it is data, header=False."
    raise ValueError(f"line {lines[0]} ({cells}) is unlike the rows around it. {answers}")


def _find_odd(grid: Grid, columns: list[Column]) -> set[int]:
    """One sign can come by chance, so it takes two. Size alone is none: an outlier is data."""
    if not (measures := [c for c in columns if c.is_numeric and c.filled >= 0.5]):
        return set()
    n = len(columns[0].series)
    rows = np.arange(n) if n <= ALL_ROWS else np.r_[:HEAD, n - TAIL : n]
    at_end = (rows == 0) | (rows >= n - FOOT)
    X = np.array([column.numbers[rows] for column in measures]).T
    X[np.isinf(X)] = np.nan
    parts, counts = np.array([_add_up(c.numbers, rows) for c in measures]).transpose(1, 2, 0)
    below_numbers = np.logical_and.accumulate(np.isnan(X).all(axis=1)[::-1])[::-1]
    texts = [c for c in columns if not c.is_numeric or (c is columns[0] and not c.is_parsed)]

    signs = below_numbers + at_end * _mean_signs(X, parts, counts)
    names = [_name_signs(column, rows, at_end, below_numbers) for column in texts]
    signs += np.max(names, axis=0) if names else 0
    signs += np.isin(n - rows, grid.rows_below_blanks(TAIL)) & (rows > 0)
    signs[list(_find_sums(X, parts, at_end))] += 2
    signs[0] += _scale_signs(measures, X[:HEAD], grid) + _count_numbering_signs(measures, X[:HEAD])
    signs[0] += 2 * _is_size_line(grid, n)
    if texts:
        row_names = _get_cells(texts[0], rows)
        signs[: _find_summary_block(row_names, X)] += 2
        signs[len(rows) - _find_summary_block(row_names[::-1], X[::-1]) :] += 2
    if texts and n <= ALL_ROWS:
        signs[: _find_statistics_block(X)] += 2
        signs[n - _find_statistics_block(X[::-1]) :] += 2
    signs[below_numbers] = signs[below_numbers].max(initial=0)  # a note may run over many lines
    odd = rows[signs >= 2].tolist()
    is_at_foot = odd and odd[-1] >= max(1, n - ENOUGH)  # then what follows belongs to it
    return {*odd, *range(odd[-1] if is_at_foot else n, n)}


def _get_cells(column: Column, rows: Array) -> list[str]:
    return [str(cell).strip() for cell in column.series.iloc[rows].astype(object).fillna("")]


def _get_name_form(name: str) -> tuple[bool, ...]:
    """Return traits that distinguish gene, Gene, TIME, YDR132C and N_unmapped."""
    return name[:1].isupper(), name.isupper(), any(map(str.isdigit, name)), "_" in name, not name


def _is_size_line(grid: Grid, row_count: int) -> bool:
    """Is the first line the shape of the table below it, such as `50 2`?"""
    cells = list(filter(None, grid.head[0].cells))
    if grid.header or row_count <= ENOUGH or len(cells) > 3 or not all(map(str.isdecimal, cells)):
        return False
    sizes, width = set(map(int, cells)), len(grid.names)
    # An id or a class column may be left out of the count.
    return row_count - 1 in sizes and (
        len(cells) < max(2, width) or bool(sizes & {width, width - 1})
    )


def _count_numbering_signs(measures: list[Column], X: Array) -> int:
    """Count the signs that the first row numbers the columns: 1, 2, 3, or (1), (2), (3)."""
    is_known = np.isfinite(X[0])
    if is_known.sum() < 2:
        return 0
    X, first_position = X[:, is_known], measures[is_known.argmax()].position
    is_numbering = (np.diff(abs(X)) == 1).all(axis=1) & (X[:, 0] % 1 == 0)
    if not is_numbering[0] or is_numbering[1:].any() or not 1 <= abs(X[0, 0]) <= first_position + 1:
        return 0
    return 1 + bool((X[0] < 0).all() or (X.shape[1] > 2 and len(X) > ENOUGH))


def _find_summary_block(names: list[str], X: Array) -> int:
    """Return how many leading rows have names of a form of their own, and extreme values."""
    forms = list(map(_get_name_form, names))
    for size in range(min(FOOT, len(names) - 2 * ENOUGH), 0, -1):
        # The other end may hold a block too.
        body = slice(size, max(size + 2 * ENOUGH, len(names) - FOOT))
        if len(set(names[:size])) < size or not set(forms[:size]).isdisjoint(forms[body]):
            continue
        low, high = np.fmin.reduce(X[body]), np.fmax.reduce(X[body])
        margin = high - low if size == 1 else 0  # one name of a new form can be chance
        is_extreme = (X[:size] > high + margin) | (X[:size] < low - margin)
        is_marked = size > 1 and all(re.match(r"[\W_]", name) for name in names[:size])
        if is_marked or is_extreme.mean(axis=1).max() > 0.5:
            return size
    return 0


def _find_statistics_block(X: Array) -> int:
    """Return how many leading rows each hold a different statistic of the rows below them."""
    X = X[:, np.isfinite(X).all(axis=0)][:, :STATISTICS_WIDTH]
    for size in range(min(FOOT, len(X) - 2 * ENOUGH), 0, -1):
        body = X[size:]
        low, q1, median, q3, high = np.quantile(body, [0, 0.25, 0.5, 0.75, 1], axis=0)
        if (is_varied := q3 > q1).sum() < (2 if size > 1 else 3):
            continue
        statistics = [body.mean(axis=0), median, body.std(axis=0, ddof=1), body.std(axis=0)]
        if size > 1:  # one row of extremes is usual in sorted data
            statistics += [low, high, body.sum(axis=0), np.full_like(low, len(body))]
        tolerance = STATISTICS_TOLERANCE * (q3 - q1)[is_varied]
        targets, values = np.array(statistics)[:, is_varied], X[:, is_varied]
        matches = (abs(values[:size, None] - targets) <= tolerance).all(axis=2)
        if not matches.any(axis=1).all() or len(set(matches.argmax(axis=1))) < size:
            continue
        # A statistic that observations match too is no evidence.
        if (
            not (abs(values[size:, None] - targets[matches.any(axis=0)]) <= 5 * tolerance)
            .all(axis=2)
            .any()
        ):
            return size
    return 0


def _name_signs(column: Column, rows: Array, at_end: Array, below_numbers: Array) -> Array:
    """Count the signs in each row's text: a summary's name, a new form, or prose at the foot."""
    cells = _get_cells(column, rows)
    if column.filled < 0.5:  # remarks beside the table can name only its last rows
        cells[:-FOOT] = [""] * len(cells[:-FOOT])
    counts = Counter(cells)
    own = {c for c in counts if counts[c] == 1 or len(counts) > len(cells) / 2}  # not a class
    weights = {c: 2 if _MEAN.fullmatch(c) else int(bool(_HINT.fullmatch(c))) for c in own}
    weights |= {c: 2 for c in counts if _TOTAL.fullmatch(c) and counts[c] <= 1 + len(cells) / 4}
    signs = np.array([weights.get(cell, 0) for cell in cells])
    signs += (signs > 0) & (np.convolve(signs, [1, 0, 1])[1:-1] > 0)  # Min beside Max
    form = {cell: _get_name_form(cell) for cell in counts}
    for i in np.flatnonzero(at_end):
        others = cells[:i] or cells[1:]
        is_new = len(others) >= ENOUGH and form[cells[i]] not in map(form.get, others)
        is_prose = below_numbers[i] and re.search(r"[^\w?/.#!-]", cells[i])
        signs[i] += (is_new and counts[cells[i]] == 1) + bool(is_prose)
    return signs


def _mean_signs(X: Array, parts: Array, counts: Array) -> Array:
    """Being near the mean is one sign, and being far nearer than any other row is a second."""
    spread = np.ptp(np.quantile(np.nan_to_num(X), [0.25, 0.75], axis=0), axis=0)
    means = _others(parts) / np.where(_others(counts) >= ENOUGH, _others(counts), np.nan)
    distance = np.fmax.reduce(abs(X - means) / np.where(spread, spread, np.nan), axis=1)
    return (distance < 0.05) * (1 + (30 * distance < np.sort(distance)[:2][-1]))


def _find_sums(X: Array, parts: Array, at_end: Array) -> Iterator[int]:
    """Yield the rows that mostly hold sums. After a subtotal, the sums start again."""
    needed = np.maximum(np.isfinite(X).sum(axis=1) // 2 + 1, np.where(at_end, 1, 2))
    start = 0
    while start < len(X):
        sums, terms = _others(parts[start:]), _others(parts[start:] != 0)
        fits = np.isclose(X[start:], sums, rtol=1e-3, atol=0) & (terms >= 3)
        # A published total may include rows that are not listed, or be rounded.
        is_near = np.isclose(X[start:], sums, rtol=SUM_TOLERANCE, atol=0) & (terms >= ENOUGH)
        fits |= is_near & at_end[start:, None]
        if not len(found := np.flatnonzero(fits.sum(axis=1) >= needed[start:])):
            return
        yield start + found[0]
        start += found[0] + 1


def _others(values: Array) -> Array:
    """For each row, add up the rows above it; for the first, those below."""
    return np.vstack([values[1:].sum(axis=0), values.cumsum(axis=0)[:-1]])


def _add_up(numbers: Array, rows: Array) -> tuple[Array, Array]:
    """Return the sum and the count of the known numbers from each of the rows to the next."""
    if (known := np.isfinite(numbers)).all():
        return np.add.reduceat(numbers, rows), np.diff(rows, append=len(numbers))
    return np.add.reduceat(np.where(known, numbers, 0), rows), np.add.reduceat(known, rows)


def _scale_signs(measures: list[Column], X: Array, grid: Grid) -> int:
    """Count the signs that the first row's numbers are times or doses, and not measurements."""
    positions = [c.position for c, x in zip(measures, X[0], strict=True) if np.isfinite(x)]
    X, (top, *below) = X[:, np.isfinite(X[0])], grid.head[:HEAD]
    if len(set(X[0])) < 2 or not below:
        return 0
    counts = X[0].tolist() == [0, 1, 2, *range(3, len(positions))]
    if not grid.header and (counts or all(len(top.cells) < len(row.cells) for row in below)):
        return 2
    whole = [all(c.lstrip("-").isdecimal() for c in row.at(positions)) for row in [top, *below]]
    alone_is_whole = whole[0] and not any(whole[1:])
    rising, falling = (np.all(sign * np.diff(X) >= 0, axis=1).tolist() for sign in (1, -1))
    is_scale = rising[0] and len(positions) > 2 and (alone_is_whole or np.mean(rising) < 0.5)
    is_long = len(set(X[0])) > 6 and any(o[0] and not any(o[1:]) for o in (rising, falling))
    is_beyond = ((X[0] > X[1:]).all(axis=0) | (X[0] < X[1:]).all(axis=0)).mean() > 0.5
    signs = alone_is_whole + 2 * is_long + is_scale * (1 + (is_beyond and not grid.header))
    if not grid.header and positions[0] > 0 and (rising[0] or falling[0]):  # as in Dose,0.5,1,2.5
        digits = [_count_decimals(row.at(positions)) for row in [top, *below]]
        is_outside = (X[0] > X[1:]).all(axis=0) | (X[0] < X[1:]).all(axis=0)
        signs += 2 * (digits[0] not in digits[1:]) + (rising[0] and is_outside.any())
    return int(signs) if len(X) > ENOUGH else 0


def _count_decimals(cells: list[str]) -> int:
    return max((len(digits) for c in cells for digits in re.findall(r"[.,](\d+)", c)), default=0)
