"""Any density as a prior. The posterior is prior × likelihood, normalised by quadrature."""

from collections.abc import Callable
from copy import copy
from typing import Any

import numpy as np
from scipy import special

from lib import checks
from lib.checks import Numbers
from lib.distributions.predictive import AveragedBinomial
from lib.distributions.prior_function import FIRST, LAST, PriorFunction
from lib.distributions.summaries import Continuous, NoSingleMode
from lib.numerics.log_density import beta_binomial_logpmf, beta_logpdf
from lib.numerics.log_odds import LogOdds, softplus
from lib.numerics.quadrature import integrate, measure, points_in
from lib.numerics.results import plain
from lib.numerics.roots import solve_increasing

MAX_PREDICTIVE_TRIALS = 1000  # each count costs one integral
TOLERANCE = 1e-11

# Integrals run over the log-odds t, in panels that start at every multiple of 0.001 in π. That
# samples the function at least every 0.0001. The outer panels follow a power law to its end.
_OUTER = np.concatenate([np.arange(8.0, 70, 2), 2.0 ** np.arange(7, 34)])
_INNER = special.logit(np.concatenate([[FIRST], np.arange(1, 1000) / 1000, [LAST]]))
_SCAN = np.sort(np.concatenate([-_OUTER, _INNER, _OUTER]))


