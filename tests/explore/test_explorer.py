"""The mechanism that all explorers share."""

import base64
import gc
import io

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image
from scipy import stats

from lib import Beta, explore
from lib.comparison import compare


def test_y_follows_n_down_in_a_single_frame():
    explorer, frames = explore.updating(y=15, n=20), []
    explorer.picture.observe(frames.append, "value")
    explorer.controls["n"].set_state({"value": 8})  # as the browser sends it
    assert (explorer.controls["y"].value, explorer.controls["y"].max, len(frames)) == (8, 8, 1)
    explorer.controls["y"].set_state({"value": 15})  # a message that was already on its way
    assert "After 8 of 8" in explorer.reading


@pytest.mark.parametrize("start", [(0.2, 0.6), (0.205, 0.6), (0.001, 0.003), (0.98, 0.999)])
def test_the_ends_of_an_interval_never_cross(start):
    low, high, *_ = explore.prior_from_interval(*start).controls.values()
    low.value = low.max
    assert low.value < high.value
    high.value = high.min
    assert low.value < high.value


def test_play_step_and_reset():
    explorer = explore.one_at_a_time(Beta(1, 1), outcomes=[1, 0])
    play, step, reset = explorer.children[0].children[-1].children
    step.click()
    assert "success, which adds 1 to α: Beta(1, 1) becomes Beta(2, 1)" in explorer.reading
    play.playing, play.value = True, 2
    assert "failure, which adds 1 to β: Beta(2, 1) becomes Beta(2, 2)" in explorer.reading
    step.click()
    assert (explorer.controls["seen"].value, play.playing) == (2, False)
    reset.click()
    assert (explorer.controls["seen"].value, play.value) == (0, 0)


def test_two_explorers_are_independent_and_keep_no_trace_of_earlier_frames():
    first = explore.updating()
    start = first.picture.value
    second = explore.updating(Beta(1, 1), y=241945, n=493472)
    other = second.picture.value
    first.controls["alpha"].value = 30
    assert second.picture.value == other
    second.controls["y"].value = 3
    first.controls["alpha"].value = 4
    assert first.picture.value == start


def test_running_a_cell_again_makes_no_new_figure():
    def figures():
        gc.collect()
        return sum(type(thing) is Figure for thing in gc.get_objects())

    explore.updating()
    before = figures()
    for _ in range(3):
        explore.updating()._repr_mimebundle_()
    assert figures() == before


def test_the_output_holds_the_widget_the_picture_and_the_reading():
    data, _ = explore.updating()._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).width == 1520
    assert data["text/plain"].splitlines()[:2] == [
        "Explorer: α = 4, β = 6, successes y = 15, trials n = 20",
        "After 15 of 20, the prior Beta(4, 6) becomes the posterior Beta(19, 11).",
    ]


def test_the_axes_stay_still_or_move_a_little_at_a_step():
    explorer, tops = explore.updating(), []
    for n in range(20, 60):
        explorer.controls["n"].value = n
        (ax,) = explorer.canvas.axes
        assert ax.get_xlim() == (0, 1)
        tops.append(ax.get_ylim()[1])
    assert tops[0] == tops[5] < tops[-1]
    assert np.abs(np.diff(np.log(tops))).max() < 0.03


def test_tick_marks_are_where_their_values_are():
    explorer = explore.beta_shapes()
    dark = np.asarray(Image.open(io.BytesIO(explorer.picture.value)).convert("L"))[::-1] < 160
    (ax,) = explorer.canvas.axes
    across = np.flatnonzero(dark[int(ax.bbox.y0) - 4])
    values = ax.transData.inverted().transform([(x + 0.5, 0) for x in across])[:, 0]
    assert set(values[values > -0.01].round(2)) == {0, 0.2, 0.4, 0.6, 0.8, 1}
    dark[: int(ax.bbox.y0) - 8] = False  # the other axis's labels reach into this column
    up = np.flatnonzero(dark[:, int(ax.bbox.x0) - 4])
    values = ax.transData.inverted().transform([(0, y + 0.5) for y in up])[:, 1]
    assert set(values.round(1)) == {0, 0.5, 1, 1.5}


def test_the_bars_are_the_two_predictions():
    (ax,) = explore.prediction(y=14, n=20, n_new=5).canvas.axes
    averaged, plug_in = (patch.get_path().vertices[1::5, 1] for patch in ax.patches)
    assert averaged == pytest.approx(stats.betabinom.pmf(range(6), 5, 15, 7))
    assert plug_in == pytest.approx(stats.binom.pmf(range(6), 5, 0.7))


@pytest.mark.parametrize("counts", [(38, 55, 17, 52), (241945, 493472, 2, 5), (0, 30, 30, 30)])
def test_the_sketch_of_a_difference_is_close_to_the_exact_density(counts):
    y1, n1, y2, n2 = counts
    _, right = explore.two_proportions(y1=y1, n1=n1, y2=y2, n2=n2).canvas.axes
    x, heights = (values[::9] for values in right.lines[0].get_data())
    exact = compare(Beta(1, 1).update(y=y1, n=n1), Beta(1, 1).update(y=y2, n=n2)).difference.pdf(x)
    assert heights == pytest.approx(exact, abs=0.02 * exact.max())


@pytest.mark.parametrize(
    ("start", "error", "words"),
    [
        (lambda: explore.updating(y=20, n=14), ValueError, "swapped"),
        (lambda: explore.updating((4, 6)), TypeError, r"such as Beta\(4, 6\)"),
        (lambda: explore.updating(y=[1, 2]), TypeError, "one number"),
        (lambda: explore.intervals(mass=95), ValueError, "write 0.95"),
        (lambda: explore.one_at_a_time(outcomes=[1, 2]), ValueError, "list of 1s"),
        (lambda: explore.prediction(n_new=10**9), ValueError, "at most 5000"),
        (lambda: explore.coverage(n=0), ValueError, "at least one trial"),
    ],
)
def test_bad_input_is_explained(start, error, words):
    with pytest.raises(error, match=words):
        start()
