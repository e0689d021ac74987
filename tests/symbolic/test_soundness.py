"""The rules against independent calculations, and corrupted steps against the checker."""

import re

import mpmath
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from lib.symbolic import alpha, beta, check_equal, derive, pi
from lib.symbolic.rules.calculus import beta_integral

# Each [part] can be corrupted, and any corruption changes the value.
TRUE_STEPS = [
    (
        "Integral(binomial(n, y) * pi**y * (1 - pi)**(n - y) * Beta(alpha, beta), (pi, 0, 1))",
        "binomial([n], [y]) * gamma([y + alpha]) * gamma([n - y + beta]) "
        " / gamma([n + alpha + beta]) / B([alpha], [beta])",
    ),
    ("Integral(pi**[y] * (1 - pi)**[n - y], (pi, 0, 1))", "[y]! * [n - y]! / [n + 1]!"),
    ("Integral(pi**[27/2] * (1 - pi)**[11/2], (pi, 0, 1))", "B([29/2], [13/2])"),
    ("gamma([alpha + 2])", "[alpha + 1] * [alpha] * gamma([alpha])"),
    ("Sum([y] * binomial(n, y) * pi**y * (1 - pi)**[n - y], (y, 0, n))", "[n] * [pi]"),
    ("Derivative([y] * log(pi) + [n - y] * log(1 - pi), pi)", "[y - n * pi] / [pi] / [1 - pi]"),
    ("Limit(([alpha] * n + y) / ([2] * n + beta), n, oo)", "[alpha] / 2"),
]
CORRUPTIONS = ["({} + 1)", "({} - 1)", "(-({}))", "(2 * ({}))", "({} + 1/2)", "({} + 1e-30)"]
PART = re.compile(r"\[(.*?)\]")


def write(step, position=None, corruption=""):
    places = iter(range(100))
    return [
        PART.sub(lambda m: (corruption if next(places) == position else "({})").format(m[1]), side)
        for side in step
    ]


@pytest.mark.parametrize("step", TRUE_STEPS, ids=lambda step: step[0][:40])
def test_the_uncorrupted_step_is_proved(step):
    assert check_equal(*write(step)).proved


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.data(), st.sampled_from(TRUE_STEPS), st.sampled_from(CORRUPTIONS))
def test_no_corrupted_step_is_proved(data, step, corruption):
    positions = range(len(PART.findall("".join(step))))
    left, right = write(step, data.draw(st.sampled_from(positions)), corruption)
    assert not check_equal(left, right).proved


@pytest.mark.parametrize(("a", "b"), [(1, 1), (15, 7), ("1/2", "1/2"), ("29/2", "1/3"), ("1/5", 3)])
def test_the_beta_integral_against_quadrature(a, b):
    a, b = sympy.Rational(a), sympy.Rational(b)
    with mpmath.workdps(40):

        def half(a, b):  # over (0, 1/2), with u = x**a to remove the singularity at 0
            a, b = mpmath.mpf(a.p) / a.q, mpmath.mpf(b.p) / b.q
            return mpmath.quad(lambda u: (1 - u ** (1 / a)) ** (b - 1) / a, [0, 2**-a])

        assert abs((half(a, b) + half(b, a)) / beta_integral(a, b).evalf(40) - 1) < 1e-25


def test_the_beta_integral_by_the_bohr_mollerup_theorem():
    """I(a, b) Γ(a + b)/Γ(b) is log-convex in a, so it is Γ(a) if it starts and recurs alike."""
    kernel = pi ** (alpha - 1) * (1 - pi) ** (beta - 1)
    # Both antiderivatives are checked by sympy's differentiation, not by the rule under test.
    assert sympy.simplify((-((1 - pi) ** beta) / beta).diff(pi) - kernel.subs(alpha, 1)) == 0
    by_parts = (pi**alpha * (1 - pi) ** beta).diff(pi)  # integrates to 0
    assert sympy.cancel(sympy.powsimp(sympy.expand_mul(by_parts / kernel))) == sympy.expand(
        alpha - (alpha + beta) * pi
    )
    assert sympy.gammasimp(beta_integral(1, beta).rewrite(sympy.factorial)) == 1 / beta
    step = beta_integral(alpha + 1, beta) / beta_integral(alpha, beta)
    assert sympy.gammasimp(step.rewrite(sympy.factorial)) == alpha / (alpha + beta)


@settings(derandomize=True, deadline=None, max_examples=10)
@given(st.integers(0, 6), st.integers(0, 3), st.booleans())
def test_the_sum_rules_against_adding_up(size, degree, beta_binomial):
    weight = "B(y + 3/2, n - y + 2)" if beta_binomial else "(2/3)**y * 5**(n - y)"
    total = f"Sum((y + 2)**{degree} * binomial(n, y) * {weight}, (y, 0, n))"
    by_rule = f"Subs(Derivative(x * {total}, x), x, 1)"  # .result gives a derivative's value
    by_rule = derive(by_rule, symbols={"x": "real"}).result
    added_up = derive(total, where={"n": size}).result.doit().rewrite(sympy.gamma)
    assert by_rule.subs(dict.fromkeys(by_rule.free_symbols, size)) == added_up
