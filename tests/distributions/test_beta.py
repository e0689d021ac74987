import copy
import doctest
import math
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

import lib.distributions.beta
from lib import Beta

SHAPES = [(15, 7), (1, 1), (0.5, 0.5), (0.5, 2), (3, 0.2), (1, 21), (21, 1), (1, 0.5), (4000, 5000)]
OF_X = ["pdf", "logpdf", "cdf", "logcdf", "sf", "logsf"]


def test_the_example_in_the_docstring():
    assert doctest.testmod(lib.distributions.beta) == (0, 1)


def test_a_beta_is_a_value():
    posterior = Beta(1, 1).update(y=14, n=20)
    assert repr((posterior, posterior.alpha, posterior.beta)) == "(Beta(15, 7), 15, 7)"
    assert posterior == Beta(15.0, 7) == pickle.loads(pickle.dumps(posterior))
    assert posterior not in (Beta(7, 15), (15, 7))
    assert len({posterior, copy.deepcopy(posterior)}) == 1
    assert repr(Beta(2419450.5, 1 / 3)) == "Beta(2419450.5, 0.3333333)"
    assert repr(Beta([1, 2.5], 3)) == "Beta([1, 2.5], [3, 3])"
    with pytest.raises(AttributeError):
        posterior.alpha = 3


def test_array_shapes_cannot_be_changed_afterwards():
    shapes = np.array([1.0, 2.0])
    beta = Beta(shapes, 1)
    shapes[0] = 9
    assert beta.alpha[0] == 1
    with pytest.raises(ValueError, match="read-only"):
        beta.alpha[0] = 9


@pytest.mark.parametrize("shapes", SHAPES)
def test_agrees_with_scipy_on_easy_input(shapes):
    ours, theirs = Beta(*shapes), stats.beta(*shapes)
    x = [-math.inf, -1, 0, 0.42, 0.45, 1, 1.5, math.inf]
    for name, points in [*((name, x) for name in OF_X), ("ppf", x[2:6]), ("isf", x[2:6])]:
        expected = approx(getattr(theirs, name)(points), rel=1e-9)
        singly = [getattr(ours, name)(point) for point in points]
        assert singly == expected, name
        assert {type(value) for value in singly} == {float}, name
        assert getattr(ours, name)(points) == expected, name
    for name in ["mean", "var", "std", "median"]:
        assert getattr(ours, name)() == approx(getattr(theirs, name)())
        assert type(getattr(ours, name)()) is float
    assert ours.interval(0.8) == approx(theirs.interval(0.8))


def test_arrays_broadcast():
    many = Beta([[1], [2]], 3).update(y=[0, 4, 9], n=9)
    one = Beta(2, 3).update(y=4, n=9)
    for name in [*OF_X, "ppf", "isf"]:
        assert getattr(many, name)(0.3)[1, 1] == approx(getattr(one, name)(0.3))
        assert getattr(one, name)([]).shape == (0,)
    for name in ["mean", "var", "std", "mode", "median", "interval", "hdi"]:
        assert np.array(getattr(many, name)())[..., 1, 1] == approx(getattr(one, name)())
    assert many.rvs().shape == many.normal_approx().sf(0.3).shape == (2, 3)
    with pytest.raises(ValueError, match="array of them"):
        many.summary()


@pytest.mark.parametrize(
    "kind", [np.int8, np.uint64, np.float32, float, Fraction, Decimal, sympy.Integer, sympy.Float]
)
def test_every_kind_of_number_is_accepted(kind):
    assert Beta(kind(120), kind(1)).update(y=kind(14), n=kind(20)) == Beta(134, 7)


def test_exact_fractions_and_pandas_columns_are_accepted():
    assert Beta(Fraction(1, 2), sympy.S.Half).cdf(sympy.Rational(1, 4)) == approx(1 / 3)
    y = pd.Series([1, 2], dtype="Int64", index=[7, 3])
    assert Beta(1, 1).update(y=y, n=y.sum()) == Beta([2, 3], [3, 2])


@pytest.mark.parametrize(
    ("shapes", "mode"),
    [((15, 7), 0.7), ((1, 21), 0), ((21, 1), 1), ((0.5, 1), 0), ((3, 0.2), 1), ((1, 0.5), 1)],
)
def test_mode(shapes, mode):
    assert Beta(*shapes).mode() == mode
    assert type(Beta(*shapes).mode()) is float


@pytest.mark.parametrize(("shapes", "cause"), [((1, 1), "flat"), ((0.5, 0.9), "U-shaped")])
def test_a_missing_mode_is_explained(shapes, cause):
    with pytest.raises(ValueError, match=cause):
        Beta(*shapes).mode()
    assert cause in repr(Beta(*shapes).summary())


def test_highest_density_intervals_of_each_shape():
    assert Beta(1, 1).update(y=0, n=0).hdi() == approx((0.025, 0.975))
    assert Beta(1, 1).update(y=0, n=20).hdi() == approx((0, 1 - 0.05 ** (1 / 21)))
    assert Beta(1, 1).update(y=20, n=20).hdi() == approx((0.05 ** (1 / 21), 1))
    with pytest.raises(ValueError, match="hpd_region"):
        Beta(0.5, 0.5).hdi()


