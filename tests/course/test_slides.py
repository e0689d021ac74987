import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lib.course.slides import deck


def kind(slide_type, **metadata):
    return {"metadata": {"slideshow": {"slide_type": slide_type}, **metadata}}


def test_a_deck_holds_the_slides_and_nothing_else(tmp_path):
    result = new_output("stream", text="the result")
    figure = new_output("display_data", {"image/png": "AAAA", "text/plain": "area 1"})
    figure.metadata["image/png"] = {"alt": "A peak & a tail."}
    cells = [
        new_markdown_cell("# A & B\n[next](02_b.ipynb), [set](exercises/a.ipynb)", **kind("slide")),
        new_markdown_cell("self-study detail", **kind("skip")),
        new_code_cell(
            "folded_code", outputs=[result, figure], **kind("slide", tags=["hide-input"])
        ),
    ]
    nbformat.write(new_notebook(cells=cells), path := tmp_path / "01_a.ipynb")
    page = deck(path)
    assert "<title>A &amp; B</title>" in page
    assert 'href="02_b.html"' in page
    assert "the result" in page
    assert 'alt="A peak &amp; a tail."' in page
    for absent in ("self-study detail", "folded_code", ".ipynb"):
        assert absent not in page
