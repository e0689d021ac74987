"""read_counts: add up a column of outcomes, or columns of successes and trials."""

from collections.abc import Iterable
from os import PathLike
from typing import Any, overload

import numpy as np

from lib.data.cells import FAILURE, SUCCESS, key, listed, tidy
from lib.data.columns import Columns, from_frame, from_text
from lib.data.counts import Counts, GroupedCounts
from lib.data.files import read_texts
from lib.data.layout import find_layout
from lib.data.tally import read_count_columns, read_outcomes

MAX_GROUPS = 10_000
NO_GROUP = "(blank)"
Labels = str | float | Iterable[str | float] | None


@overload
def read_counts(path: Any, *, by: None = None, **options: Any) -> Counts: ...
@overload
def read_counts(path: Any, *, by: str, **options: Any) -> GroupedCounts: ...
def read_counts(  # type: ignore[misc]
    path: Any,
    *,
    outcome: str | None = None,
    success: Labels = None,
    failure: Labels = None,
    successes: str | None = None,
    trials: str | None = None,
    by: str | None = None,
    missing: Labels = None,
    sheet: str | None = None,
) -> Counts | GroupedCounts:
    """Count successes and trials in a CSV, TSV, whitespace-separated or xlsx file, or a DataFrame.

    With one row a trial, `outcome` names the column (a lone column needs no name). 0/1, yes/no and
    true/false are understood; otherwise `success` gives the label or labels that count as a
    success, and `failure` the rest if there is more than one. With counts in each row,
    `successes` and `trials` name the two columns.

    Blank and NA cells, and any labels in `missing`, are left out and counted in `.missing`.
    `by` names a column of groups, and the result is then a mapping from group to counts.
    """
    missing = _several(missing)
    has_counts = successes is not None or trials is not None
    if has_counts and any(option is not None for option in (outcome, success, failure)):
        raise ValueError(
            "Use outcome= and success= when each row is one trial, or successes= and trials= "
            "when each row holds counts, but not both."
        )
    if has_counts and (successes is None or trials is None):
        raise ValueError("Give both successes= and trials=. For one row a trial, use outcome=.")
    if by is not None and outcome is None and not has_counts:
        raise ValueError("With by=, also give outcome=, or successes= and trials=.")
    wanted = [name for name in (outcome, successes, trials, by) if name is not None]
    if not all(isinstance(name, str | int) for name in wanted):
        raise TypeError('Name each column with one string, as in outcome="improved".')
    is_file = isinstance(path, str | PathLike)
    if is_file and key(outcome) in SUCCESS | FAILURE:
        raise ValueError(
            f"outcome= is the name of a column, and {outcome!r} looks like a value in one. Leave "
            "it out for a lone column with no header, or give the column a name in words."
        )
    gaps = ["", "NA", *map(str, missing)] if has_counts else []
    table = _load(path, [str(name) for name in wanted], gaps, sheet)

    if has_counts:
        y, n, absent, reading = read_count_columns(table, _keys(missing))
    else:
        unnamed = is_file and outcome is None
        y, n, absent, reading = read_outcomes(
            table, _keys(success), _keys(failure), _keys(missing), unnamed
        )
    if not n.any():
        raise ValueError("There are no trials to count: every row is blank, missing or 0 of 0.")
    if by is None:
        return Counts(int(y.sum()), int(n.sum()), int(np.count_nonzero(absent)), reading)
    names, group = _groups(table)
    if has_counts:
        sums = np.transpose([np.bincount(group, each, len(names)) for each in (y, n, absent)])
    else:  # one pass counts each group's failures, successes and missing values
        group *= 3
        group += y + np.uint8(2) * absent
        kinds = np.bincount(group, minlength=3 * len(names)).reshape(-1, 3)
        sums = np.transpose([kinds[:, 1], kinds[:, 0] + kinds[:, 1], kinds[:, 2]])
    groups = zip(names, sums.astype(np.int64).tolist(), strict=True)
    return GroupedCounts({name: Counts(y, n, absent, reading) for name, (y, n, absent) in groups})


def _load(path: Any, wanted: list[str], gaps: list[str], sheet: str | None) -> Columns:
    import pandas as pd

    if isinstance(path, str | PathLike):
        return from_text(_choose_sheet(read_texts(path), wanted, sheet), wanted, gaps)
    if isinstance(path, pd.DataFrame | pd.Series):
        return from_frame(pd.DataFrame(path), wanted)
    raise TypeError(f"Give the path of a file or a pandas DataFrame, not a {type(path).__name__}.")


def _choose_sheet(texts: dict[str, str], wanted: list[str], sheet: str | None) -> str:
    """The sheet asked for, or else the only one that has the columns."""
    if not texts:
        raise ValueError("The file is empty.")
    if sheet is not None and "" in texts:
        raise ValueError("Only an xlsx file has sheets. Leave out sheet=.")
    names = [name for name in texts if sheet is None or key(name) == key(sheet)]
    if len(names) > 1:
        headers = {name: _keys(find_layout(texts[name], wanted).names) for name in names}
        names = [name for name in names if _keys(wanted) <= headers[name]]
    if len(names) != 1:
        raise ValueError(f"Say which sheet to read, with sheet= and one of {listed(texts)}.")
    return texts[names[0]]


def _several(labels: Any) -> list[Any]:
    if isinstance(labels, Iterable) and not isinstance(labels, str):
        return list(labels)
    return [] if labels is None else [labels]


def _keys(labels: Labels) -> set[str]:
    return set(map(key, _several(labels)))


def _groups(table: Columns) -> tuple[list[str], np.ndarray]:
    """The groups' names, in the order of the file, and the group of each row."""
    import pandas as pd

    column = table.columns[-1]
    order = pd.unique(column.codes)
    if len(order) > MAX_GROUPS:
        raise ValueError(f"{column.name!r} has over {MAX_GROUPS:,} groups. Is it the right column?")
    names: dict[str, str] = {}
    for code in order:
        names.setdefault(key(column.labels[code]), tidy(column.labels[code]) or NO_GROUP)
    position = {name: i for i, name in enumerate(names)}
    group = np.array([position.get(key(label), 0) for label in column.labels]).take(column.codes)
    if "" in position:
        blank = group == position[""]
        if np.count_nonzero(~blank) == len(names) - 1:  # each name just once: merged cells
            raise ValueError(
                f"Row {table.rows[blank.argmax()]} has nothing in column {column.name!r}. "
                "Write the group in every row, even where it is the same as the row above."
            )
    return list(names.values()), group
