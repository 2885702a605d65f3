"""The same table, written in many ways, must read the same."""

import io
from datetime import UTC, datetime

import ipywidgets
import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.datasets import load_wine

from fcm_teach import load_table
from fcm_teach.tables import grid, load, sample_path, workbook

FRAME = pd.DataFrame(
    {
        "length": [5.1, -4.9, 7.25, 6.4, 0.3, 5.8],
        "weight": [1200, 35, 410, 77, 980, 64],
        "kind": ["a", "a", "b", "b", "a", "b"],
    }
)
PLAIN = FRAME.to_csv(index=False, lineterminator="\n")
BARE = PLAIN.split("\n", 1)[1]
NUMBERS = FRAME[["length", "weight"]].to_numpy()
R_TABLE = '"length" "weight" "kind"\n' + "".join(
    f'"car {i}" {a} {b} "{c}"\n' for i, a, b, c in FRAME.itertuples()
)
NAMED = {
    "plain": PLAIN,
    "semicolons": PLAIN.replace(",", ";"),
    "decimal commas": FRAME.to_csv(index=False, sep=";", decimal=","),
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "tabs and decimal commas": FRAME.to_csv(index=False, sep="\t", decimal=","),
    "spaces and decimal commas": FRAME.to_csv(index=False, sep=" ", decimal=","),
    "bars": PLAIN.replace(",", "|"),
    "aligned": FRAME.to_string(),
    "space after commas": PLAIN.replace(",", ", "),
    "old Mac": PLAIN.replace("\n", "\r"),
    "byte-order mark": "\ufeff" + PLAIN,
    "trailing separators": PLAIN.replace("\n", ",\n"),
    "trailing separators below the header": "length,weight,kind\n" + BARE.replace("\n", ",\n"),
    "empty rows": PLAIN.replace("\n7.25", "\n\n  \n,,\n7.25") + ",,\n\n",
    "title": "Catch of 2024\n\n" + PLAIN,
    "padded title": "Catch,,\n,,\n" + PLAIN,
    "title with a line break": '"Catch\nof 2024",,\n' + PLAIN,
    "export details": "sep=,\nExported,today\nRows,6\n\n" + PLAIN,
    "units": "length,weight,kind\ncm,g,\n" + BARE,
    "units in every column": "length,weight,kind\ncm,g,name\n" + BARE,
    "a remark as wide as the header": "Note: wet,cold,windy\n" + PLAIN,
    "blank units": "length,weight,kind\n-,-,\n" + BARE,
    "currency units": "length,weight,kind\n-,$,\n" + BARE,
    "group names": "size,,\n" + PLAIN,
    "thousands and currency": PLAIN.replace("1200", '"$1,200"').replace("-4.9", "(4.9)"),
    "pandas index": FRAME.to_csv(),
    "R write.csv": FRAME.set_axis(range(1, 7)).to_csv(quoting=1),
    "R write.table": R_TABLE,
    "NumPy savetxt": "# " + PLAIN.replace(",", " "),
}
UNNAMED = {
    "plain": BARE,
    "title": "Catch of the day\n" + BARE,
    "a semicolon ends each row": BARE.replace("\n", ";\n"),
    "doubled tabs": BARE.replace(",", "\t").replace("\t410", "\t\t410"),
    "spaces and tabs": BARE.replace(",a", "\ta").replace(",b", "\tb").replace(",", "  "),
    "pandas' own names": "0,1,2\n" + BARE,
}


def assert_is_frame(table):
    assert_array_equal(table.data, NUMBERS)
    assert table.target.tolist() == FRAME.kind.tolist()


@pytest.fixture(params=["bytes", "path"])
def read(request, tmp_path):
    def read(content, **arguments):
        source = content.encode()
        if request.param == "path":
            source = tmp_path / "我的 data.csv"
            source.write_bytes(content.encode())
        return load_table(source, **arguments)

    return read


@pytest.mark.parametrize("form", NAMED)
def test_forms_with_a_header(form, read):
    table = read(NAMED[form])
    assert_is_frame(table)
    assert table.feature_names == ["length", "weight"]


@pytest.mark.parametrize("form", UNNAMED)
def test_forms_without_names(form, read):
    assert_is_frame(read(UNNAMED[form]))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", ["密度", "含糖率", "好瓜"]),
        ("big5", ["長度", "重量", "種類"]),
        ("cp932", ["長さ", "重さ", "品種の名前"]),
        ("utf-16", ["密度", "Größe", "вес"]),
    ],
)
def test_encodings(encoding, names):
    table = load_table((",".join(names) + "\n" + BARE).encode(encoding))
    assert table.frame.columns.tolist() == names


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
@pytest.mark.parametrize("price", ["£224.97", "224.97\xa0€"])
def test_currency_signs_do_not_pass_for_a_language(price, encoding):
    table = load_table(f"T (°C),price\n1.5,{price}\n2.5,£3\n".encode(encoding))
    assert table.feature_names == ["T (°C)", "price"]
    assert table.data[:, 1].tolist() == [224.97, 3]


