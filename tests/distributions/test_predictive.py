import math
import tracemalloc

import mpmath
import numpy as np
import pytest
from pytest import approx
from scipy import special, stats

from lib import Beta


def test_five_new_patients():
    future = Beta(8, 4).predictive(n=5)
    assert future.pmf([4, 5]) == approx([55 / 182, 33 / 182], rel=1e-13)
    assert repr(future) == "BetaBinomial(n=5, alpha=8, beta=4)"
    assert repr((future.interval(), future.median())) == "((1, 5), 3)"
    assert type(future.pmf(4)) is type(future.sf(3)) is float


@pytest.mark.parametrize(("n", "a", "b"), [(0, 2, 3), (1, 2, 3), (30, 0.5, 0.4), (50, 15, 7)])
def test_agrees_with_scipy_on_easy_input(n, a, b):
    ours, theirs = Beta(a, b).predictive(n=n), stats.betabinom(n, a, b)
    y, q = np.arange(-2, n + 3), [0.001, 0.3, 0.77, 0.999]
    for name, points in [("pmf", y), ("cdf", y + 0.5), ("sf", y), ("ppf", q), ("isf", q)]:
        assert getattr(ours, name)(points) == approx(getattr(theirs, name)(points)), name
    assert (ours.mean(), ours.var()) == approx((theirs.mean(), theirs.var()))
    assert ours.ppf([0, 1]).tolist() == [0, n]
    assert ours.cdf([-math.inf, n, math.inf]).tolist() == [0, 1, 1]


@pytest.mark.parametrize("n", [9, 39, 4095, 4096, 9999])
def test_a_quantile_that_ties_with_the_cdf_is_the_lower_count(n):
    uniform, y = Beta(1, 1).predictive(n=n), np.arange(n + 1)
    assert (uniform.ppf((y + 1) / (n + 1)) == y).all()
    assert (uniform.isf((n - y) / (n + 1)) == y).all()


def test_tails_against_sums_of_terms_checked_by_mpmath(exact):
    rng = np.random.default_rng(4)
    for _ in range(25):
        a, b = 10 ** rng.uniform(-3, rng.choice([2, 9], 2))
        n = int(10 ** rng.uniform(1, 4.5))
        future = Beta(a, b).predictive(n=n)
        terms = future.logpmf(np.arange(n + 1))
        for y in (0, n - 1, rng.integers(n), min(int(future.mean()), n - 1)):
            found = [terms[y], future.logcdf(y), future.logsf(y)]
            sums = map(special.logsumexp, (terms[: y + 1], terms[y + 1 :]))
            expected = [float(exact.logpmf(a, b, n, int(y))), *sums]
            assert found == approx(expected, rel=1e-8, abs=1e-8), (a, b, n, y)


def test_ten_million_trials_in_little_memory(exact):
    n, b = 10**7, 300

    def log_sf(y):  # with α = 1 the tail is a ratio of beta functions
        return float(exact.log_beta(n + 1, b) - exact.log_beta(n - y, b))

    tracemalloc.start()
    future = Beta(1, b).predictive(n=n)
    found = future.logsf([5, 10**5, n - 2])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5e6
    assert found == approx([log_sf(y) for y in (5, 10**5, n - 2)], rel=1e-8)
    for q in (0.5, 1e-250):
        assert log_sf(future.isf(q)) <= mpmath.log(q) < log_sf(future.isf(q) - 1)


def test_more_trials_have_a_pmf_but_no_tails():
    future = Beta(1, 1).predictive(n=10**9)
    assert future.pmf(5) == approx(1 / (10**9 + 1), rel=1e-9, abs=0)
    with pytest.raises(ValueError, match="10,000,000"):
        future.interval()


def test_arrays_broadcast():
    many, one = Beta([[2], [8]], 4).predictive(n=[0, 5, 9]), Beta(8, 4).predictive(n=5)
    for name, x in [("pmf", 4), ("cdf", 2), ("sf", 2), ("ppf", 0.3)]:
        assert getattr(many, name)(x)[1, 1] == approx(getattr(one, name)(x))
    assert many.rvs().shape == (2, 3)
    assert one.cdf([]).shape == (0,)


def test_draws():
    future = Beta(8, 4).predictive(n=5)
    shares = np.bincount(future.rvs(size=20000, random_state=1)) / 20000
    assert shares == approx(future.pmf(range(6)), abs=0.01)
    assert type(future.rvs()) is int


def test_a_fractional_count_is_refused():
    with pytest.raises(ValueError, match="whole"):
        Beta(8, 4).predictive(n=5).pmf(0.8)


@pytest.mark.parametrize("shapes", [(15, 7), (1e-3, 1e9), (1e9, 1e9), (0.5, 0.5)])
def test_a_whole_pmf_agrees_with_single_terms(shapes):
    future = Beta(*shapes).predictive(n=10_000)
    y = np.arange(10_001, -2, -1)
    assert future.logpmf(y)[::7] == pytest.approx(future.logpmf(y[::7]), rel=1e-9, abs=1e-9)
