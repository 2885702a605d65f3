"""Decide which columns are features, the class and ids. docs/tables.md states the same rules."""

import re
from typing import NamedTuple

import numpy as np

from .columns import SAMPLE, Column

FEATURE, CLASS, ID, LEFT_OUT = "feature", "class", "id", "left out"
FEW_CODES = 10
LONG_ENOUGH = 10  # rows, for a pattern not to be chance
LONG_CODE = 100_000
MIN_LONG_ID, MAX_LONG_ID = 1e7, 1e20  # 8 to 20 digits

# Each is matched against the whole title, in lowercase words. The surest class names come first.
_ID_NAME = re.compile(
    r"(?!.* of )(.* )?(ids?|uu?id|identifier|[a-z]*code|zip\d?|sku)( \d+| no| number)?|id .*|#"
    r"|postal|plz|postleitzahl|cep|(code|c[oó]digo) postal|.*(邮编|郵遞區號)"
    r"|(cust|customer|client|user|member|person|student|patient|subject|sample|case|gene|item"
    r"|product|order|store|emp|employee|passenger|account|record|row|object|movie|p|s|gu"
    r"|respondent|participant)id|index|idx|date|timestamp|row ?(names?|number)?|unnamed \d+"
    r"|.*(编号|序号|学号|工号|代码|编码|編號|序號|番号|[^ -~]id)"
)
_MAY_BE_ID = re.compile(r"(.* )?(no|nr|num|number|key|#)|case|obs|sample|subject|patient|serial")
_CLASS_NAMES = [
    r"(.* )?(class|classes|label|labels|target|species|klasse|classe|clase)( id| code| no)?"
    r"|class (name|type)|.*(类别|标签|類別|標籤)",
    r"(.* )?(outcome|diagnosis|variety|cultivar|category|cluster|group|type|segment)"
    r"|quality|survived|type of .*|.*(分类|类型|种类|品种|组别)",
]
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}([ T].*)?")
_SAVED = re.compile(r"(^cluster(_\d+)?\n)?^membership_0(_\d+)?(\nmembership_\d+(_\d+)?)*$", re.M)


class Role(NamedTuple):
    kind: str
    reason: str


def assign_roles(
    columns: list[Column], label: list[Column] | None, features: list[Column] | None
) -> dict[Column, Role]:
    """Give every column a role. None leaves the choice to the rules."""
    if label and label[0] in (features or []):
        raise ValueError(f"column {label[0].name!r} is given both as label= and in features=.")
    roles = dict.fromkeys(features or [], Role(FEATURE, "given in features="))
    roles |= dict.fromkeys(label or [], Role(CLASS, "given as label="))
    named = [c for names in _CLASS_NAMES for c in columns if re.fullmatch(names, c.words)]
    saved = " ".join(found[0] for found in _SAVED.finditer("\n".join(c.name for c in columns)))
    table, has_titles = [], any(column.title for column in columns)
    for column in columns:
        is_remark = not column.is_numeric or (has_titles and not column.title)
        least = 0.5 if is_remark else 0.1
        if column.name in saved.split():
            roles.setdefault(column, Role(LEFT_OUT, "a result that save_memberships added"))
        elif column.filled < least and (column not in named or column.sample.empty):
            roles.setdefault(column, Role(LEFT_OUT, "it is empty, or mostly so"))
        else:
            table.append(column)
    for column in table:
        if not (column in named and column.repeats()) and (why := _why_id(column, table)):
            roles.setdefault(column, Role(ID, why))
    if label is None:
        roles |= _find_class(table, named, roles, may_ask=features is None)
    roles |= {c: _plain_role(c, c in named, features is None) for c in table if c not in roles}
    if features is None and table:
        _check_possible_ids([c for c in table if roles[c].kind == FEATURE], table[0])
    return roles


def _plain_role(column: Column, named_like_class: bool, may_be_feature: bool) -> Role:
    if not column.is_numeric:
        kind = "categories" if column.is_nominal else "text"
        return Role(LEFT_OUT, f"it holds {kind}, such as {str(column.sample.iloc[0])[:20]!r}")
    if not may_be_feature:
        return Role(LEFT_OUT, "not in features=")
    if named_like_class and (column.repeats() or column.words.endswith(("target", "label"))):
        return Role(LEFT_OUT, "it is named like a class")
    return Role(FEATURE, "it holds numbers")


