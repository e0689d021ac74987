"""Decide that an expression is zero, using only rules that hold on the whole domain."""

from collections import defaultdict
from typing import Any

import mpmath
import sympy
from sympy import Add, Mul, S

from lib.symbolic.notation.lines import Expr, Undecided
from lib.symbolic.rules.domain import NEGATIVE, Domain

# One operation on a huge integer cannot be interrupted, so it must not be started.
MAX_BITS = 300_000
MAX_DEGREE = 1_000_000
MAX_ROOT_BITS = 2_000
MAX_FACTORIAL = 5_000
MAX_GAMMA_SHIFT = 200
TOO_LARGE = "The numbers are too large to work with exactly."


class _WithGuardDigits(sympy.Function):
    def _eval_evalf(self, prec: int) -> Expr:
        # sympy rounds the arguments first, and does not count the digits that large ones cost.
        return super()._eval_evalf(prec + 128)


class Gamma(_WithGuardDigits, sympy.gamma):
    """Γ, left alone where its exact value would be enormous."""

    @classmethod
    def eval(cls, x: Expr) -> Expr:
        size = abs(x.evalf(5)) if x.is_number else S.Zero
        if size.is_comparable and size > 10**30:
            raise Undecided(TOO_LARGE)
        return None if size.is_comparable and size > MAX_FACTORIAL else super().eval(x)

    def _eval_mpmath(self) -> tuple[Any, Any]:
        return mpmath.gamma, self.args


class LargePower(_WithGuardDigits):
    """A power of a positive fraction, such as (1/3)**241945, that is too long to write out."""

    is_positive = True

    def _eval_mpmath(self) -> tuple[Any, Any]:
        return mpmath.power, self.args


def power(base: Expr, exponent: Expr) -> Expr:
    """base ** exponent, unless the number would be too large to work with."""
    numbers = [*base.atoms(sympy.Rational), S.One]
    bits = max(max(abs(number.p), number.q).bit_length() for number in numbers)
    size = max((abs(number) for number in exponent.atoms(sympy.Rational)), default=1)
    if exponent.is_number and not exponent.is_Rational:
        size = max(size, abs(exponent.evalf(5)))
    coefficient, rest = base.as_coeff_Mul()
    limit = MAX_BITS / bits if base.is_number or base.is_Mul or base.is_Pow else MAX_DEGREE
    if (size > limit and base not in (0, 1)) or (bits > MAX_ROOT_BITS and not exponent.is_integer):
        if base.is_Rational and base > 0 and exponent.is_Rational and size <= MAX_DEGREE:
            return LargePower(base, exponent)
        raise Undecided(TOO_LARGE)
    if exponent.is_Rational and exponent.q > 1000 and coefficient > 0:
        # sympy would build an integer with about q digits to tidy this root.
        return Mul(*(prime ** (k * exponent) for prime, k in _primes(coefficient))) * rest**exponent
    return base**exponent


def _primes(number: Expr) -> list[tuple[Expr, Expr]]:
    if max(number.p, number.q).bit_length() > MAX_ROOT_BITS:
        return [(number, S.One)]
    return [(S(prime), S(k)) for prime, k in sympy.factorrat(number, limit=1000).items()]


def substitute(expr: Expr, values: dict[Expr, Expr]) -> Expr:
    """Put values in, with the same care over large numbers."""
    if not (expr.args and expr.has(*values)):
        return values.get(expr, expr)
    args = [substitute(arg, values) for arg in expr.args]
    return power(*args) if expr.is_Pow else expr.func(*args)


def is_zero(expr: Expr, domain: Domain) -> bool:
    """True only if the expression is zero on the whole domain. False proves nothing."""
    if expr.is_Rational:
        return expr == 0
    expr = _with_independent_powers(shift_gammas(normalise(expr, domain)), domain)
    numerator = sympy.together(expr).as_numer_denom()[0]
    return any(_expands_to_zero(factor) for factor in Mul.make_args(numerator))


def normalise(expr: Expr, domain: Domain) -> Expr:
    """Split powers and logarithms over factors known to be positive, and tidy arguments."""
    if not expr.args:
        return expr
    args = [normalise(arg, domain) for arg in expr.args]
    if isinstance(expr, sympy.exp):
        return Mul(*(_exponential(term, domain) for term in Add.make_args(sympy.expand(args[0]))))
    if isinstance(expr, sympy.log) and (factors := _positive_factors(args[0], domain)):
        return Add(*(k * sympy.log(factor) for factor, k in factors))
    if expr.is_Pow and not expr.exp.is_Integer:
        if not args[0].is_number and args[1].is_integer and domain.positive(-args[0]):
            return (-1) ** args[1] * normalise(power(-args[0], args[1]), domain)
        factors = _positive_factors(args[0], domain) or [(sympy.factor(args[0]), S.One)]
        return Mul(*(power(factor, sympy.expand(k * args[1])) for factor, k in factors))
    if isinstance(expr, sympy.Abs):
        return absolute(args[0], domain)
    if isinstance(expr, Gamma):
        return _gamma(sympy.expand(sympy.cancel(args[0]) if not _is_linear(args[0]) else args[0]))
    return expr.func(*args) if args != list(expr.args) else expr


