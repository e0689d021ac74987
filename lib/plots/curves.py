"""Densities, likelihoods, and the areas and values marked on them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from lib.display import format_percent
from lib.distributions.beta import Beta
from lib.plots.ranges import Distribution, Outline, include, name_axes, place
from lib.plots.styles import INK, SERIES, style

_MARKERS = "vosD^X"


def density(
    ax: Axes, distribution: Distribution, role: str = "posterior", label: str | None = None
) -> Line2D:
    """Draw a density curve in the style of `role`."""
    return _trace(ax, Outline(distribution), role if label is None else label, style(role))


def densities(ax: Axes, distributions: Mapping[str, Distribution]) -> None:
    """Draw several labelled densities, each in its own colour and line style."""
    if len(distributions) > len(SERIES):
        raise ValueError(f"At most {len(SERIES)} curves can be told apart. Use plots.panels.")
    for (label, distribution), look in zip(distributions.items(), SERIES, strict=False):
        _trace(ax, Outline(distribution), label, look)


def likelihood(
    ax: Axes, *, y: int, n: int, scaled: bool = True, label: str | None = None
) -> Line2D:
    """Draw the likelihood of y successes in n trials, scaled to area 1 unless told not to."""
    outline = Outline(Beta(1, 1).update(y=y, n=n))
    if not scaled:
        # The area under P(y | π) is 1 / (n + 1).
        outline.heights /= n + 1
        outline.peak /= n + 1
        name_axes(ax, "π", "likelihood")
    if label is None:
        label = "scaled likelihood" if scaled else "likelihood"
    # Broad and beneath, so that both show when the posterior lies exactly on it.
    return _trace(ax, outline, label, {**style("likelihood"), "linewidth": 4.6, "zorder": 1.9})


def updating(ax: Axes, prior: Any, *, y: int, n: int, mass: float | None = None) -> None:
    """Draw the prior, the scaled likelihood and the posterior, shading `mass` of the last."""
    posterior = prior.update(y=y, n=n)
    before, after = Outline(prior), Outline(posterior)
    dwarfs_posterior = np.ptp(before.span) > 8 * np.ptp(after.span)
    _trace(ax, before, "prior", {**style("prior"), "zorder": 2.1}, fit=not dwarfs_posterior)
    likelihood(ax, y=y, n=n)
    _trace(ax, after, "posterior", style("posterior"))
    if mass is not None:
        low, high = posterior.interval(mass)
        _fill(ax, after, low, high, "posterior", f"{format_percent(mass)} interval")


def curve(
    ax: Axes, x: ArrayLike, heights: ArrayLike, role: str = "posterior", label: str | None = None
) -> Line2D:
    """Draw any values against `x` in the style of `role`."""
    x, heights = np.asarray(x, dtype=float), np.asarray(heights, dtype=float)
    if x.shape != heights.shape:
        raise ValueError(f"There are {x.size} values of x but {heights.size} heights.")
    label = role if label is None else label
    if 0 < (largest := np.abs(heights).max()) < 1e-280:
        # matplotlib would draw these as zero, and a kernel for 1,000 trials is this small.
        power = -int(np.floor(np.log10(largest)))
        heights, label = heights * 1e200 * 10.0 ** (power - 200), f"{label} × $10^{{{power}}}$"
    line = Line2D(x, heights, label=label, **style(role))
    line.sticky_edges.x.extend([x.min(), x.max()])  # type: ignore[union-attr]
    finite = heights[np.isfinite(heights)]
    if (finite < 0).any():
        ax.update_datalim([(x.min(), finite.min())])
    place(ax, line, (x.min(), x.max()), finite.max(initial=0))
    name_axes(ax, "π", "density")
    return line


def shade(
    ax: Axes,
    distribution: Distribution,
    low: float | None = None,
    high: float | None = None,
    role: str = "posterior",
    label: str | None = None,
) -> Polygon:
    """Shade the area under a density. Leave out `low` or `high` to shade a tail."""
    if low is not None and high is not None and low > high:
        raise ValueError(f"low = {low:g} is above high = {high:g}. Are they swapped?")
    return _fill(ax, Outline(distribution), low, high, role, label)


def mark(ax: Axes, value: float, label: str | None = None, horizontal: bool = False) -> Line2D:
    """Draw a thin line at `value`. Labelled lines end in different symbols, shown in the legend."""
    earlier = sum(line.get_gid() == "labelled mark" for line in ax.lines)
    along, across = [0, 0.98], [float(value)] * 2
    line = Line2D(
        *((along, across) if horizontal else (across, along)),
        transform=ax.get_yaxis_transform() if horizontal else ax.get_xaxis_transform(),
        color=INK,
        linewidth=1,
        label=label or "",
    )
    if label:
        line.set(gid="labelled mark", marker=_MARKERS[earlier % len(_MARKERS)], markevery=[1])
    ax.add_artist(line)
    include(ax, [across], x=not horizontal, y=horizontal)
    return line


def _trace(
    ax: Axes, outline: Outline, label: str, look: dict[str, Any], fit: bool = True
) -> Line2D:
    line = Line2D(outline.x, outline.heights, label=label, **look)
    if outline.is_proportion:
        line.sticky_edges.x.extend([0, 1])  # type: ignore[union-attr]
    place(ax, line, outline.span if fit else None, outline.peak)
    name_axes(ax, "π", "density")
    return line


def _fill(
    ax: Axes, outline: Outline, low: float | None, high: float | None, role: str, label: str | None
) -> Polygon:
    x = np.clip(outline.x, -np.inf if low is None else low, np.inf if high is None else high)
    x = np.unique(x)
    top = np.column_stack([x, np.interp(x, outline.x, outline.heights)])
    area = Polygon(
        np.vstack([(x[0], 0), top, (x[-1], 0)]),
        facecolor=style(role)["color"],
        alpha=0.25,
        linewidth=0,
        label=label or "",
    )
    place(ax, area, outline.span, outline.peak)
    return area
