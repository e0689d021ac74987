"""One look for every figure. Roles differ in line style as well as in colour."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

from matplotlib import rc_context
from matplotlib.rcsetup import cycler

WIDTH = 760  # CSS pixels, at 100 to the inch

# Okabe and Ito's palette, which survives the common kinds of colour blindness.
BLUE, ORANGE, GREEN = "#0072B2", "#E69F00", "#009E73"
VERMILION, PURPLE, GREY, INK = "#D55E00", "#CC79A7", "#8C8C8C", "#222222"

ROLES = {
    "prior": (ORANGE, "--"),
    "likelihood": (GREEN, ":"),
    "posterior": (BLUE, "-"),
    "approximation": (VERMILION, "-."),
    "predictive": (PURPLE, "-"),
    "plug-in": (VERMILION, "-."),
    "simulation": (GREY, "-"),
}

# For curves that are compared with each other and have no role.
SERIES: list[dict[str, Any]] = [
    {"color": BLUE, "linestyle": "-"},
    {"color": VERMILION, "linestyle": "-."},
    {"color": INK, "linestyle": (0, (1, 1))},
    {"color": PURPLE, "linestyle": (0, (6, 1.5))},
    {"color": "#56B4E9", "linestyle": (0, (2, 1))},
    {"color": GREY, "linestyle": (0, (4, 1, 1, 1, 1, 1))},
]

SETTINGS: dict[Any, Any] = {
    "axes.facecolor": "white",
    "axes.formatter.useoffset": False,
    "axes.labelsize": 12,
    "axes.prop_cycle": cycler(color=[line["color"] for line in SERIES]),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 12,
    "axes.xmargin": 0.04,
    "axes.ymargin": 0.06,
    "figure.constrained_layout.hspace": 0.07,
    "figure.constrained_layout.wspace": 0.04,
    "figure.facecolor": "white",
    "font.family": "DejaVu Sans",
    "font.size": 11,
    "legend.borderaxespad": 0.1,
    "legend.borderpad": 0.2,
    "legend.columnspacing": 1.3,
    "legend.frameon": False,
    "legend.handlelength": 2.4,
    "legend.handletextpad": 0.5,
    "legend.labelspacing": 0.25,
    "lines.linewidth": 2.4,
}

# matplotlib's settings are global, and JupyterLab may answer a slider on a second thread.
_drawing = RLock()


@contextmanager
def course_settings() -> Iterator[None]:
    """Apply the course's matplotlib settings, and put the old ones back afterwards."""
    with _drawing, rc_context(SETTINGS):
        yield


def style(role: str) -> dict[str, Any]:
    """The keywords that draw a line in the colour and line style of `role`."""
    if role not in ROLES:
        raise ValueError(f"There is no role {role!r}. Choose one of: {', '.join(ROLES)}.")
    colour, dashes = ROLES[role]
    return {"color": colour, "linestyle": dashes}
