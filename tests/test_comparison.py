import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import special

from lib import Beta, compare

STREPTOMYCIN = compare(Beta(1, 1).update(y=38, n=55), Beta(1, 1).update(y=17, n=52))
PARIS, UNIFORM = Beta(241946, 251528), Beta(1, 1)
KINDS = ["difference", "ratio", "odds_ratio"]
shapes = st.floats(-3, 9).map(lambda power: 10**power)
sweep = settings(derandomize=True, deadline=None, max_examples=20)


def exact_prob_greater(a1, b1, a2, b2):
    """For whole shapes, P(π₁ > π₂) is a tail of a beta-binomial."""
    m = a1 + b1 - 1
    ways = sum(math.comb(a2 + k - 1, k) * math.comb(b2 + m - k - 1, m - k) for k in range(a1))
    return Fraction(ways, math.comb(a2 + b2 + m - 1, m))


def test_streptomycin():
    assert STREPTOMYCIN.prob_greater() == approx(0.9999179, abs=5e-8)
    assert STREPTOMYCIN.difference.interval() == approx((0.1727, 0.5173), abs=5e-5)
    assert "(0.1727, 0.5173)" in repr(STREPTOMYCIN.summary())


@pytest.mark.parametrize(
    "s", [(39, 18, 18, 36), (1, 1, 1, 1), (1, 50, 50, 1), (3, 300, 200, 9), (20, 900, 900, 20)]
)
def test_which_is_greater_matches_the_exact_sum_however_tiny(s):
    exact, pair = exact_prob_greater(*s), compare(Beta(*s[:2]), Beta(*s[2:]))
    log = math.log(exact.numerator) - math.log(exact.denominator)
    found = pair.difference.logsf(0), pair.ratio.logsf(1), pair.odds_ratio.logsf(1)
    assert found == approx([log] * 3, abs=1e-8)
    assert pair.prob_less() == approx(float(1 - exact), rel=1e-8, abs=0)


def test_a_probability_below_the_smallest_double_prints_as_a_power_of_ten():
    exact = exact_prob_greater(20, 900, 900, 20)
    digits = mpmath.nstr(mpmath.mpf(exact.numerator) / exact.denominator, 3)
    assert f"{compare(Beta(20, 900), Beta(900, 20)).prob_greater():.2e}" == digits


@pytest.mark.parametrize("s", [(39, 18, 18, 36), (0.5, 0.5, 0.5, 10.5), (7.5, 0.6, 2, 3)])
@pytest.mark.parametrize(
    ("kind", "z", "first", "stretch", "limits"),
    [
        ("difference", 0.25, lambda y: y + 0.25, lambda y: 1, (0, 0.75)),
        ("difference", -0.5, lambda y: y - 0.5, lambda y: 1, (0.5, 1)),
        ("ratio", 2, lambda y: 2 * y, lambda y: y, (0, 0.5)),
        (
            "odds_ratio",
            3,
            lambda y: 3 * y / (1 + 2 * y),
            lambda y: y * (1 - y) / (1 + 2 * y) ** 2,
            (0, 1),
        ),
    ],
)
def test_density_and_tail_match_mpmath(s, kind, z, first, stretch, limits):
    def pdf(a, b, x):
        return x ** (a - 1) * (1 - x) ** (b - 1) / special.beta(a, b) if 0 < x < 1 else 0

    def above(y):
        return pdf(*s[2:], y) * special.betaincc(*s[:2], float(first(y)))

    cuts = mpmath.linspace(*limits, 4)
    with mpmath.workdps(22):
        density = mpmath.quad(lambda y: pdf(*s[2:], y) * pdf(*s[:2], first(y)) * stretch(y), cuts)
    tail = mpmath.quad(above, cuts) + special.betainc(*s[2:], limits[0])
    contrast = getattr(compare(Beta(*s[:2]), Beta(*s[2:])), kind)
    assert contrast.pdf(z) == approx(float(density), rel=1e-8, abs=0)
    assert contrast.sf(z) == approx(float(tail), rel=1e-8, abs=0)


