"""The shapes (α, β) of the beta distribution that matches a stated belief."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import special

from lib import checks
from lib.checks import MAX_SHAPE, MIN_SHAPE, Numbers
from lib.distributions.highest_density import find_root

Shapes = tuple[Numbers, Numbers]


def _tidy(shape: Numbers) -> Numbers:
    """Undo rounding error, so that 3.9999999999999996 is 4 and a flat prior is exactly flat."""
    short = np.round(shape, 3)
    return np.where(abs(shape - short) < 1e-13 * shape, short, shape)


def _not_negative(name: str, value: Any) -> Numbers:
    value = checks.real(name, value)
    checks.require(value >= 0, name + " = {} is negative. It must be 0 or more.", value)
    return value


def pseudo_counts(successes: Any, failures: Any) -> Shapes:
    return _not_negative("successes", successes) + 1, _not_negative("failures", failures) + 1


def mean_concentration(mean: Any, concentration: Any) -> Shapes:
    mean = checks.probability("mean", mean, strict=True)
    total = checks.real("concentration", concentration)
    checks.require(total > 0, "concentration = {}, but α + β must be greater than 0.", total)
    checks.shape("concentration", total / 2)
    return _tidy(mean * total), _tidy((1 - mean) * total)


def mean_sample_size(mean: Any, sample_size: Any) -> Shapes:
    size = checks.real("sample_size", sample_size)
    checks.require(size > -2, "sample_size = {}, but α + β − 2 must be greater than −2.", size)
    return mean_concentration(mean, size + 2)


def mean_var(mean: Any, var: Any) -> Shapes:
    mean, var = checks.probability("mean", mean, strict=True), checks.real("var", var)
    limit = mean * (1 - mean)
    checks.require(
        (var > 0) & (var < limit * (1 - 1e-15)),
        "No beta distribution with mean {} has variance {}. The variance must be greater than 0 "
        "and less than mean × (1 − mean) = {}. Did you give the standard deviation?",
        mean,
        var,
        limit,
    )
    return mean_concentration(mean, limit / var - 1)


def _proportion(name: str, value: Any) -> float:
    return checks.single(name, checks.probability(name, value, strict=True))


def interval(low: Any, high: Any, mass: Any) -> Shapes:
    low, high = _proportion("low", low), _proportion("high", high)
    checks.require(
        low < high,
        "low = {} is not below high = {}. Are they swapped? They need 0 < low < high < 1.",
        low,
        high,
    )
    tail = (1 - _proportion("mass", mass)) / 2
    return _through(low, tail, high, tail)


def quantiles(values: Any) -> Shapes:
    example = "such as {0.5: 0.3, 0.9: 0.5} for a median of 0.3 and a 90th percentile of 0.5"
    if not isinstance(values, Mapping):
        raise TypeError(f"Give a dictionary from probability to value, {example}.")
    if len(values) != 2:
        raise ValueError(f"A beta is fixed by exactly two quantiles, {example}.")
    (p, low), (q, high) = sorted(
        (_proportion("probability", p), _proportion("quantile", x)) for p, x in values.items()
    )
    checks.require(
        p < q and low < high,
        "The {} quantile is {}, so the {} quantile must be between that and 1, not {}.",
        *(p, low, q, high),
    )
    return _through(low, p, high, 1 - q)


def _through(low: float, below: float, high: float, above: float) -> Shapes:
    """The beta with probability `below` under `low` and `above` over `high`."""

    def miss(log_b: float) -> float:
        b = math.exp(log_b)
        return special.betaincc(special.btdtria(below, b, low), b, high) - above

    b = math.exp(find_root(miss, math.log(MIN_SHAPE), math.log(MAX_SHAPE)))
    return _tidy(special.btdtria(below, b, low)), _tidy(b)