@pytest.mark.parametrize(
    "cell", ["-$0.45", "$-0.45", "($0.45)", "$ (0.45)", "0.45-", "–0.45", "-R$ 0.45", "-0.45 EUR"]
)
def test_negative_prices(cell):
    table = load_table(f"x,price\n1.5,{cell}\n2.5,$3.10\n".encode())
    assert table.data[:, 1].tolist() == [-0.45, 3.1]


@pytest.mark.parametrize(
    "row",
    [
        "5.1,3.5,0.2;",
        "5.1 3.5 0.2 ;",
        "5.1\t3.5\t0.2;;",
        "5,1;3,5;0,2;",
        "5.1 3.5 0.2,",
        "5.1,3.5,0.2|",
    ],
)
def test_a_mark_after_the_last_number(row):
    table = load_table(f"{row}\n".encode() * 12)
    assert table.data.tolist() == [[5.1, 3.5, 0.2]] * 12
    assert table.target is None


@pytest.mark.parametrize(
    ("encoding", "word"), [("cp1252", "Länge"), ("cp1252", "Cantù"), ("cp1251", "длина")]
)
def test_load_table_asks_for_uncertain_encoding(encoding, word):
    content = f"{word},weight,kind\n{BARE}".encode(encoding)
    try:
        names = load_table(content).feature_names
    except ValueError as error:
        assert f"{word!r} with encoding={encoding!r}" in str(error)
        names = load_table(content, encoding=encoding).feature_names
    assert names == [word, "weight"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("gbk", ["年龄", "收入"]), ("gbk", ["身高", "体重"]), ("cp1252", ["Größe", "Höhe"])],
)
def test_load_table_decodes_short_header_above_many_rows(encoding, names):
    content = ",".join(names) + ",kind\n" + BARE * 100
    assert load_table(content.encode(encoding)).feature_names == names


def test_encoding_question_shows_word_that_differs_between_code_pages():
    content = "Különböző,weight,kind\n" + BARE.replace(",a", ",közönségesebb")
    with pytest.raises(ValueError, match="\n  'Különböző' with encoding='cp1250'"):
        load_table(content.encode("cp1250"), encoding="utf-8")


@pytest.mark.parametrize(("encoding", "word"), [("cp1250", "Łódź"), ("gbk", "好瓜")])
def test_load_table_asks_about_word_beyond_chardet_window(encoding, word):
    content = "1.5,2.5,abc\n" * 40_000 + f"1.5,2.5,{word}\n"
    with pytest.raises(ValueError, match=f"{word!r} with encoding={encoding!r}"):
        load_table(content.encode(encoding))


def test_load_table_checks_encoding_after_long_ascii_head():
    content = "1.5,2.5,abc\n" * 20_000 + "1.5,2.5,这是好瓜\n"
    assert load_table(content.encode()).target[-1] == "这是好瓜"
    with pytest.raises(ValueError, match="'这是好瓜' with encoding='gbk'"):
        load_table(content.encode("gbk"))


@pytest.mark.parametrize("gap", ["", "?", " ? ", "NA", "n/a", "-", ".", "None", "#DIV/0!"])
def test_a_gap_is_nan_and_its_row_stays(gap):
    for content in (PLAIN, BARE):
        table = load_table(content.replace("5.1", gap).encode())
        assert_array_equal(table.data, np.where(NUMBERS == 5.1, np.nan, NUMBERS))


def test_a_row_of_gaps_stays():
    table = load_table(b"x,y\nNA,NA\n1.5,2.5\n,\n?,?\n")
    assert_array_equal(table.data, [[np.nan] * 2, [1.5, 2.5], [np.nan] * 2])


def test_the_view_says_which_lines_were_skipped_or_passed_over():
    table = load_table(("Catch\n" + PLAIN).encode(), skip_lines=[6, 4])
    assert len(table.data) == 4
    for view in (repr(table), table._repr_html_()):
        assert "Skipped line(s) [4, 6]" in view
        assert "start on line 3" in view
    assert len(load_table(PLAIN.encode()).notes) == 1


def test_years_can_name_columns():
    table = load_table(b"country,2019,2020\nChile,3.5,4\nPeru,1,2\n")
    assert table.feature_names == ["2019", "2020"]
    table = load_table(b"country,2020,2019\nChile,3.5,4\nPeru,1,2\n")
    assert table.feature_names == ["2020", "2019"]


def test_wavelengths_can_name_columns():
    table = load_table(b"400,410,420,430\n0.1,0.2,0.3,0.4\n0.5,0.1,0.2,0.2\n")
    assert table.feature_names == ["400", "410", "420", "430"]


def test_text_with_spaces_and_numbers_does_not_make_spaces_the_separator():
    table = load_table(b"x,y,day\n1.5,2,5 Mar 2024\n2.5,7,6 Mar 2024\n")
    assert table.data.tolist() == [[1.5, 2], [2.5, 7]]


