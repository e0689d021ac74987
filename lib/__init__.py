"""Bayesian inference for a binomial proportion: the code behind the course."""

from lib.data import read_counts as read_counts
from lib.display import Table as Table
from lib.distributions.beta import Beta as Beta
