"""Before the data: how wide an interval will be, and how often it will contain the truth."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from scipy import special

from lib import checks
from lib.checks import Numbers
from lib.distributions.beta import Beta
from lib.distributions.priors import Prior, check_prior
from lib.numerics import tails
from lib.numerics.log_density import beta_binomial_logpmf
from lib.numerics.quadrature import integrate
from lib.numerics.results import plain

MAX_SAMPLE_SIZE = 10**7
MAX_COVERAGE_TRIALS = 10**9
MAX_UPDATES = 500  # for a mixture or a Density, each possible count costs an update
ERRATIC = 40  # with a J- or U-shaped beta, the expected width can go up and down below this n
ZIGZAG = 10  # with other priors, how far back to look for a smaller n that is enough

Interval = tuple[Numbers, Numbers]
Test = Callable[[np.ndarray], np.ndarray]


def _most_trials(prior: Any) -> int:
    """Check the prior, and give the largest study that can be planned with it."""
    check_prior(prior)
    prior._require_single("A study plan")
    return MAX_SAMPLE_SIZE if isinstance(prior, Beta) else MAX_UPDATES


def expected_width(prior: Prior, *, n: int, mass: float = 0.95) -> float:
    """The width of the equal-tail interval after n trials, averaged over the prior predictive."""
    most = _most_trials(prior)
    n, mass = checks.single("n", checks.count("n", n)), checks.one_mass(mass)
    checks.require(n <= most, f"n = {n} is too large. With this prior it can be up to {most:,}.")
    if isinstance(prior, Beta):
        return _expected_beta_width(prior, n, mass)
    chances = prior.predictive(n=n).pmf(range(n + 1))
    possible = np.flatnonzero(chances > 1e-16)
    widths = [np.ptp(prior.update(y=y, n=n).interval(mass)) for y in possible]
    return float(chances[possible] @ widths)


def _expected_beta_width(prior: Beta, n: int, mass: float) -> float:
    a, b, tail = float(prior.alpha), float(prior.beta), (1 - mass) / 2

    def terms(y: np.ndarray) -> np.ndarray:
        # Mirroring a posterior keeps its width, and keeps the ends away from 1, where digits go.
        small, large = np.sort([a + y, b + (n - y)], axis=0)
        width = tails.quantile(small, large, tail, True) - tails.quantile(small, large, tail, False)
        return np.exp(beta_binomial_logpmf(a, b, n, y)) * width

    if n <= 400:
        return float(terms(np.arange(n + 1.0)).sum())

    # Away from y = 0 and y = n the terms change smoothly, and their sum equals their integral
    # to rounding error. Sum near the ends, integrate between, and fade from one to the other.
    def fade(y: np.ndarray) -> np.ndarray:
        return special.ndtr((np.minimum(y, n - y) - 16) / 2)

    def integrand(t: np.ndarray, _: np.ndarray) -> np.ndarray:
        y = n * special.expit(t)
        return np.log(terms(y) * fade(y) * y * special.expit(-t))

    ends, reach = np.r_[0:33, n - 32 : n + 1], math.log(n - 1)
    peak = math.log(a / b) + math.sqrt(1 / a + 1 / b + (a + b) ** 2 / (a * b * n)) * np.r_[-9:10:3]
    cuts = np.unique(np.clip([-reach, *peak, reach], -reach, reach))
    (log,), _ = integrate(integrand, cuts[:-1], cuts[1:], np.zeros(cuts.size - 1, int), 1e-9)
    return float(terms(ends) @ (1 - fade(ends)) + np.exp(log))


def sample_size(prior: Prior, *, width: float, mass: float = 0.95) -> int:
    """The smallest n whose expected width is at most `width`."""
    most = _most_trials(prior)
    width = checks.single("width", checks.probability("width", width, strict=True))
    width_at = cache(lambda n: expected_width(prior, n=n, mass=mass))
    low = ERRATIC if isinstance(prior, Beta) and min(prior.alpha, prior.beta) < 1 else 0
    for n in range(low + 1):
        if width_at(n) <= width:
            return n
    # `low` is too few and `high` is enough. 1 / width² is nearly a straight line in n.
    goal = max(width, 1e-100) ** -2
    high, before, n = most + 1, low, 2 * low + 16
    while high - low > 1:
        low, high = (low, n) if width_at(n) <= width else (n, high)
        slope = (width_at(n) ** -2 - width_at(before) ** -2) / (n - before)
        guess = n + (goal - width_at(n) ** -2) / slope if slope > 0 else math.sqrt(low * high)
        before, n = n, min(max(math.ceil(min(guess, high)), low + 1), high - 1)
    if high > most:
        raise ValueError(
            f"width = {width:g} needs more than {most:,} trials, which is the limit for this "
            f"prior. With that many the expected width is {width_at(most):.3g}."
        )
    # With two peaks, an interval's end can leap between them, and the width zigzags as n grows.
    n = high
    while not isinstance(prior, Beta) and (n := n - 1) > max(high - ZIGZAG, 0):
        high = n if width_at(n) <= width else high
    return high


def _sample(y: Any, n: Any, mass: Any) -> tuple[Numbers, Numbers, Numbers]:
    """The sample proportion, n, and the normal quantile for `mass`."""
    y, n = checks.counts(y, n)
    checks.require(n > 0, "n = 0, but a confidence interval needs at least one trial.")
    return y / n, n * 1.0, -special.ndtri((1 - checks.mass(mass)) / 2)


def wald_interval(*, y: Numbers, n: Numbers, mass: float = 0.95) -> Interval:
    """y/n plus or minus z standard errors, as textbooks give it: it can pass 0 or 1."""
    p, n, z = _sample(y, n, mass)
    half = z * np.sqrt(p * (1 - p) / n)
    return plain(p - half), plain(p + half)


def wilson_interval(*, y: Numbers, n: Numbers, mass: float = 0.95) -> Interval:
    """Every π that is within z of its own standard errors of y/n."""
    p, n, z = _sample(y, n, mass)
    pull = z**2 / (2 * n) + z * np.sqrt(p * (1 - p) / n + z**2 / (4 * n**2))
    # The usual (p + z²/2n ∓ ...) / (1 + z²/n), arranged to give exactly 0 and 1 at the ends.
    high = np.where(p == 1, 1, (p + pull) / (1 + z**2 / n))
    return plain(p**2 / (p + pull)), plain(high)


def _misses(method: Prior | str, n: int, pi: np.ndarray, mass: float) -> tuple[Test, Test]:
    """Tests of whether the interval for each count y lies wholly below π, and wholly above it."""
    if isinstance(method, str):
        named = {"wald": wald_interval, "wilson": wilson_interval}.get(method.lower())
        if named is None:
            raise ValueError(f'There is no method {method!r}. Use "wald", "wilson" or a prior.')
        return (
            lambda y: named(y=y, n=n, mass=mass)[1] < pi,
            lambda y: named(y=y, n=n, mass=mass)[0] > pi,
        )
    check_prior(method)
    method._require_single("coverage()")
    if isinstance(method, Beta):  # a tail area settles it, and is quicker than a quantile
        a, b, tail = float(method.alpha), float(method.beta), (1 - mass) / 2
        return (
            lambda y: tails.tail(a + y, b + (n - y), pi, True) < tail,
            lambda y: tails.tail(a + y, b + (n - y), pi, False) < tail,
        )
    ends = np.vectorize(cache(lambda y: method.update(y=y, n=n).interval(mass)))
    return lambda y: ends(y)[1] <= pi, lambda y: ends(y)[0] >= pi


def coverage(method: Prior | str, *, n: int, pi: Numbers, mass: float = 0.95) -> Numbers:
    """The exact probability that the interval from n trials contains the true proportion `pi`.

    `method` is a prior, for its equal-tail interval, or "wald" or "wilson".
    """
    n, pi = checks.single("n", checks.count("n", n)), np.asarray(checks.probability("pi", pi))
    checks.require(n <= MAX_COVERAGE_TRIALS, "n = {} is too large. It can be up to 1e9.", n)
    below, above = _misses(method, n, pi.reshape(-1, 1), checks.one_mass(mass))
    # Both ends rise with y, so the counts that cover π run from `first` to just before `stop`.
    probes = 1 + 128 // (pi.size + 1) * 2 if isinstance(method, Beta | str) else 1
    first = _first_count(lambda y: ~below(y), n, pi.shape, probes)
    stop = np.maximum(_first_count(above, n, pi.shape, probes), first)
    # Subtract whichever tails are small, so that a tiny coverage keeps its digits.
    k, upper = np.array([first, stop]), first > n * pi
    a, b = np.maximum(k, 1.0), np.maximum(n + 1.0 - k, 1)
    at_least = np.where(k == 0, 1, (k <= n) * tails.tail(a, b, pi, False))
    fewer = np.where(k > n, 1, (k > 0) * tails.tail(a, b, pi, True))
    return plain(np.where(upper, at_least[0] - at_least[1], fewer[1] - fewer[0]))


def _first_count(holds: Test, n: int, shape: tuple[int, ...], probes: int) -> np.ndarray:
    """The first count that passes each test, or n + 1: bisection, with several probes a round."""
    start, span = np.zeros((math.prod(shape), 1), np.int64), n + 2
    while span > 1:
        step = -(-span // (min(probes, span) + 1))
        y = start + np.arange(step - 1, span - 1, step)
        start = start + step * (~holds(np.minimum(y, n)) & (y <= n)).sum(axis=1, keepdims=True)
        span = step
    return start.reshape(shape)
