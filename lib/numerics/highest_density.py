"""Highest density regions."""

import math
from typing import Any

import numpy as np

from lib.numerics.roots import find_root, root_of_increasing

Region = list[tuple[float, float]]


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

    guess = min(distribution.logpdf(distribution.interval(mass)))
    level = root_of_increasing(lambda level: -excess(cuts(level)), guess, -800, 800, 1e-12)
    # On a plateau the mass jumps as the level passes, so take as much of the plateau as is needed.
    inner, outer = cuts(level + 1e-11), cuts(level - 1e-11)
    if excess(inner) < 0 < excess(outer):
        share = find_root(lambda share: excess(inner + share * (outer - inner)), 0, 1)
        outer = inner + share * (outer - inner)
    blur = distribution.cdf(outer * (1 + 2e-15)) - distribution.cdf(outer * (1 - 2e-15))
    if abs(excess(outer)) + np.abs(blur[outer != feet]).sum() > 1e-6:
        raise ValueError(
            "The ends of this highest density region are too close to 0 or 1 for floating-point "
            "numbers to place them. Use interval() for equal tails."
        )
    pieces: Region = []
    for low, high in np.sort([tops, outer], axis=0).T.tolist():
        if pieces and low <= pieces[-1][1]:
            pieces[-1] = (pieces[-1][0], high)
        elif low < high:
            pieces.append((low, high))
    return pieces
