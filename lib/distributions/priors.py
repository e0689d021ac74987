"""The three kinds of prior."""

from typing import TypeAlias

from lib.distributions.beta import Beta
from lib.distributions.density import Density
from lib.distributions.mixture import BetaMixture

Prior: TypeAlias = Beta | BetaMixture | Density


def check_prior(prior: object) -> None:
    """Raise TypeError for anything that cannot be updated with data."""
    if not isinstance(prior, Prior):
        raise TypeError(
            "The prior must be a Beta, a BetaMixture or a Density, such as Beta(1, 1), "
            f"not a value of type {type(prior).__name__}."
        )
