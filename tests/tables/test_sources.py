"""Binary formats, text syntax, and inputs that need a question."""

import gzip
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.io import savemat

from fcm_teach import NoiseClustering, PossibilisticCMeans, load_table, save_memberships
from fcm_teach.course.errors import CourseError
from fcm_teach.course.grading.class_list import read_class_list
from fcm_teach.tables import load

X = np.random.default_rng(1).normal(5, 2, (30, 3)).round(2)
FRAME = pd.DataFrame(X, columns=["a", "b", "c"])
ROWS = FRAME.to_csv(index=False, header=False, lineterminator="\n")
NAMED = "".join(f"g{i},{row}\n" for i, row in enumerate(ROWS.split()))
SUMMARIES = "".join(f"__{name},1400,1500,1600\n" for name in "abcde")
WRITERS = {
    "npy": lambda path: np.save(path, X),
    "mat": lambda path: savemat(path, {"X": X, "y": np.arange(30)}),
    "dta": lambda path: FRAME.to_stata(path, write_index=False),
    "csv.gz": lambda path: FRAME.to_csv(path, index=False),
}


def build_workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("extension", WRITERS)
def test_load_table_reads_format(extension, tmp_path):
    WRITERS[extension](path := tmp_path / f"data.{extension}")
    assert_allclose(load_table(path).data, X)


def test_load_table_excludes_dataframe_index():
    assert_allclose(load_table(FRAME.iloc[::-2]).data, X[::-2])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.sav", b"$FL2", "SPSS"),
        ("a.rda", b"RDX3", "write.csv"),
        ("a.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(100), "JPEG image"),
        ("a.csv.gz", gzip.compress(b"1" * 2000, mtime=0), "decompresses past the limit"),
    ],
    ids=["sav", "rda", "jpg", "gz"],
)
def test_load_table_rejects_file(name, content, message, monkeypatch):
    monkeypatch.setattr(load, "MAX_BYTES", 1000)
    with pytest.raises(ValueError, match=message):
        load_table({"name": name, "content": content})


def test_load_table_rejects_pickled_array(tmp_path):
    np.save(path := tmp_path / "data.npy", X.astype(object))
    with pytest.raises(ValueError, match="allow_pickle"):
        load_table(path)


@pytest.mark.parametrize(
    "text",
    [
        "# name: X\n# rows: 30\n" + ROWS.replace(",", " "),
        "a,b,c\n# first batch\n" + ROWS + "#end\n",
        ROWS.replace(",", "，"),
        "X = [" + ROWS.replace(",", " ").replace("\n", "; ") + "];",
        "clear; clc\n% data\nclose all; X = [\n" + ROWS + "];\n",
        "Run 1\nrange = [0 10]\na,b,c\n" + ROWS,
    ],
    ids=["octave", "comments", "full-width", "matlab", "matlab after code", "vector in a note"],
)
def test_load_table_reads_syntax(text):
    assert_allclose(load_table(text.encode()).data, X)


@pytest.mark.parametrize(
    ("first_line", "separator", "header", "expected"),
    [
        ("#Time: s,b,c", ",", None, "#Time: s"),
        ("# Time: s\tb\tc", "\t", None, "Time: s"),
        ("# length of wing,b,c", ",", None, "length of wing"),
        ("# a, b, c", ",", None, "a"),
        ("# Source: lab, Rome, Italy", ",", None, "column 0"),
        ("# Measured in May, by us, in Rome", ",", None, "column 0"),
        ("# measured in May", " ", None, "column 0"),
        ("% Iris flower data", " ", False, "column 0"),
    ],
)
def test_load_table_distinguishes_header_from_comment(first_line, separator, header, expected):
    table = load_table(f"{first_line}\n{ROWS.replace(',', separator)}".encode(), header=header)
    assert table.feature_names[0] == expected
    assert_allclose(table.data, X)


def test_load_table_asks_for_octave_variable():
    rows = ROWS.replace(",", " ")
    content = (
        f"# name: X\n# type: matrix\n{rows}\n# name: V\n# type: matrix\n1.5 7.5 3.5\n".encode()
    )
    with pytest.raises(ValueError, match=r"\['X', 'V'\].*sheet='X'"):
        load_table(content)
    assert_allclose(load_table(content, sheet="X").data, X)
    assert load_table(content, sheet="V").data.tolist() == [[1.5, 7.5, 3.5]]


def test_read_class_list_gives_applicable_encoding_advice(tmp_path):
    (path := tmp_path / "list.csv").write_bytes("id,name\n7,Иванов\n".encode("cp1251"))
    with pytest.raises(CourseError, match=r"CSV UTF-8.*\.xlsx") as error:
        read_class_list(path)
    assert "encoding=" not in str(error.value)


