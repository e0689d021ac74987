"""Phrases that several explorers' readings share."""

from typing import Any

from lib.display import digits_to_separate, format_interval, format_parameter, format_probability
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
    low, high = distribution.interval()
    mean = format_probability(distribution.mean(), digits_to_separate(low, high, 3))
    return f"mean {mean}, 95% interval {format_interval(low, high, 3)}"


def counted(number: int, noun: str) -> str:
    """1 trial, 2 trials."""
    return f"{number} {noun}{'' if number == 1 else 's'}"
