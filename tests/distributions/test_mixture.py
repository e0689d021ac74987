import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from lib import Beta, BetaMixture

TWO_PEAKS = BetaMixture([0.4, 0.6], [Beta(20, 80), Beta(70, 30)])
shapes = st.floats(-2, 9).map(lambda power: 10**power)


def test_the_example_of_binomial_beta_mix_in_learnbayes():
    posterior = BetaMixture([0.5, 0.5], [Beta(15, 5), Beta(10, 10)]).update(y=20, n=35)
    assert posterior.weights == approx((0.2917961, 0.7082039), abs=5e-8)
    assert posterior.components == (Beta(35, 20), Beta(30, 25))


def test_summaries_match_prior_times_likelihood_on_a_fine_grid():
    x = (np.arange(20_000) + 0.5) / 20_000
    prior = 0.4 * stats.beta.pdf(x, 20, 80) + 0.6 * stats.beta.pdf(x, 70, 30)
    joint = prior * stats.binom.pmf(5, 12, x)
    weights, posterior = joint / joint.sum(), TWO_PEAKS.update(y=5, n=12)
    assert TWO_PEAKS.log_marginal_likelihood(y=5, n=12) == approx(np.log(joint.mean()))
    assert posterior.pdf(x) == approx(weights * x.size)
    assert posterior.mean() == approx(weights @ x)
    assert posterior.var() == approx(weights @ (x - weights @ x) ** 2)
    assert posterior.sf(0.6) == approx(weights[x > 0.6].sum())
    assert posterior.mode() == approx(x[joint.argmax()], abs=5e-5)
    future, counts = posterior.predictive(n=6), np.arange(7)
    pmf = stats.binom.pmf(counts[:, None], 6, x) @ weights
    assert future.pmf(counts) == approx(pmf)
    assert future.var() == approx(pmf @ (counts - future.mean()) ** 2)
    assert posterior.rvs(20_000, random_state=1).mean() == approx(weights @ x, abs=0.01)


def test_two_peaks_give_two_pieces_with_level_ends():
    ends = np.array(TWO_PEAKS.hpd_region())
    assert ends.shape == (2, 2)
    assert np.diff(TWO_PEAKS.cdf(ends)).sum() == approx(0.95)
    assert TWO_PEAKS.pdf(ends) == approx(TWO_PEAKS.pdf(ends[0, 0]))
    with pytest.raises(ValueError, match="hpd_region"):
        TWO_PEAKS.hdi()


def test_the_median_between_distant_components_balances_their_tails():
    left, right = Beta(2000, 8000), Beta(900, 100)
    median = BetaMixture([0.5, 0.5], [left, right]).median()
    assert left.logsf(median) == approx(right.logcdf(median))


def test_a_weight_that_underflows_can_recover():
    lost = TWO_PEAKS.update(y=0, n=10**9).update(y=0, n=10**9)
    assert lost.weights[1] < 1e-300
    back = lost.update(y=8 * 10**9, n=8 * 10**9)
    assert back.weights == approx(TWO_PEAKS.update(y=8 * 10**9, n=10**10).weights)
    assert back.weights[1] > 0.99


@settings(derandomize=True, deadline=None, max_examples=30)
@given(shapes, shapes, shapes, shapes, st.floats(0, 1))
def test_quantiles_invert_the_weighted_tails(a1, b1, a2, b2, weight):
    mixture = BetaMixture([weight, 1 - weight], [Beta(a1, b1), Beta(a2, b2)])
    q = np.array([1e-9, 0.025, 0.5, 0.975])

    def cdf(x):
        return weight * stats.beta.cdf(x, a1, b1) + (1 - weight) * stats.beta.cdf(x, a2, b2)

    for x, below in (mixture.ppf(q), q), (mixture.isf(q[1:]), 1 - q[1:]):
        assert np.all(cdf(x * (1 - 1e-8) - 1e-290) <= below * (1 + 1e-9))
        assert np.all(cdf(x * (1 + 1e-8) + 1e-290) >= below * (1 - 1e-9))


@pytest.mark.parametrize(
    ("weights", "components", "error", "message"),
    [
        ([0.5, 0.4], [Beta(1, 1)] * 2, ValueError, "add up to 0.9"),
        ([90, 10], [Beta(1, 1)] * 2, ValueError, "write 0.9"),
        ([-0.5, 1.5], [Beta(1, 1)] * 2, ValueError, "between 0 and 1"),
        ([1], [Beta(1, 1)] * 2, ValueError, "one for each"),
        ([], [], ValueError, "add up to 0"),
        ([1], [(1, 1)], TypeError, "list of betas"),
        ([1], Beta(1, 1), TypeError, "list of betas"),
    ],
)
def test_refusals(weights, components, error, message):
    with pytest.raises(error, match=message):
        BetaMixture(weights, components)


def test_bad_data_are_refused():
    with pytest.raises(ValueError, match="swapped"):
        TWO_PEAKS.update(y=20, n=14)
    with pytest.raises(TypeError, match="one number"):
        TWO_PEAKS.update(y=[1, 2], n=14)