class Density(Continuous):
    """The distribution on [0, 1] whose density is proportional to `function`.

    List in `points` the place of any spike narrower than 0.0001, so that it is not missed.

    >>> tent = Density(lambda pi: 1 + 10 * max(0, 1 - abs(pi - 0.485) / 0.1))
    >>> round(tent.update(y=437, n=980).median(), 4)
    0.4495
    """

    def __init__(self, function: Callable[[Any], Any], points: Any = ()) -> None:
        self._start(PriorFunction(function, is_log=False), points)

    @classmethod
    def from_log(cls, log_function: Callable[[Any], Any], points: Any = ()) -> "Density":
        """The same from the log of the density, for a prior whose tails underflow."""
        density = cls.__new__(cls)
        density._start(PriorFunction(log_function, is_log=True), points)
        return density

    def _start(self, prior: PriorFunction, points: Any) -> None:
        self._prior = prior
        extra = special.logit(checks.probability("points", points, strict=True))
        self._cuts, self._log_scale = np.union1d(_SCAN, extra), 0.0
        self._normalise(0, 0)
        self._prior_cuts, self._log_scale = self._cuts, max(self._log_area, 0)

    def __repr__(self) -> str:
        data = f".update(y={self._y}, n={self._n})" if self._n else ""
        return f"Density({self._prior.name}){data}"

    def update(self, *, y: Any, n: Any) -> "Density":
        """The posterior after y successes in n trials."""
        y, n = map(checks.single, "yn", checks.counts(y, n))
        posterior = copy(self)
        posterior._cuts = self._prior_cuts
        posterior._normalise(self._y + y, self._n + n)
        return posterior

    def predictive(self, *, n: Any) -> AveragedBinomial:
        """The distribution of the number of successes in n more trials."""
        future = AveragedBinomial(n, self)
        checks.require(
            future.n <= MAX_PREDICTIVE_TRIALS,
            "n = {} is too many. A Density can predict up to 1,000 trials.",
            future.n,
        )
        return future

    def log_marginal_likelihood(self, *, y: Any, n: Any) -> Numbers:
        """log p(y), the integral of the likelihood times this density."""
        y, n = checks.counts(y, n)
        pairs = np.broadcast(y, n)
        areas = np.reshape([self.update(y=k, n=m)._log_area for k, m in pairs], pairs.shape)
        # Each area is taken against a likelihood scaled to area 1. The last term undoes that.
        return plain(areas - self._log_area + beta_binomial_logpmf(*self._shapes, n, y))

    def mean(self) -> float:
        """The integral of π times the density."""
        return self._expect(lambda t: -softplus(-t))

    def var(self) -> float:
        """The integral of (π − mean)² times the density."""
        mean = self.mean()
        return self._expect(lambda t: 2 * np.log(np.abs(special.expit(t) - mean)))

    def mode(self) -> float:
        """Where the density is highest. Raises ValueError if there is no one such place."""
        peak = super().mode()
        beside = peak + 0.01 * self.std() * np.array([-1, 1])
        if np.any(np.abs(self.logpdf(beside) - min(self.logpdf(peak), 1e300)) < 1e-14):
            raise NoSingleMode("the density has a flat top")
        return peak

    def _log_prior(self, t: np.ndarray) -> np.ndarray:
        log_rest = -softplus(t)
        return self._prior(special.expit(t), t + log_rest, log_rest)

    def _log_joint(self, t: np.ndarray, _: object = None) -> np.ndarray:
        return self._log_prior(t) + self._likelihood.logpdf(t, 0)

    def _normalise(self, y: int, n: int) -> None:
        self._y, self._n = y, n
        self._shapes = checks.shape("y + 1", y + 1), checks.shape("n − y + 1", n - y + 1)
        self._likelihood = LogOdds(self._shapes[:1], self._shapes[1:])
        low, high = self._cuts[:-1], self._cuts[1:]
        (area,), panels = integrate(self._log_joint, low, high, np.zeros(low.size, int), TOLERANCE)
        if area == -np.inf:
            raise ValueError(
                "The function is 0 wherever it was tried, so it is not a density. If it has a "
                "very narrow spike, say where: Density(function, points=[0.12345])."
            )
        order = panels.low.argsort()
        self._log_area, self._cuts = float(area), np.append(panels.low[order], high[-1])
        self._masses = np.exp(panels.log_mass[order] - area)
        self._refuse_guesswork()

    def _refuse_guesswork(self) -> None:
        """Refuse a distribution that rests on values which the function could not supply."""
        starts = self._cuts[:-1]
        beyond = [self._masses[starts < _INNER[0]].sum(), self._masses[starts >= _INNER[-1]].sum()]
        checks.require(
            beyond * self._prior.doubts / (self._prior.powers + 1) < 1e-9,
            "Too much of the area is closer to π = {} than floating-point numbers can follow, "
            "and it may be infinite.",
            np.arange(2),
        )
        if not self._prior.is_log and self._log_area < self._log_scale - 660:
            logs = self._log_prior(self._cuts[np.abs(self._cuts) < 36])
            if np.any((logs > -np.inf) & (logs < self._log_scale - 600)):
                raise ValueError(
                    "The function underflows to 0 where its values matter. Give its logarithm "
                    "instead, with Density.from_log(log_function)."
                )

    def _expect(self, log_factor: Callable[[np.ndarray], np.ndarray]) -> float:
        low, high = self._cuts[:-1][self._masses > 0], self._cuts[1:][self._masses > 0]
        owner = np.zeros(low.size, int)
        (log,), _ = integrate(
            lambda t, _: self._log_joint(t) + log_factor(t), low, high, owner, 1e-10, worst=1e6
        )
        return float(np.exp(log - self._log_area))

    def _logpdf(self, x: Numbers) -> Numbers:
        inner = np.clip(x, 5e-324, LAST)
        logs = self._prior(inner, np.log(inner), np.log1p(-inner))
        logs = logs + beta_logpdf(*self._shapes, inner) - self._log_area
        for end, power in enumerate(self._prior.powers + self._shapes - 1):
            if power:
                logs = np.where((x == end) & (logs > -np.inf), -power * np.inf, logs)
        return np.where((x < 0) | (x > 1), -np.inf, logs)

    def _log_tail(self, x: Numbers, upper: bool) -> Numbers:
        t = special.logit(np.clip(x, 0, 1))
        return self._log_tail_at(np.ravel(t), upper).reshape(np.shape(x))

    def _from_the_end(self, upper: bool) -> tuple[int, np.ndarray, np.ndarray]:
        """An upper tail is a lower tail of −t: its sign, the cuts, and the mass up to each."""
        sign = -1 if upper else 1
        return sign, sign * self._cuts[::sign], np.append(0, self._masses[::sign].cumsum())

    def _log_tail_at(self, t: np.ndarray, upper: bool) -> np.ndarray:
        sign, cuts, mass_before = self._from_the_end(upper)
        t = sign * t
        logs, inside = np.where(t > 0, 0.0, -np.inf), (t > cuts[0]) & (t < cuts[-1])

        def integrand(t: np.ndarray, _: np.ndarray) -> np.ndarray:
            return self._log_joint(sign * t) - self._log_area

        if inside.any():
            panel = np.searchsorted(cuts, t[inside]) - 1
            part, _ = measure(integrand, cuts[panel], t[inside], panel)
            with np.errstate(divide="ignore"):
                logs[inside] = np.logaddexp(np.log(mass_before[panel]), part)
        # The panels were made accurate against the whole area. A small tail needs its own.
        if (small := inside & (logs < -7)).any():
            ends = np.unique(t[small])
            cuts = np.union1d(cuts[cuts < ends[-1]], ends)
            owner = np.searchsorted(ends, cuts[1:])
            between, _ = integrate(integrand, cuts[:-1], cuts[1:], owner, 1e-10, worst=1e6)
            logs[small] = np.logaddexp.accumulate(between)[np.searchsorted(ends, t[small])]
        return np.minimum(logs, 0)

    def _quantile(self, q: Numbers, upper: bool) -> Numbers:
        q, t = np.asarray(q), np.empty(np.shape(q))
        for side, chosen, tail in (upper, q <= 0.5, q), (not upper, q > 0.5, 1 - q):
            t[chosen] = np.inf if side else -np.inf
            if (chosen := chosen & (tail > 0)).any():
                t[chosen] = self._solve_tail(tail[chosen], side)
        return special.expit(t)

    def _solve_tail(self, q: np.ndarray, upper: bool) -> np.ndarray:
        sign, cuts, mass_before = self._from_the_end(upper)

        def miss_and_slope(t: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            tail = self._log_tail_at(sign * t, upper)
            return tail - np.log(q), np.exp(self._log_joint(sign * t) - self._log_area - tail)

        guess = np.interp(q, mass_before, cuts)
        return sign * solve_increasing(miss_and_slope, guess, cuts[0], cuts[-1])

    def _turning_points(self) -> list[float]:
        grid = np.unique(special.expit(points_in(self._cuts[:-1], self._cuts[1:])))
        change = np.diff(np.clip(self._logpdf(grid), -100, 1000))  # lower is as good as 0
        moves = np.flatnonzero(np.abs(change) > 1e-13)
        rising = change[moves] > 0
        turns = np.flatnonzero(rising[1:] != rising[:-1])
        if not turns.size:
            return []
        low, high = grid[moves[turns]], grid[moves[turns + 1] + 1]
        up, rows = np.where(rising[turns], 1, -1)[:, None], np.arange(turns.size)
        for _ in range(14):  # zoom in on each peak and trough
            x = points_in(low, high)
            best = (up * self._logpdf(x)).argmax(axis=1)
            low, high = x[rows, np.maximum(best - 1, 0)], x[rows, np.minimum(best + 1, 16)]
        return np.sort(x[rows, best]).tolist()
