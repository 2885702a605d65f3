"""A row that is unlike the others is a question, and an ordinary one is data."""

import ast
import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_diabetes, load_iris, load_wine

from fcm_teach import load_table

RNG = np.random.default_rng(0)
X = RNG.normal(5, 2, (40, 3)).round(2)
COUNTS = RNG.integers(0, 900, (40, 3))
CODES = [f"g{i}" for i in range(40)]
WORDS = [f"{a}{b}" for a in "ABCDEFGH" for b in ("na", "lo", "mi", "ru", "te")]


def line(name, values):
    return ",".join([*([] if name is None else [name]), *map(str, values)]) + "\n"


def rows(names, values=X):
    return "".join(map(line, names or [None] * len(values), values))


def grouped(names, summary):
    parts = (slice(start, start + 10) for start in range(0, 40, 10))
    return "".join(rows(names and names[part], X[part]) + summary(X[part]) for part in parts)


def answers(content):
    """Return the line that the question names, and the two arguments that it offers."""
    with pytest.raises(ValueError, match="unlike the rows") as question:
        load_table(content.encode())
    message = str(question.value)
    offered = re.findall(r"(\w+)=(\[.*?\]|True|False)", message)
    return int(re.search(r"line (\d+)", message)[1]), [{k: ast.literal_eval(v)} for k, v in offered]


HEADER = "gene,a,b,c\n"
ODD = {
    "times as names": ("gene,0,2,24\n" + rows(CODES), 1, X),
    "times among words": ("Gene,0,2,24\n" + rows(WORDS), 1, X),
    "times above counts": ("gene,0,2,24\n" + rows(CODES, COUNTS), 1, COUNTS),
    "doses": ("drug,0.1,0.5,2.5\n" + rows(CODES), 1, X),
    "no names at all": ("0,2,24\n" + rows(None), 1, X),
    "no corner": (",0,2,24\n" + rows(WORDS), 1, X),
    "R's header, a cell short": ("0,2,24\n" + rows(WORDS), 1, X),
    "replicates": ("gene,1,2,1\n" + rows(CODES), 1, X),
    "times under the header": (HEADER + "TIME,0,10,20\n" + rows(CODES), 2, X),
    "a total on top": (HEADER + line("World", X.sum(0).round(2)) + rows(WORDS), 2, X),
    "total": (HEADER + rows(WORDS) + line("Total", [1, 2, 3]), 42, X),
    "a sum in any language": (HEADER + rows(WORDS) + line("Yhteensä", X.sum(0).round(1)), 42, X),
    "a bare sum": ("a,b,c\n" + rows(None) + line(None, X.sum(0).round(2)), 42, X),
    "a bare mean": ("a,b,c\n" + rows(None) + line(None, X.mean(0)), 42, X),
    "mean and SD": (HEADER + rows(WORDS) + ",,,\nMean,5.1,4.9,5\nSD,2.1,1.9,2\n", 43, X),
    "min before mean": (HEADER + rows(WORDS) + "Min,1.1,0.9,1\nMean,5.1,4.9,5\n", 42, X),
    "set apart": (HEADER + rows(CODES) + "\nMediana,5.1,4.9,5\nDesvío,2.1,1.9,2\n", 43, X),
    "a mean in any language": (HEADER + rows(WORDS) + line("Moyenne", X.mean(0).round(2)), 42, X),
    "statistics on top in any language": (
        HEADER
        + line("Moyenne", X.mean(0).round(2))
        + line("Écart", X.std(0).round(2))
        + rows(WORDS),
        2,
        X,
    ),
    "median on top": (HEADER + line("Mediana", np.median(X, axis=0)) + rows(WORDS), 2, X),
    "extremes in any language": (
        HEADER + rows(WORDS) + line("Minimo", X.min(0)) + line("Massimo", X.max(0)),
        42,
        X,
    ),
    "size of one column": ("40\n" + rows(None, X[:, :1]), 1, X[:, :1]),
    "min and max": (HEADER + rows(WORDS) + "Min,1.1,0.9,1\nMax,9.1,8.9,9\n", 42, X),
    "a label on the left": (",a,b,c\n" + rows([""] * 40) + "Median,5.5,4.1,5\n", 42, X),
    "a label on the right": (
        "a,b,c,\n" + rows(None, [[*x, ""] for x in X]) + "5,4,5,Mean\n",
        42,
        X,
    ),
    "named subtotals": (HEADER + grouped(WORDS, lambda _: line("North total", [1, 2, 3])), 12, X),
    "means of groups": (HEADER + grouped(WORDS, lambda x: line("Mean", x.mean(0))), 12, X),
    "bare subtotals": ("a,b,c\n" + grouped(None, lambda x: line(None, x.sum(0).round(2))), 12, X),
    "a long note": (HEADER + rows(WORDS) + "\n" + "See our notes\n" * 12, 43, X),
    "notes": (HEADER + rows(WORDS) + "\nSource: our lab\nPrinted in May\n", 43, X),
}


@pytest.mark.parametrize("case", ODD)
def test_the_question_names_the_line_and_both_answers_work(case):
    content, expected_line, values = ODD[case]
    named, (is_not_data, is_data) = answers(content)
    assert named == expected_line
    assert_allclose(load_table(content.encode(), **is_not_data).data, values)
    assert len(load_table(content.encode(), **is_data).data) > len(values)


def test_a_class_may_be_named_like_a_summary():
    names = ["average", "good", "total"] * 13 + ["good"]
    assert load_table((HEADER + rows(names)).encode()).target.tolist() == names


def test_a_total_far_down_is_found():
    content = HEADER + rows(CODES) * 300 + line("", X.sum(0) * 300)
    assert answers(content)[0] == 12_002


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("load", [load_iris, load_wine, load_diabetes])
def test_sorted_rows_and_outliers_are_data(load, header):
    frame = load(as_frame=True).data.iloc[::3, :5].filter(regex="^(?!sex|magnesium)")
    tables = [frame.sort_values(name, ascending=up) for name in frame for up in (True, False)]
    for outlier in (frame.iloc[:1] * 50, frame.iloc[:1] * 0 + 999, frame.iloc[:1] * 0):
        tables += [pd.concat([outlier, frame]), pd.concat([frame, outlier])]
    for table in tables:
        content = table.to_csv(index=False, header=header, float_format="%g").encode()
        assert len(load_table(content).data) == len(table)


@pytest.mark.parametrize(
    "last", ["Max,5.5,1.5,7.5", "SD,5.5,1.5,7.5", "\nZoe,5.5,1.5,7.5", "Peru,,,", "Zed,90,95,99"]
)
def test_one_sign_is_not_enough(last):
    names = ["NY", *WORDS[1:]]
    assert len(load_table((HEADER + rows(names) + last).encode()).data) == 41
