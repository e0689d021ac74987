"""Beta against stored 60-digit values, against mpmath, and where scipy alone goes wrong."""

import json
import math
from pathlib import Path

import mpmath
import numpy as np
import pytest
from pytest import approx
from scipy.special import cython_special

from lib import Beta
from lib.checks import MAX_SHAPE
from lib.numerics import tails

REFERENCE = json.loads(Path(__file__).with_name("reference_values.json").read_text("utf-8"))


def log_close(value):
    return approx(float(value), rel=1e-8, abs=1e-8)


def close(value, rel=1e-8):
    return approx(value, rel=rel, abs=0)


def random_betas(seed, count):
    rng = np.random.default_rng(seed)
    for _ in range(count):
        shapes = 10 ** rng.uniform(-3, rng.choice([2, 9], 2))
        a, b = (np.ceil(shapes) if rng.random() < 0.3 else shapes).tolist()
        yield a, b, rng


def test_stored_tails_singly_and_as_arrays():
    a, b, x, *columns = np.transpose(REFERENCE["tails"])
    for name, expected in zip(["logcdf", "logsf", "logpdf"], columns, strict=True):
        singly = [getattr(Beta(*row[:2]), name)(row[2]) for row in REFERENCE["tails"]]
        assert singly == approx(expected, rel=1e-8, abs=1e-8)
        assert getattr(Beta(a, b), name)(x) == approx(expected, rel=1e-8, abs=1e-8)


def test_stored_quantiles_singly_and_as_arrays():
    a, b, q, x = np.transpose(REFERENCE["ppf"])
    assert Beta(a, b).ppf(q) == close(x)
    assert [Beta(a, b).ppf(q) for a, b, q, _ in REFERENCE["ppf"]] == close(x)


def test_stored_highest_density_intervals():
    for a, b, mass, low, high in REFERENCE["hdi"]:
        assert Beta(a, b).hdi(mass) == approx((low, high), abs=1e-6 * (high - low))


def test_stored_predictive_probabilities():
    for a, b, n, y, expected in REFERENCE["predictive_logpmf"]:
        assert Beta(a, b).predictive(n=n).logpmf(y) == log_close(expected)
        assert Beta(a, b).log_marginal_likelihood(y=y, n=n) == log_close(expected)


def test_densities_and_tails_against_mpmath(exact):
    for a, b, rng in random_betas(1, 120):
        beta = Beta(a, b)
        near = beta.mean() + beta.std() * rng.choice([-40, -3, -1, 1, 3, 40])
        for x in (near, rng.random(), 10 ** -rng.uniform(0, 300), 5e-324, 1 - 1e-15):
            if 0 < x < 1:
                lower, upper = exact.log_tails(a, b, x)
                assert beta.logpdf(x) == log_close(exact.logpdf(a, b, x)), (a, b, x)
                assert beta.logcdf(x) == log_close(lower), (a, b, x)
                assert beta.logsf(x) == log_close(upper), (a, b, x)
                expected = float(mpmath.exp(lower))
                assert beta.cdf([x])[0] == approx(expected, rel=1e-8, abs=1e-320), (a, b, x)


@pytest.mark.parametrize("upper", [False, True])
def test_quantiles_against_mpmath(exact, upper):
    for a, b, rng in random_betas(2, 60):
        for q in (0.025, 1 - 1e-9, 10 ** -rng.uniform(1, 300)):
            x = (Beta(a, b).isf if upper else Beta(a, b).ppf)(q)
            x = mpmath.exp(x.log) if hasattr(x, "log") else mpmath.mpf(x)
            sides = sorted(exact.log_tails(a, b, x * (1 + d))[upper] for d in (-1e-8, 1e-8))
            assert sides[0] <= mpmath.log(q) <= sides[1], (a, b, q)


@pytest.mark.parametrize("name", ["ppf", "isf", "logsf"])
def test_long_arrays_agree_with_single_values(name):
    rng = np.random.default_rng(5)
    a, b = np.ceil(10 ** rng.uniform(0, rng.choice([3, 9], (2, 3000))))
    a[0], b[0] = 1000, 9090
    x = np.resize([0.975, 0.025, 0.5, 2e-4, 1e-30, 0.9999, 0, 1], 3000)
    singly = [getattr(Beta(*shapes), name)(at) for *shapes, at in zip(a, b, x, strict=True)]
    assert getattr(Beta(a, b), name)(x) == approx(singly, rel=1e-9, abs=1e-300)


