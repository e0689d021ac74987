"""Sphinx settings for `make site`. The source folder is the top of the repository."""

from pathlib import Path

import nbformat
from sphinx.application import Sphinx

project = html_title = "binomial-bayes"
author = "the binomial-bayes authors"
extensions = ["myst_nb"]
root_doc = "README"
include_patterns = [
    "README.md",
    "CHANGELOG.md",
    "docs/*.md",
    "notebooks/*.ipynb",
    "notebooks/exercises/*.ipynb",
    "notebooks/solutions/*.ipynb",
]

nb_execution_mode = "off"  # the stored outputs are the ones that the tests checked
nb_render_markdown_format = "myst"
nb_render_error_lexer = "none"  # the errors that lessons show are sentences
myst_enable_extensions = ["amsmath", "dollarmath"]
myst_heading_anchors = 3
mathjax_path = "https://cdn.jsdelivr.net/npm/mathjax@3.2.2/es5/tex-chtml-full.js"

html_theme = "sphinx_book_theme"
html_theme_options = {
    "home_page_in_toc": True,
    "use_fullscreen_button": False,
    "navbar_persistent": [],  # or there are two search boxes
    "extra_footer": "A downloaded notebook runs wherever binomial-bayes is installed.",
}
html_static_path = ["course.css"]
html_css_files = ["course.css"]
html_sourcelink_suffix = ""  # so that the download button gives a notebook, not a .txt
html_show_copyright = False
html_extra_path = ["index.html"]


def add_navigation(app: Sphinx, docname: str, source: list[str]) -> None:
    """Give the README its contents here, since GitHub would show them as a block of code."""
    if docname == root_doc:
        source[0] += Path(__file__).with_name("navigation.md").read_text(encoding="utf-8")


def prepare_notebook(app: Sphinx, docname: str, source: list[str]) -> None:
    """Put each figure's description where myst-nb looks for alt text, and title the solutions."""
    if not docname.startswith("notebooks/"):
        return
    notebook = nbformat.reads(source[0], as_version=4)
    for cell in notebook.cells:
        shown = [out.get("metadata", {}).get("image/png", {}) for out in cell.get("outputs", [])]
        if descriptions := [picture["alt"] for picture in shown if "alt" in picture]:
            cell.metadata["mystnb"] = {"image": {"alt": " ".join(descriptions)}}
    if docname.startswith("notebooks/solutions/"):
        title = notebook.cells[0]
        title.source = title.source.replace("# Problem set", "# Solutions to set", 1)
    source[0] = nbformat.writes(notebook)


def setup(app: Sphinx) -> None:
    app.connect("source-read", prepare_notebook)
    app.connect("source-read", add_navigation)
