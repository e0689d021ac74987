"""What students really type. Expected values come from scipy.stats or from exact fractions."""

import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from lib import Beta
from lib.exercises import custom, exercise
from lib.symbolic import derive, n, y

ONE, TWO = stats.beta(15, 7), stats.beta(19, 11)
ONE_OF_EACH_FORM = [
    "example-1-mean",
    "example-1-posterior",
    "example-2-interval",
    "example-1-slip",
    "example-1-function",
    "example-1-oncologist",
    "quick-06-zero",
    "laplace-succession",
]


@pytest.mark.parametrize(
    "name, answers",
    {
        "example-1-posterior": [Beta(15, 7), (15, 7), [15.0, 7], "Beta(15, 7)", ONE],
        "example-1-mean": [0.682, Fraction(15, 22), sympy.Rational(15, 22), Decimal("0.682")]
        + [np.float32(0.682), np.array([0.682]), [0.682], "15/22", " 0,682", "68.2%"],
        "example-1-variance": [0.00943, Fraction(105, 11132)],
        "example-1-tail": [0.449, 0.4495, 0.45, ONE.sf(0.7)],
        "example-1-normal-tail": [0.426],
        "example-2-prior": [(4, 6), stats.beta(a=4, b=6)],
        "example-2-posterior": [(19, 11)],
        "example-2-interval": [(0.457, 0.793), TWO.ppf([0.025, 0.975]), pd.Series([0.457, 0.793])]
        + ["[0.457, 0.793]", "0,457; 0,793", (sympy.Float(0.457), Fraction(793, 1000))],
        "example-2-normal-interval": [(0.464, 0.803)],
        "example-2-hdi": [(0.463, 0.799)],
        "example-3-four": [0.302, Fraction(55, 182)],
        "example-3-five": [Fraction(33, 182)],
        "laplace-tail": [1.15e-42, "1.15e-42", sympy.Float("1.146e-42")],
        "laplace-two-of-five": [Fraction(3, 7)],
        "homework-tail": [0.9928],
        "homework-median": [0.446],
        "homework-interval": [(0.415, 0.477)],
        "example-1-slip": [3, "3", "Step 3", np.int64(3)],
        "quick-06-zero": ["c", "(C)", " c. ", ["c"]],
        "example-1-oncologist": [Beta(3, 3), (4, 4.1)],
        "laplace-succession": [(y + 1) / (n + 2), "1 - (n - y + 1) / (n + 2)"]
        + [[("(y + 1)! / y! / (n + 2)", "why"), "(1 + y) / (2 + n)"], derive("(y + 1)/(n + 2)")],
    }.items(),
)
def test_right_answers_in_every_form(name, answers):
    for answer in answers:
        assert exercise(name).check(answer).correct, answer


@pytest.mark.parametrize(
    "name, answer, mistake",
    [
        ("example-1-posterior", (14, 6), "exponents"),
        ("example-1-posterior", (15, 21), "n-for-failures"),
        ("example-1-posterior", (7, 15), "swapped"),
        ("example-2-posterior", (16, 6), "prior-ignored"),
        ("example-2-mean", 18 / 28, "mode"),
        ("example-2-mean", 0.75, "sample-proportion"),
        ("example-2-variance", TWO.std(), "sd"),
        ("example-1-tail", ONE.cdf(0.7), "wrong-tail"),
        ("example-1-tail", ONE.pdf(0.7), "density"),
        ("example-1-tail", 0.426, "normal"),
        ("example-1-tail", 0.43, "normal"),
        ("example-1-tail", stats.beta.sf(0.7, 14, 6), "exponents"),
        ("example-2-interval", TWO.interval(0.9), "whole-in-each-tail"),
        ("example-2-interval", (0.463, 0.799), "hdi"),
        ("example-2-interval", (0.464, 0.803), "normal"),
        ("example-2-interval", (0.793, 0.457), "order"),
        ("example-2-interval", (45.7, 79.3), "percentage"),
        ("example-3-four", stats.binom.pmf(4, 5, 0.7), "plug-in"),
        ("example-3-four", stats.binom.pmf(4, 5, 2 / 3), "plug-in-mean"),
        ("example-3-four", 1 / 6, "data-ignored"),
        ("laplace-tail", 0, "underflow"),
        ("laplace-tail", 1.11e-42, "normal"),
        ("example-1-mean", 68.2, "percentage"),
        ("example-1-mean", 0.68, "digits"),
        ("example-1-mean", "68%", "digits"),
        ("example-1-mean", 0.684, "close"),
        ("example-1-function", lambda y, n, x: stats.beta.sf(x, n - y + 1, y + 1), "swapped"),
        ("laplace-succession", "y / n", "plug-in"),
        ("laplace-succession", "(y + 1)! / (y! * (n + 2))", "unfinished"),
        ("laplace-succession", "n! / n! * (y + 1) / (n + 2)", "unfinished"),
    ],
)
def test_a_wrong_answer_is_named(name, answer, mistake):
    feedback = exercise(name).check(answer)
    assert not feedback and not feedback.correct
    assert feedback.mistakes == (mistake,)


def test_mistakes_that_coincide_are_all_named():
    feedback = exercise("example-1-mean").check(0.7)
    assert feedback.mistakes == ("mode", "sample-proportion")


def test_the_two_prior_sample_sizes_are_told_apart():
    problem = custom(kind="prior-from-sample-size", given={"mean": 0.3, "size": 18})
    assert problem.check((6, 14)).correct
    assert problem.check((5.4, 12.6)).mistakes == ("no-minus-two",)


