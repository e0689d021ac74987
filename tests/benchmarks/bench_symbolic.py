"""The checker against sympy's own integration, and its slowest step in the course.

Times are processor seconds, and sympy's cache is cleared before each measurement.
"""

import contextlib
import io
import time
from functools import partial
from unittest.mock import patch

import nbformat
import sympy
from sympy.core.cache import clear_cache

from lib.course.location import lessons, solutions
from lib.symbolic import DerivationError, alpha, beta, check_equal, n, pi, y
from lib.symbolic.time_limit import OutOfTime, within
from lib.symbolic.verdicts import Claim

PATIENCE = 30  # seconds
HARD_STEPS = [
    ("9**9**9", "9**387420489"),
    ("(pi + alpha + n)**900", "(pi**2 + 2 * pi * (alpha + n) + (alpha + n)**2)**450"),
    ("Sum(Sum(alpha**j / k, (j, 1, 999)), (k, 1, 999))", "1"),
]


def timed(compute):
    clear_cache()
    start = time.process_time()
    result = compute()
    return time.process_time() - start, result


def marginal_likelihood():
    constant = (
        sympy.binomial(n, y) * sympy.gamma(alpha + beta) / sympy.gamma(alpha) / sympy.gamma(beta)
    )
    # The powers are merged for sympy's sake: it is far slower with them split.
    integrand = constant * pi ** (y + alpha - 1) * (1 - pi) ** (n - y + beta - 1)
    answer = (
        constant
        * sympy.gamma(y + alpha)
        * sympy.gamma(n - y + beta)
        / sympy.gamma(n + alpha + beta)
    )
    ours, verdict = timed(lambda: check_equal(sympy.Integral(integrand, (pi, 0, 1)), answer))
    assert verdict.proved
    peer, finished = timed(lambda: integrate_with_sympy(integrand))
    return ours, peer, finished


def integrate_with_sympy(integrand):
    try:
        within(PATIENCE, lambda: sympy.simplify(sympy.integrate(integrand, (pi, 0, 1))))
    except OutOfTime:
        return False
    return True


def steps_of_the_course():
    """Run every notebook that mentions a derivation, timing each step that it checks."""
    steps, judge = [], Claim.judge

    def timed_judge(claim):
        seconds, verdict = timed(lambda: judge(claim))
        steps.append((seconds, path.stem))
        return verdict

    for path in [*lessons(), *solutions()]:
        cells = nbformat.read(path, 4).cells
        if not any(word in cell.source for cell in cells for word in ("deriv", "check_equal")):
            continue
        namespace = {}
        with (
            patch.object(Claim, "judge", timed_judge),
            contextlib.chdir(path.parent),
            contextlib.redirect_stdout(io.StringIO()),
        ):
            for cell in cells:
                if cell.cell_type == "code":
                    with contextlib.suppress(DerivationError):  # some lessons show a wrong line
                        exec(cell.source, namespace)
    return steps


def main():
    print("| case | ours | peer | ratio | target |\n|---|---|---|---|---|")
    ours, peer, finished = marginal_likelihood()
    over = "" if finished else "over "
    print(
        f"| general marginal likelihood | {ours * 1000:.0f} ms "
        f"| {over}{peer:.1f} s, `simplify(integrate(...))` | {over}{peer / ours:.0f}× | 50× |"
    )
    steps = steps_of_the_course()
    seconds, lesson = max(steps)
    print(f"| slowest of {len(steps)} steps ({lesson}) | {seconds * 1000:.0f} ms | | | under 1 s |")
    for left, right in HARD_STEPS:
        seconds, verdict = timed(partial(check_equal, left, right))
        print(f"| `{left}`: {verdict.word} | {seconds:.1f} s | | | within seconds |")


if __name__ == "__main__":
    main()
