"""The mechanism behind every explorer: controls, a picture and a reading in words."""

import io
import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets
from PIL import Image

from lib.display import as_html
from lib.explore.canvas import ONE, Canvas, Layout, shared_canvas
from lib.explore.view import View
from lib.plots.figures import SHARPNESS, Picture, blank_canvas, pixels_of
from lib.plots.styles import WIDTH, course_settings


class Explorer(widgets.VBox):
    """Calls `scene(*axes, **values)` whenever a control moves.

    The scene draws with `lib.plots` and returns its reading, a sentence or two on each line.
    `rule(name)` may move other controls to keep the values valid, before anything is drawn.
    """

    def __init__(
        self,
        scene: Callable[..., str],
        controls: Mapping[str, Any],
        panels: Layout = ONE,
        rule: Callable[[str], None] | None = None,
        buttons: Sequence[widgets.Widget] = (),
    ) -> None:
        self.controls = dict(controls)
        self.picture = widgets.Image(format="jpeg", width=WIDTH, layout={"margin": "0"})
        self.caption = widgets.HTML(layout={"min_height": "72px"})
        self.reading = ""
        self._scene, self._rule, self._settling = scene, rule, False
        self._views: list[View] = []
        with course_settings():
            # A browser takes several milliseconds longer over a picture that it has to shrink.
            self.canvas = shared_canvas(scene.__qualname__, panels, 1)
            self._still = shared_canvas(scene.__qualname__, panels, SHARPNESS)
        self._refresh()
        for name, control in controls.items():
            control.observe(lambda _, name=name: self._moved(name), "value")
        grid = widgets.GridBox(
            [*controls.values(), *([widgets.HBox(buttons)] if buttons else [])],
            layout={"grid_template_columns": "repeat(auto-fit, minmax(330px, 1fr))"},
        )
        super().__init__([grid, self.picture, self.caption], layout={"max_width": f"{WIDTH}px"})

    def _moved(self, name: str) -> None:
        if self._settling:
            return
        self._settling = True
        try:
            if self._rule:
                self._rule(name)
            self._refresh()
        finally:
            self._settling = False

    def _refresh(self) -> None:
        file = io.BytesIO()
        with course_settings():
            # JPEG takes a tenth of the time of the fastest PNG.
            self._draw(self.canvas, self._views).save(file, "jpeg", quality=90, subsampling=0)
        self.picture.value = file.getvalue()
        lines = as_html(self.reading).replace("\n", "<br>")
        self.caption.value = f'<div style="font-size: 15px; line-height: 22px">{lines}</div>'

    def _draw(self, canvas: Canvas, views: list[View]) -> Image.Image:
        """Draw the scene. An empty list of `views` is filled from this first picture."""
        # A browser's 0.1 + 0.9 may not be 1, and Beta(0.999..., 1) is not flat.
        values = {
            name: float(f"{control.value:.13g}") if type(control.value) is float else control.value
            for name, control in self.controls.items()
        }
        canvas.clear()
        for ax in canvas.axes:
            ax.set_autoscale_on(not views)
        self.reading = self._scene(*canvas.axes, **values)
        if not views:
            views += map(View, canvas.axes)
        for view in views:
            view.follow()
        return canvas.draw()

    def __repr__(self) -> str:
        settings = ", ".join(f"{c.description} = {c.value:.10g}" for c in self.controls.values())
        return f"Explorer: {settings}\n{self.reading}"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and a still picture for wherever there is no kernel."""
        with course_settings():
            still = _with_caption(self._draw(self._still, []), self.reading)
        data, metadata = Picture.from_pixels(still, repr(self))._repr_mimebundle_()
        return {**super()._repr_mimebundle_(**options), **data}, metadata


def _with_caption(picture: Image.Image, reading: str) -> Image.Image:
    lines = [part for line in reading.splitlines() for part in textwrap.wrap(line, 96)]
    caption = blank_canvas(20 * len(lines) + 26, SHARPNESS)
    caption.figure.text(0.01, 0.97, "\n".join(lines), va="top", size=10, linespacing=1.4)
    hint = "Run this cell in Jupyter to get the sliders."
    caption.figure.text(0.99, 0.06, hint, ha="right", size=9, color="#595959", style="italic")
    caption.draw()
    words = pixels_of(caption)
    both = Image.new("RGBX", (picture.width, picture.height + words.height))
    both.paste(picture)
    both.paste(words, (0, picture.height))
    return both
