"""The successes, trials and missing values in each row, for the two kinds of table."""

import re
from collections import Counter
from collections.abc import Iterable

import numpy as np

from lib.checks import MAX_COUNT
from lib.data.cells import FAILURE, MISSING, SUCCESS, key, listed, tidy, whole_number
from lib.data.columns import Column, Columns

# Successes, trials and missing values, row by row, and a note of how they were read.
Tally = tuple[np.ndarray, np.ndarray, np.ndarray, str]
FREQUENCY_NAME = re.compile(r"counts?|freq(uency)?|n|number( of .*)?|total|cases|patients|people")


def read_outcomes(
    table: Columns, success: set[str], failure: set[str], missing: set[str], unnamed: bool
) -> Tally:
    if twice := (success & failure) | (missing & (success | failure)):
        raise ValueError(f"{listed(twice)} can be only one of success=, failure= and missing=.")
    if failure and not success:
        raise ValueError("With failure=, also give success=.")
    if table.ends_with_total:
        raise ValueError(_total_message(table.total_row))
    column = table.columns[0]
    keys = [key(label) for label in column.labels]
    missing = missing | (MISSING - success - failure)
    tally = np.bincount(column.codes, minlength=len(keys))
    if unnamed:
        start = _rows_of_heading(column, keys, tally, success | failure | missing)
        heading = column.codes[:start]
        column.name = tidy(column.labels[heading[-1]]) if start else ""
        tally -= np.bincount(heading, minlength=len(keys))
        table.keep(slice(start, None))
    found: dict[str, str] = {}  # key -> spelling, the commonest first
    for code in np.argsort(-tally, kind="stable")[: np.count_nonzero(tally)]:
        if keys[code] not in missing:
            found.setdefault(keys[code], tidy(column.labels[code]))

    if unnamed and (like := _misspelling_of(key(column.name), found)):
        raise ValueError(
            f"Is {column.name!r}, at the top, the column's name or a slip for {found[like]!r}? "
            f"Say outcome={column.name!r}, or correct it."
        )
    success, failure = _two_sides(list(found), success, failure, key(column.name))
    if unnamed and column.name and not failure and success & set(found):
        raise ValueError(
            f"Is {column.name!r}, at the top, the column's name or the only failure? "
            f"Say outcome={column.name!r} or failure={column.name!r}."
        )
    if found and not (success | failure) & set(found):
        raise ValueError(
            f"{_where(column)} holds {listed(found.values())}. Say which of these is a success, "
            f"as in success={next(iter(found.values()))!r}. If there were no successes, name the "
            "failures with failure= too."
        )
    if stray := set(found) - success - failure:
        row = column.holds([label in stray for label in keys]).argmax()
        raise ValueError(
            f"{_cell(table, column, row)}, which is neither a success nor a failure. The labels "
            f"are {listed(found.values())}. Correct the cell, or say what each label means with "
            "success=, failure= and missing=."
        )
    _check_no_frequencies(table)
    sides = [listed(found[k] for k in found if k in side) or "none" for side in (success, failure)]
    absent = column.holds([label in missing for label in keys])
    reading = f"{_where(column)}: success is {sides[0]}, failure is {sides[1]}"
    return column.holds([label in success for label in keys]), ~absent, absent, reading


def _misspelling_of(label: str, others: Iterable[str]) -> str | None:
    """The word that this one would be, but for letters out of order or one too many or few."""
    for other in others:
        extra, lacking = Counter(label) - Counter(other), Counter(other) - Counter(label)
        is_close = (extra + lacking).total() <= 1 and label[:1] == other[:1]
        if is_close and label.isalpha() and min(len(label), len(other)) > 2:
            return other
    return None


def _two_sides(
    found: list[str], success: set[str], failure: set[str], header: str
) -> tuple[set[str], set[str]]:
    """Fill in what was not said. Only the commonest other label is taken to be the failure."""
    if not success:
        return set(SUCCESS), set(FAILURE)
    if failure:
        return success, failure
    for same, opposite in (SUCCESS, FAILURE), (FAILURE, SUCCESS):
        if success <= same and (opposite & set(found) or set(found) <= same):
            return set(same), set(opposite)
    # A mistyped success, a repeated header or a sign for "not known" is not taken for a failure.
    doubtful = success | {header, "?"} | (set() if "+" in success else {"-"})
    others = [label for label in found if label not in doubtful][:1]
    if others and _misspelling_of(others[0], success):
        return success, set()
    return success, set(others if success & set(found) else [])


