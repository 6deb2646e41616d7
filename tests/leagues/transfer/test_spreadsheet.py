import pytest

from leagues.transfer.spreadsheet import protected, unprotected


@pytest.mark.parametrize("text", ["=1+1", "+44", "-x", "@SUM(A1)", "\tx", "'=already"])
def test_what_a_spreadsheet_would_run_is_quoted_and_comes_back(text):
    assert protected(text) == f"'{text}"
    assert unprotected(protected(text)) == text


@pytest.mark.parametrize("cell", ["O'Neil", "'t Hooft", -16.0])
def test_anything_else_is_left_alone(cell):
    assert protected(cell) == cell
