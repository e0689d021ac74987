"""What a step can claim besides equality, and the choice between them."""

from collections.abc import Iterator
from typing import Any

import sympy
from sympy import S

from lib.symbolic.notation.lines import (
    Expr,
    InputError,
    Line,
    Undecided,
    op_of,
    statements_in,
    walk,
)
from lib.symbolic.notation.typesetting import plain
from lib.symbolic.rules import equations
from lib.symbolic.rules.algebra import is_zero, normalise, shift_gammas, substitute
from lib.symbolic.rules.domain import Fact, Point
from lib.symbolic.rules.evaluating import Scope
from lib.symbolic.setting import Setting, Symbols, Where
from lib.symbolic.verdicts import Claim, Verdict, differ, show, show_apart


class Proportional(Claim):
    """That two lines differ by a positive factor that is free of `variable`."""

    def __init__(self, left: Line, right: Line, setting: Setting, variable: Expr) -> None:
        super().__init__(left, right, setting)
        self.variable = variable

    def prove(self, scope: Scope) -> bool:
        x = self.variable
        other = sympy.Dummy(x.name, **x.assumptions0)
        domain = scope.domain.given(*(Fact(e.subs(x, other), s) for e, s in scope.domain.about(x)))
        left, right = scope.evaluate(self.left), scope.evaluate(self.right)
        crossed = left * right.xreplace({x: other}) - right * left.xreplace({x: other})
        if not is_zero(crossed, domain):
            return False
        if domain.positive(left * right):
            return True
        # Lines that can be zero: their ratio in lowest terms must be positive.
        ratio = sympy.factor(shift_gammas(normalise(left / right, domain)))
        return not ratio.has(x) and domain.positive(ratio) and is_zero(left - ratio * right, domain)

    def refute(self, scope: Scope) -> Verdict | None:
        x, name = self.variable, plain(self.variable)
        left, right = scope.evaluate(self.left), scope.evaluate(self.right)
        if differ(left, S.Zero) != differ(right, S.Zero) or differ(abs(left * right), left * right):
            words = f"the lines are {show(left)} and {show(right)}: no positive factor links them."
            return self.refutation(scope, words, left, right)
        point = dict(scope.point)
        for value in (S.Half, S(1) / 5, S(0), S(1), S(2), S(7)):
            if not scope.domain.admits(point | {x: value}):
                continue
            moved = scope.binding(x, value)
            left2, right2 = moved.evaluate(self.left), moved.evaluate(self.right)
            if all(differ(r, S.Zero) for r in (right, right2)) and differ(
                left / right, left2 / right2
            ):
                first, second = show_apart(left / right, left2 / right2)
                words = (
                    f"the ratio of the two lines is {first}, but with {name} = {value} it is "
                    f"{second}. It must not depend on {name}."
                )
                return self.refutation(scope, words, left, right)
        return None


class Rounded(Claim):
    """That the right line is the left line, rounded to the digits written."""

    def _within_rounding(self, scope: Scope) -> tuple[Expr, Expr]:
        places = next(part.args[1] for part in walk(self.right) if op_of(part) == "decimal")
        error = scope.evaluate(self.left) - scope.evaluate(self.right)
        half = 1 / S(10) ** places / 2
        return half - error, half + error

    def prove(self, scope: Scope) -> bool:
        return all(map(scope.domain.nonnegative, self._within_rounding(scope)))

    def refute(self, scope: Scope) -> Verdict | None:
        outside = any(differ(abs(margin), margin) for margin in self._within_rounding(scope))
        return super().refute(scope) if outside else None


class SameSolutions(Claim):
    """That two sets of equations hold for the same admissible values."""

    def _differences(self, scope: Scope) -> list[list[Expr]]:
        lines = self.left, self.right
        return [[scope.difference(part) for part in statements_in(line)] for line in lines]

    def prove(self, scope: Scope) -> bool:
        domain, (left, right) = scope.domain, self._differences(scope)
        if not any(any(equations.cases(system, domain)) for system in (left, right)):
            raise Undecided("Neither line has an admissible solution.")
        return equations.implies(left, right, domain) and equations.implies(right, left, domain)

    def points(self) -> Iterator[Point]:
        domain = self.setting.scope.domain
        samples = list(super().points())
        for system in self._differences(self.setting.scope):
            for solution, _, _ in equations.cases(system, domain):
                for sample in samples:
                    point = sample | {x: substitute(value, sample) for x, value in solution.items()}
                    if all(value.is_real for value in point.values()) and domain.admits(point):
                        yield point
        yield from samples

    def refute(self, scope: Scope) -> Verdict | None:
        truths = [
            [_holds(part, scope) for part in statements_in(x)] for x in (self.left, self.right)
        ]
        for true, false in ((0, 1), (1, 0)):
            if all(truths[true]) and False in truths[false]:
                failed = statements_in((self.left, self.right)[false])[truths[false].index(False)]
                left, right = map(scope.evaluate, failed.args)
                words = (
                    f"{self.sides[true]} holds but {self.sides[false]} does not: the sides of "
                    f"{plain(failed)} are {' and '.join(show_apart(left, right))}. "
                    f"A solution has been {'invented' if true else 'lost'}."
                )
                return self.refutation(scope, words, left, right)
        return None


def _holds(equation: Line, scope: Scope) -> bool | None:
    """Whether an equation holds at the scope's point, or None if that cannot be told."""
    if differ(*map(scope.evaluate, equation.args)):
        return False
    difference = scope.difference(equation)
    return (not difference.has(sympy.Float) and is_zero(difference, scope.domain)) or None


def equality(left: Line, right: Line, setting: Setting) -> Claim:
    if any(part.op != "=" for part in statements_in(left) + statements_in(right)):
        raise InputError("A line cannot be an inequality. A condition goes in assume.")
    if bool(statements_in(left)) != bool(statements_in(right)):
        raise InputError(
            "One line is an equation and the other is not. To name the first line, "
            'use label="p(y)" and leave out the equals sign.'
        )
    return (SameSolutions if statements_in(left) else Claim)(left, right, setting)


def check_equal(
    left: Any, right: Any, *, where: Where = None, assume: Any = (), symbols: Symbols = None
) -> Verdict:
    """Whether two expressions are equal for all admissible values of their symbols."""
    setting = Setting(where, assume, symbols)
    return equality(setting.read(left), setting.read(right), setting).judge()
