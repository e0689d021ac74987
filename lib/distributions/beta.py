"""The beta distribution: what we believe about a proportion π, before or after seeing data.

The formulas of the course are here. Tail areas, intervals and the summary table, which are the
same for any distribution, come from summaries.py.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from lib import checks, display
from lib.checks import Numbers
from lib.distributions import fitting
from lib.distributions.predictive import BetaBinomial
from lib.distributions.summaries import Continuous, NoSingleMode, Size
from lib.numerics import tails
from lib.numerics.beta_region import beta_region
from lib.numerics.log_density import beta_binomial_logpmf, beta_logpdf
from lib.numerics.results import plain


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Beta(Continuous):
    """The distribution on [0, 1] with density proportional to π^(α − 1) (1 − π)^(β − 1).

    >>> Beta(1, 1).update(y=14, n=20)
    Beta(15, 7)
    """

    _a: Numbers  # the shapes as floats, or as float arrays of one size
    _b: Numbers

    def __init__(self, alpha: Any, beta: Any) -> None:
        a, b = checks.shape("alpha", alpha), checks.shape("beta", beta)
        if type(a) is not float or type(b) is not float:
            checks.paired("alpha and beta", a, b)
            size = np.broadcast_shapes(np.shape(a), np.shape(b))
            a, b = np.broadcast_to(a, size), np.broadcast_to(b, size)  # read-only views
        self.__dict__.update(_a=a, _b=b)

    @property
    def alpha(self) -> Numbers:
        """The first shape, α, which grows with each success."""
        return _int_if_whole(self._a)

    @property
    def beta(self) -> Numbers:
        """The second shape, β, which grows with each failure."""
        return _int_if_whole(self._b)

    # Learning from data

    def update(self, *, y: Any, n: Any) -> "Beta":
        """The posterior after y successes in n trials: Beta(α + y, β + n − y)."""
        y, n = checks.counts(y, n)
        checks.paired("The shapes and the counts", self._a, n - y)
        return Beta(self._a + y, self._b + (n - y))

    def predictive(self, *, n: Any) -> BetaBinomial:
        """The distribution of the number of successes in n more trials."""
        n = checks.count("n", n)
        checks.paired("The shapes and n", self._a, n)
        return BetaBinomial(n, self._a, self._b)

    def log_marginal_likelihood(self, *, y: Any, n: Any) -> Numbers:
        """log p(y) under this prior, where p(y) = C(n, y) B(α + y, β + n − y) / B(α, β)."""
        y, n = checks.counts(y, n)
        checks.paired("The shapes and the counts", self._a, n - y)
        return plain(beta_binomial_logpmf(self._a, self._b, n, y))

    # Summaries with a formula

    def mean(self) -> Numbers:
        """α / (α + β)."""
        return self._a / (self._a + self._b)

    def var(self) -> Numbers:
        """αβ / ((α + β)² (α + β + 1))."""
        a, b = self._a, self._b
        return a * b / ((a + b) ** 2 * (a + b + 1))

    def mode(self) -> Numbers:
        """(α − 1) / (α + β − 2), or the end that a J-shaped density climbs towards."""
        a, b = self._a, self._b
        if (peaked := (a > 1) & (b > 1)) is True or np.all(peaked):
            return (a - 1) / ((a - 1) + (b - 1))
        if np.any((a == 1) & (b == 1)):
            raise NoSingleMode("the density is flat")
        if np.any((a < 1) & (b < 1)):
            raise NoSingleMode("the density is U-shaped, infinite at both 0 and 1")
        with np.errstate(divide="ignore", invalid="ignore"):
            return plain(np.where(peaked, np.divide(a - 1, (a - 1) + (b - 1)), a > b))

    def hdi(self, mass: Any = 0.95) -> tuple[Numbers, Numbers]:
        """The highest density interval (low, high): the shortest one that holds `mass`."""
        mass = checks.mass(mass)
        if type(self._a) is type(mass) is float:
            return super().hdi(mass)
        each = np.vectorize(lambda a, b, mass: Beta(a, b).hdi(mass), otypes=[float, float])
        with np.errstate(all="ignore"):  # vectorize would report flags that scipy left raised
            return each(self._a, self._b, mass)

    def summary(self, mass: Any = 0.95) -> display.Table:
        """A table of the centre, the spread and the intervals."""
        table = super().summary(mass)
        if self._a > self._b and self.interval(mass)[0] > 1 - 1e-7:  # every row would read 1
            table = Beta(self._b, self._a).summary(mass)
            table.header = ["Summary of 1 − π", f"π ~ {self!r}"]
        return table

    # Choosing a prior

    @classmethod
    def from_pseudo_counts(cls, *, successes: Any, failures: Any) -> "Beta":
        """The uniform prior after imagined data: Beta(successes + 1, failures + 1)."""
        return cls(*fitting.pseudo_counts(successes, failures))

    @classmethod
    def from_mean_sample_size(cls, mean: Any, sample_size: Any) -> "Beta":
        """The beta with this mean and α + β − 2 = sample_size."""
        return cls(*fitting.mean_sample_size(mean, sample_size))

    @classmethod
    def from_mean_concentration(cls, mean: Any, concentration: Any) -> "Beta":
        """The beta with this mean and α + β = concentration."""
        return cls(*fitting.mean_concentration(mean, concentration))

    @classmethod
    def from_mean_var(cls, mean: Any, var: Any) -> "Beta":
        """The beta with this mean and variance: α + β = mean (1 − mean) / var − 1."""
        return cls(*fitting.mean_var(mean, var))

    @classmethod
    def from_interval(cls, low: Any, high: Any, mass: Any = 0.95) -> "Beta":
        """The beta whose equal-tail interval of this mass is (low, high)."""
        return cls(*fitting.interval(low, high, mass))

    @classmethod
    def from_quantiles(cls, quantiles: Mapping[Any, Any]) -> "Beta":
        """The beta with two given quantiles: {0.5: 0.3, 0.9: 0.5} puts the median at 0.3."""
        return cls(*fitting.quantiles(quantiles))

    # What summaries.py builds on

    def _shapes_and(self, x: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        if type(x) is not float:
            checks.paired("The shapes and the argument", self._a, x)
        return self._a, self._b, x

    def _logpdf(self, x: Numbers) -> Numbers:
        return beta_logpdf(*self._shapes_and(x))

    def _tail(self, x: Numbers, upper: bool) -> Numbers:
        return tails.tail(*self._shapes_and(x), upper)

    def _log_tail(self, x: Numbers, upper: bool) -> Numbers:
        return tails.log_tail(*self._shapes_and(x), upper)

    def _quantile(self, q: Numbers, upper: bool) -> Numbers:
        return tails.quantile(*self._shapes_and(q), upper)

    def _region(self, mass: float) -> list[tuple[float, float]]:
        return beta_region(self._a, self._b, mass)

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return rng.beta(self._a, self._b, size)

    def __repr__(self) -> str:
        return f"Beta({display.format_parameter(self._a)}, {display.format_parameter(self._b)})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Beta):
            return NotImplemented
        return np.array_equal(self._a, other._a) and np.array_equal(self._b, other._b)

    def __hash__(self) -> int:
        return hash((self._a, self._b))


def _int_if_whole(shape: Numbers) -> Numbers:
    return int(shape) if type(shape) is float and shape.is_integer() else shape
