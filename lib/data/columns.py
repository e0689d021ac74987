"""The columns that were asked for, with the rows numbered as their owner sees them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np

from lib.data.cells import key, listed, tidy
from lib.data.layout import UNSPLIT, find_layout, without_footnotes
from lib.data.rows import blocks, empty_rows, holds_plain_counts, parse, without_comments

SUMMARY = re.compile(r'(?im)^[ ,;"\t]*(?:total|sum|mean|average|overall)\b')


@dataclass
class Column:
    """Row i holds labels[codes[i]], so each distinct label is interpreted only once."""

    name: str
    labels: list[str]
    codes: np.ndarray
    # Plain whole numbers need no interpreting: they stand here, and their label is "0".
    numbers: np.ndarray | int = 0

    def holds(self, chosen: Sequence[bool]) -> np.ndarray:
        """For each row, whether its label is one of those chosen."""
        if sum(chosen) == 1:  # usual, and quicker
            return self.codes == chosen.index(True)
        return np.array(chosen, dtype=bool).take(self.codes)


@dataclass
class Columns:
    columns: list[Column]
    rows: Any  # a pandas Index: the row's number in the file, or its label in the DataFrame
    all_names: list[str]
    comma_is_thousands: bool = True
    total_row: int | None = None  # the first row with a cell such as "Total"

    @property
    def ends_with_total(self) -> bool:
        return self.total_row is not None and self.total_row >= self.rows[-1]

    def keep(self, rows: slice) -> None:
        self.rows = self.rows[rows]
        for column in self.columns:
            column.codes = column.codes[rows]


def from_frame(frame: Any, wanted: Sequence[str]) -> Columns:
    names = [str(name) for name in frame.columns]
    columns = []
    for position in _positions(wanted, names):
        codes, labels = frame.iloc[:, position].factorize()
        codes[codes < 0] = len(labels)
        columns.append(Column(names[position], [*map(str, labels), ""], codes))
    return Columns(columns, frame.index, names)


def from_text(text: str, wanted: Sequence[str], gaps: list[str]) -> Columns:
    """Given `gaps`, the labels of missing counts, the first two columns may be read as numbers."""
    layout = find_layout(text, wanted)
    positions = _positions(wanted, layout.names)
    # In a first column of outcomes or groups, a phrase may be a label.
    if layout.names[1:] and 0 not in positions[2 if gaps else 0 :]:
        text = without_footnotes(text, layout)
    plain = positions[:2] if gaps and "0" not in map(key, gaps) else []
    total = re.compile(rf'totals?:?"? *(?:{re.escape(layout.separator)}|\n|$)')
    parts, row, total_row = [], layout.first_row, None
    for block in blocks(text, row):
        block = without_comments(block, row, layout)
        has_l = "l" in block or "L" in block  # far quicker than the search
        if has_l and not total_row and (match := total.search(lower := block.lower())):
            total_row = row + lower.count("\n", 0, match.start())
        frame = parse(block, row, layout, positions, plain, gaps)
        if not holds_plain_counts(frame, block, plain, gaps):
            plain = []
            frame = parse(block, row, layout, positions, plain, gaps)
        row += len(frame)
        empty = empty_rows(frame, layout, positions[0])
        parts.append(frame[~empty] if empty.any() else frame)
    if not sum(map(len, parts)):
        raise ValueError(f"There are no rows of data under the header, {listed(layout.names)}.")
    columns = [_joined(layout.names[i], [part[i] for part in parts]) for i in positions]
    rows = parts[0].index.append([part.index for part in parts[1:]])
    # A last row that opens with a word such as "Sum", as no other does, is a total too.
    endings = SUMMARY.findall(tail := block[-10_000:].rstrip(layout.separator + "\n "))
    if (
        layout.names[1:]
        and not total_row
        and len(endings) == 1
        and SUMMARY.match(tail.rpartition("\n")[2])
    ):
        total_row = rows[-1]
    return Columns(columns, rows, layout.names, layout.separator in (",", UNSPLIT), total_row)


def _joined(name: str, parts: list[Any]) -> Column:
    labels = {"0": 0, "": 1}
    size = sum(map(len, parts))
    codes, numbers, start = np.zeros(size, np.int32), np.zeros(size, np.int64), 0
    for part in parts:
        here = slice(start, start := start + len(part))
        if part.dtype == "category":
            known = [labels.setdefault(text, len(labels)) for text in part.cat.categories.tolist()]
            np.array(known, np.int32).take(part.array.codes, out=codes[here], mode="clip")
        else:
            codes[here] = gaps = np.isnan(part.to_numpy())
            numbers[here] = np.where(gaps, 0, part) if gaps.any() else part
    return Column(name, list(labels), codes, numbers)


def _positions(wanted: Sequence[str], names: list[str]) -> list[int]:
    named = [name for name in names if name]
    if not wanted and len(named) == 1:
        return [names.index(named[0])]
    there_are = (
        f"The columns are {listed(named)}. If those are data, add a row of names above them."
    )
    if not wanted:
        raise ValueError(
            f"Name a column with outcome=, or two with successes= and trials=. {there_are}"
        )
    positions = []
    for name in wanted:
        exact = [i for i, other in enumerate(names) if tidy(other) == tidy(name)]
        found = exact or [
            i for i, other in enumerate(names) if key(name) in (key(other), key(other.lstrip("#")))
        ]
        if len(found) > 1:
            raise ValueError(f"{len(found)} columns are called {name!r}. Give each its own name.")
        if not found:
            spelling = {key(other): other for other in named}
            near = get_close_matches(key(name), spelling, n=1, cutoff=0.5)
            hint = f"Did you mean {spelling[near[0]]!r}?" if near else there_are
            raise ValueError(f"There is no column {name!r}. {hint}")
        if found[0] in positions:
            raise ValueError(f"The column {name!r} is named twice. Each needs a column of its own.")
        positions += found
    return positions
