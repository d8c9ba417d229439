import csv
import io

import pytest

from bot.ui.sheets import csv_file


def read(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1+2", "@everyone", " =1", "\t=1", "\r=1", "＝1"])
def test_text_that_would_run_as_a_formula_is_marked_as_text(formula):
    assert read(csv_file([{"Name": formula}])) == [["Name"], [f"'{formula}"]]


def test_everything_else_is_kept_as_it_is():
    data = csv_file([{"Name": 'Zoë, "Z"\n**x**', "Credits": -5}, {"Name": "a=b", "Notes": "late"}])
    assert data.startswith(b"\xef\xbb\xbf")
    assert read(data) == [["Name", "Credits", "Notes"], ['Zoë, "Z"\n**x**', "-5", ""], ["a=b", "", "late"]]