def _why_id(column: Column, columns: list[Column]) -> str | None:
    if not column.is_discrete:
        return None
    n, is_first = len(column.series), column is columns[0]
    is_varied = column.sample.nunique() >= 0.9 * len(column.sample)
    if _ID_NAME.fullmatch(column.words) or (_MAY_BE_ID.fullmatch(column.words) and is_varied):
        return "it is named like an id"
    if is_first and not column.title and any(other.title for other in columns[1:2]):
        return "row names: the header gives it no name"
    if len(columns) == 1 or not is_varied:
        return None
    if not column.is_numeric:
        return "the text differs from row to row" if is_first and column.sample.is_unique else None
    if column.is_padded:
        return "codes with leading zeros"
    counts = n >= 4 and column.numbers.min() in (0, 1) and np.ptp(column.numbers) == n - 1
    if counts and ((is_first and _rises(column)) or (n >= LONG_ENOUGH and column.series.is_unique)):
        return "it numbers the rows"
    if is_first and column.is_unnamed:
        size, *sizes = (np.nanmedian(np.abs(c.numbers)) for c in columns if c.is_numeric)
        if sizes and size >= max(LONG_CODE, 100 * max(sizes)):
            return "long whole numbers, nearly all different, in the first column"
    return None


def _rises(column: Column) -> bool:
    return column.is_discrete and bool((column.numbers[1:] > column.numbers[:-1]).all())


def _has_long_integers(column: Column) -> bool:
    """Mostly distinct integers of 8 digits or more, not rounded to thousands as amounts are."""
    values = column.numbers[:SAMPLE]
    if values.max() < MIN_LONG_ID or not column.is_discrete:
        return False
    is_long = (values >= MIN_LONG_ID) & (values < MAX_LONG_ID)
    long_values = np.unique(values[is_long])
    return bool(2 * np.count_nonzero(long_values % 1000) > max(4, np.isfinite(values).sum()))


def _check_possible_ids(features: list[Column], first: Column) -> None:
    """Ask for features= if a column may be an id, and other features would remain without it."""
    suspects = {
        column: "holds distinct integers of 8 digits or more"
        for column in features
        if _has_long_integers(column)
    }
    if len(suspects) == len(features):  # a table of large amounts
        suspects = {}
    if first in features and len(first.series) >= LONG_ENOUGH and _rises(first):
        suspects[first] = "rises with every row"
    if suspects and (others := [column for column in features if column not in suspects]):
        reasons = ", and ".join(f"column {c.name!r} {why}" for c, why in [*suspects.items()][:5])
        raise ValueError(
            f"{reasons}. Such a column may be an id or a measurement. To leave it out, pass "
            f"features={_format_positions(others)}; to cluster it too, "
            f"features={_format_positions(features)}."
        )


def _format_positions(columns: list[Column]) -> str:
    positions = [column.position for column in columns]
    span = range(positions[0], positions[-1] + 1)
    return str(span if 3 < len(positions) == len(span) else positions)


def _find_class(
    columns: list[Column], named: list[Column], roles: dict[Column, Role], may_ask: bool
) -> dict[Column, Role]:
    for column in named:
        if column not in roles and (column.repeats() or not column.is_numeric):
            return {column: Role(CLASS, "it is named like a class")}
    # Ids and free text, such as remarks, do not count as the first or last column.
    rest = [c for c in columns if c not in roles or roles[c].kind != ID]
    rest = [c for c in rest if c.is_numeric or (c.repeats() and not c.repeats(1))]
    for column, end in ((rest[-1], "last"), (rest[0], "first")) if len(rest) > 1 else ():
        if column in roles or not column.repeats():
            continue
        if column.is_numeric and _are_codes(column, rest, may_ask):
            return {column: Role(CLASS, f"a few whole-number codes in the {end} column")}
        # After a named id come attributes, such as a customer's sex, more often than a class.
        follows_id = end == "first" and column is not columns[0] and columns[0].title
        is_dates = all(_DATE.fullmatch(str(cell).strip()) for cell in column.sample)
        if not (column.is_numeric or follows_id or is_dates):
            return {column: Role(CLASS, f"repeated text in the {end} column")}
    return {}


def _are_codes(column: Column, rest: list[Column], may_ask: bool) -> bool:
    """Only in the blog's format are they sure: no names, and codes unlike the other columns."""
    levels = np.unique(column.numbers[np.isfinite(column.numbers)]).tolist()
    if not 2 <= len(levels) < (n := len(column.series)):
        return False
    few = len(levels) <= FEW_CODES
    count_up = levels == [-1, 1] or (levels[0] in (0, 1) and levels[-1] - levels[0] < len(levels))
    in_blocks = np.count_nonzero(np.diff(column.numbers)) < len(levels)
    in_doubt = n >= LONG_ENOUGH and (len(levels) == 2 or (count_up and (few or in_blocks)))
    if column.is_unnamed and (in_doubt := few or count_up):
        others = [c for c in rest if c.is_numeric and c is not column]
        most = min(2 if len(levels) == 2 else FEW_CODES, n - 1)
        rival = any(c.repeats(most) and not c.repeats(1) for c in others)
        if others and ((in_blocks and levels[0] in (-1, 0, 1)) or (count_up and few and not rival)):
            return True
    if in_doubt and may_ask:
        raise ValueError(
            f"column {column.name!r} holds only {len(levels)} different whole numbers, so it may "
            f"be a class or a measurement. Pass label={column.title or column.position!r} if it "
            "is the class, or label=None if the table has none."
        )
    return False
