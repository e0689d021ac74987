"""Weighing H₀, that π equals a null value, against H₁, that π is drawn from a prior."""

from bisect import bisect_left

import numpy as np
from scipy import special

from lib import checks, display
from lib.checks import Numbers
from lib.distributions.beta import Beta
from lib.distributions.priors import Prior, check_prior
from lib.numerics import tails
from lib.numerics.log_density import beta_logpdf, binomial_logpmf
from lib.numerics.results import exp, plain


def _data(y: Numbers, n: Numbers) -> tuple[Numbers, Numbers]:
    y, n = checks.counts(y, n)
    checks.require(n <= checks.MAX_SHAPE, "n = {} is too large. It can be up to 1e10.", n)
    return y, n


def log_bayes_factor_01(prior: Prior, *, y: Numbers, n: Numbers, null: Numbers) -> Numbers:
    """log p(y | H₀) − log p(y | H₁): positive when the data favour H₀."""
    check_prior(prior)
    y, n = _data(y, n)
    null = checks.probability("null", null)
    checks.paired("The counts and null", n - y, null)
    # Savage-Dickey is the quicker route, unless the two logs are so large that digits cancel.
    if isinstance(prior, Beta) and np.all(abs(before := prior.logpdf(null)) < 1e4):
        return plain(beta_logpdf(prior._a + y, prior._b + (n - y), null) - before)
    return plain(binomial_logpmf(y, n, null) - prior.log_marginal_likelihood(y=y, n=n))


def bayes_factor_01(prior: Prior, *, y: Numbers, n: Numbers, null: Numbers) -> Numbers:
    """p(y | H₀) / p(y | H₁): above 1 when the data favour H₀."""
    log = log_bayes_factor_01(prior, y=y, n=n, null=null)
    # One tiny factor prints as a power of ten. In an array it would pass for 0.
    too_small = np.ndim(log) > 0 and (log < display.LOG_SMALLEST) & (log > -np.inf)
    checks.require(
        np.logical_not((log > -display.LOG_SMALLEST) | too_small),
        "The Bayes factor is about 10 to the power {}, which a floating-point number cannot hold. "
        "Use lib.evidence.log_bayes_factor_01.",
        np.round(log / np.log(10)),
    )
    return exp(log)


def prob_null(
    prior: Prior, *, y: Numbers, n: Numbers, null: Numbers, prior_prob: Numbers = 0.5
) -> Numbers:
    """P(H₀ | y), given that P(H₀) was `prior_prob`: posterior odds = prior odds × BF₀₁."""
    prior_log_odds = special.logit(checks.probability("prior_prob", prior_prob, strict=True))
    return exp(special.log_expit(prior_log_odds + log_bayes_factor_01(prior, y=y, n=n, null=null)))


def p_value(*, y: int, n: int, null: float) -> float:
    """The probability under H₀ of all counts that are no more likely than y."""
    y, n = map(checks.single, "yn", _data(y, n))
    null = checks.single("null", checks.probability("null", null))
    bar = binomial_logpmf(y, n, null) + 1e-10  # a tie counts, whichever way it was rounded
    mode = min(int((n + 1) * null), n)
    if binomial_logpmf(mode, n, null) <= bar:
        return 1.0
    # The counts more likely than y run from `first` up to, but not including, `stop`.
    # One end of that run is next to y itself.
    counts, first, stop = range(n + 1), y + 1, y
    if y < mode:
        stop = bisect_left(counts, True, mode, key=lambda k: binomial_logpmf(k, n, null) <= bar)
    else:
        first = bisect_left(counts, True, 0, mode, key=lambda k: binomial_logpmf(k, n, null) > bar)
    below = tails.log_tail(float(first), n - first + 1.0, null, True) if first else -np.inf
    above = tails.log_tail(float(stop), n - stop + 1.0, null, False) if stop <= n else -np.inf
    return exp(np.logaddexp(below, above))
