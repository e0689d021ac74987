"""The integrals, sums, derivatives and limits of this subject, by rules with checked conditions.

sympy's own routines are slow here and assume generic values, so none of them is trusted.
"""

import itertools
from collections import defaultdict
from contextlib import suppress

import mpmath
import sympy
from sympy import Add, Mul, S
from sympy.core.function import AppliedUndef

from lib.symbolic.notation.lines import Expr, Undecided
from lib.symbolic.rules.algebra import Gamma, normalise, power, shift_gammas
from lib.symbolic.rules.domain import Domain

# Stand-ins for what the model leaves open: the prior density, a probability given π, and the
# integral of a product of these.
prior_density = sympy.Function("prior", positive=True)
likelihood = sympy.Function("likelihood", positive=True)
_open_integral = sympy.Function("integral", positive=True)
_INTEGRATED = sympy.Dummy("pi", positive=True)

# (a, b, f) -> c stands for the term c * x**a * (1 - x)**b * f, where f is made of stand-ins.
Kernels = dict[tuple[Expr, Expr, Expr], Expr]


class NoRule(Undecided):
    """An integrand that is no sum of beta kernels."""


def beta_integral(a: Expr, b: Expr) -> Expr:
    """The integral of x**(a - 1) * (1 - x)**(b - 1) from 0 to 1, for a > 0 and b > 0."""
    return Gamma(a) * Gamma(b) / Gamma(a + b)


def integrate_unit_interval(integrand: Expr, x: Expr, domain: Domain) -> Expr:
    integrand = normalise(integrand, domain)
    try:
        return _integrate_kernels(_kernels(integrand, x, domain), x, domain)
    except Undecided:
        with suppress(NoRule):  # over one denominator, terms that diverge separately may cancel
            merged = normalise(sympy.factor(integrand), domain)
            return _integrate_kernels(_kernels(merged, x, domain), x, domain)
        raise


def _kernels(expr: Expr, x: Expr, domain: Domain) -> Kernels:
    if not expr.has(x):
        return {(S.Zero, S.Zero, S.One): expr}
    base, exponent = expr.as_base_exp()
    if not exponent.has(x):
        if base == x:
            return {(exponent, S.Zero, S.One): S.One}
        if base == 1 - x or (base == x - 1 and exponent.is_Integer):
            return {(S.Zero, exponent, S.One): S.One if base == 1 - x else (-1) ** exponent}
        stand_in = base.func in (prior_density, likelihood) and base.args[0] == x
        if stand_in and not any(parameter.has(x) for parameter in base.args[1:]):
            return {(S.Zero, S.Zero, expr): S.One}
    if expr.is_Add:
        total: Kernels = defaultdict(int)
        for term in expr.args:
            for key, coefficient in _kernels(term, x, domain).items():
                total[key] += coefficient
        return total
    if expr.is_Mul:
        return _multiply([_kernels(factor, x, domain) for factor in expr.args])
    if exponent.is_Integer and 1 < exponent <= 2000:
        terms = list(_kernels(base, x, domain).items())
        total = defaultdict(int)
        for counts, ways in sympy.multinomial_coefficients(len(terms), int(exponent)).items():
            powers = zip(terms, counts, strict=True)
            chosen = [{(a * k, b * k, f**k): power(c, S(k))} for ((a, b, f), c), k in powers]
            ((key, coefficient),) = _multiply(chosen).items()
            total[key] += ways * coefficient
        return total
    raise NoRule("The integrand is not a sum of beta kernels.")


def _multiply(factors: list[Kernels]) -> Kernels:
    result = factors[0]
    for factor in factors[1:]:
        pairs = itertools.product(result.items(), factor.items())
        result = defaultdict(int)
        for ((a, b, f), c), ((a2, b2, f2), c2) in pairs:
            result[a + a2, b + b2, f * f2] += c * c2
    return result


def _integrate_kernels(kernels: Kernels, x: Expr, domain: Domain) -> Expr:
    terms = []
    for (a, b, f), coefficient in kernels.items():
        if coefficient == 0:
            continue
        if not (domain.positive(a + 1) and domain.positive(b + 1)):
            raise Undecided("It may diverge: both exponents of a beta kernel must be above −1.")
        value = beta_integral(a + 1, b + 1) if f == 1 else _integrate_open(a, b, f, x, domain)
        terms.append(coefficient * value)
    return Add(*terms)


def _integrate_open(a: Expr, b: Expr, f: Expr, x: Expr, domain: Domain) -> Expr:
    """Name the integral, if it must converge: one density times factors between 0 and 1."""
    powers = f.as_powers_dict()
    priors = [factor for factor in powers if factor.func == prior_density]
    bounded = all(domain.nonnegative(S(k)) for k in powers.values())
    if priors:
        bounded &= [powers[prior] for prior in priors] == [1]
        bounded &= domain.nonnegative(a) and domain.nonnegative(b)
    if not bounded or f.has(_INTEGRATED):
        raise Undecided("It may diverge for some priors.")
    polynomial = sympy.expand((1 - x) ** b) if b.is_Integer else (1 - x) ** b
    total = S.Zero
    for term, c in polynomial.as_coefficients_dict().items():
        integrand = (x**a * term * f).xreplace({x: _INTEGRATED})
        total += c if integrand.func == prior_density else c * _open_integral(integrand)
    return total


def sum_from_zero(summand: Expr, k: Expr, top: Expr, domain: Domain) -> Expr:
    """Sum over k = 0, ..., top of polynomials times binomial or beta-binomial terms."""
    without_binomial = Gamma(k + 1) * Gamma(top - k + 1) / Gamma(top + 1)
    terms = (normalise(term * without_binomial, domain) for term in _terms(summand, k))
    return Add(*(_binomial_sum(shift_gammas(term, k), k, top, domain) for term in terms))


