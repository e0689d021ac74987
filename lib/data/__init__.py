"""Counts of successes and trials, from a file or a DataFrame.

A file passes through these modules in turn: files (its text), layout (where the table is), rows
(parsing), columns (the ones asked for), tally (what each row adds, by way of cells) and reader.
"""

from lib.data.counts import Counts, GroupedCounts
from lib.data.reader import read_counts

__all__ = ["Counts", "GroupedCounts", "read_counts"]
