"""Explorers for the lessons that go beyond the lecture notes."""

# A Beta is immutable, and so is safe as a default.
# ruff: noqa: B008

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import ArrayLike, NDArray

from lib import checks, planning, plots
from lib.comparison import compare
from lib.display import format_number, format_percent, from_log
from lib.distributions.beta import Beta
from lib.distributions.mixture import BetaMixture
from lib.evidence import log_bayes_factor_01, p_value
from lib.explore import controls
from lib.explore.canvas import SIDE_BY_SIDE, THREE
from lib.explore.explorer import Explorer
from lib.explore.wording import centre_and_interval, named, rounded


def two_proportions(
    prior: Beta = Beta(1, 1), *, y1: int = 38, n1: int = 55, y2: int = 17, n2: int = 52
) -> Explorer:
    """Two posteriors, and the posterior of their difference."""
    prior = controls.one_beta(prior)
    sliders = [*controls.data(y1, n1, "₁"), *controls.data(y2, n2, "₂")]
    start = compare(prior.update(y=y1, n=n1), prior.update(y=y2, n=n2)).difference
    reach = min(1, abs(start.mean()) + 6 * np.sqrt(start.var()))

    def scene(left: Axes, right: Axes, y1: int, n1: int, y2: int, n2: int) -> str:
        first, second = prior.update(y=y1, n=n1), prior.update(y=y2, n=n2)
        plots.densities(left, {"π₁": first, "π₂": second})
        right.set_xlabel("π₁ − π₂")
        sketch = _SketchOfDifference(first, second)
        plots.density(right, sketch, "predictive", "π₁ − π₂")
        plots.shade(right, sketch, low=0, role="predictive", label="π₁ > π₂")
        plots.mark(right, 0)
        right.update_datalim([(-reach, 0), (reach, 0)])
        trial = compare(first, second)
        return (
            f"Group 1, {y1} of {n1}: {centre_and_interval(first)}.\n"
            f"Group 2, {y2} of {n2}: {centre_and_interval(second)}.\n"
            f"P(π₁ > π₂) = {rounded(trial.prob_greater())}. "
            f"The difference has {centre_and_interval(trial.difference)}."
        )

    return Explorer(scene, dict(zip(["y1", "n1", "y2", "n2"], sliders, strict=True)), SIDE_BY_SIDE)


class _SketchOfDifference:
    """π₁ − π₂ by convolving two histograms: right to a pixel, and quick enough for a slider."""

    def __init__(self, first: Beta, second: Beta) -> None:
        spans = [group.interval(1 - 1e-5) for group in (first, second)]
        step = np.ptp(spans, axis=1).sum() / 300
        edges = [np.arange(low, high + step, step) for low, high in spans]
        masses = np.convolve(np.diff(first.cdf(edges[0])), np.diff(second.cdf(edges[1]))[::-1])
        self._masses, self._step = np.pad(masses, 1), step
        self._x = edges[0][0] - edges[1][-1] + step * np.arange(self._masses.size)

    def pdf(self, x: ArrayLike) -> NDArray:
        return np.interp(np.asarray(x), self._x, self._masses / self._step)

    def ppf(self, q: ArrayLike) -> NDArray:
        return np.interp(np.asarray(q), self._masses.cumsum(), self._x + self._step / 2)


def bayes_factor(
    *, y: int = 437, n: int = 980, null: float = 0.485, concentration: float = 2
) -> Explorer:
    """The Bayes factor for π = null, against priors with that mean and different α + β."""
    Beta.from_mean_concentration(checks.single("null", checks.real("null", null)), concentration)
    lowest = max(-1, int(np.ceil(np.log10(2 * checks.MIN_SHAPE / min(null, 1 - null)))))
    width = controls.powers_of_ten("α + β", concentration, lowest, 5 if n < 10**4 else 8)
    successes, trials = controls.data(y, n)
    exponents = np.linspace(width.min, width.max, 121)
    priors = Beta.from_mean_concentration(null, 10**exponents)

    def scene(left: Axes, right: Axes, concentration: float, y: int, n: int) -> str:
        prior = Beta.from_mean_concentration(null, concentration)
        plots.density(left, prior, "prior", "prior under H₁")
        plots.likelihood(left, y=y, n=n)
        plots.mark(left, null, "H₀")
        factors = log_bayes_factor_01(priors, y=y, n=n, null=null) / np.log(10)
        right.set(xlabel="α + β (wide prior to narrow)", ylabel="BF₀₁")
        plots.curve(right, exponents, factors, "predictive", "Bayes factor")
        plots.mark(right, 0, horizontal=True)
        plots.mark(right, np.log10(concentration))
        right.set_ylim(min(-1.1, 1.05 * factors.min()), max(1.3, 1.05 * factors.max()))
        for axis in right.xaxis, right.yaxis:
            axis.set_major_locator(MaxNLocator(6, integer=True))
            axis.set_major_formatter(FuncFormatter(_power_of_ten))
        log_factor = log_bayes_factor_01(prior, y=y, n=n, null=null)
        return (
            f"H₀: π = {null:g}. H₁: π is drawn from {named(prior)}. The data are {y} of {n}.\n"
            f"BF₀₁ = {format_number(from_log(log_factor))}: {_verdict(log_factor)}.\n"
            f"The p-value, which ignores H₁, is {rounded(p_value(y=y, n=n, null=null))}."
        )

    sliders = {"concentration": width, "y": successes, "n": trials}
    return Explorer(scene, sliders, SIDE_BY_SIDE)


