"""What nbval cannot see: a cell that it would pass without comparing, dead links, stray output."""

import json
import re

import nbformat
import pytest

from lib.course.location import NOTEBOOKS, lessons, solutions
from lib.exercises import exercise

EVERY_NOTEBOOK = [*lessons(), *solutions(), *sorted(NOTEBOOKS.glob("exercises/*.ipynb"))]
ROOT = NOTEBOOKS.parent
RAW_OUTPUT = r"site-packages|np\.(float|int|str_|True_|False_)| at 0x|widget-view"


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: p.relative_to(ROOT).as_posix())


def cells(path, cell_type=None):
    found = nbformat.read(path, 4).cells
    return [cell for cell in found if cell_type in (None, cell.cell_type)]


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(cell.source for cell in cells(path, "markdown"))


@each(EVERY_NOTEBOOK)
def test_every_cell_was_run_in_order_and_none_escapes_nbval(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        marks = cell.source + json.dumps(cell.metadata)
        assert not re.search("nbval|skip-execution|ignore.output", marks, re.IGNORECASE)


@each(EVERY_NOTEBOOK)
def test_outputs_are_clean_and_pictures_are_described(path):
    for cell in cells(path, "code"):
        for output in cell.outputs:
            assert output.get("name") != "stderr"
            assert not re.search(RAW_OUTPUT, json.dumps(output))
            if "image/png" in output.get("data", {}):
                assert len(output.metadata["image/png"]["alt"].split()) > 5


@each([*EVERY_NOTEBOOK, *sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))])
def test_links_lead_somewhere(path):
    text = re.sub(r"```.*?```|`[^`]*`|\$\$.*?\$\$", "", prose(path), flags=re.DOTALL)
    for target in re.findall(r"\]\((?!https?:)([\w./-]+\.\w+)[#)]", text):
        linked = (path.parent / target).resolve()
        assert linked.exists(), target
        if path.suffix == ".ipynb":
            assert linked.is_relative_to(NOTEBOOKS), f"a copied course would lack {target}"


@each([ROOT / "docs/notes-map.md", ROOT / "docs/teaching.md"])
def test_the_headings_and_exercises_that_a_table_names_exist(path):
    rows = re.findall(
        r"\| \[\d+\]\(\.\./(\S+)\) \| ([^|]+) \|([^|\n]*)\|$", prose(path), re.MULTILINE
    )
    assert len(rows) > 10
    for lesson, headings, exercises in rows:
        text = re.sub(r"\\text|[${}]", "", prose(ROOT / lesson))
        text = text.replace("\\pi", "π").replace("\\geq", "≥")
        found = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert set(headings.split("; ")) <= {*found, "its problem set"}, lesson
        for name in re.findall("`(.+?)`", exercises):
            assert exercise(name).question


@each(lessons())
def test_every_cell_of_a_lesson_has_its_place_in_the_slides(path):
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in cells(path)]
    assert kinds[0] == "slide"
    assert "skip" in kinds
    assert kinds.count("slide") >= 5
    assert "subslide" not in kinds, "jupyterlab-deck can jump over a sub-slide"


@each(lessons()[1:])
def test_a_lesson_has_a_quick_check_a_problem_set_and_a_way_in(path):
    assert "## Quick check" in prose(path)
    assert f"(exercises/{path.name})" in prose(path)
    assert f"({path.name})" in prose(lessons()[lessons().index(path) - 1])
    assert f"(notebooks/{path.name})" in prose(ROOT / "README.md")


@each(lessons())
def test_the_decimals_of_a_recap_are_ones_that_a_cell_shows(path):
    outputs = [output for cell in cells(path, "code") for output in cell.outputs]
    text = " ".join(
        output.get("text") or output.data["text/plain"]
        for output in outputs
        if "ename" not in output
    )
    shown = [float(number) for number in re.findall(r"\d+\.\d+", text)]
    for quoted in re.findall(r"\d+\.\d{3,}", prose(path).partition("## Recap")[2]):
        half_a_digit = 0.5001 * 10.0 ** -len(quoted.partition(".")[2])
        assert any(abs(value - float(quoted)) <= half_a_digit for value in shown), quoted
