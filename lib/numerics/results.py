"""Results as users get them: Python numbers for single values, and arrays otherwise."""

import numpy as np

from lib import display
from lib.checks import Numbers


def plain(value: Numbers) -> Numbers:
    """A Python number in place of a numpy scalar. Arrays pass through."""
    return value.item() if getattr(value, "ndim", None) == 0 else value


def exp(log: Numbers) -> Numbers:
    """exp, such that a single result too small for a double still prints as a power of ten."""
    if getattr(log, "ndim", 0) == 0 and log < 700:
        return display.from_log(float(log))
    with np.errstate(over="ignore"):
        return plain(np.exp(log))
