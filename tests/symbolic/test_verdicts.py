import pytest
import sympy
from sympy import Integral, Rational, gamma

from lib.symbolic import (
    DerivationError,
    alpha,
    beta,
    check_equal,
    derive,
    is_beta,
    n,
    n_new,
    pi,
    y,
    y_new,
)
from lib.symbolic.verdicts import Claim

PMF = "binomial(n, y) * pi**y * (1 - pi)**(n - y)"
BETA_BINOMIAL = "binomial(n, y) * B(y + alpha, n - y + beta) / B(alpha, beta)"
KERNEL = "pi**(alpha - 1) * (1 - pi)**(beta - 1)"
MODEL = {"where": {"p(y | pi)": PMF, "p(pi)": "Beta(alpha, beta)"}}
X = {"symbols": {"x": "real"}}
R = {"symbols": {"r": "proportion"}, "where": {"y": "r * n"}}
VARIANCE = "(y + alpha) * (n - y + beta) / ((n + alpha + beta)**2 * (n + alpha + beta + 1))"


def over_pi(integrand):
    return f"Integral({integrand}, (pi, 0, 1))"


def judge(case):
    left, right, *options = case
    return check_equal(left, right, **(options[0] if options else {}))


TRUE = [
    (over_pi(f"{PMF} * Beta(alpha, beta)"), BETA_BINOMIAL),
    (over_pi(f"(pi - alpha / (alpha + beta))**2 * {KERNEL}"), "B(alpha, beta) * Var(pi)", MODEL),
    (over_pi("pi**(27/2) * (1 - pi)**(11/2)"), "B(29/2, 13/2)"),
    (over_pi("1 / sqrt(pi * (1 - pi))"), "pi_circle"),
    (over_pi("sqrt(pi - pi**2)"), "pi_circle / 8"),
    (over_pi("(pi / (1 - pi))**y * (1 - pi)**n"), "y! * (n - y)! / (n + 1)!"),
    (over_pi("(pi * (1 - pi))**(alpha - 1)"), "B(alpha, alpha)"),
    (over_pi("(1 - (1 - pi)) / pi"), "1"),
    (over_pi("(pi - 1)**3"), "-1/4"),
    (over_pi("exp(y * log(pi) + (n - y) * log(1 - pi))"), "B(y + 1, n - y + 1)"),
    (over_pi("Beta(2, 3) / 4 + 3 * Beta(alpha, beta) / 4"), "1"),
    (over_pi(f"{KERNEL} / pi"), "B(alpha - 1, beta)", {"assume": "alpha > 1"}),
    (over_pi("pi**241945 * (1 - pi)**251527"), "B(241946, 251528)"),
    (over_pi("pi * Beta(241946, 251528)"), "241946 / 493474"),
    ("Integral(alpha * x**(alpha - 1), (x, 0, pi))", "pi**alpha"),
    ("Integral((n + 1) * pi**n, (pi, 1/2, 1))", "1 - (1/2)**(n + 1)"),
    ("Integral(beta * (1 - x)**(beta - 1), (x, 0, pi))", "1 - (1 - pi)**beta"),
    (
        "Integral(Beta(15, 7), (pi, 0.7, 1))",
        "Sum(binomial(21, k) * 0.7**k * 0.3**(21 - k), (k, 0, 14))",
    ),
    ("Integral(Integral(2 * x * 3 * z**2, (z, 0, x)), (x, 0, 1))", "2/5"),
    (over_pi("(-1)**y * (pi - 1)**y"), "1 / (y + 1)"),
    (f"Derivative({over_pi('pi**alpha')}, alpha)", "-1 / (alpha + 1)**2"),
    ("gamma(alpha + 2)", "(alpha + 1) * alpha * gamma(alpha)"),
    ("gamma(2 * alpha)", "2**(2 * alpha - 1) * gamma(alpha) * gamma(alpha + 1/2) / gamma(1/2)"),
    ("binomial(n + 1, y)", "binomial(n, y) + binomial(n, y - 1)"),
    ("y * binomial(n, y)", "n * binomial(n - 1, y - 1)", {"assume": "n > 0"}),
    ("binomial(5, 7)", "0"),
    ("sqrt(n / (pi * (1 - pi)))", "sqrt(n) * pi**(-1/2) * (1 - pi)**(-1/2)"),
    ("sqrt(x**2)", "Abs(x)", X),
    ("sqrt((1 - pi)**2)", "1 - pi"),
    ("4**alpha", "2**(2 * alpha)"),
    (f"log({PMF})", "log(binomial(n, y)) + y * log(pi) + (n - y) * log(1 - pi)"),
    (f"Derivative({PMF}, pi)", f"{PMF} * (y - n * pi) / (pi * (1 - pi))"),
    ("Derivative(exp(x) / (1 + exp(x)), x)", "exp(x) / (1 + exp(x))**2", X),
    ("Subs(Derivative(y * log(pi), pi, 2), pi, y / n)", "-n**2 / y", {"assume": "0 < y < n"}),
    (f"Sum({PMF}, (y, 0, n))", "1"),
    (f"Sum(y * {PMF}, (y, 1, n))", "n * pi"),
    (f"Sum((y - n * pi)**2 * {PMF}, (y, 0, n))", "n * pi * (1 - pi)"),
    (f"Sum({BETA_BINOMIAL}, (y, 0, n))", "1"),
    (f"Sum({BETA_BINOMIAL}, (y, 0, n))", "1", {"where": {"n": 12}}),
    ("Sum(binomial(n, k), (k, 0, n))", "2**n"),
    ("Sum(k, (k, 1, n))", "n * (n + 1) / 2"),
    (
        "Sum(binomial(n - 1, y - 1) * pi**(y - 1) * (1 - pi)**(n - y), (y, 1, n))",
        "1",
        {"assume": "n > 0"},
    ),
    (
        "Var(y)",
        "n * alpha * beta * (alpha + beta + n) / (alpha + beta)**2 / (alpha + beta + 1)",
        MODEL,
    ),
    ("Var(pi | y)", VARIANCE, MODEL),
    ("E(E(pi | y))", "E(pi)", MODEL),
    ("E(Var(pi | y)) + Var(E(pi | y))", "Var(pi)", MODEL),
    ("p(pi | y)", "Beta(y + alpha, n - y + beta)", MODEL),
    ("p(pi | y)", f"p(y | pi) * p(pi) / {over_pi('p(y | pi) * p(pi)')}"),
    (over_pi("(1 - pi) * p(pi | y)"), "1 - E(pi | y)"),
    ("E((pi - E(pi))**2)", "Var(pi)"),
    ("Limit((y + alpha) / (n + alpha + beta), n, oo)", "0"),
    (f"Limit(n * {VARIANCE}, n, oo)", "r * (1 - r)", R),
    (f"Limit(sqrt({VARIANCE}), n, oo)", "0", R),
    ("Limit((y + alpha) / (n + 2 * alpha), alpha, 0)", "y / n", {"assume": "n > 0"}),
    ("Limit((1 - pi**2) / (1 - pi), pi, 1)", "2"),
    (
        "(alpha - 1) / (alpha + beta - 2)",
        "1 - (beta - 1) / (alpha + beta - 2)",
        {"assume": "alpha + beta != 2"},
    ),
    ("0.1 + 0.2", "0.3"),
    ("Limit(1 - n * (1 - pi)**(n + 1), n, oo)", "1"),
    (f"Sum({PMF}, (y, 0, n - 1))", "1 - pi**n"),
    (f"Sum(Derivative(log({PMF}), pi)**2 * {PMF}, (y, 0, n))", "n / (pi * (1 - pi))"),
    ("Derivative(1 / n, n)", "-1 / n**2", {"assume": "n > 0"}),
    (
        Integral(pi**y_new * (1 - pi) ** (n_new - y_new), (pi, 0, 1)),
        sympy.beta(y_new + 1, n_new - y_new + 1),
    ),
    (sympy.Sum(sympy.binomial(n, y) * pi**y * (1 - pi) ** (n - y), (y, 0, n)), 1),
    (sympy.Limit(n / (n + alpha), n, sympy.oo), 1),
    (sympy.Derivative(pi**alpha, pi), alpha * pi ** (alpha - 1)),
    (gamma(Rational(1, 2)) ** 2, sympy.pi),
]

