"""Beta tail areas and quantiles: scipy's, checked, and mended where they fail."""

import math

import numpy as np
from scipy import special
from scipy.special import cython_special  # the same functions, quicker for single floats

from lib.checks import Numbers
from lib.display import LOG_SMALLEST, Tiny
from lib.distributions.log_density import beta_logpdf

DEEP = 1e-200  # scipy's intermediate results can underflow for tails smaller than this


def _scipy_tail(a: Numbers, b: Numbers, x: Numbers, upper: bool) -> Numbers:
    if type(a) is type(x) is float:
        return (cython_special.betaincc if upper else cython_special.betainc)(a, b, x)
    return (special.betaincc if upper else special.betainc)(a, b, x)


def _deep_log_tail(a: Numbers, b: Numbers, x: Numbers, upper: bool) -> Numbers:
    """The continued fraction DLMF 8.17.22, which needs few terms this far from the mean."""
    log_front = beta_logpdf(a, b, x) + np.log(x) + np.log1p(-x)
    if upper:
        a, b, x = b, a, 1 - x
    fraction = 1.0
    for m in range(8, 0, -1):
        fraction = 1 + m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m) * fraction)
        k = a + (m - 1)
        fraction = 1 - k * (k + b) * x / ((k + (m - 1)) * (k + m) * fraction)
    return log_front - np.log(a * fraction)


def log_tail(a: Numbers, b: Numbers, x: Numbers, upper: bool) -> Numbers:
    """log P(π > x) if `upper`, else log P(π ≤ x)."""
    a, b, x = np.broadcast_arrays(a, b, np.clip(x, 0, 1))
    area = _scipy_tail(a, b, x, upper)
    with np.errstate(divide="ignore"):
        logs = np.array(np.log(area))
    if (most := area > 0.999).any():
        logs[most] = np.log1p(-_scipy_tail(a[most], b[most], x[most], not upper)) + 0.0
    if (deep := (area < DEEP) & (x > 0) & (x < 1)).any():
        logs[deep] = _deep_log_tail(a[deep], b[deep], x[deep], upper)
    return logs


def _bisect(a: Numbers, b: Numbers, q: Numbers, upper: bool) -> Numbers:
    """Slow and sure. Doubles are ordered like their bit patterns, so 62 halvings try them all."""
    low, high = np.zeros(q.shape, np.int64), np.ones(q.shape).view(np.int64)
    for _ in range(62):
        middle = (low + high) // 2
        too_low = (log_tail(a, b, middle.view(float), upper) < np.log(q)) != upper
        low, high = np.where(too_low, middle, low), np.where(too_low, high, middle)
    return np.where(low == 0, 0.0, high.view(float))


def quantile(a: Numbers, b: Numbers, q: Numbers, upper: bool) -> Numbers:
    """The x whose upper or lower tail holds q."""
    a, b, q = np.broadcast_arrays(a, b, q)
    x = np.array((special.betainccinv if upper else special.betaincinv)(a, b, q))
    wrong = ~(abs(_scipy_tail(a, b, x, upper) - q) <= 1e-10 * q)
    if wrong.any():
        x[wrong] = _bisect(a[wrong], b[wrong], q[wrong], upper)
    return x
