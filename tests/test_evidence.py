import math

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from lib import Beta, BetaMixture, Density, bayes_factor_01
from lib.evidence import log_bayes_factor_01, p_value, prob_null

PREVIA = {"y": 437, "n": 980, "null": 0.485}
shapes = st.floats(-3, 9).map(lambda power: 10**power)
sweep = settings(derandomize=True, deadline=None, max_examples=60)


@pytest.mark.parametrize(
    "flat", [Beta(1, 1), Density(lambda pi: 7), BetaMixture([1], [Beta(1, 1)])]
)
def test_placenta_previa(flat):
    assert bayes_factor_01(flat, **PREVIA) == approx(1.2467, abs=5e-5)
    assert bayes_factor_01(flat, **PREVIA) == approx(981 * stats.binom.pmf(437, 980, 0.485))


def test_the_example_of_pbetat_in_learnbayes():
    assert bayes_factor_01(Beta(10, 10), y=5, n=20, null=0.5) == approx(0.3893163, abs=5e-8)
    assert prob_null(Beta(10, 10), y=5, n=20, null=0.5) == approx(0.2802215, abs=5e-8)
    sceptic = prob_null(Beta(10, 10), y=5, n=20, null=0.5, prior_prob=0.9)
    assert sceptic / (1 - sceptic) == approx(9 * 0.3893163)


@sweep
@given(shapes, shapes, st.integers(0, 9), st.floats(0, 1), st.floats(0.001, 0.999))
def test_log_bayes_factor_matches_mpmath(a, b, power, share, null):
    n = 10**power
    y = round(share * n)
    with mpmath.workdps(50):
        a_, b_, p = map(mpmath.mpf, (a, b, null))
        exact = p**y * (1 - p) ** (n - y) * mpmath.beta(a_, b_) / mpmath.beta(a_ + y, b_ + n - y)
        log = float(mpmath.log(exact))
    assert log_bayes_factor_01(Beta(a, b), y=y, n=n, null=null) == approx(log, rel=1e-8, abs=1e-8)


def test_factors_beyond_a_double_are_shown_or_refused():
    digits = mpmath.nstr(2001 * mpmath.mpf(2) ** -2000, 3)
    assert f"{bayes_factor_01(Beta(1, 1), y=0, n=2000, null=0.5):.2e}" == digits
    with pytest.raises(ValueError, match="log_bayes_factor_01"):
        bayes_factor_01(Beta(1e4, 1), y=4370, n=9800, null=0.485)
    with pytest.raises(ValueError, match="log_bayes_factor_01"):
        bayes_factor_01(Beta(1, 1), y=[0, 1000], n=2000, null=0.5)
    assert prob_null(Beta(1e4, 1), y=4370, n=9800, null=0.485) == 1


def test_no_data_nulls_at_the_ends_and_arrays():
    assert bayes_factor_01(Beta(2, 3), y=0, n=0, null=0.3) == approx(1)
    assert bayes_factor_01(Beta(1, 1), y=[10, 9], n=10, null=1) == approx([11, 0])
    assert bayes_factor_01(Beta(np.array([1, 2]), 1), y=1, n=1, null=0.5) == approx([1, 0.75])


@sweep
@given(st.integers(1, 3000), st.floats(0, 1), st.sampled_from([0.5, 0.485, 0.1, 0.999, 0.0, 1.0]))
def test_p_value_matches_scipy(n, share, null):
    y = round(share * n)
    expected = stats.binomtest(y, n, null).pvalue
    assert p_value(y=y, n=n, null=null) == approx(expected, rel=1e-8, abs=1e-250)


def test_p_value_is_symmetric_at_a_half_for_huge_samples():
    y, n = 499_950_000, 10**9
    assert p_value(y=y, n=n, null=0.5) == approx(2 * stats.binom.cdf(y, n, 0.5), rel=1e-8)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"y": 981}, "swapped"),
        ({"n": 10**11}, "too large"),
        ({"null": 48.5}, "write 0.485"),
        ({"null": math.nan}, "NaN"),
    ],
)
def test_refusals(change, message):
    with pytest.raises(ValueError, match=message):
        bayes_factor_01(Beta(1, 1), **PREVIA | change)
    with pytest.raises(ValueError, match=message):
        p_value(**PREVIA | change)


def test_a_prior_of_the_wrong_type_is_refused():
    with pytest.raises(TypeError, match="must be a Beta"):
        bayes_factor_01((1, 1), **PREVIA)
