import nbformat
import pytest

from lib.course.location import NOTEBOOKS


@pytest.fixture
def shown():
    """A lesson's stored text output. Re-executing accepts any number; these tests do not."""

    def read(lesson):
        cells = nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", 4).cells
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        return "\n".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)

    return read
