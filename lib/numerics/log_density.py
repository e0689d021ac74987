"""Log densities that keep their digits when the shapes are huge.

At shapes of 1e9 the textbook formula subtracts terms of about 1e10 to leave an answer of about
10. Writing each gamma function by Stirling's series lets those terms cancel on paper instead.
"""

import numpy as np
from scipy import special

from lib.checks import Numbers
from lib.numerics.results import plain

TEXTBOOK_LIMIT = 2000  # up to this α + β, the textbook formula loses at most about 1e-12


def _stirling_error(z: Numbers) -> Numbers:
    """log Γ(z), less Stirling's approximation to it."""
    r = 1 / (z * z)
    series = (1 / 12 - (1 / 360 - (1 / 1260 - r / 1680) * r) * r) / z
    if (large := z >= 20) is True or np.all(large):
        return series
    error, small = np.array(series), np.logical_not(large)
    z = np.asarray(z)[small]
    error[small] = special.gammaln(z) - (z - 0.5) * np.log(z) + z - 0.5 * np.log(2 * np.pi)
    return error


def _log_ratio(excess: Numbers, x: Numbers, mean: Numbers) -> Numbers:
    """log(x / mean), given x / mean − 1 as well for when the two are close."""
    if (close := excess > -0.5) is True or np.all(close):
        return np.log1p(excess)
    return np.where(close, np.log1p(np.maximum(excess, -0.5)), np.log(x) - np.log(mean))


def beta_logpdf(a: Numbers, b: Numbers, x: Numbers) -> Numbers:
    """The log density of Beta(a, b) at any x."""
    inside = (x > 0) & (x < 1)
    total = a + b
    if inside is True or np.all(inside):
        if (small := total <= TEXTBOOK_LIMIT) is True or np.all(small):
            return (a - 1) * np.log(x) + (b - 1) * np.log1p(-x) - special.betaln(a, b)
        stirling = _stirling_error(total) - _stirling_error(a) - _stirling_error(b)
        at_mean = 0.5 * np.log(total * total * total / (2 * np.pi * a * b)) + stirling
        rest = 1 - x
        gap = b * x - a * rest  # (α + β) times the distance from the mean
        left, right = _log_ratio(gap / a, x, a / total), _log_ratio(gap / -b, rest, b / total)
        return (a - 1) * left + (b - 1) * right + at_mean
    near: Numbers = np.where(x <= 0, a, b)  # the shape that governs the nearer end
    far = np.where(x <= 0, b, a)
    at_end = np.where(near == 1, np.log(far), np.where(near < 1, np.inf, -np.inf))
    elsewhere = np.where((x == 0) | (x == 1), at_end, -np.inf)
    return np.where(inside, beta_logpdf(a, b, np.where(inside, x, 0.5)), elsewhere)


def binomial_logpmf(y: Numbers, n: Numbers, pi: Numbers) -> Numbers:
    """log P(y successes in n trials). As a function of π, that is a beta density over n + 1."""
    return np.minimum(beta_logpdf(y + 1.0, n - y + 1.0, pi) - np.log1p(n), 0.0)


def beta_binomial_logpmf(a: Numbers, b: Numbers, n: Numbers, y: Numbers) -> Numbers:
    """log P(y successes in n trials) when π is Beta(a, b), for whole 0 ≤ y ≤ n."""
    failures = n - y
    if (small := a + b + n <= TEXTBOOK_LIMIT) is True or np.all(small):
        log_choose = -np.log1p(n) - special.betaln(y + 1.0, failures + 1.0)
        log_p = log_choose + (special.betaln(a + y, b + failures) - special.betaln(a, b))
    else:
        # Bayes' rule turned round: p(y) = p(y | π) p(π) / p(π | y) at any π. At the posterior
        # mean no term is much larger than the answer.
        pi = plain(np.minimum((a + y) / (a + b + n), 1 - 1e-16))
        prior, posterior = beta_logpdf(a, b, pi), beta_logpdf(a + y, b + failures, pi)
        log_p = binomial_logpmf(y, n, pi) + (prior - posterior)
    return np.minimum(log_p, 0.0) * (n > 0)  # rounding must not lift a certainty off 1
