"""Values printed in textbooks and courses, matched to the digits printed."""

import pytest
from pytest import approx

from lib import Beta


@pytest.mark.parametrize(
    ("concentration", "printed"),
    [
        (2, [0.446, 0.415, 0.477]),
        (5, [0.446, 0.415, 0.477]),
        (10, [0.446, 0.415, 0.477]),
        (20, [0.447, 0.416, 0.478]),
        (100, [0.450, 0.420, 0.479]),
        (200, [0.453, 0.424, 0.481]),
    ],
)
def test_bayesian_data_analysis_table_2_1(concentration, printed):
    posterior = Beta.from_mean_concentration(0.485, concentration).update(y=437, n=980)
    assert [posterior.median(), *posterior.interval()] == approx(printed, abs=5e-4)


def test_bayesian_data_analysis_chapter_2():
    assert Beta(1, 1).update(y=241945, n=493472).sf(0.5) == approx(1.15e-42, abs=5e-45)
    posterior = Beta(1, 1).update(y=437, n=980)
    assert [posterior.mean(), posterior.std()] == approx([0.446, 0.016], abs=5e-4)
    girls = posterior.isf([0.5, 0.025, 0.975])
    assert girls == approx([0.446, 0.477, 0.415], abs=5e-4)
    assert (1 - girls) / girls == approx([1.24, 1.10, 1.41], abs=5e-3)


@pytest.mark.parametrize(
    ("prior", "y", "n", "x", "printed"),
    [
        (Beta(2, 4), 4, 6, 0.5, [0.5, 0.2712499, 0.7287501, 0.5]),
        (Beta(3, 5), 7, 10, 0.2, [0.5555556, 0.3640088, 0.7398856, 0.0004932497]),
    ],
)
def test_aalto_course_assignment_2(prior, y, n, x, printed):
    posterior = prior.update(y=y, n=n)
    found = [posterior.mean(), *posterior.interval(0.9), posterior.cdf(x)]
    assert found == approx(printed, rel=2e-7)


def test_learnbayes_beta_select():
    """LearnBayes interpolates on a grid and prints 2.67 and 7.37."""
    prior = Beta.from_quantiles({0.5: 0.25, 0.9: 0.45})
    assert [prior.alpha, prior.beta] == approx([2.668973864386933, 7.364790585308825], rel=1e-9)