FALSE = [
    ("gamma(alpha + 1)", "alpha * gamma(alpha) + 1e-30"),
    (gamma(alpha + 1), alpha * gamma(alpha) * (1 + Rational(1, 10**30))),
    (over_pi("sqrt(pi * (1 - pi))"), "pi_circle / 8 + 1e-60"),
    ("pi**alpha", "pi**(alpha + 1e-30)"),
    ("sqrt(x**2)", "x", X),
    ("sqrt((2 * pi - 1)**2)", "2 * pi - 1"),
    ("Abs(n - 2 * y)", "n - 2 * y"),
    ("(-1)**n", "1"),
    ("0**y", "0"),
    ("binomial(n, y)", "binomial(n, y + 1)"),
    (f"Sum(y * {PMF}, (y, 0, n - 1))", "n * pi"),
    (over_pi("exp(pi)"), "2"),
    (over_pi("Abs(2 * pi - 1)"), "0"),
    ("Integral(Beta(alpha, beta), (pi, 0, 1/2))", "1/2"),
    ("Derivative(log(1 - pi), pi)", "1 / (1 - pi)"),
    ("p(pi | y)", "p(y | pi) * p(pi)"),
    ("p(y, y_new | pi)", "p(y | pi) * p(y_new | pi)"),
    ("E(pi**2)", "E(pi)**2"),
    ("15/22", "0.6818"),
    ("Limit(pi**(y * n), n, oo)", "0"),
]

