"""Highest density regions."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

Region = list[tuple[float, float]]


def find_root(f: Callable[[float], float], low: float, high: float, xtol: float = 1e-13) -> float:
    """Where f changes sign between `low` and `high`."""
    from scipy.optimize import brentq  # slow to load, and many lessons never need it

    return brentq(f, low, high, xtol=xtol, rtol=1e-15, maxiter=2000)


def region_above_level(distribution: Any, edges: np.ndarray, mass: float) -> Region:
    """Lower a level until the part of the density above it holds `mass`.

    The density only rises or only falls between neighbouring `edges`, so the level cuts each
    such slope once, and the region runs from that cut to the slope's top.
    """
    heights = distribution.logpdf(edges)
    if np.isfinite(heights).all() and np.ptp(heights) < 1e-12:
        return [distribution.interval(mass)]  # flat: any region would do, so take the central one
    rising = heights[1:] > heights[:-1]
    tops, feet = np.where(rising, edges[1:], edges[:-1]), np.where(rising, edges[:-1], edges[1:])
    top_cdf = distribution.cdf(tops)

    def cut(level: float, top: float, foot: float) -> float:
        def above(x: float) -> float:
            return math.atan(distribution.logpdf(x) - level)  # finite where the density is not

        if above(top) <= 0:
            return top
        return foot if above(foot) >= 0 else find_root(above, top, foot, xtol=1e-300)

    def cuts(level: float) -> np.ndarray:
        return np.array([cut(level, top, foot) for top, foot in zip(tops, feet, strict=True)])

    def excess(at: np.ndarray) -> float:
        return np.abs(distribution.cdf(at) - top_cdf).sum() - mass

    level = find_root(lambda level: excess(cuts(level)), -800, 800, xtol=1e-12)
    # On a plateau the mass jumps as the level passes, so take as much of the plateau as is needed.
    inner, outer = cuts(level + 1e-11), cuts(level - 1e-11)
    if excess(inner) < 0 < excess(outer):
        share = find_root(lambda share: excess(inner + share * (outer - inner)), 0, 1)
        outer = inner + share * (outer - inner)
    pieces: Region = []
    for low, high in np.sort([tops, outer], axis=0).T.tolist():
        if pieces and low <= pieces[-1][1]:
            pieces[-1] = (pieces[-1][0], high)
        elif low < high:
            pieces.append((low, high))
    return pieces
