"""The distribution of the number of successes in n future trials."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lib import checks, display
from lib.checks import Numbers
from lib.distributions.summaries import Distribution, Size
from lib.numerics.log_density import beta_binomial_logpmf
from lib.numerics.results import exp, plain

MAX_TRIALS = 10**7
BLOCK = 4096  # counts are summed a block at a time, so that memory does not grow with n


class Predictive(Distribution):
    """A distribution on 0, 1, ..., n. Each tail is a sum of its own terms, never 1 − the other."""

    n: Numbers

    @abstractmethod
    def _logpmf(self, y: Numbers) -> Numbers:
        """log P(Y = y) for whole 0 ≤ y ≤ n."""

    def pmf(self, y: Any) -> Numbers:
        """P(Y = y)."""
        return exp(self.logpmf(y))

    def logpmf(self, y: Any) -> Numbers:
        """The natural logarithm of P(Y = y)."""
        y = checks.real("y", y)
        checks.require(y == np.floor(y), "y = {} is not a whole number of successes.", y)
        possible = (y >= 0) & (y <= self.n)
        if possible is True:
            return plain(self._logpmf(y))
        return plain(np.where(possible, self._logpmf(np.where(possible, y, 0)), -np.inf))

    def _block(self, index: int) -> np.ndarray:
        return np.arange(index * BLOCK, min((index + 1) * BLOCK, self.n + 1), dtype=float)

    def _block_logpmf(self, index: int) -> np.ndarray:
        return self._logpmf(self._block(index))

    def _log_block_masses(self) -> np.ndarray:
        blocks = map(self._block_logpmf, range(self.n // BLOCK + 1))
        return np.array([np.logaddexp.reduce(logs) for logs in blocks])

    @cached_property
    def _at_block_edges(self) -> tuple[np.ndarray, np.ndarray]:
        checks.require(
            self.n <= MAX_TRIALS,
            "n = {} is too many trials to sum over. Tails and quantiles need n up to 10,000,000.",
            self.n,
        )
        masses = self._log_block_masses() if self.n >= BLOCK else np.zeros(1)
        return _running_sums(masses, -np.inf, -np.inf)

    def _log_tails_in(self, index: int) -> tuple[np.ndarray, np.ndarray]:
        """log P(Y ≤ y) and log P(Y > y) for each y in one block."""
        before, after = self._at_block_edges
        lower, upper = _running_sums(self._block_logpmf(index), before[index], after[index + 1])
        total = np.logaddexp(lower[1:], upper[1:])  # 0 but for rounding
        return lower[1:] - total, upper[1:] - total

    def _log_tail(self, x: Numbers, upper: bool) -> Numbers:
        y = np.ravel(np.floor(np.clip(x, -1, self.n))).astype(np.int64)
        logs = np.full(y.shape, 0.0 if upper else -np.inf)  # right for y < 0
        for index, members in _groups(y // BLOCK):
            if index >= 0:
                logs[members] = self._log_tails_in(index)[upper][y[members] % BLOCK]
        return logs.reshape(np.shape(x))

    def _quantile(self, q: Numbers, upper: bool) -> Numbers:
        flat = np.ravel(q)
        # Log-odds keep the digits of both tails. The slack counts a tie, such as cdf(4) = 1/2
        # among ten equal chances, as reached whichever way it was rounded.
        with np.errstate(divide="ignore"):
            odds = (np.log(flat) - np.log1p(-flat)) * (-1 if upper else 1)
        wanted = odds - (1e-11 + 1e-16 / np.maximum(1 - flat, 1e-16))
        before, after = self._at_block_edges
        y = np.empty(flat.shape, np.int64)
        for index, members in _groups(np.searchsorted((before - after)[1:], wanted)):
            reached = np.subtract(*self._log_tails_in(index))
            y[members] = index * BLOCK + np.searchsorted(reached, wanted[members])
        return y.reshape(np.shape(q))


def _running_sums(logs: np.ndarray, before: float, after: float) -> tuple[np.ndarray, np.ndarray]:
    """The log of the total to the left and to the right of each gap between terms."""
    left = np.logaddexp.accumulate(np.concatenate([[before], logs]))
    right = np.logaddexp.accumulate(np.concatenate([[after], logs[::-1]]))
    return left, right[::-1]


def _groups(labels: np.ndarray) -> list[tuple[int, np.ndarray]]:
    """Each distinct label, with the positions that have it."""
    if labels.size < 2:
        return [(label, np.zeros(1, int)) for label in labels.tolist()]
    order = np.argsort(labels, kind="stable")
    distinct, starts = np.unique(labels[order], return_index=True)
    return list(zip(distinct.tolist(), np.split(order, starts[1:]), strict=True))


class AveragedBinomial(Predictive):
    """Successes in n trials, averaged over any distribution of π. Made by `predictive`."""

    def __init__(self, n: Any, belief: Any) -> None:
        self.n, self._belief = checks.single("n", checks.count("n", n)), belief

    def __repr__(self) -> str:
        return f"{self._belief!r}.predictive(n={self.n})"

    def mean(self) -> float:
        """n E(π)."""
        return self.n * self._belief.mean()

    def var(self) -> float:
        """The binomial variance at the mean of π, plus n (n − 1) Var(π)."""
        return self.mean() * (1 - self._belief.mean()) + self.n * (self.n - 1) * self._belief.var()

    def _logpmf(self, y: Numbers) -> Numbers:
        return self._belief.log_marginal_likelihood(y=y, n=self.n)


@dataclass(frozen=True, repr=False)
class BetaBinomial(Predictive):
    """Successes in n trials when π is Beta(alpha, beta). Made by `Beta.predictive`."""

    n: Numbers
    alpha: Numbers
    beta: Numbers

    def __repr__(self) -> str:
        n, a, b = map(display.format_parameter, (self.n, self.alpha, self.beta))
        return f"BetaBinomial(n={n}, alpha={a}, beta={b})"

    def mean(self) -> Numbers:
        """n α / (α + β)."""
        return self.n * self.alpha / (self.alpha + self.beta)

    def var(self) -> Numbers:
        """The binomial variance at the mean of π, times (α + β + n) / (α + β + 1)."""
        total = self.alpha + self.beta
        return self.mean() * self.beta / total * (total + self.n) / (total + 1)

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        size = np.shape(self.mean()) if size is None else size
        return rng.binomial(self.n, rng.beta(self.alpha, self.beta, size))

    def _logpmf(self, y: Numbers) -> Numbers:
        if np.size(y) > BLOCK and np.ndim(self.mean()) == 0 and self.n < 2 * np.size(y):
            whole = np.concatenate([self._block_logpmf(i) for i in range(self.n // BLOCK + 1)])
            return np.minimum(whole, 0)[np.asarray(y, int)]  # quicker, when most counts are wanted
        return beta_binomial_logpmf(self.alpha, self.beta, self.n, y)

    def _relative_to_peak(self, index: int) -> tuple[float, np.ndarray]:
        """A block's likeliest count, and the log of each probability as a share of that one's.

        Each term is a simple multiple of the last, which is far quicker than `_logpmf`.
        """
        y, logs = self._block(index), np.zeros(min(BLOCK, self.n + 1 - index * BLOCK))
        failures = self.n - y
        ratios = failures[:-1] * (y[:-1] + self.alpha) / (y[1:] * (failures[1:] + self.beta))
        np.log(ratios).cumsum(out=logs[1:])
        peak = logs.argmax()
        return float(y[peak]), logs - logs[peak]

    def _block_logpmf(self, index: int) -> np.ndarray:
        peak, logs = self._relative_to_peak(index)
        return self._logpmf(peak) + logs

    def _log_block_masses(self) -> np.ndarray:
        blocks = map(self._relative_to_peak, range(self.n // BLOCK + 1))
        # Terms below exp(-100) add nothing, and letting them underflow is slow.
        peaks, sums = np.transpose([(y, np.exp(logs.clip(-100)).sum()) for y, logs in blocks])
        return self._logpmf(peaks) + np.log(sums)

    def _log_tail(self, x: Numbers, upper: bool) -> Numbers:
        return self._one_at_a_time(Predictive._log_tail, x, upper, float)

    def _quantile(self, q: Numbers, upper: bool) -> Numbers:
        return self._one_at_a_time(Predictive._quantile, q, upper, np.int64)

    def _one_at_a_time(self, method: Any, x: Numbers, upper: bool, dtype: type) -> Numbers:
        """Broadcast a method written for one distribution over an array of them."""
        if not isinstance(self.mean(), np.ndarray):
            return method(self, x, upper)
        each = np.broadcast(self.n, self.alpha, self.beta)
        members = [BetaBinomial(int(n), float(a), float(b)) for n, a, b in each]
        which, x = np.broadcast_arrays(np.arange(each.size).reshape(each.shape), x)
        result = np.empty(x.size, dtype)
        for index, positions in _groups(which.ravel()):
            result[positions] = method(members[index], x.flat[positions], upper)
        return result.reshape(x.shape)
