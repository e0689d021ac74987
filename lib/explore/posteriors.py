"""Explorers of how data turn a prior into a posterior."""

# A Beta is immutable, and so is safe as a default.
# ruff: noqa: B008

from collections.abc import Iterable

import ipywidgets as widgets
from matplotlib.axes import Axes

from lib import checks, plots
from lib.display import format_interval, format_log_probability, format_percent
from lib.distributions.beta import Beta
from lib.explore import controls
from lib.explore.canvas import STACKED
from lib.explore.explorer import Explorer
from lib.explore.wording import centre_and_interval, named, rounded

# A made-up order for 15 successes in 20 trials.
_OUTCOMES = (1, 1, 0, 1, 1, 1, 0, 1, 1, 0, 1, 1, 1, 1, 0, 1, 1, 0, 1, 1)


def updating(prior: Beta = Beta(4, 6), *, y: int = 15, n: int = 20) -> Explorer:
    """Prior, likelihood and posterior, with the 95% interval and the prior's weight."""
    successes, trials = controls.data(y, n)
    return Explorer(_update, {**controls.shapes(prior), "y": successes, "n": trials})


def growing_sample(prior: Beta = Beta(1, 1), *, y: int = 3, n: int = 5) -> Explorer:
    """The posterior as the data are multiplied, with y/n held fixed."""
    y, n = checks.counts(y, n)

    def scene(ax: Axes, multiple: int, alpha: float, beta: float) -> str:
        return _update(ax, alpha, beta, multiple * y, multiple * n)

    multiple = controls.count("data ×", 1, 200, low=1)
    return Explorer(scene, {"multiple": multiple, **controls.shapes(prior)})


def _update(ax: Axes, alpha: float, beta: float, y: int, n: int) -> str:
    prior = Beta(alpha, beta)
    posterior = prior.update(y=y, n=n)
    plots.updating(ax, prior, y=y, n=n, mass=0.95)
    weight = (alpha + beta) / (alpha + beta + n)
    pull = (
        f"The prior (mean {rounded(prior.mean())}) carries {100 * weight:.3g}% of the weight; "
        f"the data (y/n = {rounded(y / n)}) carry the rest."
        if n
        else "With no data, the prior carries all the weight."
    )
    return (
        f"After {y} of {n}, the prior {named(prior)} becomes the posterior {named(posterior)}.\n"
        f"Posterior {centre_and_interval(posterior)}, sd {posterior.std():.3g}.\n{pull}"
    )


def intervals(
    prior: Beta = Beta(1, 1),
    *,
    y: int = 14,
    n: int = 20,
    threshold: float = 0.7,
    mass: float = 0.95,
) -> Explorer:
    """Equal-tail, highest-density and normal intervals, and the area above a threshold."""
    successes, trials = controls.data(y, n)
    spread = controls.one_beta(prior).update(y=y, n=n).std()

    def scene(above: Axes, below: Axes, threshold: float, mass: float, y: int, n: int) -> str:
        posterior = prior.update(y=y, n=n)
        normal = posterior.normal_approx()
        plots.density(above, posterior)
        plots.density(above, normal, "approximation", "normal approximation")
        plots.shade(above, posterior, low=threshold, label="π above the threshold")
        plots.mark(above, threshold)
        regions = {
            "equal-tail": [posterior.interval(mass)],
            "highest density": posterior.hpd_region(mass),
            "normal": [normal.interval(mass)],
        }
        plots.intervals(below, regions)
        ends = [
            f"{name} {' and '.join(format_interval(*piece, 3) for piece in pieces)}"
            for name, pieces in regions.items()
        ]
        exact, rough = (format_log_probability(d.logsf(threshold)) for d in (posterior, normal))
        low, high = regions["normal"][0]
        return (
            f"Under {named(posterior)}, P(π > {threshold:g}) = {exact}. "
            f"The normal approximation gives {rough}.\n"
            f"{format_percent(mass)} intervals: {', '.join(ends)}."
            + ("\nThe normal interval includes values that π cannot take." * (low < 0 or high > 1))
        )

    step = 0.01 if spread > 0.03 else 0.001 if spread > 0.003 else 0.0001
    threshold = checks.probability("threshold", threshold)
    sliders = {"threshold": controls.number("threshold", threshold, 0, 1, step)}
    sliders |= {"mass": controls.mass(mass), "y": successes, "n": trials}
    return Explorer(scene, sliders, STACKED)


def one_at_a_time(prior: Beta = Beta(4, 6), *, outcomes: Iterable[int] = _OUTCOMES) -> Explorer:
    """Each posterior becoming the prior for the next observation."""
    prior, results = controls.one_beta(prior), list(outcomes)
    if not results or any(result not in (0, 1) for result in results):
        raise ValueError("Give the outcomes as a list of 1s (successes) and 0s (failures).")

    def after(seen: int) -> Beta:
        return prior.update(y=int(sum(results[:seen])), n=seen)

    def scene(ax: Axes, seen: int) -> str:
        before, now = after(max(seen - 1, 0)), after(seen)
        plots.density(ax, now, label="posterior now")
        plots.density(ax, before, "prior", "before the latest observation")
        plots.density(ax, after(len(results)), "simulation", "all the data at once").set(
            linewidth=1.2, zorder=1.9
        )
        if seen:
            latest = (
                "success, which adds 1 to α" if results[seen - 1] else "failure, which adds 1 to β"
            )
            step = f"Observation {seen} is a {latest}: {named(before)} becomes {named(now)}."
        else:
            step = f"Nothing has been seen yet, so the posterior is the prior, {named(prior)}."
        recent = " ".join("01"[int(result)] for result in results[max(0, seen - 30) : seen])
        return (
            f"{step}\nAfter {int(sum(results[:seen]))} of {seen}: {centre_and_interval(now)}.\n"
            f"Seen so far: {'… ' * (seen > 30)}{recent or 'nothing'}"
        )

    seen = controls.count("seen", 0, len(results))
    play = widgets.Play(max=len(results), interval=600, show_repeat=False)
    widgets.link((seen, "value"), (play, "value"))

    def go_to(position: int) -> None:
        play.playing = False
        seen.value = position

    step, reset = (
        widgets.Button(description=d, layout={"width": "80px"}) for d in ("Step", "Reset")
    )
    step.on_click(lambda _: go_to(seen.value + 1))
    reset.on_click(lambda _: go_to(0))
    return Explorer(scene, {"seen": seen}, buttons=[play, step, reset])
