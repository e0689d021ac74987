"""Sliders that hold any valid starting value, and that cannot reach an invalid one."""

import math
from decimal import Decimal
from typing import Any

import ipywidgets as widgets
from traitlets import CFloat, CInt

from lib import checks
from lib.distributions.beta import Beta


# ipywidgets would send each move straight back to the browser, ahead of the new picture.
class _FloatSlider(widgets.FloatSlider):
    value = CFloat().tag(sync=True, echo_update=False)


class _LogSlider(widgets.FloatLogSlider):
    value = CFloat(1.0).tag(sync=True, echo_update=False)


class _IntSlider(widgets.IntSlider):
    value = CInt().tag(sync=True, echo_update=False)


def _look(label: str) -> dict[str, Any]:
    return {
        "description": label,
        "style": {"description_width": "92px"},
        "layout": {"width": "auto"},
    }


def number(label: str, start: float, low: float, high: float, step: float) -> widgets.FloatSlider:
    """A slider from about `low` to about `high`, stretched if need be to hold `start`."""
    start = checks.single(label, start)
    # The browser rounds the handle to a whole number of steps from the left end.
    below, above = (max(0, math.floor(gap / step + 1e-9)) for gap in (start - low, high - start))
    places = max(-int(Decimal(f"{v:.3g}").normalize().as_tuple().exponent) for v in (start, step))
    return _FloatSlider(
        start,
        min=min(start, round(start - below * step, 14)),
        max=max(start, float(f"{start + above * step:.15g}")),
        step=step,
        readout_format=f".{max(0, places)}f",
        **_look(label),
    )


def proportion(label: str, start: float, step: float = 0.01) -> widgets.FloatSlider:
    """A slider that stays strictly between 0 and 1."""
    return number(label, checks.probability(label, start, strict=True), step, 1 - step, step)


def mass(start: float) -> widgets.FloatSlider:
    """The probability that an interval holds."""
    return number("mass", checks.mass(start), 0.5, 0.99, 0.01)


def size(label: str, start: float, low: float, step: float) -> widgets.FloatSlider:
    """A slider up to 30, or in larger steps to twice a larger `start`."""
    if checks.single(label, start) <= 20:
        return number(label, start, low, 30, step)
    step = 10.0 ** max(0, math.floor(math.log10(start)) - 2)
    return number(label, start, low, min(2 * start, checks.MAX_SHAPE / 2), step)


def powers_of_ten(label: str, start: float, low: int, high: int) -> widgets.FloatLogSlider:
    """A slider from about 10^low to about 10^high, in equal ratios."""
    exponent = number(label, math.log10(start), low, high, 0.1)
    exponent.close()
    limits = {"min": exponent.min, "max": exponent.max, "step": exponent.step}
    return _LogSlider(start, readout_format=",.3r", **limits, **_look(label))


def count(label: str, start: int, high: int, low: int = 0) -> widgets.IntSlider:
    """A slider of whole numbers, stretched if need be to hold `start`."""
    return _IntSlider(start, min=min(low, start), max=max(high, start), **_look(label))


def shapes(prior: Beta, step: float = 0.5) -> dict[str, widgets.FloatSlider]:
    """Sliders for a prior's α and β."""
    prior = one_beta(prior)
    return {"alpha": size("α", prior.alpha, step, step), "beta": size("β", prior.beta, step, step)}


def data(y: int, n: int, suffix: str = "") -> tuple[widgets.IntSlider, widgets.IntSlider]:
    """Sliders for y and n. The end of y's slider follows n, and takes y down with it."""
    y, n = checks.counts(y, n)
    y, n = checks.single("y", y), checks.single("n", n)
    successes = count(f"successes y{suffix}", y, n)
    trials = count(f"trials n{suffix}", n, max(100, 2 * n))
    # Observers run in the order they were added, so this comes before any drawing.
    trials.observe(lambda change: setattr(successes, "max", change.new), "value")
    return successes, trials


def one_beta(prior: Any) -> Beta:
    """`prior`, if it is a single beta distribution."""
    if not isinstance(prior, Beta):
        raise TypeError(f"The prior must be a beta distribution such as Beta(4, 6), not {prior!r}.")
    checks.single("The prior's α", prior.alpha)
    return prior


def future_trials(label: str, start: int) -> widgets.IntSlider:
    """A number of trials that get a bar for each possible count."""
    start = at_most(label, start, 5000)
    return count(label, start, max(60, 2 * start), low=1)


def at_most(name: str, value: int, limit: int) -> int:
    """A count small enough for an explorer to keep up with its sliders."""
    if (value := checks.single(name, checks.count(name, value))) > limit:
        raise ValueError(f"{name} = {value} is too many to draw here. Use at most {limit}.")
    return value