def _power_of_ten(exponent: float, _tick: int = 0) -> str:
    if -2 <= exponent <= 2:
        return f"{10**exponent:g}"
    return "10" + f"{exponent:.0f}".translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _verdict(log_factor: float) -> str:
    if abs(log_factor) < 0.005:
        return "the data favour neither hypothesis"
    decades = abs(log_factor) / np.log(10)
    factor = format_number(10**decades, 3) if decades < 6 else f"about {_power_of_ten(decades)}"
    return f"the data favour {'H₀' if log_factor > 0 else 'H₁'} by a factor of {factor}"


def mixture_prior(
    prior: Beta = Beta(20, 80), *, y: int = 14, n: int = 20, doubt: float = 0.1
) -> Explorer:
    """A confident prior, beside the same prior with weight `doubt` moved to a uniform."""
    prior, (successes, trials) = controls.one_beta(prior), controls.data(y, n)

    def scene(ax: Axes, y: int, n: int, doubt: float) -> str:
        single = prior.update(y=y, n=n)
        mixed = BetaMixture([1 - doubt, doubt], [prior, Beta(1, 1)]).update(y=y, n=n)
        plots.density(ax, prior, "prior", "confident prior")
        confident = plots.density(ax, single, "approximation", "its posterior")
        doubtful = plots.likelihood(ax, y=y, n=n)
        # Those two are the mixture's components, so their points serve for it too.
        x = np.union1d(confident.get_xdata(), doubtful.get_xdata())
        ax.add_artist(
            Line2D(x, mixed.pdf(x), label="mixture's posterior", **plots.style("posterior"))
        )
        return (
            f"From {named(prior)} alone, after {y} of {n}: {centre_and_interval(single)}.\n"
            f"From the mixture: {centre_and_interval(mixed)}.\n"
            f"The data move the uniform's weight from {doubt:g} to {rounded(mixed.weights[1])}."
        )

    weight = controls.number("doubt", checks.probability("doubt", doubt), 0, 1, 0.01)
    return Explorer(scene, {"y": successes, "n": trials, "doubt": weight})


def coverage(
    prior: Beta = Beta(1, 1), *, n: int = 20, pi: float = 0.7, mass: float = 0.95
) -> Explorer:
    """How often three kinds of interval contain the true π."""
    methods: dict[str, tuple[Beta | str, str]] = {
        "Bayesian": (controls.one_beta(prior), "posterior"),
        "Wald": ("wald", "approximation"),
        "Wilson": ("wilson", "predictive"),
    }
    grid, ticks = (np.arange(200) + 0.5) / 200, [0, 0.5, 0.8, 0.9, 0.95, 0.99, 1]

    def scene(*axes: Axes, n: int, pi: float, mass: float) -> str:
        truths = np.union1d(grid, pi)
        here, average = [], []
        for ax, (name, (method, role)) in zip(axes, methods.items(), strict=True):
            covered = planning.coverage(method, n=n, pi=truths, mass=mass)
            if ax.get_autoscale_on():  # only for the first picture
                ax.set(xlim=(0, 1), ylim=(0, 1.02), xlabel=f"π ({name})")
                ax.set_yticks(_stretched(ticks), [f"{tick:g}" for tick in ticks])
            line = plots.curve(ax, truths, _stretched(covered), role, name)
            line.set(linewidth=1.3, linestyle="-")
            plots.mark(ax, float(_stretched(mass)), horizontal=True)
            plots.mark(ax, pi)
            ax.set_ylabel("coverage (stretched near 1)" if ax is axes[0] else "")
            here.append(f"{name} {rounded(covered[truths == pi][0])}")
            average.append(f"{name} {covered[np.isin(truths, grid)].mean():.2f}")
        return (
            f"With n = {n}, how often a {format_percent(mass)} interval contains the truth:\n"
            f"At π = {pi:g}: {', '.join(here)}.\n"
            f"Averaged over π, roughly: {', '.join(average)}."
        )

    n = controls.at_most("n", n, 10**6)
    checks.require(n > 0, "n = 0, but a confidence interval needs at least one trial.")
    sliders = {"n": controls.count("trials n", n, max(200, 2 * n), low=1)}
    sliders |= {"pi": controls.proportion("true π", pi), "mass": controls.mass(mass)}
    return Explorer(scene, sliders, THREE)


def _stretched(coverage: ArrayLike) -> NDArray:
    """A scale that holds both the ripples near 0.95 and the Wald interval's fall to 0."""
    return 1 - np.sqrt(1 - np.asarray(coverage))
