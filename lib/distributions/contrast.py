"""The difference, ratio or odds ratio of two independent beta variables."""

import numpy as np
from scipy import special

from lib import checks
from lib.checks import Numbers
from lib.distributions.beta import Beta
from lib.distributions.summaries import Distribution
from lib.numerics.log_odds import LogOdds, softplus
from lib.numerics.quadrature import integrate
from lib.numerics.results import exp
from lib.numerics.roots import solve_increasing

# First panels, in u where t = centre + scale × sinh(u): close near the peak, vast in the tails.
_EDGES = np.array([-32, -2.4, -1.1, -0.45, 0, 0.45, 1.1, 2.4, 32])


class Contrast(Distribution):
    """The distribution of π₁ − π₂, of π₁ / π₂ or of the odds ratio.

    The work is done with c, the difference or the log of a ratio. Swapping the groups turns c
    into −c, so only c ≤ 0 needs a formula. Each answer is then one integral over t, along the
    curve on which the contrast equals c:

        odds₁ = w / (p + e⁻ᵗ),    odds₂ = (g + eᵗ) / (1 − g).

    For the difference, w = 1 + c and p = g = −c. For the ratio, w = eᶜ, p = 1 − w and g = 0.
    For the odds ratio, w = eᶜ and p = g = 0.
    """

    def __init__(self, kind: str, first: Beta, second: Beta) -> None:
        self._kind, self._groups = kind, (first, second)
        self._logged = kind != "difference"
        self._reach = 1e10 if self._logged else 1.0  # no probability a double can hold is beyond
        a, b = np.array([[first.alpha, second.alpha], [first.beta, second.beta]], float)
        # Variables 0 and 1 are π₁ and π₂. Variables 2 and 3 are 1 − π₁ and 1 − π₂.
        self._odds = LogOdds(np.concatenate([a, b]), np.concatenate([b, a]))
        self._mean, self._var = np.array([(g.mean(), g.var()) for g in self._groups]).T
        self._odds_var = 1 / a + 1 / b

    def __repr__(self) -> str:
        return f"{self._kind} of {self._groups[0]!r} and {self._groups[1]!r}"

    def mean(self) -> float:
        """The expected value. A ratio's is infinite if its denominator is too often near 0."""
        return self._moments()[0]

    def var(self) -> float:
        """The variance, which for a ratio may be infinite."""
        return self._moments()[1]

    def _moments(self) -> tuple[float, float]:
        if not self._logged:
            return float(self._mean[0] - self._mean[1]), float(self._var.sum())
        # A ratio is a product of two independent factors. Each has a mean, and a variance
        # that is `spread` times the square of that mean.
        a1, a2, b1, b2 = self._odds.alpha
        with np.errstate(divide="ignore"):
            a2_1, a2_2, b1_1, b1_2 = np.maximum([a2 - 1, a2 - 2, b1 - 1, b1 - 2], 0)
            if self._kind == "ratio":
                mean = self._mean[0] * (1 + b2 / a2_1)
                spread1, spread2 = b1 / (a1 * (a1 + b1 + 1)), b2 / (a2_2 * (a2_1 + b2))
            else:
                mean = a1 / b1_1 * b2 / a2_1
                spread1, spread2 = (a1 + b1_1) / (a1 * b1_2), (a2_1 + b2) / (b2 * a2_2)
        return float(mean), float(mean**2 * (spread1 + spread2 + spread1 * spread2))

    def pdf(self, x: Numbers) -> Numbers:
        """The density at x."""
        x = np.asarray(checks.real("x", x))
        c, (a1, a2, b1, b2) = self._to_c(x), self._odds.alpha
        logs = np.full(c.shape, -np.inf)
        # Towards a few points the density behaves as a power of the distance. Take the limit.
        ends, equal_power = {
            "difference": ({-1: a1 + b2 - 1, 1: a2 + b1 - 1}, min(a1 + a2, b1 + b2) - 1),
            "ratio": ({0: a1 - 1}, b1 + b2 - 1),
            "odds ratio": ({0: -1 if a1 == b2 == 1 else min(a1, b2) - 1}, 1),
        }[self._kind]
        logs[(c == 0) & (equal_power <= 0)] = np.inf
        for end, power in ends.items():
            logs[(x == end) & (power < 0)] = np.inf
            c[(x == end) & (power == 0)] = -1e4 if self._logged else np.nextafter(end, 0)
        inside = (np.abs(c) < self._reach) & (logs < 0)
        logs[inside] = self._log_integral(c[inside]) - (c[inside] if self._logged else 0)
        return exp(logs)

    def _threshold(self, x: Numbers) -> Numbers:
        x = checks.real("x", x)
        return x if self._logged else checks.not_percentages(x)

    def _to_c(self, x: np.ndarray) -> np.ndarray:
        with np.errstate(divide="ignore"):
            return np.array(np.log(np.maximum(x, 0)) if self._logged else x)

    def _log_tail(self, x: Numbers, upper: bool) -> Numbers:
        return self._log_tail_of_c(self._to_c(x), upper)

    def _quantile(self, q: Numbers, upper: bool) -> Numbers:
        # Against the normal score of its probability, c is almost a straight line.
        scores = np.asarray(special.ndtri(q) * (-1 if upper else 1))
        finite = np.isfinite(scores)
        z = scores[finite]
        sign = np.where(z > 0, -1, 1)

        def miss_and_slope(c: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            score = special.ndtri_exp(self._log_tail_of_c(c, upper=z > 0))
            log_pdf = np.full(c.shape, np.nan)
            safe = (c != 0) & (np.abs(c) < self._reach)  # elsewhere the density may be infinite
            log_pdf[safe] = self._log_integral(c[safe], tolerance=1e-4)
            return sign * score - z, np.exp(log_pdf + score**2 / 2) * np.sqrt(2 * np.pi)

        means, variances = {
            "difference": (self._mean, self._var),
            "ratio": (np.log(self._mean), self._var / self._mean**2),
            "odds ratio": (self._odds.peak, self._odds_var),
        }[self._kind]
        guess = means[0] - means[1] + z * np.sqrt(variances.sum())
        guess = np.clip(guess, -0.999 * self._reach, 0.999 * self._reach)
        c = np.array(np.sign(scores) * self._reach)
        c[finite] = solve_increasing(miss_and_slope, guess, -self._reach, self._reach)
        if self._is_symmetric():
            c[scores == 0] = 0  # the median, which would otherwise show its rounding error
        with np.errstate(over="ignore"):
            return np.exp(c) if self._logged else c

    def _is_symmetric(self) -> bool:
        a1, a2, b1, b2 = self._odds.alpha
        return (a1, b1) == (a2, b2) or (self._kind != "ratio" and (a1, a2) == (b1, b2))

    def _log_tail_of_c(self, c: np.ndarray, upper: np.ndarray | bool) -> np.ndarray:
        inner = np.asarray(upper != (c > 0))  # whether the tail is the one that contains c = 0
        logs, inside = np.where(inner, 0.0, -np.inf), np.abs(c) < self._reach
        logs[inside] = np.minimum(self._log_integral(c[inside], inner[inside]), 0)
        return logs

    def _log_integral(
        self, c: np.ndarray, inner: np.ndarray | None = None, tolerance: float = 1e-8
    ) -> np.ndarray:
        """The log of a tail at each c, or without `inner` the log of the density of c."""
        if not c.size:
            return c
        odds, size, zero = self._odds, np.abs(c), np.zeros_like(c)
        first, second = np.where(c > 0, 1, 0), np.where(c > 0, 0, 1)
        with np.errstate(divide="ignore"):
            log_w, log_p, log_g, log_1_minus_g = -size, zero - np.inf, zero - np.inf, zero
            if self._kind == "ratio":
                log_p = np.log(-np.expm1(-size))
            if self._kind == "difference":
                log_w = log_1_minus_g = np.log1p(-size)
                log_p = log_g = np.log(size)
        centre, scale = self._locate(log_w, np.exp(log_g), first, second)

        def integrand(u: np.ndarray, owner: np.ndarray) -> np.ndarray:
            i = owner[:, None]
            t = centre[i] + scale[i] * np.sinh(u)
            bend1 = 0.0 if self._kind == "odds ratio" else softplus(log_p[i] + t)
            bend2 = 0.0 if self._logged else softplus(log_g[i] - t)
            t1, t2 = t + log_w[i] - bend1, t - log_1_minus_g[i] + bend2
            weight = odds.logpdf(t2, second[i]) - bend2 + np.log(scale[i] * np.cosh(u))
            if inner is not None:
                return weight + odds.logcdf(np.where(inner[i], -t1, t1), first[i] + 2 * inner[i])
            # log dt₁/dc is −log(1 − π₁) for the ratio, and −log π₁ more for the difference.
            stretch = 0.0 if self._kind == "odds ratio" else softplus(t1)
            stretch = stretch if self._logged else 2 * stretch - t1
            return weight + odds.logpdf(t1, first[i]) + stretch

        low, high = np.tile(_EDGES[:-1], c.size), np.tile(_EDGES[1:], c.size)
        owner = np.arange(c.size).repeat(len(_EDGES) - 1)
        logs, _ = integrate(integrand, low, high, owner, tolerance)
        if inner is not None and not self._logged and inner.any():
            # When π₂ < g the difference is above −g whatever π₁ is, and the curve misses that.
            off = inner & (size > 0)
            logs[off] = np.logaddexp(logs[off], odds.logcdf((log_g - log_w)[off], second[off]))
        return logs

    def _locate(
        self, log_w: np.ndarray, g: np.ndarray, first: np.ndarray, second: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Roughly where on the curve both densities are high. A poor guess only costs time."""
        if self._kind == "odds ratio":
            weight1, weight2 = 1 / self._odds_var[first], 1 / self._odds_var[second]
            peak1, peak2 = self._odds.peak[first] - log_w, self._odds.peak[second]
            total = weight1 + weight2
            return (weight1 * peak1 + weight2 * peak2) / total, np.minimum(6 / np.sqrt(total), 4)
        # On the curve, π₁ = w s and π₂ = g + (1 − g) s, where s = 1 / (1 + e⁻ᵗ).
        w, mean, var = np.exp(log_w), self._mean, self._var
        precision = w**2 / var[first] + (1 - g) ** 2 / var[second]
        s = (w * mean[first] / var[first] + (1 - g) * (mean[second] - g) / var[second]) / precision
        sd = np.minimum(precision**-0.5, 0.5)
        s = np.clip(s, sd, 1 - sd)
        return special.logit(s), np.minimum(6 * sd / (s * (1 - s)), 4)
