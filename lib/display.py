"""How numbers and tables are shown."""

import html
import math
import re
from collections.abc import Iterable
from decimal import MIN_EMIN, Context
from numbers import Integral, Real
from typing import Any

import numpy as np

LOG_SMALLEST = -708.0  # below exp of this, a double loses digits and then becomes 0


class Tiny(float):
    """A positive number too small for a double.

    It prints as its true power of ten and keeps its natural logarithm in `.log`. In arithmetic
    it is the nearest double, which is usually 0.
    """

    log: float

    def __new__(cls, log: float) -> "Tiny":
        tiny = super().__new__(cls, math.exp(log))
        tiny.log = float(log)
        return tiny

    def __getnewargs__(self) -> tuple[float]:
        return (self.log,)

    def __format__(self, spec: str) -> str:
        if spec.endswith(("f", "F", "%")):
            return super().__format__(spec)
        if self.log < -1e13:  # the exponent alone uses up the digits of the logarithm
            return f"10^({self.log / math.log(10):.4e})"
        spec = spec or f".{min(4, 12 - int(math.log10(-self.log) - 1e-9))}e"
        context = Context(prec=20, Emin=MIN_EMIN)
        return format(context.exp(context.create_decimal(self.log)), spec)

    def __repr__(self) -> str:
        return format(self)


def from_log(log: float) -> float:
    """exp(log), as a `Tiny` if a double cannot hold it."""
    return Tiny(log) if -math.inf < log < LOG_SMALLEST else math.exp(log)


def format_number(value: Any, digits: int = 4) -> str:
    """An integer in full; anything else to `digits` significant digits or the nearest unit.

    A rounded number keeps its final zeros, so that 0.4998 shows as 0.500 and only 0.5 as 0.5.
    """
    if isinstance(value, Integral):
        return str(value)
    if not isinstance(value, Tiny):
        value = float(value) + 0.0  # adding 0 turns -0 into 0
        if 10**digits - 0.5 <= abs(value) < 1e15:
            return f"{value:.0f}"
        if not math.isclose(value, float(f"{value:.{digits}g}"), rel_tol=1e-12):
            return f"{value:#.{digits}g}".replace(".e", "e").removesuffix(".")
    return f"{value:.{digits}g}"


def format_parameter(value: Any, digits: int = 7) -> str:
    """A distribution's parameter, or an array of them, for its repr."""
    if np.ndim(value):
        formatter: Any = {"all": lambda item: format_parameter(item, digits)}
        return np.array2string(value, separator=", ", threshold=8, formatter=formatter)
    return format_number(value, max(digits, len(str(int(value))) + 2))


def format_probability(p: float, digits: int = 4) -> str:
    """Like `format_number`, but a probability short of 1 is never rounded up to 1."""
    text = format_number(p, digits)
    if float(text) != 1 or p > 1 - 1e-14:  # any closer to 1 is rounding error
        return text
    gap = 1 - float(p)
    return f"1 - {gap:.2g}" if gap < 1e-7 else f"{float(p):.{1 - math.floor(math.log10(gap))}f}"


def format_log_probability(log_p: float, digits: int = 4) -> str:
    """A probability given by its natural logarithm, however close to 0 or 1 it is."""
    if -1e-7 < log_p < 0:
        return f"1 - {-log_p:.2g}"
    return format_probability(from_log(log_p), digits)


def digits_to_separate(low: float, high: float, digits: int = 4) -> int:
    """Significant digits, at least `digits`, that show two digits of the gap between the ends."""
    if not 0 < high - low < math.inf:
        return digits
    size, gap = (math.floor(math.log10(v)) for v in (max(abs(low), abs(high)), high - low))
    return min(max(digits, size - gap + 2), 16)


def format_interval(low: float, high: float, digits: int = 4) -> str:
    """`(low, high)`, with digits enough to tell the ends apart."""
    digits = digits_to_separate(low, high, digits)
    return f"({format_probability(low, digits)}, {format_probability(high, digits)})"


def format_percent(p: float) -> str:
    """0.95 as 95%."""
    return f"{100 * p:.14g}%"


def as_html(text: str) -> str:
    """Text that a notebook shows as it is, and not as markup or mathematics."""
    # MathJax reads $...$ and \(...\) only within one element, so wrap what would start them.
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text))


def _format_cell(cell: Any, digits: int) -> str:
    if isinstance(cell, tuple) and len(cell) == 2 and all(isinstance(c, Real) for c in cell):
        return format_interval(cell[0], cell[1], digits)
    if isinstance(cell, list):
        return " and ".join(_format_cell(piece, digits) for piece in cell)
    if isinstance(cell, float):
        return format_probability(cell, digits)
    return "" if cell is None else str(cell)


class Table:
    """Rows under a header: HTML in a notebook, aligned text anywhere else.

    Floats are rounded to `digits` significant digits and a pair of numbers is shown as an
    interval. Anything else is shown as its text.
    """

    def __init__(
        self, header: Iterable[Any], rows: Iterable[Iterable[Any]], digits: int = 4
    ) -> None:
        self.header = [_format_cell(cell, digits) for cell in header]
        self.rows = [[_format_cell(cell, digits) for cell in row] for row in rows]
        for number, row in enumerate(self.rows, start=1):
            if len(row) != len(self.header):
                raise ValueError(
                    f"Row {number} has {len(row)} cells, but the header has {len(self.header)}."
                )

    def __repr__(self) -> str:
        widths = [max(map(len, column)) for column in zip(self.header, *self.rows, strict=True)]
        lines = [self.header, ["-" * width for width in widths], *self.rows]
        return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)

    def _repr_html_(self) -> str:
        def row(tag: str, cells: list[str]) -> str:
            inner = "".join(f'<{tag} style="text-align: left">{as_html(c)}</{tag}>' for c in cells)
            return f"<tr>{inner}</tr>"

        body = "\n".join(row("td", cells) for cells in self.rows)
        head = row("th", self.header)
        # The site's theme styles a table only if it has this class.
        return f'<table class="dataframe">\n<thead>{head}</thead>\n<tbody>{body}</tbody>\n</table>'