def _terms(expr: Expr, k: Expr) -> list[Expr]:
    """Multiply out, leaving polynomials in k whole."""
    if expr.is_rational_function(k):
        return [expr]
    if expr.is_Add:
        return [term for part in expr.args for term in _terms(part, k)]
    if expr.is_Mul:
        return [Mul(*row) for row in itertools.product(*(_terms(part, k) for part in expr.args))]
    return [expr]


def _binomial_sum(term: Expr, k: Expr, top: Expr, domain: Domain) -> Expr:
    """The sum of C(top, k) * term, by the binomial theorem or by Vandermonde's identity."""
    no_rule = Undecided("It is not a binomial or beta-binomial sum.")
    constant, polynomial, ratio, gammas = S.One, S.One, S.One, []
    for factor in Mul.make_args(term):
        base, exponent = factor.as_base_exp()
        if not factor.has(k):
            constant *= factor
        elif isinstance(factor, Gamma):
            gammas.append(factor.args[0])
        elif factor.is_rational_function(k):
            polynomial *= factor
        elif not base.has(k) and not exponent.diff(k).has(k) and domain.positive(base):
            constant *= power(base, exponent.subs(k, 0))
            ratio *= power(base, exponent.diff(k))
        else:
            raise no_rule
    a = [x - k for x in gammas if not (x - k).has(k) and domain.positive(x - k)]
    b = [x + k - top for x in gammas if not (x + k).has(k) and domain.positive(x + k - top)]
    polynomial = polynomial if polynomial.is_polynomial(k) else sympy.cancel(polynomial)
    vandermonde = (len(a), len(b), len(gammas), ratio) == (1, 1, 2, 1)
    if not polynomial.is_polynomial(k) or (gammas and not vandermonde):
        raise no_rule
    # Newton's forward differences give the polynomial in terms of k(k - 1)...(k - j + 1).
    values = [polynomial.subs(k, j) for j in range(max(sympy.degree(polynomial, k), 0) + 1)]
    total = S.Zero
    for j in range(len(values)):
        if gammas:
            moment = Gamma(top + a[0] + b[0]) * beta_integral(a[0] + j, b[0])
        else:
            moment = ratio**j * power(1 + ratio, top - j)
        total += values[0] * Mul(*((top - i) / S(i + 1) for i in range(j))) * moment
        values = [after - before for before, after in itertools.pairwise(values)]
    return constant * total


def limit_at_infinity(expr: Expr, t: Expr, domain: Domain) -> Expr:
    """Finite limits of rational functions and geometric terms, and continuous functions of them."""
    if not expr.has(t):
        return expr
    if _decays(expr, t, domain):
        return S.Zero
    expr = shift_gammas(expr, t)
    if expr.is_rational_function(t):
        above, below = (sympy.Poly(part, t) for part in sympy.together(expr).as_numer_denom())
        if above.degree() <= below.degree() and domain.nonzero(below.LC()):
            return above.nth(below.degree()) / below.LC()
    elif (expr**2).is_rational_function(t) and domain.nonnegative(expr):
        return power(limit_at_infinity(expr**2, t, domain), S.Half)
    elif not isinstance(expr, AppliedUndef):
        args = [limit_at_infinity(arg, t, domain) for arg in expr.args]
        if expr.is_Add or expr.is_Mul:
            return expr.func(*args)
        if isinstance(expr, sympy.exp):
            return power(S.Exp1, args[0])
        if domain.positive(args[0]) or (
            expr.is_Pow and not expr.exp.has(t) and expr.exp.is_positive
        ):
            return power(*args) if expr.is_Pow else expr.func(*args)
    raise Undecided("No rule gives it a finite value for all admissible values.")


def _decays(expr: Expr, t: Expr, domain: Domain) -> bool:
    """Whether this is a rational function of t times r**t, where 0 < r < 1."""
    ratio = S.One
    for factor in Mul.make_args(expr):
        base, exponent = factor.as_base_exp()
        if not factor.is_rational_function(t):
            if base.has(t) or exponent.diff(t).has(t) or not domain.positive(base):
                return False
            ratio *= power(base, exponent.diff(t))
    return domain.positive(1 - ratio)


def derivative(function: Expr, t: Expr, order: Expr, domain: Domain) -> Expr:
    function = function.replace(sympy.log, lambda x: normalise(sympy.log(x), domain))
    for part in sympy.preorder_traversal(function):
        needs_positive = isinstance(part, Gamma) or (part.is_Pow and not part.exp.is_Integer)
        rough = needs_positive and not domain.positive(part.args[0])
        if (rough or isinstance(part, AppliedUndef | sympy.Abs)) and part.has(t):
            raise Undecided("It may not be differentiable everywhere.")
    function = shift_gammas(function, t)
    for _ in range(order):
        function = function.diff(t)
    return function


def quadrature(integrand: Expr, t: Expr) -> Expr:
    """A numerical integral over (0, 1). It is only ever used to find a counterexample."""
    with mpmath.workdps(50), suppress(ZeroDivisionError, ValueError):
        function = sympy.lambdify(t, integrand.replace(Gamma, sympy.gamma), "mpmath")
        value, error = mpmath.quad(function, [0, 0.5, 1], error=True)
        # mpmath caps its error estimate at 1, so a relative test alone would pass a divergence.
        if value.imag == 0 and error < 1e-22 * min(abs(value), 1):
            return sympy.Float(value.real, 30)
    raise Undecided("It may diverge.")
