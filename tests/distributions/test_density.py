import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from lib import Beta, Density

LAPLACE = {"y": 241945, "n": 493472}
shapes = st.floats(-3, 1.3).map(lambda power: 10**power)


@pytest.mark.parametrize("larger", [max, np.maximum])
def test_the_tent_prior_of_bayesian_data_analysis(larger):
    tent = Density(lambda pi: 1 + 10 * larger(0, 1 - abs(pi - 0.485) / 0.1))
    quantiles = tent.update(y=437, n=980).ppf([0.5, 0.025, 0.975])
    assert quantiles == approx([0.4494604515858109, 0.41948797261712106, 0.4798640333667411], 1e-9)
    assert (tent.pdf(0.1), tent.mode(), tent.mean()) == approx((0.5, 0.485, 0.4925))
    low, high = tent.hdi()  # it takes in part of the flat floor
    assert high - low == approx(0.9)


def test_the_peak_is_found_at_laplaces_scale():
    posterior = Density(lambda pi: 1).update(**LAPLACE)
    assert posterior.interval() == approx(stats.beta.interval(0.95, 241946, 251528), rel=1e-10)
    assert posterior.sf(0.5) == approx(1.1460584901553e-42, rel=1e-8, abs=0)
    assert posterior.mode() == approx(241945 / 493472, rel=1e-8)
    tenfold = Density(np.ones_like).update(y=2419450, n=4934720)
    assert tenfold.logsf(0.5) == approx(-935.035225790, rel=1e-10)


@settings(derandomize=True, deadline=None, max_examples=20)
@given(shapes, shapes, st.integers(0, 9), st.sampled_from([0, 1, 0.001, 0.37, 0.9]))
def test_a_beta_kernel_gives_the_conjugate_answer(a, b, power, share):
    data = {"y": round(share * 10**power), "n": 10**power}
    prior = Density(lambda pi: pi ** (a - 1) * (1 - pi) ** (b - 1))
    found, exact = prior.update(**data), Beta(a, b).update(**data)
    q = [1e-30, 0.025, 0.5, 0.975]
    assert found.ppf(q) == approx(exact.ppf(q), rel=1e-8, abs=1e-290)
    assert (found.mean(), found.var()) == approx((exact.mean(), exact.var()), rel=1e-8, abs=0)
    for method in "logpdf", "logcdf", "logsf":
        x = [1e-200 if a < 10 else 1e-12, 0.2, 0.9, 1 - 1e-12]  # where the kernel is not 0
        assert getattr(found, method)(x) == approx(getattr(exact, method)(x), rel=1e-8, abs=1e-8)
    evidence = Beta(a, b).log_marginal_likelihood(**data)
    assert prior.log_marginal_likelihood(**data) == approx(evidence, rel=1e-8, abs=1e-8)


def test_jeffreys_prior_is_infinite_at_both_ends():
    jeffreys = Density(lambda pi: 1 / math.sqrt(pi * (1 - pi)))
    assert jeffreys.pdf([-1, 0, 0.5, 1]) == approx([0, np.inf, 2 / math.pi, np.inf])
    assert np.ravel(jeffreys.hpd_region()) == approx([0, 0.460770452136, 0.539229547864, 1])
    with pytest.raises(ValueError, match="no single mode"):
        jeffreys.mode()


def test_updates_accumulate_and_predict():
    posterior = Density(lambda pi: pi).update(y=3, n=5).update(y=0, n=0).update(y=1, n=4)
    assert posterior.hdi() == approx(Beta(6, 6).hdi())
    future = posterior.predictive(n=5)
    assert future.cdf(range(6)) == approx(stats.betabinom.cdf(range(6), 5, 6, 6))
    with pytest.raises(ValueError, match="1,000"):
        posterior.predictive(n=1001)


def test_jumps_and_zero_regions():
    box = Density(lambda pi: 0.3 <= pi < 0.61234)
    assert box.cdf([0.2, 0.3, 0.4, 0.7]) == approx([0, 0, 0.1 / 0.31234, 1])
    with pytest.raises(ValueError, match="flat top"):
        box.mode()
    # The data lie far outside, so the posterior is crushed against the wall.
    crushed, free = Density(lambda pi: pi > 0.6).update(**LAPLACE), Beta(241946, 251528)
    assert free.logsf(crushed.median()) - free.logsf(0.6) == approx(math.log(0.5))


def test_narrow_spikes():
    assert Density(lambda pi: 1 + 1e4 * (0.12341 < pi < 0.12351)).cdf(0.2) == approx(0.6)
    assert Density(lambda pi: 1 + stats.norm.pdf(pi, 0.5, 1e-8)).cdf(0.6) == approx(0.8)
    listed = Density(lambda pi: 1 + 1e7 * (abs(pi - 0.123456) < 5e-8), points=[0.123456])
    assert listed.cdf(0.2) == approx(0.6)


def test_a_prior_that_underflows_under_the_data_needs_its_log():
    def log_prior(pi):
        return 39_999 * np.log(pi / 0.2) + 159_999 * np.log((1 - pi) / 0.8)

    with pytest.raises(ValueError, match="from_log"):
        Density(lambda pi: np.exp(log_prior(pi))).update(**LAPLACE)
    exact = Beta(40_000, 160_000).update(**LAPLACE).interval()
    assert Density.from_log(log_prior).update(**LAPLACE).interval() == approx(exact, rel=1e-9)


def test_a_log_density_that_plunges_at_the_ends():
    plain = Density(lambda pi: np.exp(-1 / pi - 2 / (1 - pi)))
    assert Density.from_log(lambda pi: -1 / pi - 2 / (1 - pi)).interval() == approx(
        plain.interval()
    )


@pytest.mark.parametrize(
    ("function", "error", "message"),
    [
        (lambda pi: 1 / (pi * (1 - pi)), ValueError, "area under it is infinite"),
        (lambda pi: (1 - pi) ** -1.5, ValueError, "π = 1"),
        (lambda pi: -1 / (pi * np.log(pi / 2)), ValueError, "may be infinite"),
        (lambda pi: 1 / abs(pi - 0.5), ValueError, "inf at π = 0.5"),
        (lambda pi: 1 / (abs(pi - 1 / 3) + 1e-300), ValueError, "cannot be integrated"),
        (lambda pi: 1 - 2 * (0.71 < pi < 0.72), ValueError, "gives -1"),
        (lambda pi: np.sqrt(pi - 0.5), ValueError, "gives nan"),
        (lambda pi: math.sqrt(pi - 0.5), ValueError, "fails at"),
        (lambda pi: 0, ValueError, "0 wherever"),
        (lambda pi: None, TypeError, "must be a number"),
        (0.5, TypeError, "needs a function"),
    ],
)
def test_what_is_not_a_density_is_refused(function, error, message):
    with pytest.raises(error, match=message):
        Density(function)