NEVER_PROVED = [
    ("n * (y / n)", "y"),
    ("(alpha + beta - 2) / (alpha + beta - 2)", "1"),
    ("gamma(alpha)", "(alpha - 1) * gamma(alpha - 1)"),
    ("y * gamma(y)", "y!"),
    ("0 * log(y)", "0"),
    (over_pi("pi**(alpha - 2)"), "1 / (alpha - 1)"),
    (over_pi("pi**(alpha - 2)"), over_pi("pi**(alpha - 2)")),
    (f"{over_pi('1 / pi')} - {over_pi('1 / pi')}", "0"),
    (over_pi("(pi / (1 - pi))**alpha"), "gamma(1 + alpha) * gamma(1 - alpha)"),
    (over_pi("pi**(y - 1) * (1 - pi)**(n - y)"), "B(y, n - y + 1)"),
    (over_pi("(2 * pi - 1) / (2 * pi - 1)"), "1"),
    (over_pi("p(pi)**2"), over_pi("p(pi)**2")),
    ("E(1 / pi)", "E(1 / pi)"),
    ("Integral(1 / y, (x, 0, y))", "1"),
    ("sqrt(x) * sqrt(x)", "x", X),
    ("log(x**2)", "2 * log(x)", X),
    ("Derivative(sqrt(x**2), x)", "Derivative(Abs(x), x)", X),
    ("Limit(n**2 / (n + 1), n, oo)", "Limit(n**2 / (n + 1), n, oo)"),
    ("Limit(y * n / (y * n + 1), n, oo)", "1"),
    ("Limit((1 + 1 / n)**n, n, oo)", "1"),
    ("Limit(Abs(x) / x, x, 0)", "1", X),
    (over_pi("(1 - pi)**(-3/2)"), "-2"),  # each end of the range has its own condition
    (over_pi("pi**(-3/2)"), "-2"),
    ("Sum(1, (k, 3, n))", "n - 2"),
    ("Sum(1, (k, 0, n - 2))", "n - 1"),
    ("Limit(pi**(-n), n, oo)", "0"),
    ("Limit(pi**n * n!, n, oo)", "0"),
    (sympy.Limit(abs(1 - pi) / (1 - pi), pi, 1, "+"), 1),
    ("Derivative(Abs(alpha - 1), alpha)", "1", {"assume": "alpha >= 1"}),
    (sympy.Derivative(pi**2, (pi, n + 1)), 2),
    ("pi**2 = pi", "pi = 7"),
    (Integral(pi ** (alpha - 2), (pi, 0, 1)), 1 / (alpha - 1)),
    (alpha * (1 + 1e-30), alpha),
    (sympy.oo, sympy.oo),
    (sympy.nan, sympy.nan),
    (sympy.zoo, sympy.zoo),
    (sympy.Function("gamma")(alpha), gamma(alpha)),
]


