"""Time comparison, evidence, other priors and planning beside the plain scipy way of doing each.

The peers use `scipy.stats`, `quad` and `brentq`, and are told where the peak is, without which
they miss it at large n. Each pair of answers is compared before it is timed.
"""

import time
from bisect import bisect_left

import numpy as np
from scipy import stats
from scipy.integrate import quad
from scipy.optimize import brentq

from lib import Beta, BetaMixture, Density, bayes_factor_01, compare, coverage, sample_size
from lib.evidence import log_bayes_factor_01, p_value, prob_null
from lib.planning import expected_width, wald_interval, wilson_interval

UNIFORM, TAILS = Beta(1, 1), (0.025, 0.975)


def seconds(call):
    """The least processor time of one call, over about a third of a second."""
    times = []
    while sum(times) < 0.3 and len(times) < 200:
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return max(min(times), 1e-7)


def comparisons(y1, n1, y2, n2):
    first, second = stats.beta(y1 + 1, n1 - y1 + 1), stats.beta(y2 + 1, n2 - y2 + 1)
    span = second.interval(1 - 1e-12)

    def pair():
        return compare(UNIFORM.update(y=y1, n=n1), UNIFORM.update(y=y2, n=n2))

    def average(f):
        return quad(lambda p: second.pdf(p) * f(p), *span)[0]

    def interval(edge, low, high):
        return [
            brentq(lambda z, q=q: average(lambda p: first.cdf(edge(z, p))) - q, low, high)
            for q in TAILS
        ]

    def density(z):
        return average(lambda p: first.pdf(p + z))

    grid = np.linspace(*pair().difference.interval(0.999), 50)
    yield "prob_greater", lambda: pair().prob_greater(), lambda: average(first.sf)
    yield (
        "difference.pdf, 50 points",
        lambda: pair().difference.pdf(grid),
        lambda: list(map(density, grid)),
    )
    yield (
        "difference.interval",
        lambda: pair().difference.interval(),
        lambda: interval(np.add, -1, 1),
    )
    yield "ratio.interval", lambda: pair().ratio.interval(), lambda: interval(np.multiply, 0.1, 20)
    yield (
        "odds_ratio.interval",
        lambda: pair().odds_ratio.interval(),
        lambda: interval(lambda z, p: z * p / (1 - p + z * p), 0.1, 20),
    )


def tent(pi):
    return 1 + 10 * max(0, 1 - abs(pi - 0.485) / 0.1)


def one_sample(y, n):
    data, a, b = {"y": y, "n": n, "null": 0.485}, np.array([20, 1]), np.array([80, 1])

    def log_factor():
        return stats.binom.logpmf(y, n, 0.485) - stats.betabinom.logpmf(y, n, 1, 1)

    def mixture():
        weights = [0.9, 0.1] * stats.betabinom.pmf(y, n, a, b)
        weights /= weights.sum()
        return [
            brentq(lambda x, q=q: weights @ stats.beta.cdf(x, a + y, b + n - y) - q, 0, 1)
            for q in TAILS
        ]

    def tent_interval():
        low, high = stats.beta.interval(1 - 1e-12, y + 1, n - y + 1)

        def area(x):
            return quad(
                lambda p: tent(p) * stats.binom.pmf(y, n, p) * n,
                low,
                x,
                points=[0.385, 0.485, 0.585],
            )[0]

        total = area(high)
        return [brentq(lambda x, q=q: area(x) / total - q, low, high) for q in TAILS]

    def wald():
        return stats.norm.interval(0.95, y / n, np.sqrt(y * (n - y) / n**3))

    yield "log_bayes_factor_01", lambda: log_bayes_factor_01(UNIFORM, **data), log_factor
    yield "bayes_factor_01", lambda: bayes_factor_01(UNIFORM, **data), lambda: np.exp(log_factor())
    yield "prob_null", lambda: prob_null(UNIFORM, **data), lambda: 1 / (1 + np.exp(-log_factor()))
    yield "p_value", lambda: p_value(**data), lambda: stats.binomtest(y, n, 0.485).pvalue
    yield (
        "BetaMixture, update, interval",
        lambda: BetaMixture([0.9, 0.1], [Beta(20, 80), UNIFORM]).update(y=y, n=n).interval(),
        mixture,
    )
    yield (
        "Density, update, interval",
        lambda: Density(tent).update(y=y, n=n).interval(),
        tent_interval,
    )
    yield "wald_interval", lambda: wald_interval(y=y, n=n), wald
    yield (
        "wilson_interval",
        lambda: wilson_interval(y=y, n=n),
        lambda: stats.binomtest(y, n).proportion_ci(method="wilson"),
    )


def plans(n, width):
    pi = np.linspace(0.001, 0.999, 200)

    def summed_width(n):
        y = np.arange(n + 1)
        low, high = stats.beta.interval(0.95, 4 + y, 6 + n - y)
        return stats.betabinom.pmf(y, n, 4, 6) @ (high - low)

    def smallest():
        enough = 1
        while summed_width(enough) > width:
            enough *= 2
        return bisect_left(range(enough), True, enough // 2, key=lambda n: summed_width(n) <= width)

    def summed_coverage(pi):
        y, p = np.arange(n + 1), np.asarray(pi)[..., None]
        low, high = stats.beta.interval(0.95, 1 + y, 1 + n - y)
        return (stats.binom.pmf(y, n, p) * ((low <= p) & (p <= high))).sum(axis=-1)

    yield "expected_width", lambda: expected_width(Beta(4, 6), n=n), lambda: summed_width(n)
    yield "sample_size", lambda: sample_size(Beta(4, 6), width=width), smallest
    yield "coverage, one π", lambda: coverage(UNIFORM, n=n, pi=0.7), lambda: summed_coverage(0.7)
    yield "coverage, 200 π", lambda: coverage(UNIFORM, n=n, pi=pi), lambda: summed_coverage(pi)


def main():
    print("| case | ours | peer | ratio | target |\n|---|---|---|---|---|")
    for size, cases in [
        ("n = 55 and 52", comparisons(38, 55, 17, 52)),
        ("n = 980 and 493,472", comparisons(437, 980, 241945, 493472)),
        ("n = 20", one_sample(14, 20)),
        ("n = 493,472", one_sample(241945, 493472)),
        ("n = 73", plans(73, 0.2)),
        ("n = 33,227", plans(33227, 0.01)),
    ]:
        for name, ours, peer in cases:
            np.testing.assert_allclose(ours(), peer(), rtol=1e-5, err_msg=name)
            mine, theirs = seconds(ours), seconds(peer)
            times = f"{1e3 * mine:.3f} ms | {1e3 * theirs:.3f} ms (scipy)"
            print(f"| {name}, {size} | {times} | {theirs / mine:.1f}× | 2× |")


if __name__ == "__main__":
    main()
