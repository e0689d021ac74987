import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from lib import Beta


def test_the_strategies_agree_exactly():
    assert Beta.from_pseudo_counts(successes=3, failures=5) == Beta(4, 6)
    assert Beta.from_mean_sample_size(0.4, 8) == Beta(4, 6)
    assert Beta.from_mean_concentration([0.4, 0.7], 10) == Beta([4, 7], [6, 3])
    assert Beta.from_mean_var(0.4, 0.24 / 11) == Beta(4, 6)
    assert Beta.from_interval(*Beta(4, 6).interval()) == Beta(4, 6)
    assert Beta.from_mean_var(0.5, 1 / 12) == Beta.from_interval(0.025, 0.975) == Beta(1, 1)


def test_a_narrow_interval():
    assert repr(Beta.from_interval(0.47, 0.50)) == "Beta(2067.537, 2195.484)"


inside = st.floats(0.001, 0.999)
pairs = st.tuples(inside, inside).map(sorted).filter(lambda pair: pair[1] - pair[0] > 1e-3)


@settings(derandomize=True, deadline=None)
@given(pairs, pairs)
def test_fitted_quantiles_are_the_ones_asked_for(q, x):
    assert Beta.from_quantiles({q[1]: x[1], q[0]: x[0]}).ppf(q) == approx(x, rel=1e-8)


@settings(derandomize=True, deadline=None)
@given(inside, st.floats(1e-8, 0.99))
def test_fitted_moments_are_the_ones_asked_for(mean, share):
    var = share * mean * (1 - mean)
    prior = Beta.from_mean_var(mean, var)
    assert (prior.mean(), prior.var()) == approx((mean, var), rel=1e-11, abs=0)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Beta.from_pseudo_counts(successes=-1, failures=2), "0 or more"),
        (lambda: Beta.from_mean_sample_size(40, 8), "For 40%, write 0.4"),
        (lambda: Beta.from_mean_sample_size(0.4, -2), "greater than −2"),
        (lambda: Beta.from_mean_concentration(0.4, 0), "greater than 0"),
        (lambda: Beta.from_mean_concentration(0.4, math.inf), "1e10"),
        (lambda: Beta.from_mean_var(0.3, 0.21), r"less than .* = 0\.21\.$"),
        (lambda: Beta.from_mean_var(0.3, 0), "greater than 0"),
        (lambda: Beta.from_interval(0.6, 0.2), "swapped"),
        (lambda: Beta.from_interval(0, 0.2), "greater than 0"),
        (lambda: Beta.from_interval(20, 60), "write 0.2"),
        (lambda: Beta.from_interval(0.2, 0.6, mass=95), "write 0.95"),
        (lambda: Beta.from_interval(0.2, 0.6, mass=1e-20), "No beta"),
        (lambda: Beta.from_interval(0.5, 0.5 + 1e-9), "1e-6 to 1e10"),
        (lambda: Beta.from_quantiles({0.5: 0.3}), "exactly two"),
        (lambda: Beta.from_quantiles({0.5: 0.3, 0.9: 0.2}), "between that and 1"),
    ],
)
def test_impossible_beliefs_are_explained(call, words):
    with pytest.raises(ValueError, match=words):
        call()
