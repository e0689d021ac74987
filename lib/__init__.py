"""Bayesian inference for a binomial proportion: the code behind the course."""

from lib.comparison import compare as compare
from lib.data import read_counts as read_counts
from lib.display import Table as Table
from lib.distributions.beta import Beta as Beta
from lib.distributions.density import Density as Density
from lib.distributions.mixture import BetaMixture as BetaMixture
from lib.evidence import bayes_factor_01 as bayes_factor_01
from lib.planning import coverage as coverage
from lib.planning import sample_size as sample_size
