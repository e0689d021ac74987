"""The answers printed in lessons 7 to 10, against exact fractions and scipy. None uses `lib`."""

import re
from fractions import Fraction
from math import comb, prod, sqrt

import numpy as np
import pytest
from scipy import optimize, stats


def row(text, name):
    """The numbers that follow `name` on the last line that starts with it."""
    *_, rest = re.findall(rf"^{re.escape(name)} +(.*)", text, re.MULTILINE)
    return [float(number) for number in re.findall(r"\d+\.?\d*(?:e-\d+)?", rest)]


def to_digits(values, digits):
    return [float(f"{float(value):.{digits}g}") for value in values]


def urn(k, n, a, b):
    """The chance of k successes in n draws from Pólya's urn, which is beta-binomial."""
    ways = comb(n, k) * prod(range(a, a + k)) * prod(range(b, b + n - k))
    return Fraction(ways, prod(range(a + b, a + b + n)))


def beta_above(x, a, b):
    """P(π > x) under Beta(a, b), as a binomial sum."""
    n = a + b - 1
    return sum(comb(n, k) * x**k * (1 - x) ** (n - k) for k in range(a))


def test_the_coach_moves_a_third_of_the_way(shown):
    text = shown("07_conjugate_prior")
    posterior = stats.beta(23, 7)
    summary = [Fraction(23, 30), posterior.std(), *posterior.interval(0.95), beta_above(0.9, 23, 7)]
    assert row(text, "coach's posterior") == [23, 7, *to_digits(summary, 3)]
    assert "1/3 × 9/10 + 2/3 × 7/10 = 23/30" in text
    assert "one at a time: Beta(23, 7)    all at once: Beta(23, 7)" in text
    marginal = f"{float(urn(9, 10, 14, 6)):.4f}"
    assert f"{marginal} by the formula and {marginal} by integration" in text


def test_the_prior_washes_out_but_normality_needs_failures(shown):
    text = shown("07_conjugate_prior")
    assert re.search(rf"1000 +{914 / 1020:.3f} +{910 / 1020:.3f} +{901 / 1002:.3f}", text)
    x = np.linspace(0.8, 1, 20001)
    errors = [
        max(abs(exact.cdf(x) - stats.norm.cdf(x, exact.mean(), exact.std())))
        for exact in (stats.beta(914, 106), stats.beta(1014, 6))
    ]
    assert row(text, "1000") == to_digits(errors, 2)


def test_each_strategy_gives_the_prior_that_was_asked_for(shown):
    text = shown("08_choosing_a_prior")
    priors = text[text.index("strategy  ") : text.index("survivors on ten")]
    assert row(priors, "2 counts")[:3] == [19, 7, 24]
    assert row(priors, "3 sample size")[:4] == [9, 3, 10, 0.75]
    a, b = map(float, re.findall(r"^α = ([\d.]+), β = ([\d.]+)$", text, re.MULTILINE)[-1])
    assert stats.beta.ppf([0.025, 0.975], a, b) == pytest.approx([0.5, 0.9], abs=2e-4)
    a, b = map(float, re.search(r"so α = ([\d.]+) and β = ([\d.]+)", text).groups())
    assert stats.beta.stats(a, b) == pytest.approx((0.75, 0.01))
    assert "(Beta(9, 3), Beta(7.5, 2.5))" in text


@pytest.mark.parametrize(("a", "b"), [(1, 1), (9, 3), (300, 100)])
def test_the_simulated_prior_predictive_is_within_its_error(shown, a, b):
    percent = re.search(rf"Beta\({a}, {b}\) +([\d.]+)%", shown("08_choosing_a_prior"))[1]
    exact = float(sum(urn(k, 40, a, b) for k in range(21)))
    error = sqrt(exact * (1 - exact) / 100_000)
    assert float(percent) / 100 == pytest.approx(exact, abs=3 * error + 0.0005)


def test_an_overconfident_prior_reverses_the_conclusion(shown):
    text = shown("08_choosing_a_prior")
    printed = [row(text, name)[-1] for name in ("3 sample size", "too sure")]
    assert printed == to_digits([beta_above(0.7, 33, 19), beta_above(0.7, 324, 116)], 2)


def test_example_2_prior_posterior_and_moments(shown):
    text = shown("09_example_2_drug_response")
    assert "[{alpha: 4, beta: 6}]" in text
    assert f"mean {19 / 30:.4f}, variance {209 / 27900:.6f}" in text
    numbers = row(text, "after, with this prior")
    assert numbers[:2] == [19, 11]
    assert numbers[-2:] == to_digits([beta_above(x, 19, 11) for x in (0.4, 0.7)], 3)


def test_example_2_intervals(shown):
    text = shown("09_example_2_drug_response")
    posterior = stats.beta(19, 11)
    below = optimize.minimize_scalar(
        lambda p: posterior.ppf(p + 0.95) - posterior.ppf(p), bounds=(0, 0.05)
    ).x
    expected = {
        "normal": stats.norm.interval(0.95, 19 / 30, sqrt(209 / 27900)),
        "equal-tail": posterior.interval(0.95),
        "highest-density": posterior.ppf([below, below + 0.95]),
    }
    for name, ends in expected.items():
        assert row(text, name)[:2] == to_digits(ends, 3)


def test_the_risk_to_the_grant(shown):
    text = shown("10_posterior_prediction")
    pmf = [urn(k, 20, 7, 3) for k in range(21)]
    risk = sum(pmf[:11])
    for route in ("formula", "scipy", "lib"):
        assert row(text, route) == to_digits([risk], 4)
    assert row(text, "simulation")[0] == pytest.approx(float(risk), abs=0.004)
    forecasts = text[text.index("forecast  ") : text.index("Var(y* | y)")]
    variance = sum(p * (k - 14) ** 2 for k, p in enumerate(pmf))
    assert row(forecasts, "predictive") == to_digits([14, variance, risk], 3)
    plugged_in = Fraction(sum(comb(20, k) * 3**k for k in range(11)), 4**20)
    assert row(forecasts, "plug in y/n") == to_digits([15, 3.75, plugged_in], 3)


def test_how_often_each_forecast_holds(shown):
    text = shown("10_posterior_prediction")
    forecasts = {
        "plug-in": lambda y: stats.binom(20, y / 8),
        "predictive": lambda y: stats.betabinom(20, y + 1, 9 - y),
    }
    for name, forecast in forecasts.items():
        held = 0
        for y in range(9):  # equally likely under the uniform prior
            low, high = map(int, forecast(y).interval(0.95))
            held += sum(urn(k, 20, y + 1, 9 - y) for k in range(low, high + 1)) / 9
        assert row(text, name)[0] / 100 == pytest.approx(float(held), abs=0.01)
