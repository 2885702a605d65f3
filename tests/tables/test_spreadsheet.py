import pytest

from fcm_teach.tables.spreadsheet import as_text


@pytest.mark.parametrize(
    "cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1+1", "\t=1", "\r=1", "＝1+1", "-1-1", "=\n1"]
)
def test_a_formula_gets_an_apostrophe(cell):
    assert as_text(cell) == "'" + cell


@pytest.mark.parametrize("cell", ["-3", "-0,5", "+1e-3", "-.5", "-5%", "-", "", "a=b", "密度"])
def test_numbers_and_plain_text_are_unchanged(cell):
    assert as_text(cell) == cell
