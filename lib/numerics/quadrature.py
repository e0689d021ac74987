"""Adaptive integration of functions given by their logarithms, many integrals at once.

`scipy.integrate.quad` sees zero wherever a likelihood underflows, and so misses a narrow peak.
On the log scale every point shows the way uphill, so splitting the highest panel finds the peak.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.polynomial import chebyshev

# Clenshaw-Curtis: integrate the polynomial through 17 points. They include both ends of a
# panel, so a jump cannot hide between two panels.
NODES = chebyshev.chebpts2(17)
_TO_COEFFICIENTS = np.linalg.inv(chebyshev.chebvander(NODES, 16))
_WEIGHTS = chebyshev.chebval(1, chebyshev.chebint(_TO_COEFFICIENTS, lbnd=-1))
_QUARTERS = np.linspace(0, 1, 5)
MAX_NEW_PANELS = 50_000

# Takes points, one row a panel, and for each row the number of the integral it belongs to.
LogIntegrand = Callable[[np.ndarray, np.ndarray], np.ndarray]


class Panels(NamedTuple):
    """Pieces of one or more integrals, in no order."""

    low: np.ndarray
    high: np.ndarray
    owner: np.ndarray
    log_mass: np.ndarray


def points_in(low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """The points at which each panel is sampled, one row a panel."""
    return low[:, None] + (high - low)[:, None] * ((NODES + 1) / 2)


def measure(
    log_f: LogIntegrand, low: np.ndarray, high: np.ndarray, owner: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The log of each panel's integral, and the log of its likely error."""
    if len(low) > 600:  # small batches stay in the processor's cache, and are much faster
        batches = (slice(start, start + 600) for start in range(0, len(low), 600))
        masses, errors = zip(
            *(measure(log_f, low[b], high[b], owner[b]) for b in batches), strict=True
        )
        return np.concatenate(masses), np.concatenate(errors)
    with np.errstate(divide="ignore"):
        logs = log_f(points_in(low, high), owner)
        peak = np.maximum(logs.max(axis=1), -1e300)
        values = np.exp(logs - peak[:, None])
        log_scale = peak + np.log((high - low) / 2)
        # The last coefficients are what the polynomial struggled to fit. Rounding explains some.
        misfit = np.abs(values @ _TO_COEFFICIENTS[-2:].T).sum(axis=1)
        misfit = np.maximum(misfit - np.minimum(2e-15 * np.abs(peak), 1e-3), 0)
        return log_scale + np.log(values @ _WEIGHTS), log_scale + np.log(misfit)


def integrate(
    log_f: LogIntegrand,
    low: np.ndarray,
    high: np.ndarray,
    owner: np.ndarray,
    tolerance: float,
    worst: float = 1e-8,
) -> tuple[np.ndarray, Panels]:
    """The log of each integral, and the panels that it took.

    Integral i covers the panels whose `owner` is i. A panel is quartered until its error is
    below `tolerance` times its whole integral. `worst` is the error allowed to a panel that is
    too thin to split.
    """
    log_mass, log_error = measure(log_f, low, high, owner)
    limit = MAX_NEW_PANELS + 100 * (owner.max() + 1) + len(low)
    while len(low) < limit:
        log_total = np.full(owner.max() + 1, -np.inf)
        np.logaddexp.at(log_total, owner, log_mass)
        rough = log_error > log_total[owner] + np.log(tolerance)
        # Doubles run out at a jump, which by then is pinned down, and at a pole, which is not.
        too_thin = high - low < 1e-15 * np.maximum(np.abs(low), 0.25)
        if np.any(too_thin & (log_error > log_total[owner] + np.log(worst))):
            break
        rough &= ~too_thin
        if not rough.any():
            return log_total, Panels(low, high, owner, log_mass)
        cuts = low[rough, None] + (high - low)[rough, None] * _QUARTERS
        new = cuts[:, :-1].ravel(), cuts[:, 1:].ravel(), owner[rough].repeat(4)
        low, high, owner, log_mass, log_error = (
            np.concatenate([old[~rough], added])
            for old, added in zip(
                (low, high, owner, log_mass, log_error), new + measure(log_f, *new), strict=True
            )
        )
    raise ValueError(
        "This density cannot be integrated accurately. It may be infinite inside (0, 1), or be "
        "too narrow or too ragged for floating-point numbers to follow."
    )
