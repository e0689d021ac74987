"""The key printed answers of lessons 16 to 18, against values found without `lib`."""

import itertools

import numpy as np
from scipy import stats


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
    assert f"one look, at the end   {stats.binom.sf(enough - 1, 73, 0.4):.3f}" in text
