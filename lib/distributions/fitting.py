"""The shapes (α, β) of the beta distribution that matches a stated belief."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import special

from lib import checks
from lib.checks import MAX_SHAPE, MIN_SHAPE, Numbers
from lib.numerics.roots import root_of_increasing
from lib.numerics.tails import quantile

Shapes = tuple[Numbers, Numbers]


def _tidy(shape: Numbers) -> Numbers:
    """Undo rounding error, so that 3.9999999999999996 is 4 and a flat prior is exactly flat."""
    if isinstance(shape, np.ndarray):
        return np.vectorize(_tidy, otypes=[float])(shape)
    short = round(float(shape), 3)
    return short if math.isclose(shape, short, rel_tol=1e-13) else float(shape)


def _not_negative(name: str, value: Any) -> Numbers:
    value = checks.real(name, value)
    checks.require(value >= 0, name + " = {} is negative. It must be 0 or more.", value)
    return value


def pseudo_counts(successes: Any, failures: Any) -> Shapes:
    return _not_negative("successes", successes) + 1, _not_negative("failures", failures) + 1


def mean_concentration(mean: Any, concentration: Any) -> Shapes:
    mean = checks.probability("mean", mean, strict=True)
    total = checks.real("concentration", concentration)
    checks.paired("mean and the size of the prior", mean, total)
    checks.require(total > 0, "concentration = {}, but α + β must be greater than 0.", total)
    return _tidy(mean * total), _tidy((1 - mean) * total)


def mean_sample_size(mean: Any, sample_size: Any) -> Shapes:
    size = checks.real("sample_size", sample_size)
    checks.require(size > -2, "sample_size = {}, but α + β − 2 must be greater than −2.", size)
    return mean_concentration(mean, size + 2)


def mean_var(mean: Any, var: Any) -> Shapes:
    mean, var = checks.probability("mean", mean, strict=True), checks.real("var", var)
    checks.paired("mean and var", mean, var)
    limit = mean * (1 - mean)
    checks.require(
        (var > 0) & (var < limit * (1 - 1e-15)),
        "No beta distribution with mean {} has variance {}. The variance must be greater than 0 "
        "and less than mean × (1 − mean) = {}.",
        mean,
        var,
        np.round(limit, 15),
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

    def alpha(log_b: float) -> float:
        """For any β, one α puts the right probability under `low`."""
        return special.btdtria(below, math.exp(log_b), low)

    def miss(log_b: float) -> float:
        return above - special.betaincc(alpha(log_b), math.exp(log_b), high)

    # Start from a normal curve for the log-odds, whose variance is about 1/α + 1/β.
    z_low, z_high = special.ndtri(below), -special.ndtri(above)
    with np.errstate(all="ignore"):
        spread = (special.logit(high) - special.logit(low)) / (z_high - z_low)
        guess = -np.log((low + high) / 2 * spread**2)
    log_b = root_of_increasing(miss, guess, math.log(MIN_SHAPE), math.log(MAX_SHAPE))
    a, b = _tidy(alpha(log_b)), _tidy(math.exp(log_b))

    def matches(x: float, q: float, upper: bool) -> bool:
        return abs(quantile(a, b, q, upper) - x) <= min(1e-8 * x, 1e-6 * (high - low)) + 4e-16 * x

    if MIN_SHAPE <= a <= MAX_SHAPE and matches(low, below, False) and matches(high, above, True):
        return a, b
    raise ValueError(
        f"No beta distribution with shapes from 1e-6 to 1e10 has probability {below:.6g} below "
        f"{low} and {above:.6g} above {high}. Move the two values, or their probabilities, apart."
    )
