"""The explorers in a real JupyterLab. Needs Chromium; `make test-tools` runs it."""

import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from lib import explore

LESSON = Path(__file__).parents[2] / "notebooks" / "07_conjugate_prior.ipynb"
CUT_OFF = """output => [...output.querySelectorAll(".widget-label, .widget-readout, button")]
    .filter(part => part.scrollWidth > part.clientWidth).map(part => part.textContent)"""

expect.set_options(timeout=60_000)


def test_a_lesson_shows_its_picture_and_then_follows_the_slider(lab, driver):
    shutil.copy(LESSON, lab.folder)
    page = lab.open(LESSON.name)
    # Folded code is not on the page, so find the cell by its place in the notebook.
    sources = [cell.source for cell in nbformat.read(LESSON, 4).cells]
    place = next(i for i, source in enumerate(sources) if "explore.updating(" in source)
    cell = page.locator(".jp-Notebook .jp-Cell").nth(place)
    cell.scroll_into_view_if_needed()
    output = cell.locator(".jp-Cell-outputArea")
    expect(output.locator("img[src^='data:image/png']")).to_be_visible()

    driver.run_all(page)
    alpha = float(output.locator(".widget-readout").first.text_content())
    y = int(output.locator(".widget-readout").nth(2).text_content())
    expect(output).to_contain_text(f"becomes the posterior Beta({alpha + y:g},")
    before = output.locator("img").screenshot()
    driver.press(output, "ArrowRight")
    expect(output).to_contain_text(f"becomes the posterior Beta({alpha + 0.5 + y:g},")
    assert output.locator("img").screenshot() != before
    page.close()


@pytest.fixture(scope="module")
def outputs(lab):
    calls = {name: f"{name}()" for name in explore.__all__}
    calls["large"] = "updating(Beta(8.317, 1234.5), y=241945, n=493472)"
    calls["dragged"] = "updating()"
    sources = [f"from lib import Beta, explore\nexplore.{call}" for call in calls.values()]
    page, outputs = lab.run_cells("explorers.ipynb", sources)
    yield dict(zip(calls, outputs, strict=True))
    page.close()


@pytest.mark.parametrize("name", [*explore.__all__, "large"])
def test_it_fits_a_slide_and_answers_the_keyboard(outputs, driver, name):
    output = outputs[name]
    box, reading = output.locator(".widget-vbox"), output.locator(".widget-html-content")
    before, size = reading.text_content(), box.bounding_box()
    assert size["width"] <= 800
    assert size["height"] <= 560
    assert output.evaluate(CUT_OFF) == []
    driver.press(output, "ArrowRight")
    expect(reading).not_to_have_text(before)
    assert box.bounding_box()["height"] == size["height"]


def test_the_browser_does_not_round_a_starting_value(outputs):
    expect(outputs["large"]).to_contain_text(", 1234.5) becomes")


def test_a_burst_of_moves_ends_on_the_last_and_skips_stale_frames(outputs, driver):
    output = outputs["dragged"]
    output.evaluate("""output => {
        window.frames_seen = 0;
        new MutationObserver(changes => window.frames_seen += changes.length)
            .observe(output.querySelector("img"), {attributeFilter: ["src"]});
        const trials = output.querySelectorAll(".noUi-handle")[3];
        for (let i = 0; i < 20; i++)
            trials.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowLeft"}));
    }""")
    expect(output).to_contain_text("After 0 of 0")
    assert output.page.evaluate("window.frames_seen") <= 3
    driver.press(output, "ArrowRight", slider=3)
    driver.press(output, "ArrowRight", slider=2)
    expect(output).to_contain_text("After 1 of 1")


def test_play_runs_to_the_end_and_the_buttons_answer_the_keyboard(lab):
    source = "from lib import explore\nexplore.one_at_a_time(outcomes=[1, 0, 1])"
    page, (output,) = lab.run_cells("play.ipynb", [source])
    output.get_by_role("button", name="Step").press("Enter")
    expect(output).to_contain_text("After 1 of 1")
    output.locator(".widget-play button").first.press("Space")
    expect(output).to_contain_text("After 2 of 3")
    output.get_by_role("button", name="Reset").press("Enter")
    expect(output).to_contain_text("Nothing has been seen yet")
    page.close()