def absolute(x: Expr, domain: Domain) -> Expr:
    return x if domain.nonnegative(x) else -x if domain.nonnegative(-x) else abs(x)


def _is_linear(expr: Expr) -> bool:
    return all(term.is_Atom for term in expr.as_coefficients_dict())


def _exponential(term: Expr, domain: Domain) -> Expr:
    for factor in Mul.make_args(term):
        if isinstance(factor, sympy.log):
            return normalise(power(factor.args[0], term / factor), domain)
    return power(S.Exp1, term)


def _gamma(x: Expr) -> Expr:
    variable_part = x.as_coeff_Add()[1]
    if variable_part != 0 and variable_part.as_content_primitive()[0] == 2:  # duplication formula
        return power(S(2), x - 1) * Gamma(x / 2) * Gamma(x / 2 + S.Half) / sympy.sqrt(sympy.pi)
    return Gamma(x)


def _positive_factors(expr: Expr, domain: Domain) -> list[tuple[Expr, Expr]]:
    """Pairs (factor, exponent) whose product is expr, or [] unless every factor can be positive."""
    if not domain.positive(expr):
        return []
    pairs = []
    for part in Mul.make_args(shift_gammas(expr)):
        base, exponent = part.as_base_exp()
        if not exponent.is_Integer and not domain.positive(base):
            return []
        for piece in Mul.make_args(sympy.factor(base) if not _is_linear(base) else _content(base)):
            factor, k = piece.as_base_exp()
            if factor.is_Rational:
                pairs += [(prime, times * k * exponent) for prime, times in _primes(abs(factor))]
            elif domain.positive(factor):
                pairs.append((factor, k * exponent))
            elif domain.signs(factor) == NEGATIVE and k.is_Integer:
                pairs.append((-factor, k * exponent))  # the signs cancel, as expr is positive
            elif k.is_Integer and domain.nonzero(factor):
                pairs.append((sympy.Abs(factor), k * exponent))
            else:
                return []
    return pairs


def _content(expr: Expr) -> Expr:
    return Mul(*expr.primitive(), evaluate=False) if expr.is_Add else expr


def shift_gammas(expr: Expr, containing: Expr = None) -> Expr:
    """Apply Γ(x + 1) = x Γ(x) until no two gammas have arguments a whole number apart."""
    families = defaultdict(list)
    for gamma in expr.atoms(Gamma):
        if containing is None or gamma.has(containing):
            constant, rest = gamma.args[0].as_coeff_Add(rational=True)
            families[rest, constant % 1].append((constant, gamma))
    shifted = {}
    for family in families.values():
        lowest = None
        for _, gamma in sorted(family):
            if lowest is None or gamma.args[0] - lowest > MAX_GAMMA_SHIFT:
                lowest = gamma.args[0]
            steps = range(gamma.args[0] - lowest)
            shifted[gamma] = Gamma(lowest) * Mul(*(lowest + step for step in steps))
    return expr.xreplace(shifted)


def _with_independent_powers(expr: Expr, domain: Domain) -> Expr:
    """Write x**(2*a - b + 1) as x * A**2 / B, with new positive unknowns A and B."""
    unknowns: dict[tuple[Expr, Expr], Expr] = defaultdict(lambda: sympy.Dummy(positive=True))

    def rewrite(part: Expr) -> Expr:
        base, exponent = part.as_base_exp()
        if part.is_Add or part.is_Mul:
            return part.func(*map(rewrite, part.args))
        if exponent.is_Integer and part.is_Pow:
            return power(rewrite(base), exponent)
        if exponent.is_Rational or not domain.positive(base):
            return part
        terms = exponent.as_coefficients_dict().items()
        return Mul(*(power(base if t == 1 else unknowns[base, t], c) for t, c in terms))

    return rewrite(expr)


def _expands_to_zero(expr: Expr) -> bool:
    def unknowns(part: Expr) -> set[Expr]:
        if part.is_Add or part.is_Mul or (part.is_Pow and part.exp.is_Integer and part.exp > 0):
            return set().union(*map(unknowns, part.args))
        return set() if part.is_Rational else {part}

    if not expr.is_Add:
        return expr == 0
    generators = list(unknowns(expr))
    if any(generator.is_Pow for generator in generators):  # roots, which expand() can square
        return sympy.expand(sympy.expand(expr).as_numer_denom()[0]) == 0
    return sympy.ring(generators, sympy.QQ)[0].from_expr(expr) == 0
