"""Before the data: how wide an interval will be, and how often it will contain the truth."""

import math
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from scipy import special

from lib import checks
from lib.checks import Numbers
from lib.distributions import tails
from lib.distributions.beta import Beta
from lib.distributions.log_density import beta_binomial_logpmf
from lib.distributions.priors import Prior, check_prior
from lib.distributions.quadrature import integrate
from lib.distributions.summaries import plain

MAX_SAMPLE_SIZE = 10**7
MAX_COVERAGE_TRIALS = 10**9
ERRATIC = 40  # with a J- or U-shaped prior, the expected width can go up and down below this n

Interval = tuple[Numbers, Numbers]


def _one_mass(mass: Any) -> float:
    return checks.single("mass", checks.mass(mass))


def _check_beta(prior: Any) -> None:
    if not isinstance(prior, Beta):
        raise TypeError(f"The prior must be a Beta, not a value of type {type(prior).__name__}.")
    prior._require_single("A study plan")


def expected_width(prior: Beta, *, n: int, mass: float = 0.95) -> float:
    """The width of the equal-tail interval after n trials, averaged over the prior predictive."""
    _check_beta(prior)
    n, mass = checks.single("n", checks.count("n", n)), _one_mass(mass)
    checks.require(n <= MAX_SAMPLE_SIZE, "n = {} is too large. It can be up to 10,000,000.", n)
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


def sample_size(prior: Beta, *, width: float, mass: float = 0.95) -> int:
    """The smallest n whose expected width is at most `width`."""
    _check_beta(prior)
    width = checks.single("width", checks.probability("width", width, strict=True))
    width_at = cache(lambda n: expected_width(prior, n=n, mass=mass))
    low = ERRATIC if min(prior.alpha, prior.beta) < 1 else 0
    for n in range(low + 1):
        if width_at(n) <= width:
            return n
    # `low` is too few and `high` is enough. 1 / width² is nearly a straight line in n.
    goal = max(width, 1e-100) ** -2
    high, before, n = MAX_SAMPLE_SIZE + 1, low, 2 * low + 16
    while high - low > 1:
        low, high = (low, n) if width_at(n) <= width else (n, high)
        slope = (width_at(n) ** -2 - width_at(before) ** -2) / (n - before)
        guess = n + (goal - width_at(n) ** -2) / slope if slope > 0 else math.sqrt(low * high)
        before, n = n, min(max(math.ceil(min(guess, high)), low + 1), high - 1)
    if high > MAX_SAMPLE_SIZE:
        raise ValueError(
            f"width = {width:g} needs more than 10,000,000 trials, which is the limit. With that "
            f"many the expected width is {width_at(MAX_SAMPLE_SIZE):.3g}."
        )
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


def _intervals(method: Prior | str, n: int, mass: float) -> Callable[[np.ndarray], Any]:
    """A function from an array of counts to the ends of their intervals."""
    if isinstance(method, str):
        named = {"wald": wald_interval, "wilson": wilson_interval}.get(method.lower())
        if named is None:
            raise ValueError(f'There is no method {method!r}. Use "wald", "wilson" or a prior.')
        return lambda y: named(y=y, n=n, mass=mass)
    check_prior(method)
    method._require_single("coverage()")
    if isinstance(method, Beta):
        return lambda y: method.update(y=y, n=n).interval(mass)
    one = cache(lambda y: method.update(y=y, n=n).interval(mass))
    return lambda y: np.transpose([one(k) for k in y.tolist()])


def coverage(method: Prior | str, *, n: int, pi: Numbers, mass: float = 0.95) -> Numbers:
    """The exact probability that the interval from n trials contains the true proportion `pi`.

    `method` is a prior, for its equal-tail interval, or "wald" or "wilson".
    """
    n, pi = checks.single("n", checks.count("n", n)), checks.probability("pi", pi)
    checks.require(n <= MAX_COVERAGE_TRIALS, "n = {} is too large. It can be up to 1e9.", n)
    intervals = _intervals(method, n, _one_mass(mass))
    pi, shape = np.ravel(pi), np.shape(pi)
    first: Numbers
    stop: Numbers
    # Both ends rise with y, so the counts that cover π run from the first whose upper end
    # reaches π up to, but not including, the first whose lower end passes it.
    if n <= 100 + 10 * pi.size:
        lows, highs = np.clip(intervals(np.arange(n + 1)), 0, 1)
        first, stop = np.searchsorted(highs, pi), np.searchsorted(lows, pi, side="right")
    else:
        first = _first_count(lambda y: intervals(y)[1] >= pi, n, pi.size)
        stop = _first_count(lambda y: intervals(y)[0] > pi, n, pi.size)
    if not isinstance(method, str):  # a credible interval stops short of 0 and 1, however it rounds
        stop = np.where((pi == 0) | (pi == 1), first, stop)
    # Subtract whichever tails are small, so that a tiny coverage keeps its digits.
    tail = partial(_binomial_tail, n=n, pi=pi, upper=first > n * pi)
    return plain(np.abs(tail(stop) - tail(first)).reshape(shape))


def _first_count(holds: Callable[[np.ndarray], np.ndarray], n: int, size: int) -> np.ndarray:
    """By bisection, the first count for which each condition holds, or n + 1 if there is none."""
    low, high = np.full(size, -1), np.full(size, n + 1)
    while np.any(high - low > 1):
        middle = np.maximum((low + high) // 2, 0)
        found = holds(middle)
        low, high = np.where(found, low, middle), np.where(found, middle, high)
    return high


def _binomial_tail(k: np.ndarray, n: int, pi: np.ndarray, upper: np.ndarray) -> np.ndarray:
    """P(y ≥ k) where `upper`, and P(y < k) elsewhere."""
    a, b = np.maximum(k, 1), np.maximum(n + 1 - k, 1)
    tail = np.where(upper, special.betainc(a, b, pi), special.betaincc(a, b, pi))
    return np.where(k == 0, upper, np.where(k > n, ~upper, tail))
