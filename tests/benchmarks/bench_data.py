"""read_counts against pandas.read_csv, which only loads the same file.

Run with `python tests/benchmarks/bench_data.py`.
"""

import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from lib.data import read_counts


def cases(rows):
    """(name, table, options for to_csv and read_csv, options for read_counts)"""
    rng = np.random.default_rng(0)
    ones = rng.integers(0, 2, rows)
    trials = pd.DataFrame(
        {
            "id": np.arange(rows),
            "arm": rng.choice(["treated", "control", "placebo"], rows),
            "cured": rng.choice(["yes", "no"], rows),
        }
    )
    gaps = trials.assign(cured=rng.choice(["yes", "no", "", "NA"], rows))
    wide = trials.assign(**{f"x{i}": rng.random(rows).round(3) for i in range(8)})
    n = rng.integers(1, 200, rows)
    counts = pd.DataFrame({"y": rng.binomial(n, 0.3), "n": n})
    large = pd.DataFrame({"y": rng.integers(0, 10**6, rows), "n": rng.integers(10**6, 10**7, rows)})
    coded = large.assign(y=large.y.mask(n < 9, -99))
    digits = pd.DataFrame({"arm": n % 3, "cured": ones})
    outcome, two = {"outcome": "cured"}, {"successes": "y", "trials": "n"}
    return [
        ("lone column of 0/1", pd.DataFrame({"cured": ones}), {}, {}),
        ("one row a trial", trials, {}, outcome),
        ("lone column of yes/no", trials[["cured"]], {}, {}),
        ("one row a trial, by group", trials, {}, outcome | {"by": "arm"}),
        ("half the outcomes missing", gaps, {}, outcome),
        ("eleven columns", wide, {}, outcome),
        ("semicolons and UTF-16", trials, {"sep": ";", "encoding": "utf-16"}, outcome),
        ("spaces", trials, {"sep": " "}, outcome),
        ("counts", counts, {}, two),
        ("counts, by group", counts.assign(arm=trials.arm), {}, two | {"by": "arm"}),
        ("counts, nearly all different", large, {}, two),
        ("the same with gaps", large.assign(y=large.y.astype("Int64").mask(n < 9)), {}, two),
        ("the same with -99 for missing", coded, {}, two | {"missing": -99}),
        ("the same with commas for thousands", large.map("{:,}".format), {}, two),
        ("two one-digit columns, by group", digits, {}, outcome | {"by": "arm"}),
    ]


def best_times(*calls, repeats=3):
    times = np.empty((repeats, len(calls)))
    for repeat, call in np.ndindex(times.shape):
        start = time.process_time()
        calls[call]()
        times[repeat, call] = time.process_time() - start
    return times.min(axis=0)


def main():
    print("| case | ours | pandas.read_csv | ours / peer | target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "data.csv"
        for rows, target in (100, "none"), (1_000_000, "at most 2"):
            for name, table, saved, options in cases(rows)[: 2 if rows == 100 else None]:
                table.to_csv(path, index=False, **saved)
                ours, peer = best_times(
                    partial(read_counts, path, **options), partial(pd.read_csv, path, **saved)
                )
                times = f"{ours * 1e3:.1f} ms | {peer * 1e3:.1f} ms | {ours / peer:.2f}"
                print(f"| {name}, {rows:,} rows | {times} | {target} |")


if __name__ == "__main__":
    main()
