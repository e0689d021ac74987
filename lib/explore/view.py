"""Axis limits that keep the curves in view without jumping."""

from matplotlib.axes import Axes

from lib.plots.ranges import widen_to_whole_range


class View:
    """Holds the starting limits of an Axes, and stretches them only as the curves push them.

    The limits are a continuous function of the curves. Those that a scene sets are left to it.
    """

    def __init__(self, ax: Axes) -> None:
        widen_to_whole_range(ax, beyond=0.03)
        self._ax = ax
        self._across = ax.get_xlim() if ax.get_autoscalex_on() else None
        self._top = 1.3 * ax.dataLim.y1 if ax.get_autoscaley_on() else None

    def follow(self) -> None:
        """Fit the limits to what is on the Axes now."""
        ax = self._ax
        if self._across:
            shared = [other.dataLim for other in ax.get_shared_x_axes().get_siblings(ax)]
            ends = [*self._across, *(end for box in shared for end in box.intervalx)]
            if (limits := (min(ends), max(ends))) != ax.get_xlim():
                ax.set_xlim(limits)
        if self._top:
            peak = ax.dataLim.y1
            if (limits := (0, min(max(self._top, 1.04 * peak), 2.5 * peak))) != ax.get_ylim():
                ax.set_ylim(limits)
