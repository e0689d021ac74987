"""What is drawn, held against scipy.stats."""

import io

import matplotlib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib._pylab_helpers import Gcf
from matplotlib.figure import Figure
from PIL import Image
from scipy import stats

from lib import Beta, plots
from lib.comparison import compare
from lib.distributions.mixture import BetaMixture
from lib.plots import figures


@pytest.fixture
def ax():
    return Figure().add_subplot()


@pytest.fixture
def shown(monkeypatch):
    pictures = []
    monkeypatch.setattr(figures, "display", pictures.append)
    return pictures


def area(polygon):
    x, height = polygon.get_xy()[:-1].T
    return np.trapezoid(height, x)


def bar_tops(patch):
    corners = patch.get_path().vertices.reshape(-1, 5, 2)
    return corners[:, 1:3, 0].mean(axis=1), corners[:, 1, 1]


shapes = st.floats(-1, 6).map(lambda power: 10**power)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(shapes, shapes)
def test_any_beta_is_drawn_truly_with_its_mass_in_view(a, b):
    ax, truth = Figure().add_subplot(), stats.beta(a, b)
    x, heights = plots.density(ax, Beta(a, b)).get_data()
    (left, right), top = ax.get_xlim(), ax.get_ylim()[1]
    assert np.minimum(heights, top) == pytest.approx(np.minimum(truth.pdf(x), top), rel=1e-6)
    assert 0 <= left < right <= 1
    assert truth.cdf(right) - truth.cdf(left) > 0.998
    assert right - left < 25 * truth.std()
    if min(a, b) > 1:
        assert 0.9 * top < truth.pdf((a - 1) / (a + b - 2)) < top


def test_updating_draws_three_curves_and_the_interval(ax):
    plots.updating(ax, Beta(4, 6), y=15, n=20, mass=0.9)
    truths = {"prior": (4, 6), "scaled likelihood": (16, 6), "posterior": (19, 11)}
    assert [line.get_label() for line in ax.lines] == list(truths)
    for line, shape in zip(ax.lines, truths.values(), strict=True):
        assert line.get_ydata() == pytest.approx(stats.beta.pdf(line.get_xdata(), *shape))
    assert len({line.get_linestyle() for line in ax.lines}) == 3
    assert area(ax.patches[0]) == pytest.approx(0.9, abs=1e-3)


def test_a_wide_prior_does_not_hide_laplaces_posterior(ax):
    plots.updating(ax, Beta(1, 1), y=241945, n=493472)
    assert ax.get_xlim() == pytest.approx((0.4878, 0.4928), abs=3e-4)


def test_the_unscaled_likelihood_is_the_binomial_probability(ax):
    x, heights = plots.likelihood(ax, y=7, n=10, scaled=False).get_data()
    assert heights == pytest.approx(stats.binom.pmf(7, 10, x))


@pytest.mark.parametrize(
    "distribution",
    [
        Beta(15, 7).normal_approx(),
        BetaMixture([0.5, 0.5], [Beta(2e4, 8e4), Beta(8, 2)]),
        compare(Beta(39, 18), Beta(18, 36)).difference,
        compare(Beta(39, 18), Beta(18, 36)).odds_ratio,
        stats.gamma(3),
    ],
)
def test_shaded_tails_have_the_right_area(ax, distribution):
    cut = distribution.ppf(0.7)
    assert area(plots.shade(ax, distribution, low=cut)) == pytest.approx(0.3, abs=3e-3)
    assert area(plots.shade(ax, distribution, high=cut)) == pytest.approx(0.7, abs=3e-3)


def test_a_kernel_too_small_for_matplotlib_is_scaled_and_says_so(ax):
    x = np.linspace(0, 1, 101)
    line = plots.curve(ax, x, x**600 * (1 - x) ** 400, label="kernel")
    assert line.get_label() == "kernel × $10^{293}$"
    assert line.get_ydata()[60] == pytest.approx(0.6**600 * 0.4**400 * 1e293)


def test_bars_stand_at_their_counts(ax):
    probabilities = stats.binom.pmf(range(6), 5, 0.7)
    plots.pmf(ax, range(6), probabilities, highlight=[4, 5])
    plots.pmfs(ax, range(6), {"one": probabilities, "other": probabilities[::-1]})
    dark, faded, one, other = map(np.array, map(bar_tops, ax.patches))
    assert dark == pytest.approx(np.array([[4, 5], probabilities[4:]]))
    assert faded == pytest.approx(np.array([range(4), probabilities[:4]]))
    assert one == pytest.approx(np.array([np.arange(6) - 0.2, probabilities]))
    assert other == pytest.approx(np.array([np.arange(6) + 0.2, probabilities[::-1]]))


