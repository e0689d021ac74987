"""Slow, exact answers from mpmath, which shares no code with scipy."""

import mpmath
import pytest
from mpmath import mpf


class Exact:
    @staticmethod
    def log_beta(a, b):
        return mpmath.loggamma(a) + mpmath.loggamma(b) - mpmath.loggamma(a + b)

    def logpdf(self, a, b, x):
        a, b, x = mpf(a), mpf(b), mpf(x)
        return (a - 1) * mpmath.log(x) + (b - 1) * mpmath.log1p(-x) - self.log_beta(a, b)

    def _log_short_tail(self, a, b, x, rest):
        """Lentz's method for the continued fraction, run until it has converged."""
        value = d = 1 / (1 - (a + b) * x / (a + 1))
        c, m = mpf(1), 0
        while m == 0 or abs(c * d - 1) > 1e-30:
            m += 1
            even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
            odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
            for term in (even, odd):
                d, c = 1 / (1 + term * d), 1 + term / c
                value *= c * d
        return (
            a * mpmath.log(x) + b * mpmath.log(rest) - self.log_beta(a, b) + mpmath.log(value / a)
        )

    def log_tails(self, a, b, x):
        """log P(π ≤ x) and log P(π > x)."""
        a, b, x = mpf(a), mpf(b), mpf(x)
        if not 0 < x < 1:
            return (-mpmath.inf, 0) if x <= 0 else (0, -mpmath.inf)
        if x < (a + 1) / (a + b + 2):
            lower = self._log_short_tail(a, b, x, 1 - x)
            return lower, mpmath.log1p(-mpmath.exp(lower))
        upper = self._log_short_tail(b, a, 1 - x, x)
        return mpmath.log1p(-mpmath.exp(upper)), upper

    def logpmf(self, a, b, n, y):
        a, b, n, y = mpf(a), mpf(b), mpf(n), mpf(y)
        log_choose = -mpmath.log(n + 1) - self.log_beta(y + 1, n - y + 1)
        return log_choose + self.log_beta(a + y, b + n - y) - self.log_beta(a, b)


@pytest.fixture
def exact():
    with mpmath.workdps(50):
        yield Exact()
