"""The admissible values of the symbols, and the signs that follow from them."""

import itertools
import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import sympy
from sympy import S

from lib.symbolic.notation.lines import Expr, alpha, beta, n, n_new, pi, y, y_new

Signs = frozenset[int]  # the signs that an expression might take
ANY, POSITIVE, NEGATIVE, ZERO = (frozenset(s) for s in ([-1, 0, 1], [1], [-1], [0]))
NONNEGATIVE, NONZERO = POSITIVE | ZERO, POSITIVE | NEGATIVE
Point = dict[Expr, Expr]

# Tried first, because a counterexample in small distinct numbers is easy to follow by hand.
PLAIN_POINT = {pi: S(1) / 3, alpha: S(2), beta: S(3), n: S(5), y: S(1), n_new: S(4), y_new: S(3)}
WHOLE_VALUES = [*map(S, [0, 1, 2, 3, 4, 7, 12, 25, -1, -2])]
REAL_VALUES = S("[1/2, 1/4, 2/3, 9/10, 1/50, 1, 3/2, 2, 3, 7/2, 5, 40, 0, -1/2, -3]")


class Fact(NamedTuple):
    """The sign of `expr` is one of `signs`."""

    expr: Expr
    signs: Signs


class Domain:
    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self.facts = tuple(facts)
        self._known_signs: dict[Expr, Signs] = {}

    def given(self, *facts: Fact) -> "Domain":
        return Domain(self.facts + tuple(Fact(sympy.expand(e), signs) for e, signs in facts))

    def about(self, symbol: Expr) -> list[Fact]:
        return [fact for fact in self.facts if fact.expr.has(symbol)]

    def positive(self, expr: Expr) -> bool:
        return self.signs(expr) == POSITIVE

    def nonnegative(self, expr: Expr) -> bool:
        return self.signs(expr) <= NONNEGATIVE

    def nonzero(self, expr: Expr) -> bool:
        return self.signs(expr) <= NONZERO

    def is_empty(self) -> bool:
        return _contradictory([fact for fact in self.facts if fact.signs != NONZERO])

    def signs(self, expr: Expr) -> Signs:
        """Every sign that has not been ruled out."""
        if expr.is_Rational or expr.is_Float:
            return frozenset([int(sympy.sign(expr))])
        if expr not in self._known_signs:
            self._known_signs[expr] = ANY  # ends any circular argument
            signs = self._from_parts(expr)
            if len(signs) > 1 and expr.is_Add:
                signs &= self._from_facts(expr)
                if len(signs) > 1:
                    signs &= self._from_rearranging(expr)
            elif len(signs) > 1 and any(fact.expr.has(expr) for fact in self.facts):
                signs &= self._from_facts(expr)
            self._known_signs[expr] = signs or ANY
        return self._known_signs[expr]

    def _from_parts(self, expr: Expr) -> Signs:
        if expr.is_Mul:
            signs = POSITIVE
            for factor in expr.args:
                signs = frozenset(a * b for a in signs for b in self.signs(factor))
            return signs
        if expr.is_Add:
            parts = [self.signs(term) for term in expr.args]
            signs = frozenset().union(*parts)
            if signs >= NONZERO:
                return ANY
            return signs if all(0 in part for part in parts) else signs - ZERO
        if expr.is_Pow:
            base = self.signs(expr.base)
            if expr.exp.is_Integer and (expr.exp > 0 or 0 not in base):
                return base if expr.exp.is_odd else frozenset(map(abs, base))
            if base == POSITIVE or (base <= NONNEGATIVE and self.nonnegative(expr.exp)):
                return base | POSITIVE
            return NONZERO if expr.exp.is_integer and 0 not in base else ANY
        if isinstance(expr, sympy.gamma):
            return POSITIVE if self.positive(expr.args[0]) else ANY
        if isinstance(expr, sympy.log):
            return self.signs(expr.args[0] - 1)
        if isinstance(expr, sympy.Abs):
            return frozenset(map(abs, self.signs(expr.args[0])))
        if isinstance(expr, sympy.exp) or expr.is_positive:
            return POSITIVE
        return NONNEGATIVE if expr.is_nonnegative else ANY

    def _from_facts(self, expr: Expr) -> Signs:
        """Linear reasoning, with each nonlinear term treated as one more unknown."""
        facts = [fact for fact in self.facts if fact.signs != NONZERO]
        for term in expr.as_coefficients_dict():
            signs = self._from_parts(term)
            if not term.is_Rational and signs <= NONNEGATIVE:
                facts.append(Fact(term, signs))
            elif signs <= NEGATIVE | ZERO:
                facts.append(Fact(-term, frozenset(map(abs, signs))))
        cases = {
            1: [Fact(expr, POSITIVE)],
            -1: [Fact(-expr, POSITIVE)],
            0: [Fact(expr, NONNEGATIVE), Fact(-expr, NONNEGATIVE)],
        }
        signs = frozenset(sign for sign, case in cases.items() if not _contradictory(facts + case))
        excluded = (fact.expr for fact in self.facts if fact.signs == NONZERO)
        ratios = (sympy.cancel(expr / other) for other in excluded)
        if any(ratio.is_Rational and ratio != 0 for ratio in ratios):
            return signs - ZERO
        return signs

    def _from_rearranging(self, expr: Expr) -> Signs:
        if expr.is_number:
            try:
                return self.signs(expr.evalf(20, strict=True))
            except sympy.core.PrecisionExhausted:
                return ANY
        factored = sympy.factor(expr)
        if factored != expr:
            return self.signs(factored)
        for x in sympy.ordered(expr.free_symbols):
            linear = expr.is_polynomial(x) and not expr.diff(x).has(x)
            if linear and not expr.diff(x).is_number and self.positive(x) and self.positive(1 - x):
                # A weighted average of its values at 0 and 1.
                return self._from_parts(sympy.Add(expr.subs(x, 0), expr.subs(x, 1), evaluate=False))
        return ANY

    def admits(self, point: Point) -> bool:
        if not all(sympy.check_assumptions(value, against=x) for x, value in point.items()):
            return False
        values = ((fact.expr.xreplace(point), fact.signs) for fact in self.facts)
        return all(value.is_real and self.signs(value) <= signs for value, signs in values)

    def sample(self, symbols: Iterable[Expr], count: int) -> Iterator[Point]:
        """Admissible points, the same on every run: a plain one first, then edges and fractions."""
        generator = random.Random(0)
        choices = {x: self._values_to_try(x) for x in sympy.ordered(symbols)}
        plain = {x: PLAIN_POINT.get(x, values[0]) for x, values in choices.items()}
        drawn = (
            {x: values[int(generator.random() * len(values))] for x, values in choices.items()}
            for _ in range(30 * count)
        )
        return itertools.islice(filter(self.admits, itertools.chain([plain], drawn)), count)

    def _values_to_try(self, x: Expr) -> list[Expr]:
        own = [fact for fact in self.facts if fact.expr.free_symbols == {x}]
        edges = [-fact.expr.coeff(x, 0) / fact.expr.coeff(x) for fact in own if fact.expr.coeff(x)]
        edges = sorted(edge for edge in edges if edge.is_Rational)
        values = WHOLE_VALUES if x.is_integer else REAL_VALUES
        values = values + [edge + step for edge in edges for step in (-1, 0, 1)]
        values += [(low + high) / 2 for low, high in itertools.pairwise(edges)]
        alone = Domain(own)
        return [value for value in dict.fromkeys(values) if alone.admits({x: value})] or values


def _contradictory(facts: list[Fact]) -> bool:
    """Whether linear inequalities cannot all hold, by Fourier-Motzkin elimination."""
    rows = [(dict(expr.as_coefficients_dict()), 0 not in signs) for expr, signs in facts]
    while terms := [term for row, _ in rows for term in row if term != 1]:
        x = min(terms, key=terms.count)
        lower = [(row, strict) for row, strict in rows if row.get(x, 0) > 0]
        upper = [(row, strict) for row, strict in rows if row.get(x, 0) < 0]
        rows = [(row, strict) for row, strict in rows if x not in row]
        for (low, low_strict), (high, high_strict) in itertools.product(lower, upper):
            sums = {t: high.get(t, 0) * low[x] - low.get(t, 0) * high[x] for t in low | high}
            rows.append(({t: c for t, c in sums.items() if c != 0}, low_strict or high_strict))
    return any(row.get(1, 0) <= 0 if strict else row.get(1, 0) < 0 for row, strict in rows)
