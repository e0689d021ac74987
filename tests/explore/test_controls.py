"""Every control of every explorer goes to both ends, and the numbers agree with scipy.stats."""

import re

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from lib import Beta, explore

NUMBER = re.compile(r"(1 - )?(-?\d+\.?\d*(?:e[-+]?\d+)?)")


def summary(distribution):
    return [distribution.mean(), *distribution.interval(0.95)]


def posterior(y, n, alpha=1, beta=1):
    return stats.beta(alpha + y, beta + n - y)


# Each function gives the densities that must be drawn, by label, and numbers that must be read.


def updating(alpha, beta, y, n):
    after = posterior(y, n, alpha, beta)
    curves = {"prior": stats.beta(alpha, beta), "scaled likelihood": posterior(y, n)}
    weight = [100 * (alpha + beta) / (alpha + beta + n)] if n else []
    return curves | {"posterior": after}, [*summary(after), after.std(), *weight]


def growing_sample(multiple, alpha, beta):
    return updating(alpha, beta, 3 * multiple, 5 * multiple)


def intervals(threshold, mass, y, n):
    exact = posterior(y, n)
    normal = stats.norm(exact.mean(), exact.std())
    numbers = [exact.sf(threshold), normal.sf(threshold), *exact.interval(mass)]
    if n:
        tails = np.linspace(0, 1 - mass, 2001)
        lows, highs = exact.ppf(tails), exact.isf(tails[::-1])
        numbers += [ends[np.argmin(highs - lows)] for ends in (lows, highs)]
    return {"posterior": exact, "normal approximation": normal}, [*numbers, *normal.interval(mass)]


def one_at_a_time(seen):
    now = posterior({0: 0, 20: 15}[seen], seen, 4, 6)
    return {"posterior now": now, "all the data at once": stats.beta(19, 11)}, summary(now)


def beta_shapes(alpha, beta):
    shape = stats.beta(alpha, beta)
    return {"Beta(α, β)": shape}, [*summary(shape), shape.std(), alpha + beta]


def prior_and_predictive(alpha, beta, mass, n):
    prior, predictive = stats.beta(alpha, beta), stats.betabinom(n, alpha, beta)
    fewest, most = predictive.interval(mass)
    between = predictive.cdf(most) - predictive.cdf(fewest - 1)
    return {"prior": prior}, [prior.mean(), *prior.interval(mass), between, fewest, most]


def prior_from_mean(mean, sample_size, n):
    return prior_and_predictive(mean * (sample_size + 2), (1 - mean) * (sample_size + 2), 0.95, n)


def prior_from_interval(low, high, mass, n):
    fitted = Beta.from_interval(low, high, mass)
    assert stats.beta.interval(mass, fitted.alpha, fitted.beta) == pytest.approx((low, high))
    return prior_and_predictive(fitted.alpha, fitted.beta, mass, n)


def binomial(pi, y, n):
    return {}, [stats.binom.pmf(y, n, pi)]


def prediction(n_new, y, n):
    both = stats.betabinom(n_new, 1 + y, 1 + n - y), stats.binom(n_new, y / n if n else 0.5)
    return {}, [value for d in both for value in (d.mean(), d.std(), d.pmf(n_new))]


def two_proportions(y1, n1, y2, n2):
    first, second = posterior(y1, n1), posterior(y2, n2)
    x = np.linspace(0, 1, 2001)

    def above(gap):
        return integrate.simpson(second.pdf(x) * first.sf(x + gap), x=x)

    ends = [optimize.brentq(lambda gap, p=p: above(gap) - p, -1, 1) for p in (0.975, 0.025)]
    return {"π₁": first, "π₂": second}, [*summary(first), *summary(second), above(0), *ends]


def bayes_factor(concentration, y, n):
    shapes = 0.485 * concentration, 0.515 * concentration
    factor = np.exp(stats.binom.logpmf(y, n, 0.485) - stats.betabinom.logpmf(y, n, *shapes))
    p_value = stats.binomtest(y, n, 0.485).pvalue if n else 1
    return {"prior under H₁": stats.beta(*shapes)}, [factor, p_value]