@pytest.mark.parametrize(
    ("content", "message", "settled_by", "expected"),
    [
        ('x,y\n"1,234",2\n5,3\n', "'x'.*decimal=", {"decimal": ","}, [[1.234, 2], [5, 3]]),
        ("x;y\n1.234;2\n987;3\n", "'x'.*decimal=", {"decimal": ","}, [[1234, 2], [987, 3]]),
        ("x\n1,5\n2,25\n", "'x'.*separator=", {"separator": ";"}, [[1.5], [2.25]]),
        ("0,1,2\n5,9,7\n", "line 1.*header=", {"header": True}, [[5, 9, 7]]),
        ("x\n1\n2\nlow\n", "line 4.*'x'.*missing=", {"missing": "low"}, [[1], [2], [np.nan]]),
        ("x\n1\ninf\n", "line 3.*finite", {"skip_lines": [3]}, [[1]]),
        ("n,x\na,1\nb,2\nTotal,3\n", r"skip_lines=\[4\]", {"skip_lines": [4]}, [[1], [2]]),
        ("n,x\na,1\nb,2\nSource: us\n", r"skip_lines=\[4\]", {"skip_lines": [4]}, [[1], [2]]),
        ("1 2.5\n3\n4 5.5\n", "line 2 has 1", {"skip_lines": 2}, [[1, 2.5], [4, 5.5]]),
        ("ca. 1 2\n3 4.5\n5 6.5\n", "line 1 has 3", {"skip_lines": 1}, [[3, 4.5], [5, 6.5]]),
        ("x,y\n1,2\n3,4,5\n6,7\n", "line 3 has 3", {"skip_lines": 3}, [[1, 2], [6, 7]]),
    ],
)
def test_an_error_names_the_argument_that_settles_it(content, message, settled_by, expected):
    with pytest.raises(ValueError, match=message):
        load_table(content.encode())
    assert_array_equal(load_table(content.encode(), **settled_by).data, expected)


@pytest.mark.parametrize(("row", "message"), [("1,2,3,4", "has 4 cells"), ("oops,2,a", "'oops'")])
def test_a_fault_far_down_is_found(row, message, read):
    with pytest.raises(ValueError, match=f"line 1202 .*{message}"):
        read(PLAIN + BARE * 199 + row + "\n" + BARE)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"a,b\n", "no rows with numbers"),
        (b"id,kind\n1,a\n2,a\n", "no column is left"),
        (b"\xd0\xcf\x11\xe0....", "damaged, too large or locked"),
        (b"PK\x03\x04 cut short", "an archive"),
        (b'x,y\n1,2\n3,"4\n5,6\n', "quotes"),
        (b'[{"x": 1},\n{"x": 2}]', "JSON"),
        ((), "holds 0 files"),
    ],
)
def test_what_is_not_a_table_is_refused(content, message):
    with pytest.raises(ValueError, match=message):
        load_table(content)


def test_uploads_and_open_files():
    details = {"type": "text/csv", "size": len(PLAIN), "last_modified": datetime.now(UTC)}
    file = {"name": "mine.csv", "content": memoryview(PLAIN.encode()), **details}
    values = {7: {"mine.csv": {"metadata": details, "content": PLAIN.encode()}}, 8: (file,)}
    widget = ipywidgets.FileUpload()
    widget.set_trait("value", values[int(ipywidgets.__version__[0])])
    for source in (widget, *values.values(), file):
        assert load_table(source).name == "mine.csv"
    for source in (widget, io.BytesIO(PLAIN.encode()), io.StringIO(PLAIN)):
        assert_is_frame(load_table(source))


def catch_book():
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    catch = book.create_sheet("捕获")
    for row in [["Catch"], [], list(FRAME), *FRAME.to_numpy().tolist()]:
        catch.append([None, *row])
    book.create_sheet("other").append([1.5, 2.5])
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_excel():
    table = load_table(catch_book())
    assert_is_frame(table)
    assert "sheet '捕获'" in repr(table)
    assert load_table(catch_book(), sheet="other").data.tolist() == [[1.5, 2.5]]
    with pytest.raises(ValueError, match=r"sheet='x'.*other"):
        load_table(catch_book(), sheet="x")


@pytest.mark.parametrize(
    ("module", "limit"),
    [(load, "MAX_BYTES"), (grid, "MAX_CELLS"), (workbook, "MAX_SHEET_CELLS")],
)
def test_limits(module, limit, monkeypatch):
    monkeypatch.setattr(module, limit, 10)
    with pytest.raises(ValueError, match="limit"):
        load_table(catch_book())


def test_the_sample_is_wine_with_a_few_gaps():
    wine = load_wine(as_frame=True)
    table = load_table(sample_path())
    known = ~np.isnan(table.data)
    assert (~known).sum() == 5
    assert table.data[known] == pytest.approx(wine.data[table.feature_names].values[known], 1e-3)
    assert_array_equal(pd.factorize(table.target)[0], wine.target)
