"""A user's formula for a prior density: checked, logged, and continued to the ends of [0, 1]."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lib import checks

# The function is never called outside these, so it may be infinite at 0 and at 1.
FIRST, LAST = 2.0**-100, 1 - 2.0**-53
SMALLEST = 1e-300  # smaller values have lost digits to underflow, and count as 0


class PriorFunction:
    """The log of a function of π, which may take one number at a time or a whole array."""

    def __init__(self, function: Callable[[Any], Any], is_log: bool) -> None:
        if not callable(function):
            raise TypeError(
                "Density needs a function of π, such as lambda pi: 1 + pi, "
                f"not a value of type {type(function).__name__}."
            )
        self._function, self.is_log = function, is_log
        self.name = getattr(function, "__name__", "function")
        self._takes_arrays = self._agrees_on_arrays()
        # Doubles run out near each end. Continue the function there as a power of the distance,
        # and measure that power twice to see whether it can be trusted.
        steps = 2.0 ** np.array([0, 4, 8])
        logs = self._log_at(np.array([FIRST * steps, 1 - (1 - LAST) * steps]))
        with np.errstate(invalid="ignore"):
            powers = np.nan_to_num(np.diff(logs) / np.log(16), posinf=0, neginf=0)
        self.doubts = np.abs(powers[:, 1] - powers[:, 0])
        self.powers = np.minimum(powers[:, 0], 1000)  # a steeper one would magnify rounding errors
        self.powers[np.abs(powers[:, 0]) < self.doubts + 1e-13] = 0  # a finite, non-zero end
        checks.require(
            self.powers > checks.MIN_SHAPE - 1,
            "The function rises so fast towards π = {} that the area under it is infinite, so it "
            "is not a density. It must grow more slowly than 1 / (distance from that end).",
            np.arange(2),
        )

    def __call__(self, x: np.ndarray, log_x: np.ndarray, log_rest: np.ndarray) -> np.ndarray:
        """The log at x, given log x and log(1 − x), which keep digits that x has lost."""
        x = np.clip(x, FIRST, LAST)
        logs = self._log_at(x)
        if self.powers[0]:
            logs = logs + self.powers[0] * (log_x - np.log(x))
        if self.powers[1]:
            logs = logs + self.powers[1] * (log_rest - np.log1p(-x))
        return logs

    def _agrees_on_arrays(self) -> bool:
        trial = np.linspace(0.013, 0.991, 7)
        with np.errstate(all="ignore"):
            singly = [self._one(x) for x in trial.tolist()]
            if not all(np.ndim(v) == 0 and np.asarray(v).dtype.kind in "biuf" for v in singly):
                checks.single(
                    "The function's value", checks.real("The function's value", singly[0])
                )
            try:
                together = np.asarray(self._function(trial), float)
            except (TypeError, ValueError, AttributeError):  # what `if`, max and math do to arrays
                return False
        return together.shape == trial.shape and np.allclose(together, singly, atol=0)

    def _one(self, x: float) -> Any:
        try:
            return self._function(x)
        except (ArithmeticError, ValueError) as error:
            raise ValueError(f"The function fails at π = {x:.6g}: {error}.") from error

    def _log_at(self, x: np.ndarray) -> np.ndarray:
        flat = x.ravel()
        with np.errstate(all="ignore"):
            raw = (
                self._function(flat.copy()) if self._takes_arrays else map(self._one, flat.tolist())
            )
            values = np.array(raw if self._takes_arrays else list(raw))
            if values.dtype.kind == "c":  # a negative number to a fractional power
                values = np.where(values.imag == 0, values.real, np.nan)
            values = values.astype(float).reshape(x.shape)
            checks.require(
                (values < np.inf) & (self.is_log or values >= 0),
                "The function gives {} at π = {}. Between 0 and 1 a density must be a finite "
                "number, 0 or more.",
                values,
                x,
            )
            return values if self.is_log else np.log(np.where(values < SMALLEST, 0, values))