@pytest.mark.parametrize("case", TRUE, ids=lambda case: str(case[0])[:60])
def test_true_steps_are_proved(case):
    verdict = judge(case)
    assert verdict.proved, verdict
    assert not verdict.refuted and verdict.counterexample is None


@pytest.mark.parametrize("case", FALSE, ids=lambda case: str(case[0])[:60])
def test_false_steps_are_refuted_at_admissible_values(case):
    verdict = judge(case)
    assert verdict.refuted and not verdict.proved and not verdict, verdict
    assert verdict.left != verdict.right
    point = {pi: Rational(1, 2), alpha: 1, beta: 1, y: 0, n: 10**6} | verdict.counterexample
    assert 0 < point[pi] < 1 and point[alpha] > 0 and point[beta] > 0 and 0 <= point[y] <= point[n]


@pytest.mark.parametrize("case", NEVER_PROVED, ids=lambda case: str(case[0])[:60])
def test_steps_that_fail_or_are_undefined_somewhere_are_not_proved(case):
    assert not judge(case).proved


def test_a_counterexample_gives_both_sides():
    left, right = gamma(alpha + beta), gamma(alpha) * gamma(beta)
    verdict = check_equal(left, right)
    assert verdict.left == left.subs(verdict.counterexample)
    assert verdict.right == right.subs(verdict.counterexample)


def test_a_wrong_beta_is_refuted_at_laplaces_size():
    with pytest.raises(DerivationError, match="refuted"):
        derive("pi**241945 * (1 - pi)**251527", is_beta(241945, 251527))
    # mpmath gives 7.90727515e-115438; without guard digits sympy gives 7.9075e-115438.
    assert "7.9072" in check_equal("(1/3)**241945", "1").message


def test_an_inequality_is_not_a_line():
    with pytest.raises(ValueError, match="assume"):
        check_equal("alpha > 1", "alpha < 1")


def test_a_divergent_integral_is_given_no_value():
    assert check_equal(over_pi("exp(1 / pi)"), "1").word == "undecided"


def test_agreement_at_every_sample_point_is_not_a_proof():
    verdict = check_equal("Abs(10**6 - n)", "10**6 - n")
    assert not verdict.proved and not verdict.refuted


@pytest.mark.parametrize(
    ("left", "right", "word"),
    [
        (sympy.pi**y, pi**y, "3.14159"),
        ((1 - sympy.pi) ** alpha, (1 - pi) ** alpha, "3.14159"),
        (pi**0.5, sympy.sqrt(pi), "Rational"),
        ("15/22", "0.6818", "approx"),
        ("Integral(pi * Beta(alpha, beta), (pi, -oo, oo))", "alpha / (alpha + beta)", "0 to 1"),
        ("n * (y / n)", "y", "assume="),
        ("n * (y / n)", "y", "Try n = 0"),
        (over_pi("pi**(alpha - 2)"), "1 / (alpha - 1)", "diverge"),
        ("E(1 / pi)", "E(1 / pi)", "Look at E[1/π]."),
    ],
)
def test_common_accidents_get_a_helpful_word(left, right, word):
    assert word in check_equal(left, right).message


def test_a_wrong_line_with_a_high_power_is_refuted_without_multiplying_it_out(monkeypatch):
    assert check_equal("(pi + 1)**40", "(pi**2 + 2 * pi + 1)**20").proved
    monkeypatch.setattr(Claim, "prove", lambda *_: pytest.fail("a proof was begun"))
    assert check_equal("(pi + alpha + n)**900", "pi").refuted
