"""Where the course's notebooks are, in an installed wheel or in a checkout."""

from pathlib import Path

_IN_WHEEL = Path(__file__).resolve().parent / "notebooks"
_IN_CHECKOUT = Path(__file__).resolve().parents[2] / "notebooks"

NOTEBOOKS = _IN_WHEEL if _IN_WHEEL.is_dir() else _IN_CHECKOUT


def lessons() -> list[Path]:
    """The lessons, in reading order."""
    return sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))


def solutions() -> list[Path]:
    """The problem sets with their answers, in reading order."""
    return sorted(NOTEBOOKS.glob("solutions/*.ipynb"))
