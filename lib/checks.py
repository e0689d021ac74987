"""Input checks. Each returns its value as a Python number or a numpy array, or says what is wrong.

`name` is what the user calls the value, and begins the message.
"""

import math
import reprlib
from typing import Any, TypeAlias

import numpy as np

# One number or an array of them. Which comes out depends on which went in.
Numbers: TypeAlias = Any

MIN_SHAPE, MAX_SHAPE = 1e-6, 1e10  # by 1e11, scipy's cdf can be wrong in the third digit
MAX_COUNT = 10**15  # sums up to here are exact in floating point


def require(holds: Numbers, message: str, *values: Numbers) -> None:
    """Raise ValueError unless `holds` is all true. The first values at fault fill the message."""
    if holds is True or np.all(holds):
        return
    at_fault = (np.broadcast_to(v, np.shape(holds)).flat[np.argmin(holds)] for v in values)
    raise ValueError(message.format(*(str(v).removesuffix(".0") for v in at_fault)))


def _as_float(name: str, value: Any) -> float:
    try:
        if not isinstance(value, str | bytes | bool | np.bool_ | complex):
            return float(value)
    except OverflowError:
        raise ValueError(f"{name} is too large to compute with.") from None
    except (TypeError, ValueError):
        if type(value).__name__ == "NAType":  # pandas.NA, without importing pandas
            return math.nan
    hint = " Did you leave out the brackets, as in mean()?" if callable(value) else ""
    shown = "a function" if hint else reprlib.repr(value)
    raise TypeError(f"{name} must be a number, not {shown}.{hint}")


def real(name: str, value: Any) -> Numbers:
    """Any number but NaN, as a float or a new array of floats."""
    if type(value) is not float:
        if type(value) is int and abs(value) <= MAX_COUNT:
            return float(value)
        if type(value).__name__ == "MaskedArray" and value.mask.any():
            value = math.nan  # asarray would uncover what is under the mask
        array = np.asarray(value)
        if array.dtype.kind not in "iuf":
            items = [_as_float(name, item) for item in array.ravel().tolist()]
            array = np.reshape(items, array.shape)
        value = array.astype(float) if array.ndim else float(array)
    if (present := value == value) is not True:
        require(present, f"{name} is NaN (not a number). Is a value missing?")
    return value


def single(name: str, value: Numbers) -> Numbers:
    """A checked value that may not be an array."""
    if isinstance(value, np.ndarray):
        raise TypeError(f"{name} must be one number, not a list or array.")
    return value


def paired(names: str, first: Numbers, second: Numbers) -> None:
    """Two checked values that are to be used item by item."""
    if isinstance(first, np.ndarray) and isinstance(second, np.ndarray):
        try:
            np.broadcast(first, second)
        except ValueError:
            sizes = " and ".join(" × ".join(map(str, v.shape)) for v in (first, second))
            raise ValueError(
                f"{names} have {sizes} values. Give the same number of each, or just one of either."
            ) from None


def count(name: str, value: Any) -> Numbers:
    """A whole number, 0 or more, as an int or an array of ints."""
    if type(value) is int and 0 <= value <= MAX_COUNT:
        return value
    value = real(name, value)
    require(value >= 0, name + " = {} is negative. A count is a whole number, 0 or more.", value)
    require(value <= MAX_COUNT, name + " = {} is too large. A count can be up to 1e15.", value)
    require(
        value % 1 == 0,
        name + " = {} is not a whole number. Give a count (0, 1, 2, ...), not a proportion.",
        value,
    )
    return value.astype(np.int64) if isinstance(value, np.ndarray) else int(value)


def counts(y: Any, n: Any) -> tuple[Numbers, Numbers]:
    """y successes in n trials."""
    if hasattr(y, "iloc") and hasattr(n, "iloc") and _reordered(list(y.index), list(n.index)):
        raise ValueError("y and n list their groups in different orders. Use n=n.loc[y.index].")
    y, n = count("y", y), count("n", n)
    paired("y and n", y, n)
    require(
        y <= n,
        "y = {} successes is more than n = {} trials. Are they swapped? y must be from 0 to n.",
        y,
        n,
    )
    return y, n


def _reordered(labels: list[Any], others: list[Any]) -> bool:
    return labels != others and set(labels) == set(others)


def shape(name: str, value: Any) -> Numbers:
    """A shape parameter of a beta distribution."""
    value = real(name, value)
    if (in_range := (value >= MIN_SHAPE) & (value <= MAX_SHAPE)) is not True:
        require(value > 0, name + " = {}, but a beta's shapes must be greater than 0.", value)
        require(
            in_range,
            name + " = {} is outside the range that can be computed accurately, 1e-6 to 1e10.",
            value,
        )
    return value


def probability(name: str, value: Any, *, strict: bool = False) -> Numbers:
    """A probability or proportion from 0 to 1; with `strict`, not 0 or 1 themselves."""
    value = real(name, value)
    inside = (value > 0) & (value < 1) if strict else (value >= 0) & (value <= 1)
    if inside is True or np.all(inside):
        return value
    bad = np.ravel(value)[np.argmin(inside)]
    limits = "greater than 0 and less than 1" if strict else "between 0 and 1"
    hint = f" For {bad:g}%, write {bad / 100:g}." if 1 < bad < 100 else ""
    raise ValueError(f"{name} = {bad:.15g}, but it must be {limits}.{hint}")


def not_percentages(x: Numbers) -> Numbers:
    """A threshold for a proportion. sf(70) is a slip for sf(0.7), and 0 would hide it."""
    if 2 < x <= 100 if type(x) is float else x.size and x.min() > 2 and x.max() <= 100:
        probability("x", x)
    return x


def mass(value: Any) -> Numbers:
    """The probability that an interval holds."""
    return probability("mass", value, strict=True)


def one_mass(value: Any) -> float:
    """The same, where an array would make no sense."""
    return single("mass", mass(value))
