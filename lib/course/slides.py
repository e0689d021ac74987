"""`make slides`: export each lesson's slides as an HTML deck."""

import argparse
import re
from pathlib import Path

import nbformat
from nbconvert import SlidesExporter
from traitlets.config import Config

from lib.course.location import lessons

TEMPLATE = Path(__file__).with_name("deck.html.j2")


def deck(lesson: Path) -> str:
    """The lesson as one HTML page, from its stored outputs and without its folded code."""
    notebook = nbformat.read(lesson, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            # A link to a lesson leads to its deck; problem sets have none, so those become text.
            cell.source = re.sub(r"\]\((\w+)\.ipynb\)", r"](\1.html)", cell.source)
            cell.source = re.sub(r"\[([^][]+)\]\([\w/]+\.ipynb\)", r"\1", cell.source)
    exporter = SlidesExporter(
        config=Config(TagRemovePreprocessor={"enabled": True, "remove_input_tags": {"hide-input"}}),
        template_file=str(TEMPLATE),
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    title = notebook.cells[0].source.partition("\n")[0].lstrip("# ")
    return exporter.from_notebook_node(notebook, resources={"title": title})[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the decks")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in lessons():
        (folder / f"{lesson.stem}.html").write_text(deck(lesson), encoding="utf-8")
    print(f"Wrote {len(lessons())} decks to {folder}.")


if __name__ == "__main__":
    main()
