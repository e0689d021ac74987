"""Bayesian inference for a binomial proportion: the code behind the course."""

from lib.display import Table as Table
from lib.distributions.beta import Beta as Beta
