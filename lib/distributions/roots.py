"""Solving one equation in one unknown."""

import functools
from collections.abc import Callable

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