@pytest.mark.parametrize("narrow", [PARIS, Beta(1e9, 1e9)])
def test_a_very_narrow_posterior_against_a_flat_one(narrow):
    mean = narrow.mean()
    assert compare(narrow, UNIFORM).prob_greater() == approx(mean, rel=1e-9)
    assert compare(UNIFORM, narrow).difference.interval() == approx((0.025 - mean, 0.975 - mean))
    assert compare(narrow, UNIFORM).ratio.median() == approx(2 * mean, rel=1e-9)


@sweep
@given(shapes, shapes)
def test_ratio_of_power_laws_has_a_closed_form(a1, a2):
    ratio, x = compare(Beta(a1, 1), Beta(a2, 1)).ratio, math.exp(-0.5 / a1)
    assert ratio.logcdf(x) == approx(math.log(a2 / (a1 + a2)) + a1 * math.log(x), abs=1e-8)


@sweep
@given(shapes, shapes, shapes, shapes, st.sampled_from(KINDS))
def test_quantiles_invert_tails_that_add_to_one(a1, b1, a2, b2, kind):
    contrast = getattr(compare(Beta(a1, b1), Beta(a2, b2)), kind)
    q = np.array([1e-12, 0.025, 0.6])
    x = np.minimum(contrast.ppf(q), 1e308)
    slack = 1e-8 * np.abs(x) + 1e-290
    assert np.all(contrast.cdf(x - slack) <= q * (1 + 1e-8))
    assert np.all((contrast.cdf(x + slack) >= q * (1 - 1e-8)) | (x == 1e308))
    assert contrast.cdf(x) + contrast.sf(x) == approx(1, abs=1e-8)


@pytest.mark.parametrize("kind", KINDS)
def test_moments_agree_with_the_density(kind):
    contrast = getattr(STREPTOMYCIN, kind)
    x = np.linspace(contrast.ppf(1e-13), contrast.isf(1e-13), 1200)
    weights = contrast.pdf(x) * (x[1] - x[0])
    assert weights @ x == approx(contrast.mean())
    assert weights @ (x - contrast.mean()) ** 2 == approx(contrast.var())


def test_ends_poles_and_infinite_means():
    flat = compare(UNIFORM, UNIFORM)
    assert flat.difference.pdf([-2, -1, -0.5, 0, 1]) == approx([0, 0, 0.5, 1, 0])
    assert flat.ratio.pdf([-1, 0, 1, 2, np.inf]) == approx([0, 0.5, 0.5, 0.125, 0])
    assert flat.ratio.ppf([0, 0.25, 1]) == approx([0, 0.5, np.inf])
    assert flat.difference.cdf([-3, -1, 1, 3]) == approx([0, 0, 1, 1])
    assert flat.ratio.mean() == flat.odds_ratio.pdf(0) == np.inf
    assert compare(Beta(0.5, 3), Beta(0.5, 4)).difference.pdf(0) == np.inf


def test_refusals():
    with pytest.raises(TypeError, match="two Beta"):
        compare((38, 55), UNIFORM)
    with pytest.raises(ValueError, match="array"):
        compare(Beta([1, 2], 3), UNIFORM)
    with pytest.raises(ValueError, match="write 0.95"):
        STREPTOMYCIN.difference.interval(95)
    with pytest.raises(ValueError, match="NaN"):
        STREPTOMYCIN.ratio.pdf(math.nan)


def test_a_symmetric_comparison_has_an_exact_median():
    same = compare(Beta(1, 1), Beta(1, 1))
    assert (same.difference.median(), same.ratio.median()) == (0, 1)
    assert compare(Beta(1, 1), Beta(5, 5)).difference.median() == 0


def test_slips_with_a_contrast_are_refused():
    same = compare(Beta(1, 1), Beta(1, 1))
    with pytest.raises(ValueError, match="For 20%"):
        same.difference.sf(20)
    with pytest.raises(ValueError, match="finite"):
        same.ratio.normal_approx()
