"""Legends go above the axes, where they cannot cover a curve."""

from collections.abc import Callable
from functools import partial
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend


def labelled(*axes: Axes) -> dict[str, Artist]:
    """What these axes have for a legend, with each label once."""
    entries: dict[str, Artist] = {}
    for ax in axes:
        handles, labels = ax.get_legend_handles_labels()
        entries.update(zip(labels, handles, strict=True))
    return entries


def add_legends(figure: Figure) -> None:
    """Add one legend for the figure, or one for each panel if they show different things."""
    axes = [ax for ax in figure.axes if ax.get_legend() is None]
    entries = labelled(*axes)
    if any(len(labelled(ax)) == len(entries) for ax in axes):
        add_shared_legend(figure, entries, "outside upper center")
        return
    for ax in filter(labelled, axes):
        above = partial(ax.legend, loc="lower center", bbox_to_anchor=(0.5, 1), fontsize=10)
        legend = _widest_that_fits(above, labelled(ax), ax.bbox.width)
        points = legend.get_window_extent().height * 72 / figure.dpi
        ax.set_title(ax.get_title(), pad=points + 6)


def add_shared_legend(figure: Figure, entries: dict[str, Artist], where: Any) -> None:
    """Add a legend across the top of the figure."""
    if entries:
        _widest_that_fits(partial(figure.legend, loc=where), entries, 0.98 * figure.bbox.width)


def _widest_that_fits(
    add: Callable[..., Legend], entries: dict[str, Artist], room: float
) -> Legend:
    for columns in range(len(entries), 0, -1):
        legend = add(list(entries.values()), list(entries), ncols=columns)
        if columns == 1 or legend.get_window_extent().width <= room:
            break
        legend.remove()
    return legend