def test_load_table_keeps_rows_of_excel_errors():
    assert len(load_table(f"a,b,c\n{ROWS}#N/A,#N/A,#N/A\n".encode()).data) == 31


@pytest.mark.parametrize(
    ("text", "argument", "value"),
    [
        ("a,b,c\n(1),(2),(3)\n" + ROWS, "skip_lines", [2]),
        ("30,3\n" + ROWS, "skip_lines", [1]),
        ("k,a,b,c\n" + SUMMARIES + NAMED, "skip_lines", [2, 3, 4, 5, 6]),
        ("k,a,b,c\n" + NAMED + SUMMARIES, "skip_lines", [32, 33, 34, 35, 36]),
        ("a,b,c\n" + ROWS + ",".join(map(str, X.sum(0) * 1.01)), "skip_lines", [32]),
        ("conc0,2.5,1,0.5\n" + NAMED, "header", True),
        ('"0" "2" "24"\n' + NAMED.replace(",", " "), "header", True),
        (FRAME.assign(tel=(X[:, 0] * 1e7 + 1e8 + 7).astype(int)).to_csv(), "features", [1, 2, 3]),
    ],
    ids=["numbering", "size", "top", "bottom", "total", "doses", "R", "long integers"],
)
def test_load_table_offers_correct_argument(text, argument, value):
    with pytest.raises(ValueError) as error:
        load_table(text.encode())
    assert f"{argument}={value}" in str(error.value)
    assert_allclose(load_table(text.encode(), **{argument: value}).data, X)


def test_load_table_excludes_postcode():
    assert_allclose(load_table(FRAME.assign(Postcode=[2000, 3141] * 15)).data, X)


def test_load_table_rejects_mostly_censored_column():
    with pytest.raises(ValueError, match=r"'<0\.05' in column 'p'"):
        load_table(FRAME.assign(p=["<0.05"] * 28 + ["0.07", "0.2"]))


def test_load_table_preserves_numeric_cells():
    content = build_workbook(data=[["x", "y"], [1.125, "1,5"], [1.25, "2,5"]])
    assert load_table(content).data.tolist() == [[1.125, 1.5], [1.25, 2.5]]


def test_load_table_asks_about_codebook():
    content = build_workbook(
        codebook=[[1, "a", "length"], [2, "b", "width"]], data=[["a", "b", "c"], *X.tolist()]
    )
    with pytest.raises(ValueError, match="sheet='data'"):
        load_table(content)
    assert_allclose(load_table(content, sheet="data").data, X)


@pytest.mark.parametrize(
    ("first_row", "labels", "expected"),
    [
        ([0.9, 0.05], [0, -1, 0], [0, -1, 0]),
        ([0.9, 0.3], None, [0, 1, 0]),
        ([0.9, 0.05], [0, 1, 0], [0, 1, 0]),
    ],
)
def test_save_memberships_labels_noise(first_row, labels, expected, tmp_path):
    table = load_table(b"x\n1.5\n2.5\n3.5\n")
    U = [first_row, [0.01, 0.02], [0.8, 0.1]]
    path = save_memberships(table, U, tmp_path / "a.csv", labels=labels)
    assert pd.read_csv(path)["cluster"].tolist() == expected


def test_save_memberships_leaves_ambiguous_cluster_blank(tmp_path):
    table = load_table(b"x\n1.5\n2.5\n")
    with pytest.warns(UserWarning, match="blank in 1 row.*fitted model"):
        path = save_memberships(table, [[0.9, 0.05], [0.01, 0.02]], tmp_path / "a.csv")
    assert path.read_text("utf-8-sig").split()[1:] == ["1.5,0,0.9,0.05", "2.5,,0.01,0.02"]


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (NoiseClustering(2, delta=5, random_state=0), -1),
        (PossibilisticCMeans(2, eta=1, init=np.array([[0.5], [50.5]])), 1),
    ],
)
def test_save_memberships_uses_model_labels(model, expected, tmp_path):
    table = load_table(b"x\n0.1\n1.1\n0.5\n50.1\n51.1\n50.5\n70.5\n")
    saved = pd.read_csv(save_memberships(table, model.fit(table.data), tmp_path / "a.csv"))
    assert saved["cluster"].tolist() == model.labels_.tolist()
    assert saved["cluster"].iloc[-1] == expected
    assert_allclose(saved.iloc[:, 2:], model.memberships_)
