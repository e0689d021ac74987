"""What every distribution can report, written once in terms of a few primitives."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from lib import checks, display
from lib.checks import Numbers
from lib.numerics.highest_density import Region, region_above_level
from lib.numerics.results import exp, plain

if TYPE_CHECKING:
    from lib.distributions.normal import Normal

Size = int | tuple[int, ...] | None


class Distribution(ABC):
    """Tails, quantiles and intervals, spelled as in scipy.stats.

    The primitives get checked input, a float or an array of floats, and may return numpy scalars.
    """

    @abstractmethod
    def mean(self) -> Numbers:
        """The expected value."""

    @abstractmethod
    def var(self) -> Numbers:
        """The variance."""

    @abstractmethod
    def _log_tail(self, x: Numbers, upper: bool) -> Numbers:
        """log P(X > x) if `upper`, else log P(X ≤ x), for any x, infinite ones included."""

    @abstractmethod
    def _quantile(self, q: Numbers, upper: bool) -> Numbers:
        """The x whose upper or lower tail holds q, for 0 ≤ q ≤ 1."""

    def _tail(self, x: Numbers, upper: bool) -> Numbers:
        return exp(self._log_tail(x, upper))

    def _threshold(self, x: Any) -> Numbers:
        return checks.real("x", x)

    def cdf(self, x: Any) -> Numbers:
        """P(X ≤ x)."""
        return plain(self._tail(self._threshold(x), False))

    def sf(self, x: Any) -> Numbers:
        """P(X > x). Unlike 1 - cdf(x), it keeps its digits when it is tiny."""
        return plain(self._tail(self._threshold(x), True))

    def logcdf(self, x: Any) -> Numbers:
        """The natural logarithm of P(X ≤ x)."""
        return plain(self._log_tail(self._threshold(x), False))

    def logsf(self, x: Any) -> Numbers:
        """The natural logarithm of P(X > x)."""
        return plain(self._log_tail(self._threshold(x), True))

    def ppf(self, q: Any) -> Numbers:
        """The quantile: the value with probability q at or below it."""
        return plain(self._quantile(checks.probability("q", q), False))

    def isf(self, q: Any) -> Numbers:
        """The value with probability q above it."""
        return plain(self._quantile(checks.probability("q", q), True))

    def std(self) -> Numbers:
        """The standard deviation."""
        return self.var() ** 0.5

    def median(self) -> Numbers:
        """The value with half of the probability on each side."""
        return plain(self._quantile(0.5, False))

    def interval(self, mass: Any = 0.95) -> tuple[Numbers, Numbers]:
        """The equal-tail interval (low, high), which leaves (1 - mass) / 2 on each side."""
        tail = (1 - checks.mass(mass)) / 2
        return plain(self._quantile(tail, False)), plain(self._quantile(tail, True))

    def rvs(self, size: Size = None, random_state: Any = None) -> Numbers:
        """Random draws. `random_state` is a seed or a numpy Generator."""
        return plain(self._draw(np.random.default_rng(random_state), size))

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return self._quantile(rng.random(size), False)

    def normal_approx(self) -> "Normal":
        """The normal distribution with the same mean and variance."""
        from lib.distributions.normal import Normal  # which is itself built on this file

        return Normal(self.mean(), self.std())

    def _require_single(self, method: str) -> None:
        if getattr(self.mean(), "ndim", 0):
            raise ValueError(f"{method} describes one distribution, but this is an array of them.")

    def summary(self, mass: Any = 0.95) -> display.Table:
        """A table of the centre, the spread and the intervals."""
        self._require_single("summary()")
        mass = checks.one_mass(mass)
        digits = display.digits_to_separate(*self.interval(mass))
        return display.Table(["Summary", repr(self)], self._summary_rows(mass), digits)

    def _summary_rows(self, mass: float) -> list[tuple[str, Any]]:
        return [
            ("mean", self.mean()),
            ("median", self.median()),
            ("standard deviation", display.format_number(self.std())),
            (f"{display.format_percent(mass)} equal-tail interval", self.interval(mass)),
        ]


class NoSingleMode(ValueError):
    """The density has no one highest point."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"There is no single mode: {cause}. Report the mean or median instead.")
        self.cause = cause


class Continuous(Distribution):
    """A distribution with a density."""

    support: tuple[float, float] = (0.0, 1.0)

    @abstractmethod
    def _logpdf(self, x: Numbers) -> Numbers:
        """The log density at any x: -inf outside the support, and its limit at the ends."""

    def _turning_points(self) -> Sequence[float]:
        """Peaks and troughs inside the support, in order. Extra points do no harm."""
        raise NotImplementedError(f"{type(self).__name__} does not locate its peaks.")

    def _threshold(self, x: Any) -> Numbers:
        x = checks.real("x", x)
        return checks.not_percentages(x) if self.support == (0, 1) else x

    def pdf(self, x: Any) -> Numbers:
        """The density at x."""
        return exp(self.logpdf(x))

    def logpdf(self, x: Any) -> Numbers:
        """The natural logarithm of the density at x."""
        return plain(self._logpdf(checks.real("x", x)))

    def _edges(self) -> np.ndarray:
        """Points between which the density only rises or only falls."""
        low, high = self.support
        low = low if np.isfinite(low) else self.ppf(1e-17)
        high = high if np.isfinite(high) else self.isf(1e-17)
        return np.unique([low, *self._turning_points(), high])

    def mode(self) -> Numbers:
        """Where the density is highest. Raises ValueError if there is no one such place."""
        edges = self._edges()
        heights = self.logpdf(edges)
        highest = edges[heights >= heights.max() - 1e-12]
        if len(highest) == len(edges):
            raise NoSingleMode("the density is flat")
        if np.ptp(highest) > 1e-5 * self.std():
            first, last = map(display.format_number, highest[[0, -1]])
            raise NoSingleMode(f"the density is as high at {first} as at {last}")
        return float(edges[heights.argmax()])

    def _region(self, mass: float) -> Region:
        return region_above_level(self, self._edges(), mass)

    def hpd_region(self, mass: Any = 0.95) -> Region:
        """The highest density region, as a list of (low, high) pieces."""
        self._require_single("hpd_region()")
        mass = checks.one_mass(mass)
        checks.require(mass >= 1e-6, "mass = {} is too small to place. The least is 1e-6.", mass)
        return self._region(mass)

    def hdi(self, mass: Any = 0.95) -> tuple[Numbers, Numbers]:
        """The highest density interval (low, high): the shortest one that holds `mass`."""
        pieces = self.hpd_region(mass)
        if len(pieces) > 1:
            raise ValueError(
                f"The highest density region of {self!r} is in {len(pieces)} pieces, so it is not "
                "an interval. Use hpd_region() for the pieces, or interval() for equal tails."
            )
        return pieces[0]

    def _summary_rows(self, mass: float) -> list[tuple[str, Any]]:
        rows, pieces = super()._summary_rows(mass), self.hpd_region(mass)
        try:
            rows.insert(2, ("mode", self.mode()))
        except NoSingleMode as reason:
            rows.insert(2, ("mode", f"none: {reason.cause}"))
        kind = "interval" if len(pieces) == 1 else "region"
        return [*rows, (f"{display.format_percent(mass)} highest density {kind}", pieces)]
