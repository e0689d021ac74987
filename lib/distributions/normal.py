"""The normal distribution, as an approximation to set beside the exact answer."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from lib import checks, display
from lib.checks import Numbers
from lib.distributions.summaries import Continuous, Size


@dataclass(frozen=True, repr=False)
class Normal(Continuous):
    """Mean `loc` and standard deviation `scale`. It is not cut off at 0 and 1."""

    loc: Numbers
    scale: Numbers
    support = (-math.inf, math.inf)

    def __post_init__(self) -> None:
        checks.require(
            (self.scale > 0) & (self.scale < math.inf),
            "The standard deviation is {}, but a normal needs one that is finite and above 0.",
            self.scale,
        )

    def __repr__(self) -> str:
        mean, std = (display.format_parameter(v, 4) for v in (self.loc, self.scale))
        return f"Normal(mean={mean}, std={std})"

    def mean(self) -> Numbers:
        """The expected value."""
        return self.loc

    def var(self) -> Numbers:
        """The variance."""
        return self.scale**2

    mode = mean
    hdi = Continuous.interval  # the density is symmetric

    def _region(self, mass: float) -> list[tuple[float, float]]:
        return [self.interval(mass)]

    def _logpdf(self, x: Numbers) -> Numbers:
        z = (x - self.loc) / self.scale
        return -z * z / 2 - np.log(self.scale * math.sqrt(2 * math.pi))

    def _log_tail(self, x: Numbers, upper: bool) -> Numbers:
        return special.log_ndtr((self.loc - x if upper else x - self.loc) / self.scale)

    def _quantile(self, q: Numbers, upper: bool) -> Numbers:
        return self.loc + (-self.scale if upper else self.scale) * special.ndtri(q)

    def _draw(self, rng: np.random.Generator, size: Size) -> Numbers:
        return rng.normal(self.loc, self.scale, size)
