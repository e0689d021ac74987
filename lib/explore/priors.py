"""Explorers of the beta family, and of ways to choose a prior from it."""

# A Beta is immutable, and so is safe as a default.
# ruff: noqa: B008

import numpy as np
from matplotlib.axes import Axes

from lib import plots
from lib.display import format_interval, format_number, format_percent
from lib.distributions.beta import Beta
from lib.distributions.summaries import NoSingleMode
from lib.explore import controls
from lib.explore.canvas import SIDE_BY_SIDE
from lib.explore.explorer import Explorer
from lib.explore.wording import centre_and_interval, counted, named, rounded


def beta_shapes(prior: Beta = Beta(2, 2)) -> Explorer:
    """A beta density as α and β move (strategy 1)."""

    def scene(ax: Axes, alpha: float, beta: float) -> str:
        shape = Beta(alpha, beta)
        plots.density(ax, shape, "prior", "Beta(α, β)")
        plots.shade(ax, shape, *shape.interval(), "prior", "95% interval")
        plots.mark(ax, shape.mean(), "mean")
        return (
            f"{named(shape)} {_outline_in_words(shape)}.\n"
            f"It has {centre_and_interval(shape)} and sd {shape.std():.3g}.\n"
            f"Its weight, in observations, is α + β = {alpha + beta:.10g}."
        )

    return Explorer(scene, controls.shapes(prior, step=0.25))


def _outline_in_words(shape: Beta) -> str:
    try:
        mode = shape.mode()
    except NoSingleMode:
        return "is flat" if shape.alpha == 1 else "is U-shaped, infinite at both 0 and 1"
    if mode in (0, 1):
        return f"climbs all the way to π = {mode:.0f}"
    return f"has one peak, with its mode at {rounded(mode)}"


def prior_from_mean(mean: float = 0.4, sample_size: float = 8, *, n: int = 20) -> Explorer:
    """The prior with a given mean and α + β − 2 (strategy 3), and what it predicts."""
    Beta.from_mean_sample_size(mean, sample_size)  # refuses bad starting values

    def scene(left: Axes, right: Axes, mean: float, sample_size: float, n: int) -> str:
        prior = Beta.from_mean_sample_size(mean, sample_size)
        return _prior_and_predictive(left, right, prior, 0.95, n)

    sliders = {
        "mean": controls.proportion("mean", mean),
        "sample_size": controls.number("sample size", sample_size, 0, max(100, 2 * sample_size), 1),
        "n": controls.future_trials("trials n", n),
    }
    return Explorer(scene, sliders, SIDE_BY_SIDE)


def prior_from_interval(
    low: float = 0.2, high: float = 0.6, *, mass: float = 0.95, n: int = 20
) -> Explorer:
    """The prior with a given equal-tail interval (strategy 4), and what it predicts."""
    Beta.from_interval(low, high, mass)  # refuses bad starting values
    step = min(0.01, 10 ** np.floor(np.log10((high - low) / 2)))
    lower = controls.number("low", low, step, 1 - 3 * step, step)
    upper = controls.number("high", high, 3 * step, 1 - step, step)

    def keep_apart(moved: str) -> None:
        if moved == "low":
            upper.value = max(upper.value, lower.value + step)
        elif moved == "high":
            lower.value = min(lower.value, upper.value - step)

    def scene(left: Axes, right: Axes, low: float, high: float, mass: float, n: int) -> str:
        return _prior_and_predictive(left, right, Beta.from_interval(low, high, mass), mass, n)

    sliders = {"low": lower, "high": upper, "mass": controls.mass(mass)}
    sliders["n"] = controls.future_trials("trials n", n)
    return Explorer(scene, sliders, SIDE_BY_SIDE, keep_apart)


def _prior_and_predictive(left: Axes, right: Axes, prior: Beta, mass: float, n: int) -> str:
    predictive, counts = prior.predictive(n=n), np.arange(n + 1)
    low, high = prior.interval(mass)
    fewest, most = predictive.interval(mass)
    probabilities, likely = predictive.pmf(counts), counts[int(fewest) : int(most) + 1]
    plots.density(left, prior, "prior")
    plots.shade(left, prior, low, high, "prior", "central interval")
    plots.pmf(right, counts, probabilities, label="prior predictive", highlight=likely)
    return (
        f"{named(prior)} has mean {rounded(prior.mean())} and puts {format_percent(mass)} "
        f"on π in {format_interval(low, high, 3)}.\n"
        f"Its weight, in observations, is α + β = {format_number(prior.alpha + prior.beta, 3)}.\n"
        f"In {counted(n, 'trial')} it gives probability {rounded(probabilities[likely].sum())} "
        f"to a count of successes from {fewest} to {most} (the dark bars)."
    )
