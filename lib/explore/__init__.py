"""Figures with sliders. Make one of these calls the last line of a notebook cell."""

from lib.explore.counts import binomial, prediction
from lib.explore.further import bayes_factor, coverage, mixture_prior, two_proportions
from lib.explore.posteriors import growing_sample, intervals, one_at_a_time, updating
from lib.explore.priors import beta_shapes, prior_from_interval, prior_from_mean

__all__ = [
    "bayes_factor",
    "beta_shapes",
    "binomial",
    "coverage",
    "growing_sample",
    "intervals",
    "mixture_prior",
    "one_at_a_time",
    "prediction",
    "prior_from_interval",
    "prior_from_mean",
    "two_proportions",
    "updating",
]
