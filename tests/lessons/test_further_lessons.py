"""The key printed answers of lessons 14 to 18, against values found without `lib`."""

import itertools

import numpy as np
from scipy import stats


def test_the_report_says_how_far_the_prior_moves_its_headline_probability(shown):
    text = " ".join(shown("14_your_own_data").split())
    sceptic, ours, optimist = stats.beta.sf(0.6, [31, 30, 37], [17, 10, 11])
    assert "interval {:.3f} to {:.3f}".format(*stats.beta.interval(0.95, 30, 10)) in text
    assert f"exceeds 0.6 is {ours:.3f}" in text
    assert f"exceeds 0.6 runs from {sceptic:.3f} to {optimist:.3f}" in text
    assert f"anything from {30 / 42:.3f} to {32 / 42:.3f}" in text


def test_two_proportions(shown):
    text = shown("15_two_proportions")
    # For whole parameters, P(π₁ > π₂) is a beta-binomial tail.
    assert f"by compare  {stats.betabinom.sf(17, 53, 39, 18):.7f}" in text
    assert "exact   (0.1727, 0.5173)" in text


def test_weighing_a_hypothesis(shown):
    text, factor = shown("16_weighing_a_hypothesis"), 981 * stats.binom.pmf(437, 980, 0.485)
    assert f"bayes_factor_01  {factor:.4f}" in text
    assert f"{factor:.4f} / 1.0000 = 1.2467" in text
    assert f"P(H₀ | y)        {factor / (1 + factor):.3f}" in text
    assert f"p_value    {stats.binomtest(437, 980, 0.485).pvalue:.4f}" in text


def test_beyond_one_beta(shown):
    text = shown("17_beyond_one_beta")
    odds = 9 * 21 * stats.betabinom.pmf(14, 20, 20, 80)
    assert f"BetaMixture([{odds / (1 + odds):.4g}, " in text
    assert "Density           (0.4195, 0.4799)" in text  # Bayesian Data Analysis, recomputed
    assert "101-point grid  (0.4900, 0.4900)" in text
    assert (
        "Density         ({:.4f}, {:.4f})".format(*stats.beta.interval(0.95, 241946, 251528))
        in text
    )


def test_planning_a_study(shown):
    text = shown("18_planning_a_study")
    for n in 72, 73:
        y = np.arange(n + 1)
        low, high = stats.beta.interval(0.95, 4 + y, 6 + n - y)
        assert (
            f"n = {n}: expected width {stats.betabinom.pmf(y, n, 4, 6) @ (high - low):.4f}" in text
        )
    assert "coverage  0.975218" in text
    enough = next(y for y in itertools.count() if stats.beta.sf(0.4, 4 + y, 79 - y) > 0.95)
    assert f"power at π = 0.55: {stats.binom.sf(enough - 1, 73, 0.55):.2f}" in text
    assert f"one look, at the end   {stats.binom.sf(enough - 1, 73, 0.4):.3f}" in text
