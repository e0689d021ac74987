"""Probabilities of counts, histograms of draws, and intervals side by side."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.ticker import FixedFormatter, FixedLocator, MaxNLocator
from numpy.typing import ArrayLike, NDArray

from lib.plots.ranges import name_axes, place
from lib.plots.styles import style

_SIDE_BY_SIDE = ("predictive", "plug-in", "simulation")
_MOST_COUNTS_SHOWN_IN_FULL = 101


def pmf(
    ax: Axes,
    counts: ArrayLike,
    probabilities: ArrayLike,
    role: str = "predictive",
    label: str | None = None,
    highlight: ArrayLike | None = None,
) -> None:
    """Draw a bar at each count. Counts in `highlight` stay dark, and the others fade."""
    x, heights = _paired(counts, probabilities)
    dark = np.full(x.shape, True) if highlight is None else np.isin(x, highlight)
    _bars(ax, x[dark], heights[dark], 0.8, role, label)
    if not dark.all():
        _bars(ax, x[~dark], heights[~dark], 0.8, role, None, opacity=0.35)


def pmfs(ax: Axes, counts: ArrayLike, probabilities: Mapping[str, ArrayLike]) -> None:
    """Draw up to three labelled sets of bars side by side."""
    if not 1 <= len(probabilities) <= len(_SIDE_BY_SIDE):
        raise ValueError("Give one, two or three sets of bars. For more, use plots.panels.")
    width = 0.8 / len(probabilities)
    for place_in_group, (label, values) in enumerate(probabilities.items()):
        x, heights = _paired(counts, values)
        shift = (place_in_group + 0.5) * width - 0.4
        _bars(ax, x + shift, heights, width, _SIDE_BY_SIDE[place_in_group], label)


def histogram(
    ax: Axes, draws: ArrayLike, label: str = "draws", bins: int | Sequence[float] = 50
) -> None:
    """Draw a histogram with area 1, so that a density can be laid over it."""
    colour = style("simulation")["color"]
    ax.hist(draws, bins, density=True, label=label, color=colour, alpha=0.5, edgecolor="white")
    name_axes(ax, "π", "density")


def intervals(ax: Axes, ends: Mapping[str, ArrayLike]) -> None:
    """Stack labelled intervals, each (low, high), (low, centre, high) or a list of pieces."""
    look = style("posterior")
    for row, (label, points) in enumerate(ends.items()):
        pieces = np.atleast_2d(points)
        if pieces.shape[1] not in (2, 3):
            raise ValueError(f"Give {label!r} as (low, high) or as (low, centre, high).")
        for low, *centre, high in pieces:
            ax.add_line(Line2D([low, high], [row, row], marker="|", ms=11, mew=2.4, **look))
            if centre:
                ax.add_line(Line2D(centre, [row], marker="o", ms=8, **look))
    ax.yaxis.set_major_locator(FixedLocator(range(len(ends))))
    ax.yaxis.set_major_formatter(FixedFormatter(list(ends)))
    ax.set_ylim(len(ends) - 0.4, -0.6)
    ax.spines["left"].set_visible(False)
    ax.autoscale_view(scaley=False)
    name_axes(ax, "π", "")


def _paired(counts: ArrayLike, probabilities: ArrayLike) -> tuple[NDArray, NDArray]:
    x, heights = np.asarray(counts, dtype=float), np.asarray(probabilities, dtype=float)
    if x.shape != heights.shape or x.ndim != 1 or not x.size:
        raise ValueError(
            f"Give a list with one probability for each count, not {heights.size} for {x.size}."
        )
    if x.size > _MOST_COUNTS_SHOWN_IN_FULL:
        visible = heights >= 1e-4 * heights.max()
        return x[visible], heights[visible]
    return x, heights


def _bars(
    ax: Axes,
    x: NDArray,
    heights: NDArray,
    width: float,
    role: str,
    label: str | None,
    opacity: float = 1,
) -> None:
    # All the bars are one patch, which draws many times faster than `ax.bar`'s patch for each.
    corners_x = x[:, None] + width * np.array([-0.5, -0.5, 0.5, 0.5])
    corners_y = heights[:, None] * np.array([0, 1, 1, 0])
    colour, hatched = style(role)["color"], role == "plug-in"
    bars = PathPatch(
        Path.make_compound_path_from_polys(np.stack([corners_x, corners_y], axis=-1)),
        facecolor=to_rgba(colour, 0.15 * opacity if hatched else opacity),
        edgecolor=to_rgba(colour, opacity),
        linewidth=1 if hatched or opacity == 1 else 0,
        hatch="///" if hatched else None,
        snap=False,
        label=label or "",
    )
    span = (corners_x.min(), corners_x.max()) if x.size else None
    place(ax, bars, span, heights.max(initial=0))
    ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5], integer=True, min_n_ticks=1))
    name_axes(ax, "successes", "probability")
