"""Redraw a figure in a few milliseconds, by drawing its text only once."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import NDArray
from PIL import Image

from lib.plots.figures import blank_canvas, pixels_of
from lib.plots.legends import add_shared_legend, labelled
from lib.plots.styles import WIDTH

HEIGHT = 320

# The left, bottom, right and top of each Axes, in CSS pixels.
Layout = tuple[tuple[int, int, int, int], ...]
ONE: Layout = ((84, 48, 738, 286),)
SIDE_BY_SIDE: Layout = ((84, 48, 360, 286), (462, 48, 738, 286))
THREE: Layout = ((84, 48, 260, 286), (323, 48, 499, 286), (562, 48, 738, 286))
STACKED: Layout = ((134, 128, 738, 286), (134, 48, 738, 120))

_TICK_LABEL_ROOM = {"x": (84, 26), "y": (132, 20)}


class Canvas:
    """A figure whose frame, axis labels and legend are kept as pixels from one draw to the next."""

    def __init__(self, layout: Layout, sharpness: int) -> None:
        self._agg, self._sharpness = blank_canvas(HEIGHT, sharpness), sharpness
        self._figure = self._agg.figure
        self._words: object = None
        self._tick = lru_cache(maxsize=300)(self._draw_tick)
        self._ticks: dict[Axis, tuple[tuple, list]] = {}
        self.axes: list[Axes] = []
        for edges in layout:
            box = Bbox.from_extents(*np.divide(edges, [WIDTH, HEIGHT] * 2))
            above = self.axes[0] if self.axes and layout == STACKED else None
            ax = self._figure.add_axes(box.bounds, sharex=above)
            ax.tick_params(bottom=False, labelbottom=False, left=False, labelleft=False)
            ax.xaxis.set_label_coords(0.5, -26 / (edges[3] - edges[1]))
            ax.yaxis.set_label_coords(-64 / (edges[2] - edges[0]), 0.5)
            ax.locator_params(steps=[1, 2, 5, 10])
            self.axes.append(ax)
        if layout == STACKED:
            self.axes[0].xaxis.set_visible(False)

    def clear(self) -> None:
        """Remove the last frame's curves, and forget their extent."""
        for ax in self.axes:
            for artist in [*ax.patches, *ax.lines]:
                artist.remove()
            ax.dataLim.set(Bbox.null())
            ax.ignore_existing_data_limits = True

    def draw(self) -> Image.Image:
        """Draw what is on the Axes. The pixels are good until the next call."""
        entries = labelled(*self.axes)
        words = (list(entries), [(ax.get_xlabel(), ax.get_ylabel()) for ax in self.axes])
        artists = [artist for ax in self.axes for artist in [*ax.patches, *ax.lines]]
        if words != self._words:
            self._words = words
            self._figure.legends.clear()
            add_shared_legend(self._figure, entries, "upper center")
            for artist in artists:
                artist.set_animated(True)  # which leaves it out of a full draw
            self._agg.draw()
            self._background = self._agg.copy_from_bbox(self._figure.bbox)
        self._agg.restore_region(self._background)
        renderer = self._agg.get_renderer()
        context = renderer.new_gc()
        for axis in (axis for ax in self.axes for axis in (ax.xaxis, ax.yaxis)):
            for left, bottom, pixels in self._placed_ticks(axis) if axis.get_visible() else []:
                renderer.draw_image(context, left, bottom, pixels)
        for artist in sorted(artists, key=lambda artist: artist.zorder):
            artist.draw(renderer)
        return pixels_of(self._agg)

    def _placed_ticks(self, axis: Axis) -> Sequence[tuple[int, int, NDArray]]:
        """Where each tick goes. matplotlib takes longer over an axis than over all the rest."""
        view = tuple(axis.get_view_interval())
        if axis not in self._ticks or self._ticks[axis][0] != view:
            low, high = min(view) - 1e-9 * np.ptp(view), max(view) + 1e-9 * np.ptp(view)
            values = [value for value in axis.get_majorticklocs() if low <= value <= high]
            box, placed = axis.axes.bbox, []
            across = isinstance(axis, XAxis)
            for value, label in zip(values, _labels(axis, values), strict=True):
                pixels = self._tick(label, across)
                height, width = pixels.shape[:2]
                share = (value - view[0]) / (view[1] - view[0])
                if across:
                    left, bottom = box.x0 + share * box.width - width / 2, box.y0 - height
                else:
                    left, bottom = box.x0 - width, box.y0 + share * box.height - height / 2
                placed.append((round(left), round(bottom), pixels))
            self._ticks[axis] = view, placed
        return self._ticks[axis][1]

    def _draw_tick(self, label: str, across: bool) -> NDArray:
        width, height = _TICK_LABEL_ROOM["x" if across else "y"]
        renderer = RendererAgg(width * self._sharpness, height * self._sharpness, self._figure.dpi)
        if across:
            mark = Line2D([width / 2] * 2, [height - 5, height])
            text = Text(width / 2, height - 9, label, ha="center", va="top")
        else:
            mark = Line2D([width - 5, width], [height / 2] * 2)
            text = Text(width - 9, height / 2, label, ha="right", va="center_baseline")
        mark.set(color="black", linewidth=0.8)
        for artist in mark, text:
            artist.set(figure=self._figure, transform=Affine2D().scale(self._sharpness))
            artist.draw(renderer)
        return np.asarray(renderer.buffer_rgba())[::-1].copy()


def _labels(axis: Axis, values: list[float]) -> list[str]:
    formatter = axis.get_major_formatter()
    labels = formatter.format_ticks(values)
    # There is no room for a common factor above the axis, so write such numbers in full.
    return [f"{value:.10g}" for value in values] if formatter.get_offset() else labels


@cache
def shared_canvas(kind: str, layout: Layout, sharpness: int) -> Canvas:
    """The one canvas for explorers of a kind, so that re-running a cell makes no new figure."""
    return Canvas(layout, sharpness)