def test_summary():
    assert Beta(19, 11).summary().rows == [
        ["mean", "0.6333"],
        ["median", "0.6363"],
        ["mode", "0.6429"],
        ["standard deviation", "0.08655"],
        ["95% equal-tail interval", "(0.4567, 0.7931)"],
        ["95% highest density interval", "(0.4631, 0.7987)"],
    ]


def test_summary_tells_close_ends_apart():
    assert "(0.499978, 0.500022)" in repr(Beta(1e9, 1e9).summary())
    near_one = Beta(1e9, 1).summary()
    assert "1 − π" in near_one.header[0]
    assert ["95% equal-tail interval", "(2.532e-11, 3.689e-09)"] in near_one.rows


def test_draws_are_seeded_and_follow_the_distribution():
    draws = Beta(15, 7).rvs(size=2000, random_state=1)
    assert (draws == Beta(15, 7).rvs(2000, np.random.default_rng(1))).all()
    assert stats.kstest(draws, "beta", (15, 7)).pvalue > 0.01
    assert type(Beta(15, 7).rvs()) is float


def test_normal_approximation():
    ours, theirs = Beta(15, 7).normal_approx(), stats.norm(15 / 22, math.sqrt(105 / 11132))
    assert repr(ours) == "Normal(mean=0.6818, std=0.09712)"
    for name in [*OF_X, "ppf", "isf", "interval"]:
        assert getattr(ours, name)(0.7) == approx(getattr(theirs, name)(0.7))
    assert ours.hdi() == ours.interval()
    assert ["mode", "0.6818"] in ours.summary().rows
    assert ours.rvs(2000, random_state=1).std() == approx(theirs.std(), rel=0.05)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda b: b.update(y=20, n=14), "y = 20 successes is more than n = 14"),
        (lambda b: b.update(y=[1, 21], n=20), "y = 21 successes"),
        (lambda b: b.update(y=-1, n=14), "negative"),
        (lambda b: b.update(y=0.7, n=20), "y = 0.7 is not a whole number"),
        (lambda b: b.update(y=0.07 * 100, n=20), "7.000000000000001 is not a whole"),
        (lambda b: b.update(y=pd.NA, n=20), "missing"),
        (lambda b: b.update(y=1, n=math.inf), "too large"),
        (lambda b: b.update(y=1, n=10**400), "too large"),
        (lambda b: b.predictive(n=2.5), "whole"),
        (lambda b: Beta(0, 1), "alpha = 0, .* greater than 0"),
        (lambda b: Beta(1, [2, -3]), "beta = -3"),
        (lambda b: Beta(math.nan, 1), "NaN"),
        (lambda b: Beta(1e13, 1), "1e-6 to 1e10"),
        (lambda b: b.interval(95), "For 95%, write 0.95"),
        (lambda b: b.hdi(1), "less than 1"),
        (lambda b: b.hdi(1e-20), "least is 1e-6"),
        (lambda b: b.summary(0), "greater than 0"),
        (lambda b: b.ppf(97.5), "write 0.975"),
        (lambda b: b.sf(70), "For 70%, write 0.7"),
        (lambda b: b.pdf([0.1, math.nan]), "NaN"),
    ],
)
def test_bad_values_are_explained(call, words):
    with pytest.raises(ValueError, match=words):
        call(Beta(15, 7))


@pytest.mark.parametrize("bad", ["3", None, True, 1j, sympy.Symbol("a"), [1, "2"], Beta(1, 1).mean])
def test_wrong_types_are_refused(bad):
    with pytest.raises(TypeError, match="alpha must be a number"):
        Beta(bad, 1)


shapes = st.floats(-3, 9).map(lambda power: 10**power)


@settings(derandomize=True, deadline=None)
@given(shapes, shapes, st.floats(0.01, 0.999))
def test_the_highest_density_region_is_never_longer_than_the_interval(a, b, mass):
    low, high = Beta(a, b).interval(mass)
    assert 0 <= low <= Beta(a, b).median() <= high <= 1
    length = sum(end - start for start, end in Beta(a, b).hpd_region(mass))
    assert length <= (high - low) * (1 + 1e-8) + 1e-15


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Beta(1, 1).update(y=[1, 2], n=[3, 4, 5]), "y and n have 2 and 3 values"),
        (lambda: Beta([1, 2], [1, 2, 3]), "2 and 3 values"),
        (lambda: Beta([1, 2], 1).cdf([0.1, 0.2, 0.3]), "2 and 3 values"),
        (lambda: Beta(1, 1).update(y=np.ma.array([1, 2], mask=[0, 1]), n=3), "missing"),
        (lambda: Beta(2, 3).sf([70, 80]), "For 70%"),
        (
            lambda: Beta(1, 1).update(y=pd.Series({"a": 1, "b": 2}), n=pd.Series({"b": 9, "a": 4})),
            "different orders",
        ),
    ],
)
def test_arrays_that_would_mislead_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
