"""Files as people save and type them. All the data here are made up."""

import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lib.data import files, read_counts, rows

CLEAN = "id,arm,cured\n1,Zürich,yes\n2,Málaga,no\n3,Zürich,NA\n4,Málaga,yes\n5,Zürich,yes\n"
BY_ARM = {"Zürich": (2, 2, 1), "Málaga": (1, 2, 0)}
COUNTS = {"successes": "y", "trials": "n"}
PROPERTY = settings(
    derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)

SAVED = {
    "clean": CLEAN,
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    **{repr(end): CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\n\n", ",\n")},
    **{repr(mark): CLEAN.replace(",", mark) for mark in (";", "\t", "|", " ", "   ", " , ")},
    "spaces and tabs": CLEAN.replace(",", " \t"),
    "indented": "  " + CLEAN.replace(",", "  ").replace("\n", " \n  "),
    "no last line end": CLEAN.strip(),
    "empty rows": CLEAN.replace("\n3", "\n,,\n  \n3") + ",,\n\n",
    "comments": '# a, b, c, "d\n' + CLEAN.replace("\n3", '\n# 9,Zürich,no\n#"check\n3') + "# end",
    "footnotes": CLEAN + '\nSource: a made-up trial\n"Checked, twice"\n\nNA means lost\n',
    "padded footnote": CLEAN + ",,\nSource: a made-up trial,,\n,,\n",
    "comment after a value": CLEAN.replace(",no", ",no # checked twice"),
    "comment after spaces": CLEAN.replace(",", " ").replace(" no", " no  # checked twice"),
    "long preamble": "# words\n" * 300 + CLEAN,
    "title": "Trial of 1999, by arm\n\n" + CLEAN,
    "padded title": "Trial,,\n,,\n" + CLEAN,
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "header in capitals": CLEAN.replace("arm,cured", "Arm , CURED"),
    "header starts with #": CLEAN.replace("id", "#"),
    "header in a comment": "# " + CLEAN,
    "header from numpy": "# " + CLEAN.replace(",", " "),
    "row numbers from R": CLEAN.replace("id,", "").replace(",", " "),
    "unnamed index": CLEAN.replace("id", '""'),
    "every id starts with #": CLEAN.strip().replace("\n", "\n#") + "\n# end",
    "# inside a cell": CLEAN.replace("\n2", "\nbed # 2"),
    "line break in a cell": CLEAN.replace("\n2", '\n"two,\nlines"'),
    "separators end the rows": CLEAN.replace("\n", ",\n").replace("cured,", "cured"),
    "letter case": CLEAN.replace("4,Málaga,yes", "4, MÁLAGA ,Yes"),
    "accents apart": CLEAN.replace("5,Zü", "5,Zu\u0308"),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_every_way_of_saving_gives_the_same_counts(read, content):
    assert read(content, outcome="cured", by="arm") == BY_ARM


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("0\n1\n1\n", {}, (2, 3, 0)),
        ("1\n", {}, (1, 1, 0)),
        ("NA\n1\n0\n", {}, (1, 2, 1)),
        ("1\n\n0\n# note\n1\n\n\n", {}, (2, 3, 1)),
        ('cured\n1\n""\n#N/A\n0\n', {}, (1, 2, 2)),
        ("1,\n0,\n1,\n", {}, (2, 3, 0)),
        (" 1\n 0\n 1\n", {}, (2, 3, 0)),
        ("1.000000000000000000e+00\n0.000000000000000000e+00\n", {}, (1, 2, 0)),
        ("Seeds, tray 2\n\nsprouted\nYes\nNO\n", {}, (1, 2, 0)),
        ("Seeds sown in May\nsprouted\ntrue\nFALSE\n", {}, (1, 2, 0)),
        ("y\n1\n0\n", {}, (1, 2, 0)),
        ("heads\ntails\ntails\nheads\n", {"success": "tails"}, (2, 4, 0)),
        ("toss\ntails\nheads\nheads\n", {"success": "heads"}, (2, 3, 0)),
        ("state\nmuch better\nno change\nno change\n", {"success": "much better"}, (1, 3, 0)),
        ("state\nnot ill\nvery ill\n", {"outcome": "state", "success": "not ill"}, (1, 2, 0)),
    ],
)
def test_a_lone_column(read, content, options, expected):
    assert read(content, **options) == expected


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (
            "# note\n\nid,cured\n1,yes\n\n# more\n2,maybe\n",
            {"outcome": "cured"},
            "Row 7 has 'maybe'",
        ),
        ("1\n0\n2\n", {}, "Row 3 has '2'"),
        ("2\n0\n1\n", {}, "Row 1 has '2'"),
        ("cured\nmaybe\n0\n1\n", {}, "Row 2 has 'maybe'"),
        ("cured\n#DIV/0!\n0\n1\n", {}, "Row 2 has '#DIV/0!'"),
        ("died\nlived\nlived\n", {"success": "lived"}, "name or the only failure"),
        (CLEAN, {"outcome": "curd"}, "Did you mean 'cured'"),
        ("A title\n\n" + CLEAN, {"outcome": "xyz"}, "'id', 'arm', 'cured'"),
        ("yes\nno\n", {"outcome": "yes"}, "looks like a value"),
        (CLEAN + "6,Zürich,no\n", {"outcome": "Zürich"}, "no column 'Zürich'"),
        (CLEAN, {}, "Name a column"),
        ("a,0\nb,1\n", {"outcome": "cured"}, "add a row of names"),
        ("y,y,n\n1,2,3\n", COUNTS, "2 columns are called 'y'"),
        ("y,n\n1,5\n1,234,5000\n2,6\n", COUNTS, "Row 3 has 3 cells"),
        ("x n y\n1 5 0\n5 1\n3 5 2\n", COUNTS, "Row 3 has too few"),
        ("y,n\n1,5\n#2,5\n", COUNTS, "Row 3 starts with #"),
        ('g,y,n\na,1,5\n"b,2,5\nc,3,5\n', COUNTS, "Row 3 opens a quote"),
        ('g,y,n\na,1,5\n",2,5\n",3,5\n', COUNTS, "Row 3 opens a quote"),
        ("y,n\n", COUNTS, "no rows"),
        ("", {}, "empty"),
        (" \n\n", {}, "empty"),
        (b"\xd0\xcf\x11\xe0\0\0", {}, "not plain text"),
        (CLEAN, {"outcome": "cured", "sheet": "a"}, "Only an xlsx"),
    ],
)
def test_a_fault_is_reported_where_it_is(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


@pytest.mark.parametrize(
    ("path", "message"), [("https://example.invalid/a.csv", "Download"), ("absent.csv", "no file")]
)
def test_only_local_files_are_read(path, message):
    with pytest.raises(ValueError, match=message):
        read_counts(path)


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_CELLS"])
def test_size_limits(read, monkeypatch, limit):
    monkeypatch.setattr(files, limit, 10)
    with pytest.raises(ValueError, match="over the limit"):
        read(CLEAN, outcome="cured")


def test_blocks_join_up(read, monkeypatch):
    monkeypatch.setattr(rows, "BLOCK_ROWS", 1)
    content = "g,y,n\n" + 'a,1,5\n"b\nb",2,7\n' * 10 + "\na,NA,5\n" + "a,1,5\n" * 10
    assert read(content, **COUNTS, by="g") == {"a": (20, 100, 1), "b b": (20, 70, 0)}
    with pytest.raises(ValueError, match="Row 34 has 9 successes"):
        read(content + "a,9,5\n", **COUNTS)


@PROPERTY
@given(
    st.lists(
        st.tuples(st.sampled_from(["a b", "c,d", "e;f", 'g"']), st.sampled_from(["1", "No", ""])),
        max_size=12,
    ),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_the_csv_module_writes_is_counted(read, table, mark, quoting):
    table = [("a b", "1"), *table]
    text = io.StringIO()
    csv.writer(text, delimiter=mark, quoting=quoting).writerows([("g", "cured"), *table])
    expected = {}
    for group, _ in table:
        cells = [cell for name, cell in table if name == group]
        expected[group] = (cells.count("1"), len(cells) - cells.count(""), cells.count(""))
    assert read(text.getvalue(), outcome="cured", by="g") == expected


@settings(PROPERTY, max_examples=300)
@given(
    st.lists(st.sampled_from([*'01yn,,;\t "#-\n\n\n', "total", "y,n\n", "y n\n"]), max_size=20),
    st.sampled_from([{}, {"outcome": "y"}, COUNTS, {"outcome": "y", "by": "n"}]),
)
def test_any_text_gives_counts_or_a_message_of_ours(read, pieces, options):
    try:
        result = read("".join(pieces), **options)
    except ValueError as error:
        assert str(error)[0].isupper() or str(error)[0].isdigit()
        assert str(error).endswith((".", "?"))
    else:
        assert all(0 <= y <= n for y, n, _ in (result.values() if "by" in options else [result]))


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("y,n\n1,2\n3,9\n\nAll made up\n", COUNTS, (4, 11, 0)),
        ("name,cured\nrow a,yes\nrow b,no\nrow c,\n", {"outcome": "cured"}, (1, 2, 1)),
        ("id,cured\n1,yes\n2,no\n\n3,\n", {"outcome": "cured"}, (1, 2, 1)),
        (
            "end,id\nwell,1\nnot well,2\n\nnot well,\n",
            {"outcome": "end", "success": "well"},
            (1, 3, 0),
        ),
    ],
)
def test_a_footnote_is_told_from_a_last_row_with_gaps(read, content, options, expected):
    assert read(content, **options) == expected
