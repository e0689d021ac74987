"""Open a figure, and show it with its description when the block ends."""

import base64
import io
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from lib.plots.legends import add_legends
from lib.plots.measures import measures
from lib.plots.ranges import widen_to_whole_range
from lib.plots.styles import WIDTH, course_settings

SHARPNESS = 2  # image pixels to a CSS pixel


@dataclass(frozen=True, repr=False)
class Picture:
    """A finished PNG, with the words that stand in for it."""

    png: bytes
    description: str
    details: Sequence[str] = ()

    @classmethod
    def from_pixels(cls, pixels: Image.Image, description: str, *details: str) -> "Picture":
        """Compress to a palette, which makes a stored notebook about a third of the size."""
        file = io.BytesIO()
        pixels.convert("RGB").quantize().save(file, "png")
        return cls(file.getvalue(), description, details)

    def __repr__(self) -> str:
        return "\n  ".join([self.description, *self.details])

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": base64.b64encode(self.png).decode(), "text/plain": repr(self)}
        return data, {"image/png": {"width": WIDTH, "alt": self.description}}


@contextmanager
def figure(description: str, height: int = 340) -> Iterator[Axes]:
    """Give an Axes to draw on. `description` tells a reader who cannot see it what it shows."""
    with panels(description, [""], height=height) as (ax,):
        yield ax


@contextmanager
def panels(
    description: str,
    titles: Sequence[str],
    columns: int | None = None,
    height: int = 340,
    sharex: bool = False,
    sharey: bool = False,
) -> Iterator[list[Axes]]:
    """Give a list of Axes, one for each title, in reading order."""
    if not isinstance(description, str) or not description.strip():
        raise ValueError("Describe the figure in a sentence, for readers who cannot see it.")
    if isinstance(titles, str | int) or not (titles := list(titles)):
        raise ValueError('Give a list with a title for each panel, such as ["before", "after"].')
    columns = columns or (2 if len(titles) == 4 else min(len(titles), 3))
    rows = math.ceil(len(titles) / columns)
    with course_settings():
        canvas = blank_canvas(height, SHARPNESS, layout="constrained")
        axes: list[Axes] = []
        for number, title in enumerate(titles, start=1):
            first = axes[0] if axes else None
            shared = {"sharex": first if sharex else None, "sharey": first if sharey else None}
            axes.append(canvas.figure.add_subplot(rows, columns, number, title=title, **shared))
            axes[-1].tick_params(labelleft=not sharey or (number - 1) % columns == 0)
        yield list(axes)
        for ax in axes:
            widen_to_whole_range(ax)
        _drop_repeated_labels(axes, columns)
        add_legends(canvas.figure)
        canvas.draw()
    details = [line for ax in axes for line in measures(ax)]
    display(Picture.from_pixels(pixels_of(canvas), description, *details))


def blank_canvas(height: int, sharpness: float, **options: Any) -> FigureCanvasAgg:
    """A figure that pyplot does not know of, and so does not keep or show a second time."""
    return FigureCanvasAgg(Figure((WIDTH / 100, height / 100), 100 * sharpness, **options))


def pixels_of(canvas: FigureCanvasAgg) -> Image.Image:
    """What has been drawn so far, without a copy."""
    pixels = np.asarray(canvas.buffer_rgba())
    return Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)


def _drop_repeated_labels(axes: list[Axes], columns: int) -> None:
    """Keep a label only at the left of a row, or the foot of a column, that all share it."""
    x_labels, y_labels = [ax.get_xlabel() for ax in axes], [ax.get_ylabel() for ax in axes]
    for index, ax in enumerate(axes):
        if index % columns and y_labels[index] == y_labels[index - 1]:
            ax.set_ylabel("")
        if index + columns < len(axes) and x_labels[index] == x_labels[index + columns]:
            ax.set_xlabel("")
