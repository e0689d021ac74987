"""A lesson as live slides, with the settings of `binomial-bayes present`."""

import shutil

import nbformat

from lib.course.cli import PRESENTING
from lib.course.location import lessons

START = """() => {
    jupyterapp.shell.currentWidget.content.activeCellIndex = 0;
    return jupyterapp.commands.execute("deck:toggle").then(() => null);
}"""
IS_SHOWING = """place => {
    const notebook = jupyterapp.shell.currentWidget.content;
    const box = notebook.activeCell.node.getBoundingClientRect();
    return notebook.activeCellIndex === place && box.top >= 0 && box.bottom <= innerHeight;
}"""


def test_space_shows_each_cell_of_the_slides_in_turn_and_whole(driver):
    lesson = lessons()[0]
    kinds = [cell.metadata.slideshow.slide_type for cell in nbformat.read(lesson, 4).cells]
    with driver.running_lab(f"--LabApp.app_settings_dir={PRESENTING}") as lab:
        shutil.copy(lesson, lab.folder)
        page = lab.open(lesson.name)
        page.set_viewport_size({"width": 1280, "height": 720})
        driver.run_all(page)
        page.evaluate(START)
        page.locator(".jp-Deck").wait_for()
        for place in (place for place, kind in enumerate(kinds) if kind != "skip"):
            page.wait_for_function(IS_SHOWING, arg=place)
            page.keyboard.press("Space")
