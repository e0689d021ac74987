import re
import threading
from pathlib import Path

import pytest
import sympy

from lib.symbolic import (
    DerivationError,
    alpha,
    approx,
    beta,
    check_equal,
    derive,
    given,
    is_beta,
    n,
    pi,
    proportional,
    verdicts,
    y,
)

MANUAL = Path(__file__).parents[2] / "docs" / "checker.md"
X = {"symbols": {"x": "real"}}
SCORE = "y / pi - (n - y) / (1 - pi) = 0"
MOMENTS = {"symbols": {"m": "proportion", "v": "positive"}}


def failure(*chain, **options):
    with pytest.raises(DerivationError) as caught:
        derive(*chain, **options)
    return caught.value


def test_every_example_in_the_manual_runs():
    blocks = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)
    namespace = {}
    exec("\n".join(blocks), namespace)
    assert namespace["verdict"].refuted


def test_the_result_is_an_ordinary_expression():
    assert derive((y + 1) / (n + 2), (1 - (n - y + 1) / (n + 2), "")).result == 1 - (n - y + 1) / (
        n + 2
    )
    assert derive("a / 2", ("2 * a / 4", ""), where={"a": "y + alpha"}).result == (y + alpha) / 2
    assert derive("2 * alpha = 8, beta = 6", "alpha = 4, beta = 6").result == (
        sympy.Eq(alpha, 4),
        sympy.Eq(beta, 6),
    )
    assert derive("pi * (1 - pi)", is_beta(2, 2)).result == 6 * pi * (1 - pi)


def test_the_chain_stops_at_the_first_step_not_proved():
    error = failure("2 * alpha", ("alpha + alpha", "a"), ("alpha**3", "b"), ("beta", "never shown"))
    assert error.line == 3 and error.verdict.refuted
    assert "α = 2" in str(error) and "never shown" not in str(error)


def test_an_undecided_step_does_not_pass():
    assert not failure("n * (y / n)", ("y", "cancel")).verdict.refuted


def test_a_step_on_trust_is_marked_and_is_not_proved():
    chain = derive("p(y)", given("1/2", "a fair coin"), ("0.5", "as a decimal"))
    assert not chain.proved
    assert "not checked" in repr(chain) and "not checked" in chain._repr_latex_()
    assert failure("p(y)", given("1/2"), "1/3").line == 3
    assert not derive("1/0").proved
    assert "not checked" in repr(derive("1", "2/2", label="p(y)"))


@pytest.mark.parametrize(
    ("first", "step", "options"),
    [
        ("binomial(n, y) * pi**y * (1 - pi)**(n - y)", is_beta("y + 1", "n - y + 1"), {}),
        ("sqrt(n / (pi * (1 - pi)))", is_beta("1/2", "1/2"), {"assume": "n > 0"}),
        ("3 * (2 * pi - 1)", proportional("pi - 1/2"), {}),
        ("pi * alpha", proportional("alpha", variable="alpha"), {}),
        ("Integral(Beta(15, 7), (pi, 0.7, 1))", approx("0.4495"), {}),
        ("sqrt(105/11132)", approx("0.0971"), {}),
        ("-1 / 3**90", approx("-1.15e-43"), {}),
        (SCORE, "pi = y / n", {"assume": "n > 0"}),
        ("x**2 = 2", "x = sqrt(2)", {"symbols": {"x": "positive"}}),
        ("alpha**2 + alpha = 6", "alpha = 2", {}),
        ("log(pi / (1 - pi)) = x", "pi = 1 / (1 + exp(-x))", X),
        ("sqrt(1 / (4 * alpha + 4)) = 0.1", "alpha = 24", {}),
        (
            "alpha / (alpha + beta) = m,"
            " alpha * beta / ((alpha + beta)**2 * (alpha + beta + 1)) = v",
            "alpha = m * (m * (1 - m) / v - 1), beta = (1 - m) * (m * (1 - m) / v - 1)",
            MOMENTS,
        ),
        (sympy.Eq(2 * alpha, 8), sympy.Eq(alpha, 4), {}),
    ],
)
def test_steps_that_are_not_equalities_are_proved(first, step, options):
    assert derive(first, step, **options).proved


