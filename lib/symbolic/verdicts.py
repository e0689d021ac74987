"""Judge one step: prove it symbolically, or else search for a counterexample."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import sympy
from sympy import S

from lib.symbolic import equations
from lib.symbolic.algebra import is_zero, normalise, shift_gammas
from lib.symbolic.domain import Fact, Point
from lib.symbolic.evaluating import Scope
from lib.symbolic.lines import Expr, InputError, Line, Undecided, op_of, statements_in, walk
from lib.symbolic.probability import EXAMPLE_WORDS, USED_EXAMPLE
from lib.symbolic.setting import Setting, Symbols, Where, fact_of
from lib.symbolic.time_limit import OutOfTime, within
from lib.symbolic.typesetting import plain

SECONDS_TO_PROVE = SECONDS_TO_REFUTE = 2.5
SAMPLE_POINTS = 60
DIGITS = 50


@dataclass(frozen=True)
class Verdict:
    """Proved, refuted, or (when both are false) undecided. It is true only if proved."""

    proved: bool = False
    refuted: bool = False
    detail: str = ""
    counterexample: Point | None = None
    left: Expr = None
    right: Expr = None

    @property
    def word(self) -> str:
        return "proved" if self.proved else "refuted" if self.refuted else "undecided"

    @property
    def message(self) -> str:
        return f"{self.word.capitalize()}. {self.detail}".strip()

    def __bool__(self) -> bool:
        return self.proved

    def __repr__(self) -> str:
        return self.message


class Claim:
    """That two lines are equal. Subclasses make other claims about two lines."""

    sides = "the left side", "the right side"

    def __init__(self, left: Line, right: Line, setting: Setting) -> None:
        self.left, self.right, self.setting = left, right, setting

    def judge(self) -> Verdict:
        obstacle = "No proof was found, and no counterexample. Try a smaller step."
        try:
            if within(SECONDS_TO_PROVE, lambda: self.prove(self.setting.scope)):
                return Verdict(proved=True)
        except Undecided as error:
            obstacle = str(error)
        except (OutOfTime, RecursionError):
            obstacle = "The checker ran out of time. Try a smaller step."
        verdict = Verdict(detail=obstacle)
        with suppress(Undecided, OutOfTime, RecursionError):
            refutation = within(SECONDS_TO_REFUTE, self._search)
            verdict = verdict if refutation is None else refutation
        return replace(verdict, detail=" ".join([verdict.detail, *self._hints(verdict)]))

    def prove(self, scope: Scope) -> bool:
        return is_zero(scope.evaluate(self.left) - scope.evaluate(self.right), scope.domain)

    def refute(self, scope: Scope) -> Verdict | None:
        left, right = scope.evaluate(self.left), scope.evaluate(self.right)
        if not _differ(left, right):
            return None
        first, second = _show_apart(left, right)
        words = f"{self.sides[0]} is {first} but {self.sides[1]} is {second}."
        return self.refutation(scope, words, left, right)

    def points(self) -> Iterator[Point]:
        return self.setting.scope.domain.sample(self.setting.free_symbols, SAMPLE_POINTS)

    def _search(self) -> Verdict | None:
        tried: list[Point] = []
        for point in self.points():
            if any(earlier.items() <= point.items() for earlier in tried):
                continue
            scope = self.setting.scope.at(point | {USED_EXAMPLE: S.One})
            with suppress(Undecided):
                if (verdict := self.refute(scope)) is not None:
                    return verdict
            tried.append(self._used(scope))
        return None

    def _used(self, scope: Scope) -> Point:
        return {x: scope.values[x] for x in self.setting.free_symbols if x in (scope.used or ())}

    def refutation(self, scope: Scope, words: str, left: Expr, right: Expr) -> Verdict:
        point = self._used(scope)
        values = ", ".join(f"{plain(x)} = {_show(value)}" for x, value in point.items())
        detail = f"At {values}, {words}" if point else words[0].upper() + words[1:]
        if USED_EXAMPLE in (scope.used or ()):
            detail += f" {EXAMPLE_WORDS}"
        left, right = (x if x.is_Rational else x.evalf(DIGITS) for x in (left, right))
        return Verdict(refuted=True, detail=detail, counterexample=point, left=left, right=right)

    def _hints(self, verdict: Verdict) -> Iterator[str]:
        parts = [*walk(self.left), *walk(self.right)]
        if any(part is sympy.pi for part in parts):
            yield "sympy.pi (pi_circle) is 3.14159…; the proportion is pi, from lib.symbolic."
        if verdict.refuted and type(self) is Claim and op_of(self.right) == "decimal":
            yield "A decimal is taken exactly. For a rounded value, make the step approx(...)."
        if not verdict.refuted and any(word in verdict.detail for word in (" zero.", "Γ is")):
            yield 'If your claim has a condition, state it, as in assume="n > 0".'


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
        if _differ(left, S.Zero) != _differ(right, S.Zero) or _differ(
            abs(left * right), left * right
        ):
            words = (
                f"the lines are {_show(left)} and {_show(right)}: no positive factor links them."
            )
            return self.refutation(scope, words, left, right)
        point = {symbol: scope.values[symbol] for symbol in self.setting.free_symbols}
        for value in (S.Half, S(1) / 5, S(0), S(1), S(2), S(7)):
            if not scope.domain.admits(point | {x: value}):
                continue
            moved = scope.binding(x, value)
            left2, right2 = moved.evaluate(self.left), moved.evaluate(self.right)
            if all(_differ(r, S.Zero) for r in (right, right2)) and _differ(
                left / right, left2 / right2
            ):
                first, second = _show_apart(left / right, left2 / right2)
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
        half = S(10) ** -places / 2
        return half - error, half + error

    def prove(self, scope: Scope) -> bool:
        return all(map(scope.domain.nonnegative, self._within_rounding(scope)))

    def refute(self, scope: Scope) -> Verdict | None:
        outside = any(_differ(abs(margin), margin) for margin in self._within_rounding(scope))
        return super().refute(scope) if outside else None


class SameSolutions(Claim):
    """That two sets of equations, or two inequalities, hold for the same admissible values."""

    def _differences(self, scope: Scope) -> list[list[Expr]]:
        lines = self.left, self.right
        return [[scope.difference(part) for part in statements_in(line)] for line in lines]

    def prove(self, scope: Scope) -> bool:
        statements = statements_in(self.left) + statements_in(self.right)
        domain = scope.domain
        if all(statement.op == "=" for statement in statements):
            left, right = self._differences(scope)
            return equations.implies(left, right, domain) and equations.implies(right, left, domain)
        if any(statement.op == "=" for statement in statements):
            return False
        left, right = (
            [fact_of(part, scope) for part in statements_in(line)]
            for line in (self.left, self.right)
        )
        return all(
            domain.given(*premises).signs(sympy.expand(expr)) <= signs
            for premises, conclusions in ((left, right), (right, left))
            for expr, signs in conclusions
        )

    def points(self) -> Iterator[Point]:
        domain = self.setting.scope.domain
        samples = list(super().points())
        for system in self._differences(self.setting.scope):
            for solution, _, _ in equations.cases(system, domain):
                for sample in samples:
                    point = sample | {x: value.xreplace(sample) for x, value in solution.items()}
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
                    f"{plain(failed)} are {' and '.join(_show_apart(left, right))}. "
                    f"A solution has been {'invented' if true else 'lost'}."
                )
                return self.refutation(scope, words, left, right)
        return None


def _holds(statement: Line, scope: Scope) -> bool | None:
    difference = scope.difference(statement)
    if _differ(*map(scope.evaluate, statement.args)):
        difference = difference.evalf(DIGITS, maxn=1000)
    elif difference.has(sympy.Float) or not is_zero(difference, scope.domain):
        return None
    else:
        difference = S.Zero
    return bool(sympy.Rel(difference, 0, "==" if statement.op == "=" else statement.op))


def _differ(left: Expr, right: Expr) -> bool:
    """True only if two numbers certainly differ."""
    difference = left - right
    if difference.is_Rational:
        return difference != 0
    if left.has(sympy.Float) or right.has(sympy.Float):  # from a numerical integral
        return bool(abs(difference).evalf() > 1e-15 * (1 + abs(left).evalf()))
    # Rounding noise changes with the precision; a true difference does not.
    rough, fine = (left.evalf(digits) - right.evalf(digits) for digits in (150, 300))
    return bool(fine.is_Float and fine != 0 and abs(rough - fine) < abs(fine) / 10**20)


def _show(value: Expr, digits: int = 6) -> str:
    if value.is_Rational and max(abs(value.p), value.q) < 10**6:
        return str(value)
    return sympy.sstr(value.evalf(digits), full_prec=False)


def _show_apart(left: Expr, right: Expr) -> tuple[str, str]:
    """Both numbers, with digits enough to tell them apart."""
    digits = next((d for d in (6, 12, 25, 40) if left.evalf(d - 1) != right.evalf(d - 1)), None)
    if digits is None and _differ(left, right):
        return _show(left), f"{_show(left)} + ({_show((right - left).evalf(6, maxn=1000))})"
    return _show(left, digits or 6), _show(right, digits or 6)


def equality(left: Line, right: Line, setting: Setting) -> Claim:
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