def test_a_histogram_has_area_one(ax):
    plots.histogram(ax, np.random.default_rng(0).beta(3, 4, 500), bins=10)
    assert sum(bar.get_width() * bar.get_height() for bar in ax.patches) == pytest.approx(1)


def test_intervals_are_stacked_in_order(ax):
    plots.intervals(ax, {"dot": (0.1, 0.2, 0.4), "pieces": [(0, 0.3), (0.7, 1)]})
    drawn = [(list(line.get_xdata()), line.get_ydata()[0]) for line in ax.lines]
    assert drawn == [([0.1, 0.4], 0), ([0.2], 0), ([0, 0.3], 1), ([0.7, 1], 1)]
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["dot", "pieces"]


def test_a_figure_is_repeatable_described_and_leaves_nothing_behind(shown):
    before = matplotlib.rcParams.copy(), Gcf.get_num_fig_managers()
    for _ in range(2):
        with plots.figure("A hump.") as ax:
            plots.density(ax, Beta(15, 7))
    first, second = shown
    data, metadata = first._repr_mimebundle_()
    assert first.png == second.png
    assert Image.open(io.BytesIO(first.png)).size == (1520, 680)
    assert metadata["image/png"]["alt"] == "A hump."
    assert data["text/plain"] == "A hump.\n  posterior: area 1, centre 0.682"
    assert ax.get_xlim() == (0, 1)
    assert (matplotlib.rcParams.copy(), Gcf.get_num_fig_managers()) == before


def test_the_text_of_a_figure_tells_which_area_is_shaded(shown):
    with plots.figure("A ramp.") as ax:
        plots.shade(ax, Beta(2, 1), high=0.6, label="left")
        plots.shade(ax, Beta(2, 1), low=0.6, label="right")
        plots.mark(ax, 0.6, "cut")
    assert shown[0].details == (
        "cut: at 0.6",
        "left: area 0.36, centre 0.4",
        "right: area 0.64, centre 0.817",
    )


def test_limits_and_labels_set_in_the_block_are_kept(shown):
    with plots.figure("A hump.") as ax:
        ax.set(xlim=(0.5, 0.8), xlabel="cure rate")
        plots.density(ax, Beta(15, 7))
    assert (ax.get_xlim(), ax.get_xlabel()) == ((0.5, 0.8), "cure rate")


@pytest.mark.parametrize("alike", [True, False])
def test_legends_are_inside_the_figure_and_off_the_curves(shown, alike):
    with plots.panels("Two sets of curves.", ["left", "right"]) as axes:
        for side, ax in enumerate(axes):
            plots.densities(
                ax, {f"a long label, {k} {alike or side}": Beta(k, 2) for k in range(1, 5)}
            )
    figure = axes[0].figure
    legends = figure.legends if alike else [ax.get_legend() for ax in axes]
    assert len(legends) == (1 if alike else 2)
    for box in (legend.get_window_extent() for legend in legends):
        assert 0 <= box.x0 < box.x1 <= figure.bbox.x1
        assert max(ax.bbox.y1 for ax in axes) <= box.y0 < box.y1 <= figure.bbox.y1


def test_a_block_that_fails_shows_nothing_and_restores_the_settings(shown):
    with pytest.raises(ValueError, match="swapped"), plots.figure("Nothing.") as ax:
        plots.likelihood(ax, y=20, n=14)
    assert not shown
    assert matplotlib.rcParams["axes.spines.top"]


@pytest.mark.parametrize(
    ("draw", "error", "words"),
    [
        (lambda ax: plots.density(ax, Beta(1, 1), "postrior"), ValueError, "Choose one of"),
        (lambda ax: plots.density(ax, Beta(1, 1).predictive(n=3)), TypeError, "plots.pmf"),
        (lambda ax: plots.density(ax, Beta([1, 2], 1)), ValueError, "one at a time"),
        (lambda ax: plots.shade(ax, Beta(1, 1), 0.7, 0.2), ValueError, "swapped"),
        (lambda ax: plots.pmf(ax, [0, 1], [1]), ValueError, "each count"),
        (lambda ax: plots.intervals(ax, {"one": [1]}), ValueError, "low, high"),
        (lambda ax: plots.figure("").__enter__(), ValueError, "Describe"),
        (lambda ax: plots.panels("Two.", 2).__enter__(), ValueError, "title for each"),
    ],
)
def test_bad_input_is_explained(ax, draw, error, words):
    with pytest.raises(error, match=words):
        draw(ax)
