import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from lib import Beta, BetaMixture, Density, coverage, sample_size
from lib.planning import expected_width, wald_interval, wilson_interval

shapes = st.floats(-1.5, 3).map(lambda power: 10**power)
sweep = settings(derandomize=True, deadline=None, max_examples=20)


def summed_width(a, b, n, mass=0.95):
    y = np.arange(n + 1)
    low, high = stats.beta.interval(mass, *np.sort([a + y, b + n - y], axis=0))  # nearer 0 than 1
    return stats.betabinom.pmf(y, n, a, b) @ (high - low)


def test_the_course_examples():
    assert sample_size(Beta(4, 6), width=0.2) == 73
    assert coverage(Beta(1, 1), n=20, pi=0.7) == approx(0.975218, abs=5e-7)


@sweep
@given(shapes, shapes, st.integers(0, 2000))
def test_expected_width_matches_the_full_sum(a, b, n):
    assert expected_width(Beta(a, b), n=n) == approx(summed_width(a, b, n), rel=1e-9)


@pytest.mark.parametrize("s", [(4, 6), (1, 1), (0.5, 0.5), (0.01, 0.01), (0.02, 3), (0.2, 0.3)])
@pytest.mark.parametrize("mass", [0.5, 0.95])
def test_sample_size_is_the_smallest_even_when_width_is_not_monotone(s, mass):
    widths = np.array([summed_width(*s, n, mass) for n in range(70)])
    for width in np.minimum(widths[[0, 1, 5, 30, 55, 69]] * (1 + 1e-7), 0.9999):
        assert sample_size(Beta(*s), width=width, mass=mass) == np.argmax(widths <= width)


def test_a_large_sample_size_is_exact():
    n = sample_size(Beta(4, 6), width=0.015)
    assert summed_width(4, 6, n) <= 0.015 < summed_width(4, 6, n - 1)


def ends(method, n):
    y = np.arange(n + 1)
    if method == "wilson":
        return np.transpose([stats.binomtest(k, n).proportion_ci(method="wilson") for k in y])
    if method == "wald":
        half = stats.norm.ppf(0.975) * np.sqrt(y * (n - y) / n**3)
        return y / n - half, y / n + half
    return stats.beta.interval(0.95, method.alpha + y, method.beta + n - y)


@pytest.mark.parametrize("method", ["wald", "wilson", Beta(1, 1), Beta(0.5, 0.5), Beta(90, 10)])
@pytest.mark.parametrize("n", [1, 20, 260])
def test_coverage_matches_the_full_sum(method, n):
    pi, y = np.array([[0, 1e-4, 0.03, 0.31], [0.5, 0.7, 0.99, 1]]), np.arange(n + 1)
    low, high = ends(method, n)
    p = pi[..., None]
    expected = (stats.binom.pmf(y, n, p) * ((low <= p) & (p <= high))).sum(axis=-1)
    assert coverage(method, n=n, pi=pi) == approx(expected, rel=1e-9, abs=1e-290)


def test_confidence_intervals():
    assert wald_interval(y=np.arange(21), n=20) == approx(np.array(ends("wald", 20)))
    assert wilson_interval(y=np.arange(21), n=20) == approx(ends("wilson", 20))


@pytest.mark.parametrize("flat", [Density(np.ones_like), BetaMixture([1], [Beta(1, 1)])])
def test_coverage_takes_any_prior(flat):
    assert coverage(flat, n=20, pi=0.7) == approx(0.975218, abs=5e-7)


def test_coverage_averaged_over_the_prior_is_the_mass():
    pi = Beta(4, 6).ppf((np.arange(20_000) + 0.5) / 20_000)
    assert coverage(Beta(4, 6), n=20, pi=pi, mass=0.9).mean() == approx(0.9, abs=1e-4)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: sample_size(Beta(4, 6), width=1e-5), ValueError, "10,000,000"),
        (lambda: sample_size(Beta(4, 6), width=1e-300), ValueError, "10,000,000"),
        (lambda: sample_size(Beta(4, 6), width=20), ValueError, "write 0.2"),
        (lambda: sample_size(Beta(4, 6), width=0), ValueError, "greater than 0"),
        (lambda: sample_size((4, 6), width=0.2), TypeError, "must be a Beta"),
        (lambda: expected_width(Beta(4, 6), n=10**8), ValueError, "too large"),
        (lambda: coverage("exact", n=20, pi=0.7), ValueError, "wilson"),
        (lambda: coverage("wald", n=0, pi=0.7), ValueError, "at least one trial"),
        (lambda: coverage(Beta(1, 1), n=20, pi=70), ValueError, "write 0.7"),
        (lambda: coverage(Beta(1, 1), n=20, pi=0.7, mass=95), ValueError, "write 0.95"),
        (lambda: coverage(Beta(1, 1), n=2.5, pi=0.7), ValueError, "whole number"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_every_kind_of_prior_can_plan_a_study():
    expected = expected_width(Beta(4, 6), n=12)
    for prior in BetaMixture([1], [Beta(4, 6)]), Density(lambda pi: pi**3 * (1 - pi) ** 5):
        assert expected_width(prior, n=12) == pytest.approx(expected, rel=1e-8)
        with pytest.raises(ValueError, match="up to 500"):
            expected_width(prior, n=501)


def test_the_smallest_n_is_found_when_the_width_zigzags():
    prior = BetaMixture([0.5, 0.5], [Beta(200, 800), Beta(800, 200)])
    widths = np.array([expected_width(prior, n=n) for n in range(14)])
    assert widths[4] > widths[3]
    for width in 0.35, 0.21, 0.11:
        assert sample_size(prior, width=width) == np.argmax(widths <= width)


@pytest.mark.parametrize(
    "method", ["wald", "wilson", BetaMixture([0.7, 0.3], [Beta(4, 6), Beta(1, 1)])], ids=str
)
def test_coverage_steps_exactly_at_each_end_of_an_interval(method):
    n, y = 8, np.arange(9)
    if isinstance(method, str):
        low, high = {"wald": wald_interval, "wilson": wilson_interval}[method](y=y, n=n)
    else:
        low, high = np.transpose([method.update(y=k, n=n).interval() for k in y])
    pi = np.clip(np.add.outer([*low, *high], [-1e-7, 1e-7]), 1e-9, 1 - 1e-9).reshape(-1, 1)
    direct = (stats.binom.pmf(y, n, pi) * ((low <= pi) & (pi <= high))).sum(axis=1)
    assert coverage(method, n=n, pi=pi.ravel()) == pytest.approx(direct, abs=1e-12)
