"""The answers printed in lessons 0 to 4, against values worked out without `lib`."""

import re
from fractions import Fraction
from math import comb, factorial, sqrt

import pytest
from scipy import optimize, stats


def area_below(x, a, b):
    """The Beta(a, b) cdf for whole a and b, as an exact binomial sum."""
    x, n = Fraction(x), a + b - 1
    return float(sum(comb(n, k) * x**k * (1 - x) ** (n - k) for k in range(a, n + 1)))


def quantile(q, a, b):
    return optimize.brentq(lambda x: area_below(x, a, b) - q, 0, 1)


def row(text, start):
    """The numbers that follow `start` on the first line that begins with it."""
    line = re.search(rf"^{re.escape(start)}  +(.*)", text, flags=re.MULTILINE)[1]
    return [float(number) for number in re.findall(r"-?\d+\.?\d*(?:e[-+]\d+)?", line)]


def test_the_bus_company_probably_breaks_its_promise(shown):
    text = shown("00_start_here")
    assert f"promise is true: {1 - area_below('0.9', 10, 4):.3f}" in text
    assert f"between {quantile(0.025, 10, 4):.2f} and {quantile(0.975, 10, 4):.2f}" in text


def test_the_pmf_for_ten_fair_trials(shown):
    text = shown("01_binomial_model")
    pmf = [comb(10, y) / 1024 for y in range(11)]
    assert row(text, "formula") == row(text, "scipy") == [round(p, 3) for p in pmf]
    assert f"P(7 or more | π = 0.5) = {176 / 1024:.3f}" in text


def test_the_likelihood_of_seven_in_ten(shown):
    text = shown("01_binomial_model")
    assert row(text, "L(π)") == [round(120 * k**7 * (10 - k) ** 3 / 1e10, 3) for k in range(3, 10)]
    assert f"likelihood over π: {1 / 11:.4f}" in text


def test_the_gardeners_beta(shown):
    text = shown("02_beta_distribution")
    constant = factorial(9) // (factorial(6) * factorial(2))
    assert f"= 1/{constant}\n" in text
    assert text.count(f" {constant * 0.75**6 * 0.25**2:.4f}") == 3
    assert f"{area_below('0.9', 7, 3) - area_below('0.5', 7, 3):.0%} of its area" in text
    assert row(text, "mean") == [7, 10, 0.7]
    assert row(text, "variance") == [21, 1100, round(21 / 1100, 5)]
    assert row(text, "mode") == [3, 4, 0.75]


@pytest.mark.parametrize(("y", "n"), [(3, 5), (12, 20), (60, 100), (600, 1000)])
def test_the_four_cases(shown, y, n):
    a, b, mean = y + 1, n - y + 1, (y + 1) / (n + 2)
    exact = [a, b, y / n, mean, sqrt(mean * (1 - mean) / (n + 3)), area_below("0.5", a, b)]
    assert row(shown("03_uniform_prior"), f"{y} of {n:,}") == [float(f"{v:.3g}") for v in exact]


def test_the_simulated_towns_agree_with_the_algebra(shown):
    text = shown("03_uniform_prior")
    assert row(text, "share of towns") == pytest.approx([1 / 6] * 6, abs=0.005)
    assert f"Beta(4, 3), and P(π > 0.5 | y) = {21 / 32:.3f}" in text
    assert text.count("matches the beta density: True") == 4


def test_the_wells_three_ways(shown):
    text = shown("04_summarising_the_posterior")
    normal = stats.norm(3 / 22, sqrt(3 * 19 / (22**2 * 23)))
    expected = {
        "mean": (3 / 22, 3 / 22),
        "sd": (normal.std(), normal.std()),
        "0.025 quantile": (quantile(0.025, 3, 19), normal.ppf(0.025)),
        "median": (quantile(0.5, 3, 19), 3 / 22),
        "0.975 quantile": (quantile(0.975, 3, 19), normal.ppf(0.975)),
        "P(π > 0.2)": (1 - area_below("0.2", 3, 19), normal.sf(0.2)),
    }
    table = text[text.index("Simulated") :]
    for name, (exact, approximate) in expected.items():
        *printed, simulated = row(table, name)
        assert printed == [round(exact, 4), round(approximate, 4)]
        assert simulated == pytest.approx(exact, abs=0.01)
    assert f"IQR = {quantile(0.75, 3, 19) - quantile(0.25, 3, 19):.4f}" in text


def test_the_wells_highest_density_interval_has_level_ends(shown):
    low, high = row(shown("04_summarising_the_posterior"), "95% highest density interval")
    assert area_below(high, 3, 19) - area_below(low, 3, 19) == pytest.approx(0.95, abs=1e-4)
    assert low**2 * (1 - low) ** 18 == pytest.approx(high**2 * (1 - high) ** 18, rel=2e-3)


def test_the_coverage_of_the_credible_interval(shown):
    def coverage(pi):
        caught = [y for y in range(21) if 0.025 <= area_below(pi, y + 1, 21 - y) <= 0.975]
        return sum(comb(20, y) * pi**y * (1 - pi) ** (20 - y) for y in caught)

    printed = row(shown("04_summarising_the_posterior"), "coverage")
    assert printed == [round(coverage(pi), 3) for pi in (0.001, 0.01, 0.1, 0.3, 0.5)]
