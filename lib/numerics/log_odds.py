"""Beta distributions on the scale t = log(π / (1 − π)).

On this scale every beta density is finite with one peak, and values of π too close to 0 or 1
for a double are ordinary numbers.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from lib.numerics import tails
from lib.numerics.log_density import beta_logpdf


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
        gap = special.expit(-np.minimum(np.abs(t), 600))  # from π to the nearer of 0 and 1
        # Closer to an end than e⁻⁶⁰⁰, the mass left is a pure power of the gap.
        beyond = np.maximum(np.abs(t) - 600, 0)
        mirrored = right & (beyond == 0)
        logs = np.empty(t.shape)
        logs[mirrored] = tails.log_tail(b[mirrored], a[mirrored], gap[mirrored], upper=True)
        near, far = np.where(right, b, a)[~mirrored], np.where(right, a, b)[~mirrored]
        to_end = tails.log_tail(near, far, gap[~mirrored], upper=False) - near * beyond[~mirrored]
        with np.errstate(divide="ignore"):
            logs[~mirrored] = np.where(right[~mirrored], np.log(-np.expm1(to_end)), to_end)
        return logs
