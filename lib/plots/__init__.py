"""The course's figures. Open one with `figure` or `panels`, then draw on its Axes."""

from lib.plots.bars import histogram, intervals, pmf, pmfs
from lib.plots.curves import curve, densities, density, likelihood, mark, shade, updating
from lib.plots.figures import figure, panels
from lib.plots.styles import style

__all__ = [
    "curve",
    "densities",
    "density",
    "figure",
    "histogram",
    "intervals",
    "likelihood",
    "mark",
    "panels",
    "pmf",
    "pmfs",
    "shade",
    "style",
    "updating",
]
