"""Explorers of how many successes to expect."""

# A Beta is immutable, and so is safe as a default.
# ruff: noqa: B008

import numpy as np
from matplotlib.axes import Axes

from lib import checks, plots
from lib.display import format_log_probability
from lib.distributions.beta import Beta
from lib.explore import controls
from lib.explore.canvas import SIDE_BY_SIDE
from lib.explore.explorer import Explorer
from lib.explore.wording import counted, named, rounded
from lib.numerics.log_density import binomial_logpmf


def binomial(pi: float = 0.5, *, y: int = 7, n: int = 10) -> Explorer:
    """One formula read two ways: as a pmf over y, and as a likelihood over π."""
    successes, trials = controls.data(y, controls.at_most("n", n, 10**6))

    def scene(left: Axes, right: Axes, pi: float, y: int, n: int) -> str:
        reach = 100 + 5 * np.sqrt(n * pi * (1 - pi))
        counts = np.arange(int(max(0, n * pi - reach)), int(min(n, n * pi + reach)) + 1)
        probabilities = np.exp(binomial_logpmf(counts, n, pi))
        plots.pmf(left, counts, probabilities, "likelihood", "pmf at this π (y is dark)", y)
        plots.likelihood(right, y=y, n=n, scaled=False, label="likelihood of this y")
        plots.mark(right, pi, "this π")
        for ax in left, right:  # one scale, so that the two heights can be compared
            ax.update_datalim([(0, max(left.dataLim.y1, right.dataLim.y1))], updatex=False)
        best = f"peaks at y/n = {rounded(y / n)}" if n else "is flat, as there are no data"
        return (
            f"P(y = {y} given π = {pi:g}) = {format_log_probability(binomial_logpmf(y, n, pi))}: "
            "the height of the dark bar, and of the curve at the line.\n"
            "Left: π is fixed and y varies. The bars add up to 1.\n"
            f"Right: y is fixed and π varies. The curve has area 1/{n + 1} and {best}."
        )

    chance = controls.number("π", checks.probability("pi", pi), 0, 1, 0.01)
    return Explorer(scene, {"pi": chance, "y": successes, "n": trials}, SIDE_BY_SIDE)


def prediction(prior: Beta = Beta(1, 1), *, y: int = 14, n: int = 20, n_new: int = 5) -> Explorer:
    """The posterior predictive beside the binomial that takes y/n to be the truth."""
    prior, (successes, trials) = controls.one_beta(prior), controls.data(y, n)

    def scene(ax: Axes, n_new: int, y: int, n: int) -> str:
        posterior, counts = prior.update(y=y, n=n), np.arange(n_new + 1)
        predictive = posterior.predictive(n=n_new)
        source, estimate = ("y/n", y / n) if n else ("the prior mean", prior.mean())
        averaged, plug_in = predictive.pmf(counts), np.exp(binomial_logpmf(counts, n_new, estimate))
        ax.set_xlabel("future successes y*")
        plots.pmfs(ax, counts, {"posterior predictive": averaged, "plug-in binomial": plug_in})
        spread = np.sqrt(n_new * estimate * (1 - estimate))
        return (
            f"Successes in {counted(n_new, 'more trial')}, after {y} of {n}:\n"
            f"Averaging over {named(posterior)} gives mean {predictive.mean():.2f}, "
            f"sd {np.sqrt(predictive.var()):.2f} and P(all succeed) = {rounded(averaged[-1])}.\n"
            f"Plugging in {source} = {rounded(estimate)} gives mean {n_new * estimate:.2f}, "
            f"sd {spread:.2f} and P(all succeed) = {rounded(plug_in[-1])}."
        )

    future = controls.future_trials("new trials n*", n_new)
    return Explorer(scene, {"n_new": future, "y": successes, "n": trials})
