"""How long a student waits for feedback, at worst. There is no peer: the target is one second."""

import time

from lib.exercises import exercise, practice, topics
from lib.exercises.catalogue import BANK, names_in

SEEDS = 20
WRONG_LINE = "gamma(alpha + y) * pi**y / (gamma(n + beta + 1) * (1 - pi))"
ONE_BY_NO_RULE = "Integral(-log(x), (x, 0, 1))"


def seconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def solve(topic, seed):
    practice(topic, seed=seed).check(0.123)


def main():
    names = sorted(set(names_in(BANK)) - set(topics()))
    waits = {}
    for name in names:
        problem = exercise(name)
        kind = type(problem).__name__
        undecidable = [f"({problem.answer}) * {ONE_BY_NO_RULE}"] if kind == "Derive" else []
        for answer in (problem.answer, *problem.mistakes.values(), 0.123, WRONG_LINE, *undecidable):
            # A fresh exercise each time, so that nothing is remembered from the last check.
            wait = seconds(exercise(name).check, answer)
            waits.setdefault(f"check, {kind}", []).append((wait, name))
    waits["draw a practice problem and check"] = [
        (seconds(solve, topic, seed), topic) for topic in topics() for seed in range(SEEDS)
    ]
    print("| case | ours | peer | ratio | target |\n|---|---|---|---|---|")
    for case, timings in waits.items():
        wait, name = max(timings)
        label = f"{case}: slowest of {len(timings)} ({name})"
        print(f"| {label} | {1000 * wait:.0f} ms | none | | under 1 s |")


if __name__ == "__main__":
    main()