def test_inputs_that_scipy_gets_wrong():
    assert Beta(1000, 9090).interval()[1] == close(0.105012844764)
    assert Beta([1000, 15], [9090, 7]).interval()[1][0] == close(0.105012844764)
    assert Beta(1048576, 1048576).var() == close(0.25 / 2097153)
    assert Beta(np.array([1048576]), np.array([1048576])).var() == close([0.25 / 2097153])
    assert Beta(2419451, 2515271).logsf(0.5) == close(-935.035225790)
    assert Beta(241946, 251528).predictive(n=1000).sf(599) == close(2.27592060599e-12)
    assert Beta(0.001, 10).hdi() == close((0, 3.12848566892e-24))
    assert Beta(1, 21).predictive(n=50).sf(49) == close(1.82707089615e-18)
    assert Beta(0.5, 2).ppf(1e-12) == close(4e-24 / 9)
    assert Beta(2, 5).pdf(1e-308) == close(3e-307)
    assert np.ravel(Beta(0.5, 0.5).hpd_region()) == close([0, 0.460770452136, 0.539229547864, 1])


def test_the_centre_of_the_largest_beta_is_normal():
    beta = Beta(MAX_SHAPE, MAX_SHAPE)
    x = 0.5 + beta.std() * np.linspace(-2, 2, 400)
    assert beta.cdf(x) == approx(beta.normal_approx().cdf(x), abs=1e-9)


def test_whole_shapes_of_very_different_size(exact):
    expected = float(mpmath.exp(exact.log_tails(3, 1e9, 3.3e-9)[0]))
    assert Beta(3, 10**9).cdf(3.3e-9) == close(expected, rel=1e-12)


@pytest.mark.parametrize("wrong", [0.0, 0.3, 0.4782, 1.0, math.nan])
def test_any_wrong_quantile_from_scipy_is_mended(monkeypatch, wrong):
    class Faulty:
        betainc, betaincc = map(staticmethod, (cython_special.betainc, cython_special.betaincc))
        betaincinv = staticmethod(lambda a, b, q: wrong)

    right = Beta(15, 7).ppf(0.025)
    monkeypatch.setattr(tails, "cython_special", Faulty)
    assert Beta(15, 7).ppf(0.025) == close(right, rel=1e-13)


def test_highest_density_ends_against_mpmath(exact):
    checked = 0
    for a, b, rng in random_betas(3, 100):
        mass = rng.choice([0.5, 0.95, 0.999])
        ends = np.ravel(Beta(a, b).hpd_region(mass))
        low, high = ends if len(ends) == 2 else ends[1:3]
        if (a, b) != (1, 1) and low > 1e-300 and high < 1 - 1e-7:
            outside = sum(
                mpmath.exp(exact.log_tails(a, b, x)[i]) for i, x in enumerate((low, high))
            )
            assert float(outside) == close(1 - mass if a > 1 else mass, rel=1e-7), (a, b)
            assert float(exact.logpdf(a, b, low) - exact.logpdf(a, b, high)) == approx(0, abs=1e-7)
            checked += 1
    assert checked > 25


def test_narrow_highest_density_interval_surrounds_the_mode():
    beta = Beta(9479940, 106892532)
    low, high = beta.hdi(1e-5)
    assert (low + high) / 2 == approx(beta.mode(), abs=1e-6 * (high - low))


def test_answers_too_small_for_a_double_print_their_power_of_ten():
    assert repr(Beta(2419451, 2515271).sf(0.5)) == "8.3054e-407"
    assert repr(Beta(0.001, 1).ppf(0.1)) == "1.0000e-1000"  # the cdf is x to the power 0.001
    assert repr(Beta(1000, 1).cdf(0.1)) == "1.0000e-1000"
    assert Beta(1000, 1).cdf(0) == 0
