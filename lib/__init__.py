"""Bayesian inference for a binomial proportion: the code behind the course."""
