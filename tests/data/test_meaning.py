"""What labels, numbers and groups are taken to mean. All the data here are made up."""

import numpy as np
import pandas as pd
import pytest

from lib.data import Counts, read_counts, reader

COUNTS = {"successes": "y", "trials": "n"}


def column(cells):
    return "id;result\n" + "".join(f"{i};{cell}\n" for i, cell in enumerate(cells.split("/")))


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        ("1/Yes/TRUE/1.0/1,0/0/no/False/0.00", {}, (5, 9, 0)),
        ("1//NA/nan/./0", {}, (1, 2, 4)),
        ("0/0", {}, (0, 2, 0)),
        ("0/0", {"success": 1}, (0, 2, 0)),
        ("yes/no/no", {"success": False}, (2, 3, 0)),
        ("1/2/2", {"success": 2}, (2, 3, 0)),
        ("1/2/2", {"success": 1}, (1, 3, 0)),
        ("+/-/-", {"success": "+"}, (1, 3, 0)),
        ("Cured/ cured /ill", {"success": "CURED"}, (2, 3, 0)),
        ("None/Rash/None", {"success": "Rash"}, (1, 3, 0)),
        ("NA/EU/EU", {"success": "NA"}, (1, 3, 0)),
        ("ill/ill", {"success": "cured", "failure": "ill"}, (0, 2, 0)),
        ("AA/Aa/aa", {"success": "aa", "failure": ["AA", "Aa"]}, (1, 3, 0)),
        ("1/2/3/4", {"success": range(3, 5), "failure": [1, 2]}, (2, 4, 0)),
        ("1/0/-99/lost", {"missing": [-99, "lost"]}, (1, 2, 2)),
    ],
)
def test_labels(read, cells, options, expected):
    assert read(column(cells), outcome="result", **options) == expected


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        ("ill/cured/ill", {}, "holds 'ill', 'cured'.*success="),
        ("ill/cured", {"success": "cure"}, "holds 'cured', 'ill'"),
        ("ill/ill", {"success": "cured"}, "no successes"),
        ("ill/cured/ill", {"success": "cure", "failure": "ill"}, "Row 3 has 'cured'"),
        ("1/2/2", {}, "Row 3 has '2'.*success="),
        ("ill/cured/curd/ill", {"success": "cured"}, "Row 4 has 'curd'"),
        ("1/lost/lost/0", {"success": 1}, "Row 3 has 'lost'"),
        ("NA/NA", {}, "no trials"),
        ("1/0", {"success": 1, "missing": 1}, "only one of"),
        ("1/0", {"failure": 0}, "also give success="),
        ("1/0", {"trials": "id"}, "not both"),
        ("1/0", {"by": "result"}, "named twice"),
    ],
)
def test_unclear_labels(read, cells, options, message):
    with pytest.raises(ValueError, match=message):
        read(column(cells), outcome="result", **options)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("x n y\n-0.8 5 0\n0.7  5 5\n", (5, 10, 0)),
        ("y,n\n3.0,1e1\n0,0\n", (3, 10, 0)),
        ("y;n\n3,0;10,00\n", (3, 10, 0)),
        ('y,n\n"241,945","493,472"\n', (241945, 493472, 0)),
        ("y;n\n1\u00a0200;1.234.567\n", (1200, 1234567, 0)),
        ("y,n\n1,5\n,7\n2,NA\n", (1, 5, 2)),
        ("y,n\n1,5\nNA,NA\n\n2,7\n", (3, 12, 1)),
        ("y,n\n1,5\n,\n\n2,7\n", (3, 12, 0)),
        ("y n\n1 5\n2 NA\n", (1, 5, 1)),
        ("y,n\n1,5\n1,5\n", (2, 10, 0)),
        ("g,y,n\na,1,5\nb,2,6\nTOTAL,3,11\n", (3, 11, 0)),
    ],
)
def test_counts(read, content, expected):
    assert read(content, **COUNTS) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("y,n\n1,5\n6,5\n", "Row 3 has 6 successes.*swapped"),
        ("y,n\n1,5\n-1,5\n", "Row 3 has '-1'"),
        ("y,n\n0.25,5\n", "not a count"),
        ("y,n\nTRUE,5\n", "not a count"),
        ("y;n\n3;5.000\n", "thousands or a decimal"),
        ("y;n\n3;5,000\n", "thousands or a decimal"),
        ("y,n\n1,1e400\n", "over the limit"),
        ("y,n\n1,9000000000000000000\n", "over the limit"),
        ("g,y,n\na,1,5\nSubtotal,1,5\nb,2,7\n", "Row 3 looks like a total"),
        ("g,y,n\na,1,5\nb,2,6\nTotal,4,11\n", "Row 4 looks like a total"),
        ("g,y,n\na,1,5\nb,2,6\nSumme,3,11\n", "Row 4 is the sum"),
        ("g,y,n\na,2,10\nb,4,10\nMean,3,10\n", "Row 4 looks like a total"),
        ("g,y,n\nAll,3,11\na,1,5\nb,2,6\n", "Row 2 is the sum"),
    ],
)
def test_unclear_counts(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content, **COUNTS)


