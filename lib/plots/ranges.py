"""Fit the axes to where the probability is, not to every point that is drawn."""

from typing import Any, Protocol

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import NDArray
from scipy.special import ndtr

Span = tuple[float, float]

# Quantiles at these levels put points where the mass is, however narrow it may be.
_LEVELS = np.concatenate([[0], ndtr(np.linspace(-4.8, 4.8, 25)), [1]])
_LOW, _LOWER_HINGE, _UPPER_HINGE, _HIGH = 5, 11, 15, 21  # z = -3.2, -0.8, 0.8 and 3.2
_NEAR_END = np.geomspace(1e-9, 0.01, 30)
_WHOLE_RANGE = np.concatenate([np.linspace(0, 1, 201), _NEAR_END, 1 - _NEAR_END])


class Distribution(Protocol):
    """What it takes to be drawn."""

    def pdf(self, x: Any, /) -> Any: ...
    def ppf(self, q: Any, /) -> Any: ...


class Outline:
    """Points along a density, with the `span` and `peak` that a figure has to show."""

    def __init__(self, distribution: Distribution) -> None:
        if not (hasattr(distribution, "pdf") and hasattr(distribution, "ppf")):
            raise TypeError(
                f"A {type(distribution).__name__} has no density to draw. "
                "Pass a distribution such as Beta(2, 3), or use plots.pmf for counts."
            )
        if np.ndim(distribution.pdf(0.5)):
            raise ValueError("This holds several distributions. Draw them one at a time.")
        quantiles = np.asarray(distribution.ppf(_LEVELS), dtype=float)
        self.is_proportion = bool(quantiles[0] == 0 and quantiles[-1] == 1)
        self.span = self._span(quantiles)
        knots = quantiles[1:-1]
        between = np.interp(np.arange(12 * len(knots)) / 12, np.arange(len(knots)), knots)
        # Even points too, for the valley of a density with two peaks.
        even = _WHOLE_RANGE if self.is_proportion else np.linspace(*self.span, 100)
        x = np.unique(np.concatenate([between, even]))
        heights = np.asarray(distribution.pdf(x), dtype=float)
        finite = np.isfinite(heights)
        self.x, heights = x[finite], heights[finite]
        # An infinite density runs off the top, at its height a little way in from the ends.
        inside = np.linspace(*self.span, 51)[1:-1]
        self.peak = float((heights if finite.all() else np.interp(inside, self.x, heights)).max())
        self.heights = np.minimum(heights, 1e6 * self.peak)

    def _span(self, quantiles: NDArray) -> Span:
        low, high = quantiles[_LOW], quantiles[_HIGH]
        if self.is_proportion:
            # A curve that climbs towards an end is shown up to that end.
            reach = max(0.05 * (high - low), 1e-9)
            return (0 if low < reach else low), (1 if 1 - high < reach else high)
        # The long tail of a ratio would squeeze its bulk into a corner.
        left, right = quantiles[_LOWER_HINGE], quantiles[_UPPER_HINGE]
        return max(low, left - 4 * (right - left)), min(high, right + 4 * (right - left))


def place(ax: Axes, artist: Artist, span: Span | None = None, peak: float = 0) -> None:
    """Add `artist`, keeping `span` in view across and 0 to `peak` in view upwards."""
    ax.add_artist(artist)
    artist.sticky_edges.y.append(0)  # type: ignore[union-attr]
    if span is not None:
        include(ax, [(span[0], 0), (span[1], peak)])


def include(ax: Axes, points: Any, x: bool = True, y: bool = True) -> None:
    """Bring these points into view, unless the limits have been set by hand."""
    ax.update_datalim(points, updatex=x, updatey=y)
    ax.autoscale(enable=None)  # type: ignore[arg-type]


def name_axes(ax: Axes, x: str, y: str) -> None:
    """Label whichever axes have no label yet."""
    if not ax.get_xlabel():
        ax.set_xlabel(x)
    if not ax.get_ylabel():
        ax.set_ylabel(y)


def widen_to_whole_range(ax: Axes, beyond: float = 0.35) -> None:
    """Show all of 0 to 1 if the curves of a proportion cover more of it than `beyond`."""
    if any(line.sticky_edges.x == [0, 1] for line in ax.lines) and ax.dataLim.width > beyond:
        include(ax, [(0, 0), (1, 0)], y=False)
