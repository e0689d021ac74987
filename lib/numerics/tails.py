"""Beta tail areas and quantiles: scipy's, checked, and mended where they fail."""

import math

import numpy as np
from scipy import special
from scipy.special import cython_special  # the same functions, quicker for single floats

from lib.checks import Numbers
from lib.display import from_log
from lib.numerics.log_density import beta_logpdf
from lib.numerics.results import exp

DEEP = 1e-200  # scipy's intermediate results can underflow for tails smaller than this
NEAR_ZERO = 1e-300  # below this x, P(π ≤ x) is a constant times x^α


def _scipy_tail(a: Numbers, b: Numbers, x: Numbers, upper: bool) -> Numbers:
    # For whole shapes scipy raises a rounded 1 − x to the power β, and loses eight digits at
    # β = 1e9. Moving β to the next double makes it use another method.
    b = b * (1 + 2e-16 * (b > 1e4 * a))
    if type(a) is type(b) is type(x) is float:
        return (cython_special.betaincc if upper else cython_special.betainc)(a, b, x)
    if not upper:
        return special.betainc(a, b, x)
    # The mirror image is several times quicker, and serves where rounding 1 − x does no harm.
    a, b, x = np.broadcast_arrays(a, b, x)
    i = (x < 1e-3) | (b > 1e7)
    area = np.asarray(special.betainc(b, a, np.where(i, 0, 1 - x)))
    area[i] = special.betaincc(a[i], b[i], x[i])
    return area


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
    """log P(π > x) if `upper`, else log P(π ≤ x), however small the tail is."""
    if type(a) is type(b) is type(x) is float and NEAR_ZERO <= x < 1:
        area = _scipy_tail(a, b, x, upper)
        if area > 0.999:
            return math.log1p(0.0 - _scipy_tail(a, b, x, not upper))
        return math.log(area) if area > DEEP else _deep_log_tail(a, b, x, upper)
    a, b, x = np.broadcast_arrays(a, b, np.clip(x, 0, 1))
    area = _scipy_tail(a, b, x, upper)
    with np.errstate(divide="ignore"):
        logs = np.array(np.log(area))
    if (i := area > 0.999).any():
        logs[i] = np.log1p(0.0 - _scipy_tail(a[i], b[i], x[i], not upper))
    if (i := (area < DEEP) & (x > 0) & (x < 1)).any():
        logs[i] = _deep_log_tail(a[i], b[i], x[i], upper)
    if (i := (x > 0) & (x < NEAR_ZERO)).any():
        below = log_tail(a[i], b[i], NEAR_ZERO, False) + a[i] * np.log(x[i] / NEAR_ZERO)
        logs[i] = np.log(-np.expm1(below)) if upper else below
    return logs


def tail(a: Numbers, b: Numbers, x: Numbers, upper: bool) -> Numbers:
    """P(π > x) if `upper`, else P(π ≤ x)."""
    area = _scipy_tail(a, b, x, upper)
    trusted = (area > DEEP) & (x >= NEAR_ZERO)
    if not isinstance(area, np.ndarray) or area.ndim == 0:
        return area if trusted else exp(log_tail(a, b, x, upper))
    if trusted.all():
        return area
    a, b, x = (v[~trusted] for v in np.broadcast_arrays(a, b, x))
    area[~trusted] = np.exp(log_tail(a, b, x, upper))
    return area


def quantile(a: Numbers, b: Numbers, q: Numbers, upper: bool) -> Numbers:
    """The x whose upper or lower tail holds q."""
    if type(a) is type(b) is type(q) is float or np.broadcast(a, b, q).size < 500:
        return _confirmed_quantile(a, b, q, upper)
    a, b, q = np.broadcast_arrays(a, b, q)
    x = np.full(q.shape, np.nan)
    i = (a >= 6) & (b >= 6) & (q * (1 - q) > 1e-4)
    x[i] = _bell_quantile(a[i], b[i], 1 - q[i] if upper else q[i])
    i = np.isnan(x)
    x[i] = _confirmed_quantile(a[i], b[i], q[i], upper)
    return x


def _bell_quantile(a: np.ndarray, b: np.ndarray, q: np.ndarray) -> np.ndarray:
    """A short cut for long arrays of bell-shaped betas, with NaN wherever it does not work.

    It guesses (Abramowitz and Stegun 26.5.22), measures the miss with the cdf, and if that is
    slight removes it with a Taylor series, whose error is about the miss to the fourth power.
    """
    z, r, s = -special.ndtri(q), 1 / (2 * a - 1), 1 / (2 * b - 1)
    h, k = 2 / (r + s), (z * z - 3) / 6
    x = a / (a + b * np.exp(2 * (z * np.sqrt(h + k) / h - (s - r) * (k + 5 / 6 - 2 / (3 * h)))))
    step = (q - _scipy_tail(a, b, x, False)) / np.exp(beta_logpdf(a, b, x))
    left, right = (a - 1) / x, (b - 1) / (1 - x)
    # How the log density slopes and bends over one step.
    slope, bend = step * (left - right), step * step * (left / x + right / (1 - x))
    better = x + step * (1 - slope / 2 + (2 * slope * slope + bend) / 6)
    return np.where(slope * slope + bend < 2e-5, better, np.nan)


def _confirmed_quantile(a: Numbers, b: Numbers, q: Numbers, upper: bool) -> Numbers:
    """scipy's inverse is now and then far out, so each answer is put back into the cdf.

    With a small shape the cdf is nearly level, and has to agree that much more closely.
    """
    single = type(a) is type(b) is type(q) is float
    library = cython_special if single else special
    x = (library.betainccinv if upper else library.betaincinv)(a, b, q)
    below = 1 - q if upper else q
    miss = abs(_scipy_tail(a, b, x, False) - below) + (4e-16 * below + DEEP)  # with its rounding
    level = min(a, b, 1.0) if single else np.minimum(np.minimum(a, b), 1)
    confirmed = (miss <= 1e-10 * q * (1 - q) * level) & (x > NEAR_ZERO)
    if single or np.ndim(x) == 0:
        return x if confirmed else _mend(float(a), float(b), float(q), float(x), upper)
    if not confirmed.all():
        doubtful = np.transpose([v[~confirmed] for v in np.broadcast_arrays(a, b, q, x)])
        x[~confirmed] = [_mend(a, b, q, guess, upper) for a, b, q, guess in doubtful.tolist()]
    return x


def _mend(a: float, b: float, q: float, guess: float, upper: bool) -> float:
    """Keep `guess` if the true quantile is right beside it. If not, find that by bisection."""
    if q in (0, 1):
        return 1.0 - q if upper else q

    def too_low(x: float) -> bool:
        return (log_tail(a, b, x, upper) < math.log(q)) != upper

    radius = 1e-11 * min(guess, 1 - guess) + math.ulp(guess)
    left, right = guess - radius, guess + radius
    if left > NEAR_ZERO and too_low(left) and (right >= 1 or not too_low(right)):
        return guess
    low, high = NEAR_ZERO, 1.0
    if not too_low(low):
        log_below = math.log1p(-q) if upper else math.log(q)
        return from_log(math.log(low) + (log_below - log_tail(a, b, low, False)) / a)
    while high - low > math.ulp(low):
        middle = math.sqrt(low) * math.sqrt(high) if high > 2 * low else (low + high) / 2
        low, high = (middle, high) if too_low(middle) else (low, middle)
    return high
