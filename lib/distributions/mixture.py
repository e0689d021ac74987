"""A weighted mixture of beta distributions, which is conjugate to the binomial as a beta is."""

from collections.abc import Iterable
from copy import copy
from typing import Any

import numpy as np
from scipy import special

from lib import checks, display
from lib.checks import Numbers
from lib.distributions.beta import Beta
from lib.distributions.predictive import AveragedBinomial
from lib.distributions.summaries import Continuous, Size
from lib.numerics import tails
from lib.numerics.log_density import beta_binomial_logpmf, beta_logpdf
from lib.numerics.results import exp, plain
from lib.numerics.roots import find_root, solve_increasing


class BetaMixture(Continuous):
    """With probability weights[k], π is drawn from components[k].

    >>> BetaMixture([0.5, 0.5], [Beta(15, 5), Beta(10, 10)]).update(y=20, n=35)
    BetaMixture([0.2918, 0.7082], [Beta(35, 20), Beta(30, 25)])
    """

    def __init__(self, weights: Any, components: Iterable[Beta]) -> None:
        parts = tuple(components) if isinstance(components, Iterable) else (None,)
        if not all(isinstance(part, Beta) and np.ndim(part.alpha) == 0 for part in parts):
            raise TypeError("components must be a list of betas, such as [Beta(2, 8), Beta(1, 1)].")
        weights = checks.probability("weights", weights)
        if np.shape(weights) != (len(parts),):
            raise ValueError(f"Give a list of {len(parts)} weights, one for each component.")
        total = weights.sum()
        checks.require(abs(total - 1) < 1e-9, "The weights add up to {}, not to 1.", total)
        self._components, self._live = parts, weights > 0
        # Logs, so that later data can revive a component whose weight has underflowed.
        self._log_weights = np.log(weights[self._live] / total)
        self._a, self._b = np.array([(p.alpha, p.beta) for p in parts], float)[self._live].T

    @property
    def components(self) -> tuple[Beta, ...]:
        """The betas that are mixed."""
        return self._components

    @property
    def weights(self) -> tuple[float, ...]:
        """The probability of each component."""
        logs = np.full(self._live.shape, -np.inf)
        logs[self._live] = self._log_weights
        return tuple(map(exp, logs))

    def __repr__(self) -> str:
        weights = ", ".join(map(display.format_probability, self.weights))
        return f"BetaMixture([{weights}], {list(self.components)})"

    def update(self, *, y: Any, n: Any) -> "BetaMixture":
        """Update each component, and reweight it by how well it predicted the data."""
        y, n = map(checks.single, "yn", checks.counts(y, n))
        posterior = copy(self)
        posterior._components = tuple(part.update(y=y, n=n) for part in self.components)
        posterior._a, posterior._b = self._a + y, self._b + (n - y)
        joint = self._log_weights + beta_binomial_logpmf(self._a, self._b, n, y)
        posterior._log_weights = special.log_softmax(joint)
        return posterior

    def predictive(self, *, n: Any) -> AveragedBinomial:
        """The distribution of the number of successes in n more trials."""
        return AveragedBinomial(n, self)

    def log_marginal_likelihood(self, *, y: Any, n: Any) -> Numbers:
        """log p(y): the weighted average of the components' probabilities of the data."""
        y, n = map(_column, checks.counts(y, n))
        return plain(self._mix(beta_binomial_logpmf(self._a, self._b, n, y)))

    def mean(self) -> float:
        """The weighted average of the components' means."""
        return float(np.exp(self._log_weights) @ Beta(self._a, self._b).mean())

    def var(self) -> float:
        """The variance within the components plus the variance between them."""
        parts = Beta(self._a, self._b)
        return float(np.exp(self._log_weights) @ (parts.var() + (parts.mean() - self.mean()) ** 2))

    def _mix(self, logs: np.ndarray) -> Numbers:
        return np.logaddexp.reduce(self._log_weights + logs, axis=-1)

    def _logpdf(self, x: Numbers) -> Numbers:
        return self._mix(beta_logpdf(self._a, self._b, _column(x)))

    def _log_tail(self, x: Numbers, upper: bool) -> Numbers:
        return np.minimum(self._mix(tails.log_tail(self._a, self._b, _column(x), upper)), 0)

    def _quantile(self, q: Numbers, upper: bool) -> Numbers:
        weights, q = np.exp(self._log_weights), np.asarray(q)

        def miss_and_slope(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            # Between distant components the tail is flat to 16 digits. So count as whole each
            # component that is mostly inside the tail, and balance the scraps that are left.
            inside = tails.log_tail(self._a, self._b, _column(x), upper)
            outside = np.log(-np.expm1(inside))
            if np.any(outside < -600):
                outside = tails.log_tail(self._a, self._b, _column(x), not upper)
            whole = inside > outside
            spare = whole @ weights - q
            gain = self._mix(np.where(whole, -np.inf, inside))
            gain = np.logaddexp(gain, np.log(np.maximum(spare, 0)))
            loss = self._mix(np.where(whole, outside, -np.inf))
            loss = np.logaddexp(loss, np.log(np.maximum(-spare, 0)))
            share = np.where(whole, _column(loss), _column(gain))
            slope = np.exp(self._mix(beta_logpdf(self._a, self._b, _column(x)) - share))
            return (loss - gain if upper else gain - loss), slope

        each = tails.quantile(self._a, self._b, _column(q), upper)
        return solve_increasing(miss_and_slope, each @ weights, each.min(-1), each.max(-1))

    def _turning_points(self) -> list[float]:
        a, b = self._a, self._b

        def slope(x: Numbers) -> Numbers:
            """The slope of the log density, times x (1 − x)."""
            x = _column(x)
            shares = special.softmax(self._log_weights + beta_logpdf(a, b, x), axis=-1)
            return (shares * ((a - 1) * (1 - x) - (b - 1) * x)).sum(axis=-1)

        near_each = np.log(a / b) + np.sqrt(1 / a + 1 / b) * np.linspace(-12, 12, 241)[:, None]
        grid = np.unique(special.expit(np.append(near_each, np.linspace(-36, 36, 289))))
        grid = grid[(grid > 1e-300) & (grid < 1)]
        slopes = slope(grid)
        grid, rising = grid[np.abs(slopes) > 1e-13], slopes[np.abs(slopes) > 1e-13] > 0
        turns = np.flatnonzero(rising[1:] != rising[:-1])
        return [find_root(slope, grid[i], grid[i + 1], xtol=1e-300) for i in turns]

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        chosen = rng.choice(len(self._a), size, p=np.exp(self._log_weights))
        return rng.beta(self._a[chosen], self._b[chosen])


def _column(x: Numbers) -> np.ndarray:
    """x with a last axis added, along which the components go."""
    return np.asarray(x)[..., None]