def _rows_of_heading(column: Column, keys: list[str], tally: np.ndarray, named: set[str]) -> int:
    """In a lone column, opening words that never come again are a title or a header."""
    rows, above = 0, ""
    used = [label for label, times in zip(keys, tally, strict=True) if times]
    if keys[column.codes[0]] == "0" and tally[column.codes[0]] == 1:
        values = set(used) - MISSING - {"0"}
        if values and not any(re.match(r"-?\d", label) for label in values):
            return 1  # pandas heads a nameless column 0, and the rest are words
    for row, code in enumerate(column.codes[:20]):
        if label := keys[code]:
            is_word = re.match(r"[^#]*[^\W\d]", label) and label not in named | SUCCESS | FAILURE
            is_unique = tally[[other == label for other in keys]].sum() == 1
            # Straight below a header, and not below a title of several words, it must be a value.
            if not (is_word and is_unique) or 0 < len(above.split()) < 3:
                break
            rows = row + 1
        above = label
    return rows


def _check_no_frequencies(table: Columns) -> None:
    """The rows "yes, 38" and "no, 17" are 55 trials, and must not pass for two."""
    used = [column.name for column in table.columns]
    for name in table.all_names:
        if FREQUENCY_NAME.fullmatch(key(name)) and name not in used and len(table.rows) <= 64:
            raise ValueError(
                f"The column {name!r} suggests that a row stands for several trials. If so, make "
                "columns of successes and trials. If each row is one trial, rename that column."
            )


def read_count_columns(table: Columns, missing: set[str]) -> Tally:
    successes, trials = table.columns[:2]
    y, n = (_numbers(table, column, missing | MISSING) for column in (successes, trials))
    absent = (y < 0) | (n < 0)
    if absent.any():  # a spreadsheet's total takes in the half of a row that is there
        is_sum = _is_sum(np.maximum(y, 0), np.maximum(n, 0))
        y[absent] = n[absent] = 0
        is_sum |= _is_sum(y, n)
    else:
        is_sum = _is_sum(y, n)
    if (y > n).any():
        row = (y > n).argmax()
        raise ValueError(
            f"Row {table.rows[row]} has {y[row]:,} successes ({successes.name!r}) in only "
            f"{n[row]:,} trials ({trials.name!r}). Are the columns swapped?"
        )
    if n.sum(dtype=float) > MAX_COUNT:
        raise ValueError(f"The trials add up to over the limit of {MAX_COUNT:,}.")
    reading = f"Successes from {successes.name!r}, trials from {trials.name!r}"
    if table.ends_with_total and is_sum[-1]:
        table.keep(slice(-1))
        return y[:-1], n[:-1], absent[:-1], f"{reading}, without the total in row {table.total_row}"
    if table.total_row:
        raise ValueError(_total_message(table.total_row))
    if is_sum.any() and np.count_nonzero(n) > 2:
        raise ValueError(
            f"Row {table.rows[is_sum.argmax()]} is the sum of the other rows. If it is a total, "
            "delete it. If that is a coincidence, split it into two rows."
        )
    return y, n, absent, reading


def _is_sum(y: np.ndarray, n: np.ndarray) -> np.ndarray:
    """Which rows are the sum of all the others."""
    total = n.sum(dtype=float)
    if not 0 < total <= 2 * n.max(initial=0):  # usual, and quicker
        return np.zeros(n.size, bool)
    return (y == y.sum() / 2) & (n == total / 2)


def _numbers(table: Columns, column: Column, missing: set[str]) -> np.ndarray:
    """The count in each row, or -1 where it is missing."""
    values = np.full(len(column.labels), -1)
    faults = {}
    for code, label in enumerate(column.labels):
        if label.isdecimal() and len(label) < 15 and label not in missing:
            values[code] = int(label)
        elif key(label) not in missing:
            try:
                values[code] = whole_number(label, table.comma_is_thousands)
            except ValueError as error:
                faults[code] = error
    if faults and (faulty := np.isin(column.codes, list(faults))).any():
        row = faulty.argmax()
        raise ValueError(f"{_cell(table, column, row)}, {faults[column.codes[row]]}")
    counts = values.take(column.codes) + column.numbers
    if codes := [int(label) for label in missing if re.fullmatch(r"[1-9]\d{0,14}", label)]:
        counts[np.isin(counts, codes)] = -1  # such as 999, which pandas read as a number
    return counts


def _where(column: Column) -> str:
    return f"Column {column.name!r}" if column.name else "The column"


def _cell(table: Columns, column: Column, row: np.intp) -> str:
    place = f" in column {column.name!r}" if column.name else ""
    return f"Row {table.rows[row]} has {listed([column.labels[column.codes[row]]])}{place}"


def _total_message(row: int | None) -> str:
    return (
        f"Row {row} looks like a total or an average of other rows. Delete it, or reword its "
        "label if it is data."
    )
