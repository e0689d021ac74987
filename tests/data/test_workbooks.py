import io
import zipfile

import pytest
from openpyxl import Workbook

from lib.data import files

TABLE = [["Made-up trial"], [], [None, "arm", "cured"], [None, "a", True], [None, "b, c", 0.0]]


def workbook(**sheets):
    book = Workbook()  # its first sheet stays empty
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def test_the_sheet_that_has_the_columns_is_read(read):
    content = workbook(notes=[["Read me"]], data=TABLE)
    assert read(content, outcome="cured", by="arm") == {"a": (1, 1, 0), "b, c": (0, 1, 0)}


def test_two_likely_sheets_need_a_choice(read):
    content = workbook(may=TABLE, june=TABLE[:-1])
    with pytest.raises(ValueError, match="sheet= and one of 'may', 'june'"):
        read(content, outcome="cured")
    assert read(content, outcome="cured", sheet="June") == (1, 1, 0)


def test_rows_are_numbered_as_in_the_spreadsheet(read):
    with pytest.raises(ValueError, match="Row 7 has 'lost'"):
        read(workbook(data=[*TABLE, [], [None, "a", "lost"]]), outcome="cured")


@pytest.mark.parametrize("margin", [[], [None]])
def test_a_lone_column_with_no_header(read, margin):
    assert read(workbook(data=[[*margin, value] for value in (1, 0, "NA", 1)])) == (2, 3, 1)


def test_a_workbook_that_unpacks_to_too_much(read, monkeypatch):
    content = workbook(data=TABLE)
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", len(content))
    with pytest.raises(ValueError, match="unpacks"):
        read(content, outcome="cured")


def test_other_archives_and_damaged_workbooks(read):
    other = io.BytesIO()
    with zipfile.ZipFile(other, "w") as archive:
        archive.writestr("data.csv", "1\n0\n")
    for content in other.getvalue(), workbook(data=TABLE)[:500]:
        with pytest.raises(ValueError, match="not a readable xlsx"):
            read(content)
