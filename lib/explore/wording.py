"""Phrases that several explorers' readings share."""

from typing import Any

from lib.display import format_interval, format_parameter, format_probability
from lib.distributions.beta import Beta


def named(distribution: Beta) -> str:
    """Beta(α, β), with a fitted shape rounded."""
    alpha, beta = (format_parameter(v, 3) for v in (distribution.alpha, distribution.beta))
    return f"Beta({alpha}, {beta})"


def rounded(p: float) -> str:
    """A probability or a proportion, to three significant digits."""
    return format_probability(p, 3)


def centre_and_interval(distribution: Any) -> str:
    """The mean and the 95% equal-tail interval."""
    interval = format_interval(*distribution.interval(), 3)
    return f"mean {rounded(distribution.mean())}, 95% interval {interval}"
