"""The general search by level, on densities whose regions are known by other means."""

import numpy as np
import pytest
from pytest import approx

from lib import Beta
from lib.distributions.summaries import Continuous


class SearchedBeta(Beta):
    mode, _region = Continuous.mode, Continuous._region

    def _turning_points(self):
        a, b = self.alpha - 1, self.beta - 1
        return [a / (a + b)] if a * b > 0 else [0.3]


@pytest.mark.parametrize("shapes", [(15, 7), (0.5, 0.7), (0.2, 3), (21, 1), (1, 1), (1e8, 3e8)])
@pytest.mark.parametrize("mass", [0.3, 0.95])
def test_the_search_finds_a_betas_region(shapes, mass):
    found = np.array(SearchedBeta(*shapes).hpd_region(mass))
    assert found == approx(np.array(Beta(*shapes).hpd_region(mass)), rel=1e-8)


def test_modes():
    assert SearchedBeta(15, 7).mode() == 0.7
    assert SearchedBeta(0.2, 3).mode() == 0
    for shapes, words in [((1, 1), "flat"), ((0.5, 0.7), "as high at 0 as at 1")]:
        with pytest.raises(ValueError, match=words):
            SearchedBeta(*shapes).mode()


def test_ends_that_doubles_cannot_place_are_refused():
    with pytest.raises(ValueError, match="too close to 0 or 1"):
        SearchedBeta(0.01, 0.01).hpd_region(0.5)
