"""Beta distributions on the scale t = log(π / (1 − π)).

On this scale every beta density is finite with one peak, and values of π too close to 0 or 1
for a double are ordinary numbers.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from lib.distributions.log_density import beta_logpdf


def softplus(t: np.ndarray) -> np.ndarray:
    """log(1 + eᵗ), which is −log(1 − π)."""
    return np.maximum(t, 0) + np.log1p(np.exp(-np.abs(t)))


class LogOdds:
    """The log-odds of several beta variables. `which` picks one for each value of t."""

    def __init__(self, alpha: ArrayLike, beta: ArrayLike) -> None:
        self.alpha, self.beta = np.asarray(alpha, float), np.asarray(beta, float)
        self.peak = np.log(self.alpha / self.beta)
        # Mirror each variable if need be, so that its mean is at most 1/2 and keeps its digits.
        self._side = np.where(self.alpha <= self.beta, 1.0, -1.0)
        self._small = np.minimum(self.alpha, self.beta)
        self._total = self.alpha + self.beta
        self._mean = self._small / self._total
        at_mean = beta_logpdf(self._small, np.maximum(self.alpha, self.beta), self._mean)
        self._log_height = at_mean + np.log(self._mean * (1 - self._mean))

    def logpdf(self, t: np.ndarray, which: np.ndarray | int) -> np.ndarray:
        """Measured from the peak, so that huge shapes do not cancel away the answer."""
        step = self._side[which] * (t - self.peak[which])
        capped = np.minimum(step, 700)
        rise = np.log1p(self._mean[which] * np.expm1(capped)) + (step - capped)
        return self._log_height[which] + (self._small[which] * step - self._total[which] * rise)

    def logcdf(self, t: np.ndarray, which: np.ndarray) -> np.ndarray:
        """log P(log-odds ≤ t), where `which` broadcasts against t."""
        which = np.broadcast_to(which, t.shape)
        a, b, right = self.alpha[which], self.beta[which], t > 0
        near, far = np.where(right, b, a), np.where(right, a, b)
        gap = special.expit(-np.minimum(np.abs(t), 600))  # from π to the nearer of 0 and 1
        # Closer to the end than that, the mass is a pure power of the gap.
        to_end = special.betainc(near, far, gap) * np.exp(-near * np.maximum(np.abs(t) - 600, 0))
        cdf = np.where(right, 1 - to_end, to_end)
        cancelled = right & (cdf < 1e-4) & (np.abs(t) < 600)
        cdf[cancelled] = special.betaincc(b[cancelled], a[cancelled], gap[cancelled])
        deep = cdf < 1e-200
        logs = np.log(np.where(deep, 1, cdf))
        if deep.any():
            logs[deep] = self._deep_logcdf(t[deep], which[deep])
        return logs

    def _deep_logcdf(self, t: np.ndarray, which: np.ndarray) -> np.ndarray:
        """The continued fraction DLMF 8.17.22, which needs few terms this far into the tail."""
        a, b, x = self.alpha[which], self.beta[which], special.expit(t)
        fraction = np.ones_like(x)
        for m in range(4, 0, -1):
            fraction = 1 + m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m) * fraction)
            k = a + m - 1
            fraction = 1 - k * (k + b) * x / ((k + m - 1) * (k + m) * fraction)
        return self.logpdf(t, which) - np.log(a * fraction)
