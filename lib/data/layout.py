"""Where the table is in a file's text: its separator, its header and its first row."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from lib.data.cells import key

SPACES = " "
UNSPLIT = "\x1e"  # the separator of a lone column: a character that no table holds
REMARK = r"(?<=\S)[ \t]+# [^\n\"]*(?![^\n])"  # ends a row of cells that are separated by spaces
SAMPLE_LINES = 60
MAX_LINES_ABOVE = 1000  # the header must come before this line

Rows = dict[int, list[str]]  # row number -> cells


@dataclass(frozen=True)
class Layout:
    separator: str
    names: list[str]
    first_row: int  # of the data, counting from 1


def find_layout(text: str, wanted: Sequence[str]) -> Layout:
    """The first way of splitting the opening lines that gives the columns named in `wanted`."""
    lines = text[:1_000_000].split("\n", MAX_LINES_ABOVE)[:MAX_LINES_ABOVE]
    if re.fullmatch(r'"?sep=.?"?\W*', lines[0]):  # Excel's hint; the rows themselves say as much
        lines[0] = ""
    filled = [number for number, line in enumerate(lines) if line.strip()[:1] not in ("", "#")]
    lines = lines[: (filled[0] if filled else 0) + SAMPLE_LINES]
    splits = {mark: split(lines, mark) for mark in ("\t", ";", ",", "|", SPACES, UNSPLIT)}
    if not splits[UNSPLIT]:
        raise ValueError("The file is empty.")
    tables = {
        mark: rows
        for mark, rows in splits.items()
        if _usual([len(row) for row in _uncommented(rows).values()]) > 1 or mark == UNSPLIT
    }
    for mark, rows in (tables | splits).items():
        if wanted and (header := _row_naming(wanted, rows)):
            return _under_header(header, mark, rows)
    if (
        SPACES in tables
        and not wanted
        and not re.search(r"(?m)(^| )[-\d.]+( |$)", "\n".join(lines[-3:]))
    ):
        del tables[SPACES]  # no numbers: these are labels of several words
    mark, rows = next(iter(tables.items()))
    rows = _uncommented(rows)
    usual = _usual([_filled(row) for row in rows.values()])
    if usual == 1 and not wanted:  # one column, which may have no header
        width = _usual([len(row) for row in rows.values()])
        used = _usual([max(i for i, cell in enumerate(row) if cell) for row in rows.values()])
        first = next(n for n, row in rows.items() if _filled(row) == 1 and any(row[used:][:1]))
        return Layout(mark, ["?" if i == used else "" for i in range(width)], first)
    header = next(
        n for n, row in rows.items() if _filled(row) >= usual or _lacks_a_name(row, usual)
    )
    return _under_header(header, mark, rows)


def without_footnotes(text: str, layout: Layout) -> str:
    """Drop the phrases, alone in their rows, that an empty row parts from the end of the table."""
    tail = text[-10_000:].split("\n")
    rows, end = split(tail, layout.separator), len(tail)
    for number in sorted(rows, reverse=True):
        if any(rows[number][1:]) or not re.search(r"[^\W\d].* ", rows[number][0]):
            break
        if number > 2 and number - 1 not in rows:
            end = number - 1
    return text[: len(text) - sum(len(line) + 1 for line in tail[end:])]


def split(lines: Sequence[str], separator: str) -> Rows:
    """The cells of each line that has any."""
    rows = {}
    for number, line in enumerate(lines, start=1):
        if separator == SPACES:
            line = " ".join(re.sub(REMARK, "", line).split())
        cells = next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])
        if any(map(str.strip, cells)):
            rows[number] = [cell.strip() for cell in cells]
    return rows


def _row_naming(wanted: Sequence[str], rows: Rows) -> int | None:
    keys = {number: [key(cell.lstrip("#")) for cell in row] for number, row in rows.items()}
    names = {key(name.lstrip("#")) for name in wanted}
    plain = _uncommented(rows)
    found = [number for number, row in keys.items() if names <= set(row)]
    found = [number for number in found if number in plain] or [
        number
        for number in found
        if number <= min(plain)  # "#,arm,cured" or "# cured,n"
    ]
    # A name that is found again and again, and not at the top, is a value.
    if not found or (len(found) > 2 and found[0] > min(plain)):
        return None
    usual = _usual([len(row) for row in plain.values()])
    return next((number for number in found if len(rows[number]) == usual), found[0])


def _under_header(header: int, separator: str, rows: Rows) -> Layout:
    names = rows[header]
    if separator == SPACES and names[0] == "#" and len(names) > len(list(rows.values())[-1]):
        names = names[1:]  # numpy.savetxt writes its header as a comment
    below = [row for number, row in _uncommented(rows).items() if number > header]
    if below and all(len(row) == len(names) + 1 for row in below):
        if not any(row[-1] for row in below):
            names = [*names, ""]  # each row ends with a separator
        elif len(below) > 1 and all(row[0] == str(i) for i, row in enumerate(below, start=1)):
            names = ["", *names]  # R's write.table numbers the rows
    return Layout(
        UNSPLIT if separator == SPACES and len(names) == 1 else separator, names, header + 1
    )


def _uncommented(rows: Rows) -> Rows:
    return {number: row for number, row in rows.items() if not row[0].startswith("#")} or rows


def _lacks_a_name(row: list[str], usual: int) -> bool:
    """Whether this is a header whose first column, the row numbers, has no name."""
    return len(row) == usual and not row[0] and all(row[1:])


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _usual(values: list[int]) -> int:
    """The commonest value; of two as common, the later, because titles come first."""
    return Counter(reversed(values)).most_common(1)[0][0] if values else 0