@pytest.mark.parametrize(
    ("first", "step", "options", "word"),
    [
        ("pi**14 * (1 - pi)**6", is_beta(14, 6), {}, "must not depend on π"),
        ("pi**y * (1 - pi)**(n - y)", is_beta("n - y + 1", "y + 1"), {}, "ratio"),
        ("pi + alpha", proportional("pi"), {}, "ratio"),
        ("pi", proportional("-pi"), {}, "positive factor"),
        ("pi", proportional("0"), {}, "positive factor"),
        ("y * pi", proportional("pi"), {}, "y = 0"),
        ("2/3", approx("0.666"), {}, "2/3"),
        ("x**2 = 4", "x = 2", X, "lost"),
        ("x = 2", "x**2 = 4", X, "invented"),
        ("y * alpha = y", "alpha = 1", {}, "lost"),
        ("alpha = 4, beta = 6", "alpha = 4", {}, "invented"),
        ("sqrt(alpha) = alpha - 2", "alpha = (alpha - 2)**2", {}, "invented"),
        (SCORE, "pi = (y + 1) / (n + 2)", {}, "solution"),
    ],
)
def test_steps_that_are_not_equalities_are_refuted(first, step, options, word):
    verdict = failure(first, step, **options).verdict
    assert verdict.refuted and word in verdict.message


def test_a_kernel_that_cannot_be_normalised_is_no_beta():
    assert "positive" in failure("pi**(y - 1)", is_beta("y", 1)).verdict.message


def test_an_open_probability_may_depend_on_the_prior():
    assert not check_equal("Derivative(p(y), alpha)", "0").proved


@pytest.mark.parametrize(
    ("line", "options", "word"),
    [
        ("2 pi", {}, "every product"),
        ("__import__('os').getcwd()", {}, "Cannot read"),
        ("pi.__class__", {}, "Cannot read"),
        ("open(1)", {}, "Unknown function"),
        ("n(1 - pi)", {}, "not a function"),
        ("alhpa", {}, "Unknown name"),
        ("sympy.pi", {}, "proportion"),
        ("Integral(pi)", {}, "(pi, 0, 1)"),
        ("p(alpha)", {}, "label"),
        ("5!!", {}, "double factorial"),
        ("1 + " * 600 + "1", {}, "2,000"),
        ("-" * 300 + "1", {}, "Cannot read"),
        ("1e999999999", {}, "too large"),
        ("pi = 1/2", {}, "equation"),
        ("1", {"assume": "alpha < 0"}, "cannot hold"),
        ("1", {"assume": ["alpha > 2", "alpha + beta < 2"]}, "cannot hold"),
        ("1", {"assume": "n = 3"}, "where="),
        ("1", {"where": {"y": 20, "n": 14}}, "cannot hold"),
        ("1", {"where": {"n": "5/2"}}, "whole number"),
        ("a", {"where": {"a": "b", "b": "a + 1"}}, "itself"),
        ("1", {"symbols": {"w": "weight"}}, "proportion"),
        ("1", {"symbols": {"n": "real"}}, "taken"),
        (sympy.Symbol("alpha"), {}, "Import"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_bad_input_is_explained(line, options, word):
    with pytest.raises(ValueError, match=re.escape(word)):
        check_equal(line, "1", **options)


@pytest.mark.parametrize("step", [None, ("1", "a", "b"), ("1", 2)])
def test_a_step_of_the_wrong_type_is_explained(step):
    with pytest.raises(TypeError):
        derive("1", step)


@pytest.mark.parametrize(
    "line",
    [
        "9**9**9",
        "(2 * pi)**(10**12)",
        "exp(exp(exp(exp(10))))",
        "((10**9)!)!",
        "18**(1 - 1e-30) * 9**9**9",
        "Subs(Derivative(pi**999999, pi), pi, 1/3)",
        "Sum(Sum(Sum(1 / (i + j + k), (i, 1, 999)), (j, 1, 999)), (k, 1, 999))",
    ],
)
def test_hard_input_is_undecided_and_leaves_nothing_running(line, monkeypatch):
    monkeypatch.setattr(verdicts, "SECONDS_TO_PROVE", 0.15)
    monkeypatch.setattr(verdicts, "SECONDS_TO_REFUTE", 0.15)
    before = set(threading.enumerate())
    assert check_equal(line, "1 / (y - y)").word == "undecided"
    for thread in set(threading.enumerate()) - before:
        thread.join(5)
        assert not thread.is_alive()