def test_a_code_for_missing_in_a_column_of_counts(read):
    assert read("y,n\n1,5\n999,7\n", **COUNTS, missing=999) == (1, 5, 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,cured\n1,1\n2,0\nTotal,1\n", "Row 4 looks like a total"),
        ("id,cured\n1,1\n2,0\nSum,1\n", "Row 4 looks like a total"),
        ("cured,Freq\nyes,38\nno,17\n", "several trials"),
        ("cured,patients\nyes,38\nno,17\n", "several trials"),
    ],
)
def test_a_summary_does_not_pass_for_a_trial(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content, outcome="cured")


def test_group_names_are_kept_as_written(read):
    content = "g,ok\nTotal,1\nNA,0\nNone,1\n,1\n007,0\n1.10,1\n1.1,0\nTotal,0\n"
    groups = read(content, outcome="ok", by="g")
    assert list(groups) == ["Total", "NA", "None", "(blank)", "007", "1.10", "1.1"]
    assert groups["Total"] == (1, 2, 0)


def test_merged_group_cells_are_refused(read):
    with pytest.raises(ValueError, match="Row 3 has nothing in column 'g'"):
        read("g,ok\na,1\n,0\nb,1\n,1\n", outcome="ok", by="g")


def test_too_many_groups(read, monkeypatch):
    monkeypatch.setattr(reader, "MAX_GROUPS", 1)
    with pytest.raises(ValueError, match="right column"):
        read("g,ok\na,1\nb,0\n", outcome="ok", by="g")


@pytest.mark.parametrize("dtype", [float, "Int64", "boolean", "category", object])
def test_a_dataframe(dtype):
    frame = pd.DataFrame({"dose": [2, 1, 2, 2], "ok": pd.Series([1, 0, np.nan, 1]).astype(dtype)})
    before = frame.copy()
    groups = read_counts(frame, outcome="ok", by="dose")
    assert groups == {"2": Counts(2, 2, 1), "1": Counts(0, 1, 0)}
    assert groups[2] == groups["2"]
    assert read_counts(frame["ok"]) == Counts(2, 3, 1)
    pd.testing.assert_frame_equal(frame, before)


def test_a_dataframes_rows_go_by_their_index():
    with pytest.raises(ValueError, match="Row b has 6"):
        read_counts(pd.DataFrame({"y": [1, 6], "n": [5, 5]}, index=["a", "b"]), **COUNTS)


def test_what_is_shown():
    frame = pd.DataFrame({"arm": ["new", "old", "old"], "state": ["well", "ill", None]})
    groups = read_counts(frame, outcome="state", success="well", by="arm")
    assert repr(groups) == (
        "new: y = 1 success in n = 1 trial, 0 missing\n"
        "old: y = 0 successes in n = 1 trial, 1 missing\n"
        "Column 'state': success is 'well', failure is 'ill'"
    )
    with pytest.raises(KeyError, match="'new', 'old'"):
        groups["other"]


@pytest.mark.parametrize(("source", "options"), [([1, 0], {}), ("a.csv", {"outcome": ["a"]})])
def test_wrong_types(source, options):
    with pytest.raises(TypeError):
        read_counts(source, **options)


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("0\nTrue\nFalse\nTrue\n", {}, (2, 3, 0)),
        ("0\n1\n1\n", {}, (2, 3, 0)),
        ("r\nlived\ndied\n", {"outcome": "r", "success": "lived"}, (1, 2, 0)),
        ("r\n+\n-\n", {"outcome": "r", "success": "+"}, (1, 2, 0)),
        ("g,r\na,1\nb,\n,\n,0\n", {"outcome": "r"}, (1, 2, 1)),
        ("g,r\na,1\nb\n\nc,0\n", {"outcome": "r"}, (1, 2, 1)),
        ("g,y,n\na,1,3\nb,,5\nTotal,1,8\n", COUNTS, (1, 3, 1)),
        ('y,n\n"1,200","3,000"\n5,"12,0"\n', COUNTS, (1205, 3012, 0)),
        ("y,n\n-99,-99\n1,3\n", COUNTS | {"missing": -99}, (1, 3, 1)),
        ("y n\n99 100\n1 3\n", COUNTS | {"missing": 99}, (1, 3, 1)),
        ("y,n\n0,100\n1,3\n", COUNTS | {"missing": 0}, (1, 3, 1)),
        ("y,n\nLost,9\nlost,9\n1,3\n", COUNTS | {"missing": "lost"}, (1, 3, 2)),
    ],
)
def test_a_file_that_is_easy_to_misread(read, content, options, expected):
    assert read(content, **options) == expected


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("yse\nyes\nno\n", {}, "slip for 'yes'"),
        ("r\ncured\ncurde\n", {"outcome": "r", "success": "cured"}, "Row 3"),
        ("r\ncured\n?\n", {"outcome": "r", "success": "cured"}, "Row 3"),
        ("id,r\n1,ok\nid,r\n2,ok\n", {"outcome": "r", "success": "ok"}, "Row 3"),
        ("g,y,n\na,1,3\nb,,5\nc,1,4\n,2,12\n", COUNTS, "Row 5 is the sum"),
        ("g,r\na,1,0\nb\n", {"outcome": "r"}, "Row 2 has 3 cells"),
    ],
)
def test_a_slip_is_not_counted(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)
