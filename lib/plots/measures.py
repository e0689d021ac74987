"""A few numbers for each thing drawn. nbval compares text only, so this is how it sees a figure."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch, Polygon
from numpy.typing import NDArray


def measures(ax: Axes) -> Iterator[str]:
    """Where each curve, shaded area, set of bars and mark lies, in the order drawn."""
    shapes = [patch for patch in ax.patches if isinstance(patch, Polygon | PathPatch)]
    for artist in [*ax.lines, *shapes]:
        points = np.asarray(artist.get_path().vertices, dtype=float)
        if isinstance(artist, PathPatch):
            points = points[np.arange(len(points)) % 5 < 4]  # a bar's fifth point only closes it
        x, heights = points[np.isfinite(points).all(axis=1)].T
        if x.size > 1:
            label = str(artist.get_label())
            yield f"{'unlabelled' if label[:1] in '_' else label}: {_place(x, heights)}"


def _place(x: NDArray, heights: NDArray) -> str:
    if np.ptp(x) == 0:
        return f"at {_rounded(x[0])}"
    if np.ptp(heights) <= 1e-12 * abs(heights[0]):
        return f"level at {_rounded(heights[0])} from {_rounded(x[0])} to {_rounded(x[-1])}"
    area = np.trapezoid(abs(heights), x)
    centre = np.trapezoid(x * abs(heights), x) / area if area else x.mean()
    return f"area {_rounded(area)}, centre {_rounded(round(centre, 12))}"


def _rounded(value: float) -> str:
    # Twice, so that rounding error cannot tip a value such as 0.3125 either way.
    return f"{float(f'{value:.7g}') + 0:.3g}"
