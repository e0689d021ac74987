"""The highest density region of a beta distribution."""

import math

from lib.display import Tiny
from lib.numerics.highest_density import Region
from lib.numerics.roots import root_of_increasing
from lib.numerics.tails import quantile


def beta_region(a: float, b: float, mass: float) -> Region:
    """One piece, or two if the density is U-shaped."""
    if a > 1 and b > 1:
        return [_equally_dense(a, b, 1 - mass)]
    if a < 1 and b < 1:
        low, high = _equally_dense(a, b, mass)
        return [(0.0, low), (high, 1.0)]
    if a == b:  # flat: any region would do, so take the central one
        return [((1 - mass) / 2, (1 + mass) / 2)]
    return [(0.0, quantile(a, b, mass, False)) if a < b else (quantile(a, b, mass, True), 1.0)]


def _equally_dense(a: float, b: float, outside: float) -> tuple[float, float]:
    """Two points of equal density, with probability `outside` beyond them."""
    small, large = sorted((a, b))  # the mirror image keeps away from 1, where doubles are sparse

    def split(log_ratio: float) -> tuple[float, float]:
        return outside / (1 + math.exp(-log_ratio)), outside / (1 + math.exp(log_ratio))

    def imbalance(log_ratio: float) -> float:
        return math.copysign(1, a - 1) * _log_density_ratio(small, large, *split(log_ratio))

    log_ratio = 0.0 if a == b else root_of_increasing(imbalance, 0, -650, 650, xtol=1e-12)
    below, above = split(log_ratio if a < b else -log_ratio)
    return quantile(a, b, below, False), quantile(a, b, above, True)


def _log_density_ratio(a: float, b: float, below: float, above: float) -> float:
    """log(density at low / density at high), for the points that cut off these two tails."""
    low, high = quantile(a, b, below, False), quantile(a, b, above, True)
    close = low > high / 2 > 1e-300
    log_ratio = math.log1p((low - high) / high) if close else _log(low) - _log(high)
    if high < 0.999:
        log_rest_ratio = math.log1p((high - low) / (1 - high))
    else:  # 1 − high has lost digits, so ask the mirror image for it
        log_rest_ratio = _log(quantile(b, a, below, True)) - _log(quantile(b, a, above, False))
    return (a - 1) * log_ratio + (b - 1) * log_rest_ratio


def _log(x: float) -> float:
    return x.log if isinstance(x, Tiny) else math.log(x)
