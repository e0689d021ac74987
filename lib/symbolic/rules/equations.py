"""Solve equations by elimination, to show that two lines have the same solutions."""

from collections.abc import Iterator

import sympy
from sympy import Mul, S

from lib.symbolic.notation.lines import Expr, Undecided
from lib.symbolic.rules.algebra import Gamma, is_zero, normalise, power, shift_gammas, substitute
from lib.symbolic.rules.domain import Domain, Fact, Point


def implies(premises: list[Expr], conclusions: list[Expr], domain: Domain) -> bool:
    """Whether every admissible root of all the premises is a root of all the conclusions."""
    for solution, unsolved, inner in cases(premises, domain):
        for conclusion in conclusions:
            rest = substitute(conclusion, solution)
            if is_zero(rest, inner):
                continue
            factors = _factors_that_may_vanish(rest, inner)
            if not any(factor in unsolved for factor in factors):
                return False
    return True


def cases(equations: list[Expr], domain: Domain) -> Iterator[tuple[Point, list[Expr], Domain]]:
    """Cases that between them hold every admissible root.

    Each gives some symbols in terms of the rest, the equations left unsolved, and the domain of
    the rest.
    """
    equations = [equation for equation in equations if not is_zero(equation, domain)]
    factored = [_factors_that_may_vanish(equation, domain) for equation in equations]
    if not all(factored):
        return
    for i, factors in sorted(enumerate(factored), key=lambda pair: sympy.count_ops(pair[1])):
        if len(factors) > 1:
            for factor in factors:
                yield from cases([factor, *equations[:i], *equations[i + 1 :]], domain)
            return
        if roots := _roots(factors[0], domain):
            for root in roots:
                yield from _cases_with(root, equations, domain)
            return
    yield {}, [factors[0] for factors in factored], domain


def _cases_with(
    root: Point, equations: list[Expr], domain: Domain
) -> Iterator[tuple[Point, list[Expr], Domain]]:
    facts = [Fact(substitute(expr, root), signs) for expr, signs in domain.facts]
    if any(not domain.signs(expr) & signs for expr, signs in facts):
        return
    inner = Domain().given(*facts)
    if inner.is_empty() or any(x.is_integer and v.is_integer is False for x, v in root.items()):
        return
    for solution, unsolved, last in cases([substitute(e, root) for e in equations], inner):
        yield (
            {x: substitute(value, solution) for x, value in root.items()} | solution,
            unsolved,
            last,
        )


def _factors_that_may_vanish(expr: Expr, domain: Domain) -> list[Expr]:
    """The expression is zero exactly where one of these is."""
    poles = any(not domain.positive(gamma.args[0]) for gamma in expr.atoms(Gamma))
    if poles or expr.has(S.NaN, S.ComplexInfinity):
        raise Undecided("The equation may be undefined for some admissible values.")
    factors = []
    for factor in Mul.make_args(sympy.factor(shift_gammas(normalise(expr, domain)))):
        base, exponent = factor.as_base_exp()
        if not domain.nonzero(factor):
            if not domain.positive(exponent):
                raise Undecided("A denominator of the equation may be zero.")
            factors.append(base)
    return factors


def _roots(expr: Expr, domain: Domain) -> list[Point]:
    """Candidates that include every real root, in a symbol that is at most quadratic."""
    symbols = sorted(expr.free_symbols, key=lambda x: (bool(x.is_integer), x.name))
    polynomials = [(x, sympy.Poly(expr, x).all_coeffs()) for x in symbols if expr.is_polynomial(x)]
    for x, coefficients in sorted(polynomials, key=lambda pair: len(pair[1])):
        match coefficients:
            case [a, b] if domain.nonzero(a):
                return [{x: sympy.factor(-b / a)}]
            case [a, b, c] if domain.nonzero(a) and domain.nonnegative(b**2 - 4 * a * c):
                spread = power(b**2 - 4 * a * c, S.Half)
                return [{x: (-b + side * spread) / (2 * a)} for side in (1, -1)]
    for root in sympy.ordered(expr.atoms(sympy.Pow)):
        if root.exp == S.Half and root.free_symbols:
            # Multiplying by the conjugate clears a square root, and loses no solution.
            cleared = sympy.expand(expr * expr.xreplace({root: -root}))
            if cleared != 0 and not cleared.has(root):
                found = [_roots(f, domain) for f in _factors_that_may_vanish(cleared, domain)]
                return [point for points in found for point in points] if all(found) else []
    return []
