"""Solving an equation in one unknown, or many such equations at once."""

import functools
from collections.abc import Callable

import numpy as np

Function = Callable[[float], float]


def find_root(f: Function, low: float, high: float, xtol: float = 1e-13) -> float:
    """Where f changes sign between `low` and `high`."""
    from scipy.optimize import brentq  # slow to load, and many lessons never need it

    return brentq(f, low, high, xtol=xtol, rtol=1e-15, maxiter=2000)


def root_of_increasing(
    f: Function, guess: float, low: float, high: float, xtol: float = 1e-13
) -> float:
    """Where f crosses 0, searching outwards from `guess`; `low` or `high` if it never does."""
    f = functools.cache(f)  # brentq starts by asking again for both ends
    near = min(max(guess, low), high)
    step = 0.5 if f(near) < 0 else -0.5
    while (far := min(max(near + step, low), high)) != near:
        if f(far) * step >= 0:
            return find_root(f, near, far, xtol)
        near, step = far, 3 * step
    return near


def solve_increasing(
    miss_and_slope: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]],
    guess: np.ndarray,
    low: np.ndarray | float,
    high: np.ndarray | float,
) -> np.ndarray:
    """Roots of increasing functions: Newton's method, with bisection whenever it stalls."""
    x, last_miss = guess, np.full(guess.shape, np.inf)
    root = np.full(guess.shape, np.nan)
    while np.isnan(root).any():
        with np.errstate(all="ignore"):
            miss, slope = miss_and_slope(x)
            newton = x - miss / slope
        low, high = np.where(miss < 0, x, low), np.where(miss < 0, high, x)
        # Halving on this scale reaches a root of 1e-200 as fast as one of 0.2.
        middle = 1e-297 * np.sinh((np.arcsinh(low * 1e297) + np.arcsinh(high * 1e297)) / 2)
        middle = np.where(high - low < np.abs(middle), (low + high) / 2, middle)
        inside = (low <= newton) & (newton <= high)
        close = inside & (np.abs(miss) < 1e-5) & (np.abs(newton - x) < 1e-5 * np.abs(x))
        exact = (np.abs(miss) < 1e-13) | (high - low <= 4e-16 * np.abs(x) + 1e-300)
        root = np.where(np.isnan(root) & (close | exact), np.where(close, newton, x), root)
        x = np.where(inside & (np.abs(miss) < last_miss / 2), newton, middle)
        last_miss = np.abs(miss)
    return root
