"""The rows under the header, parsed by pandas a block at a time."""

import io
import re
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from lib.checks import MAX_COUNT
from lib.data.files import check_size
from lib.data.layout import REMARK, SPACES, UNSPLIT, Layout, split

BLOCK_ROWS = 200_000  # about; blocks keep the memory used small, which is also faster
ONE_BYTE = np.dtype("S1")
# A quoted number with a comma out of place. Told of thousands, pandas would read "12,0" as 120.
NOT_THOUSANDS = re.compile(r'"(?<![^,\n ]")(?![1-9]\d{0,2}(?:,\d{3})+")[-+\d.\s]*,')


def blocks(text: str, first_row: int) -> Iterator[str]:
    """The text from `first_row` on, cut at line ends that are outside quotes."""
    start = 0
    for _ in range(first_row - 1):
        start = text.find("\n", start) + 1 or len(text)
    stop = len(text)
    while stop > start and text[stop - 1] in " \n":
        stop -= 1
    size = BLOCK_ROWS * min(40, 10_000 // (1 + text.count("\n", start, start + 10_000)) + 1)
    while start < stop:
        end = text.find("\n", start + size, stop)
        for _ in range(100):  # no cell has more lines than this
            if end < 0 or text.find('"', start, end) < 0 or text.count('"', start, end) % 2 == 0:
                break
            end = text.find("\n", end + 1, stop)
        end = stop if end < 0 else end
        yield text[start:end]
        start = end + 1


def without_comments(block: str, row: int, layout: Layout) -> str:
    """Empty each comment line (to a bare # in a lone column, where an empty line is missing)."""
    lone = layout.separator == UNSPLIT
    if "#" not in block:
        return block
    numbered = not lone and not re.search(r'(?m)^(?!"?#).*\w', block)  # "#1", "#2", ... throughout
    if layout.separator == SPACES:
        block = re.sub(REMARK, "", block)

    def emptied(match: re.Match[str]) -> str:
        line = match[0].strip()
        cells = split([line], layout.separator)[1]
        if numbered and re.match(r"#\S", cells[0]):
            return match[0]
        if re.fullmatch(r"#(N/A|[A-Z/0]+[!?])", cells[0]):  # a spreadsheet's error value
            return match[0]
        if re.match(r"#[^\s#]", cells[0]) and len(cells) == len(layout.names) and any(cells[1:]):
            number = row + block.count("\n", 0, match.start())
            raise ValueError(
                f"Row {number} starts with # but looks like "
                "data. To leave it out, put a space after the #. To count it, remove the #."
            )
        return "\n#" if lone else "\n"

    return re.sub(r'\n *"?#.*', emptied, "\n" + block)[1:]


def parse(
    block: str,
    row: int,
    layout: Layout,
    text: Collection[int],
    plain: Collection[int],
    gaps: list[str],
) -> Any:
    """A DataFrame, with categories in the `text` columns and pandas's own choice in the `plain`."""
    import pandas as pd

    mark, columns = layout.separator, range(len(layout.names))
    # An added first line fixes the width, and stops pandas from reading labels as numbers.
    first = mark.join("0" if i in plain else "x" for i in columns)
    content = f"{first}\n{block}\n".encode()
    characters = np.frombuffer(content, np.uint8)
    line_end = characters == ord("\n")
    lines = int(np.count_nonzero(line_end)) - 1
    check_size(row + lines, len(columns))
    cell_end = line_end if mark == UNSPLIT else line_end | (characters == ord(mark))
    if not plain and mark != SPACES and (cell_end[1:] | cell_end[:-1]).all() and '"' not in block:
        # Cells of one character need no parsing: each is the byte before the end of a cell.
        ends = np.flatnonzero(cell_end)
        if (
            len(ends) == (lines + 1) * len(columns)
            and line_end[ends[columns[-1] :: len(columns)]].all()
        ):
            return _from_bytes(characters[ends - 1].reshape(-1, len(columns))[1:], mark, row)
    thousands = plain and mark == "," and '"' in block and not NOT_THOUSANDS.search(block)
    try:
        frame = pd.read_csv(
            io.BytesIO(content),
            sep=r"\s+" if mark == SPACES else mark,
            header=None,
            # One byte of each other column is enough to tell an empty row from a missing outcome.
            dtype={i: "category" if i in text else ONE_BYTE for i in columns if i not in plain},
            na_filter=bool(plain) and mark != SPACES,
            na_values=dict.fromkeys(plain, gaps),
            thousands="," if thousands else None,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=mark != SPACES,
            low_memory=False,
        ).iloc[1:]
    except pd.errors.ParserError as error:
        raise ValueError(_explain(str(error), row, layout)) from None
    if len(frame) < lines:
        _check_quotes(block, row, layout)
    frame.index += row - 1
    return frame


def _from_bytes(cells: np.ndarray, separator: str, row: int) -> Any:
    import pandas as pd

    codes = np.where(cells == ord(separator), ord("\n"), cells)  # either means a blank cell
    labels = [chr(code) for code in range(codes.max() + 1)]
    columns = {i: pd.Categorical.from_codes(each, labels) for i, each in enumerate(codes.T)}
    return pd.DataFrame(columns, range(row, row + len(cells)))


def holds_plain_counts(frame: Any, block: str, plain: Collection[int], gaps: list[str]) -> bool:
    """Whether the numbers that pandas read are what a cell-by-cell reading would give."""
    columns = [frame[i].to_numpy() for i in plain]
    if not all(cells.dtype.kind in "if" for cells in columns):
        return False
    if any(((cells < 0) | (cells > MAX_COUNT)).any() for cells in columns):
        return False
    floats = [cells for cells in columns if cells.dtype.kind == "f"]
    if any((cells > np.floor(cells)).any() for cells in floats):
        return False
    may_be_thousands = floats and "." in block and re.search(r"\.000", block)
    # With nothing else in the row, "NA,NA" would now look like an empty row.
    has_empty_row = floats and np.logical_and.reduce([_blank(frame[i]) for i in frame]).any()
    may_look_empty = has_empty_row and any(gap in block for gap in gaps if gap)
    return not (may_be_thousands or may_look_empty)


def empty_rows(frame: Any, layout: Layout, first: int) -> np.ndarray:
    """Which rows are empty or were comments. Column `first` is the quickest to look at."""
    if layout.separator == UNSPLIT:
        return frame[first].array == "#"
    if layout.separator == SPACES:
        empty = _blank(frame[0])
        if (short := _blank(frame.iloc[:, -1]) & ~empty).any():
            raise ValueError(
                f"Row {frame.index[short.argmax()]} has too few cells, and spaces do not show "
                "which is missing. Write NA in its place."
            )
        return empty
    empty = _blank(frame[first])
    for position in frame:
        if empty.any():
            empty &= _blank(frame[position])
    return empty


def _blank(cells: Any) -> np.ndarray:
    if cells.dtype == "category":
        return np.array([not label.strip() for label in cells.cat.categories.tolist()]).take(
            cells.array.codes
        )
    if cells.dtype.kind in "if":
        return np.isnan(cells.to_numpy())
    return np.asarray(cells, dtype=ONE_BYTE).view(np.uint8) <= ord(" ")


def _explain(error: str, row: int, layout: Layout) -> str:
    if ragged := re.search(r"in line (\d+), saw (\d+)", error):
        return (
            f"Row {row + int(ragged[1]) - 2} has {ragged[2]} cells, but the table has "
            f"{len(layout.names)} columns. Put quotes round any cell that holds the separator."
        )
    if unclosed := re.search(r"starting at row (\d+)", error):
        return _unclosed_quote(row + int(unclosed[1]) - 1)
    return 'The file could not be read as a table. Save it as "CSV UTF-8".'


def _check_quotes(block: str, row: int, layout: Layout) -> None:
    """A cell may hold a line break, but two stray quotes must not swallow the rows between."""
    for cell in re.finditer(r'"[^"]*"', block):
        if "\n" in cell[0]:
            start = block.rfind("\n", 0, cell.start()) + 1
            end = block.find("\n", cell.end())
            lines = block[start : end if end > 0 else None].split("\n")
            if all(line.count(layout.separator) >= len(layout.names) - 1 for line in lines if line):
                raise ValueError(_unclosed_quote(row + block.count("\n", 0, start)))


def _unclosed_quote(row: int) -> str:
    return f'Row {row} opens a quote (") and does not close it. Close it or remove it.'