def mixture_prior(y, n, doubt):
    evidence = np.array([(1 - doubt) * stats.betabinom.pmf(y, n, 20, 80), doubt / (n + 1)])
    weights, parts = evidence / evidence.sum(), [posterior(y, n, 20, 80), posterior(y, n)]
    mixed = stats.Mixture([BETA(a=p.args[0], b=p.args[1]) for p in parts], weights=weights)
    curves = {"its posterior": parts[0], "mixture's posterior": mixed}
    return curves, [*summary(parts[0]), mixed.mean(), weights[1]]


BETA = stats.make_distribution(stats.beta)


def coverage(n, pi, mass):
    y, z = np.arange(n + 1), stats.norm.isf((1 - mass) / 2)
    low, high = posterior(y, n).interval(mass)
    miss = np.abs(y / n - pi) * np.sqrt(n) / z
    covers = [
        (low <= pi) & (pi <= high),
        miss <= np.sqrt(y / n * (1 - y / n)),
        miss <= np.sqrt(pi * (1 - pi)),
    ]
    return {}, [stats.binom.pmf(y, n, pi) @ cover for cover in covers]


def check(explorer, truth):
    curves, numbers = truth(**{name: slider.value for name, slider in explorer.controls.items()})
    read = iter(NUMBER.findall(explorer.reading))
    for number in numbers:  # in this order, each to the digits shown
        assert any(agrees(number, *shown) for shown in read), f"{number} in {explorer.reading}"
    lines = {line.get_label(): line for ax in explorer.canvas.axes for line in ax.lines}
    for label, distribution in curves.items():
        line = lines[label]
        (left, right), top = line.axes.get_xlim(), line.axes.get_ylim()[1]
        x, heights = line.get_data()
        true = distribution.pdf(x)
        assert np.minimum(heights, top) == pytest.approx(np.minimum(true, top), rel=1e-6)
        assert distribution.cdf(right) - distribution.cdf(left) > 0.99
        assert true.max() < top or np.isinf(distribution.pdf(np.array([0.0, 1.0]))).any()


def agrees(number, from_one, digits):
    if from_one:
        return abs(1 - float(digits) - number) < 1e-7
    places = len(digits.partition(".")[2])
    slack = 0.51 * 10.0**-places if places == 2 else 1e-300
    return float(digits) == pytest.approx(number, rel=6e-3, abs=slack)


@pytest.mark.parametrize("name", explore.__all__)
def test_each_control_at_both_ends(name):
    explorer, truth = getattr(explore, name)(), globals()[name]
    check(explorer, truth)
    start = {slider: slider.value for slider in explorer.controls.values()}
    for slider in start:
        for end in slider.min, slider.max:
            before = slider.value, explorer.picture.value, explorer.reading
            slider.value = slider.base**end if hasattr(slider, "base") else end
            check(explorer, truth)
            if slider.value != before[0]:
                assert explorer.picture.value != before[1]
                assert explorer.reading != before[2]
        for other, value in reversed(start.items()):  # n comes back before y
            other.value = value


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("updating", {"prior": Beta(0.03, 412.37), "y": 0, "n": 0}),
        ("updating", {"prior": Beta(241946, 251528), "y": 437, "n": 980}),
        ("intervals", {"y": 241945, "n": 493472, "threshold": 0.4912, "mass": 0.999}),
        ("binomial", {"pi": 0.49, "y": 241945, "n": 493472}),
        ("prior_from_mean", {"mean": 0.0004, "sample_size": -1, "n": 700}),
        ("prior_from_interval", {"low": 0.4805, "high": 0.4895, "mass": 0.3, "n": 1}),
        ("bayes_factor", {"concentration": 3e6, "y": 1, "n": 1}),
    ],
)
def test_starting_values_off_the_usual_range_are_kept(name, start):
    explorer, values = getattr(explore, name)(**start), dict(start)
    if prior := values.pop("prior", None):
        values |= {"alpha": prior.alpha, "beta": prior.beta}
    assert {key: slider.value for key, slider in explorer.controls.items()} == values
    check(explorer, globals()[name])