@pytest.mark.parametrize(
    "name, answer",
    [
        ("laplace-tail", 1e-42),
        ("laplace-tail", 1.15e-43),
        ("laplace-tail", 1e-300),
        ("laplace-posterior", (241945, 251528)),
        ("example-1-posterior", stats.beta(15, 7, scale=2)),
        ("example-1-oncologist", Beta(1, 1)),
        ("example-1-oncologist", Beta(50, 50)),
        ("example-1-oncologist", Beta(2, 3)),
    ],
)
def test_near_misses_are_wrong(name, answer):
    assert not exercise(name).check(answer).correct


class Awkward:
    def __float__(self):
        raise RuntimeError

    __repr__ = __array__ = __float__


ODD = [
    *("abc", "1/0", "1e999", "__import__('os')", b"0.682", True, 1j, 10**400, -1, (-1, 2)),
    *(float("nan"), float("inf"), {}, {15, 7}, [[1], [2, 3]], ["a", None], np.eye(3), iter([1])),
    *(sympy.Symbol("x"), sympy.oo, sympy.zoo, Beta([1, 2], 3), Beta(1, 2).mean, Awkward(), object),
    *(pd.DataFrame({"a": ["x"]}), np.array([]), sympy.Matrix([1, 2]), sympy.Eq(y, n), [[]]),
]


@pytest.mark.parametrize("name", ONE_OF_EACH_FORM)
def test_an_odd_answer_is_wrong_and_never_raises(name):
    problem = exercise(name)
    for answer in ODD:
        feedback = problem.check(answer)
        assert not feedback.correct and len(feedback.message) > 20
    for blank in (..., None, "", [], (..., ...)):
        assert "not answered yet" in problem.check(blank).message


@pytest.fixture(scope="module")
def problems():
    return [exercise(name) for name in ONE_OF_EACH_FORM[:-1]]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    answer=st.recursive(st.text() | st.floats() | st.integers() | st.none(), st.lists, max_leaves=4)
)
def test_any_answer_gets_feedback(problems, answer):
    for problem in problems:
        assert problem.check(answer).message


@pytest.mark.parametrize("name", ["example-1-mean", "quick-06-zero", "laplace-succession"])
def test_the_students_text_stays_text(name):
    text = "<img src=x> **b** `c` $d$ [e](f)\n# g <<answer>>"
    feedback = exercise(name).check(text)
    assert "<img src=x>" in feedback.message
    quoted = feedback._repr_markdown_().split("<code>")[1].removesuffix("</code>")
    assert not set(quoted) & set("<>*`$[]\n")
    assert len(exercise(name).check("z" * 10**5).message) < 400


def test_a_function_that_misbehaves_is_told_so_quietly(capsys):
    check = exercise("example-1-function").check
    assert "ZeroDivisionError" in check(lambda y, n, x: 1 / 0).message
    assert "SystemExit" in check(lambda y, n, x: sys.exit()).message
    assert "not `print`" in check(lambda y, n, x: print(0.4)).message
    assert "argument" in check(lambda y: y).message
    assert "not answered yet" in check(lambda y, n, x: ...).message
    assert "passed 1 of 4" in check(lambda y, n, x: ONE.sf(0.7)).message
    assert capsys.readouterr().out == ""


def test_a_function_that_crashes_on_one_input_fails():
    feedback = exercise("example-1-function").check(
        lambda y, n, x: stats.beta.sf(x, y + 1, n - y + 1) * y / y if y else 1 / y
    )
    assert not feedback.correct and "y = 0" in feedback.message


def test_a_derivation_is_stopped_at_its_first_wrong_line():
    lines = ["(y + 1)! / y! / (n + 2)", "(y + 2) / (n + 2)", "(y + 1) / (n + 2)"]
    assert "Line 2 is the first" in exercise("laplace-succession").check(lines).message


def test_a_kernel_may_keep_or_drop_its_constant():
    text = {"ask": "The kernel?", "hints": ["-"], "solution": "-"}
    answer = "pi**Symbol('m', positive=True) * (1 - pi)"
    problem = custom(kind="derive", answer=answer, up_to_constant=True, **text)
    assert problem.check(["7 * pi**m * (1 - pi)", "pi**m - pi**(m + 1)"]).correct
    assert not problem.check("pi**m").correct
    assert not problem.check("0").correct


def test_a_derivative_left_in_the_last_line_is_unfinished():
    text = {"ask": "Differentiate.", "hints": ["Use the power rule."], "solution": "Done."}
    problem = custom(kind="derive", answer="2 * pi", **text)
    for answer in ("Derivative(pi**2, pi)", derive("Derivative(pi**2, pi)")):
        assert problem.check(answer).mistakes == ("unfinished",)
    assert "not a formula" in problem.check(derive("p(y)")).message


def test_a_mistake_that_gives_the_right_answer_explains_no_wrong_one():
    problem = exercise("laplace-tail")
    assert problem.check(1.14e-42).mistakes == ("close",)
    assert problem.check("1.15 × 10^-42").correct


@pytest.mark.parametrize("answer", [77.4, -0.3])
def test_a_probability_outside_0_to_1_is_told_so(answer):
    feedback = exercise("example-3-four").check(answer)
    assert feedback.mistakes == ("range",)
    assert "A probability lies between 0 and 1" in feedback.message
