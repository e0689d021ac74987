"""Two independent proportions, compared."""

from lib import checks, display
from lib.distributions.beta import Beta
from lib.distributions.contrast import Contrast


class Comparison:
    """What two independent beta distributions say about π₁ against π₂. Made by `compare`."""

    def __init__(self, first: Beta, second: Beta) -> None:
        self._groups = first, second
        self.difference = Contrast("difference", first, second)
        self.ratio = Contrast("ratio", first, second)
        self.odds_ratio = Contrast("odds ratio", first, second)

    def __repr__(self) -> str:
        return f"compare({self._groups[0]!r}, {self._groups[1]!r})"

    def prob_greater(self) -> float:
        """P(π₁ > π₂)."""
        return self.odds_ratio.sf(1)

    def prob_less(self) -> float:
        """P(π₁ < π₂). Use this rather than 1 − prob_greater(), which rounds a tiny value to 0."""
        return self.odds_ratio.cdf(1)

    def summary(self, mass: float = 0.95) -> display.Table:
        """The median and equal-tail interval of each way of comparing π₁ with π₂."""
        mass = checks.one_mass(mass)
        named = {"difference": self.difference, "ratio": self.ratio, "odds ratio": self.odds_ratio}
        return display.Table(
            ["π₁ against π₂", "median", f"{display.format_percent(mass)} interval"],
            [(name, each.median(), each.interval(mass)) for name, each in named.items()],
        )


def compare(a: Beta, b: Beta) -> Comparison:
    """Compare π₁, whose distribution is `a`, with an independent π₂, whose distribution is `b`."""
    for group in a, b:
        if not isinstance(group, Beta):
            raise TypeError(
                f"compare needs two Beta distributions, not {type(group).__name__}. "
                "Make each with, for example, Beta(1, 1).update(y=38, n=55)."
            )
        group._require_single("compare()")
    return Comparison(a, b)
