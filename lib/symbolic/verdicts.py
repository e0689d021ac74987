"""Judge one step: prove it symbolically, or else search for a counterexample."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import sympy
from sympy import S
from sympy.polys.polyerrors import BasePolynomialError

from lib.display import as_html
from lib.symbolic.notation.lines import Expr, InputError, Line, Undecided, op_of, walk
from lib.symbolic.notation.typesetting import plain
from lib.symbolic.rules.algebra import is_zero
from lib.symbolic.rules.domain import Point
from lib.symbolic.rules.evaluating import Scope
from lib.symbolic.rules.probability import EXAMPLE_WORDS, USED_EXAMPLE
from lib.symbolic.setting import Setting
from lib.symbolic.time_limit import OutOfTime, within

SECONDS_TO_PROVE = SECONDS_TO_REFUTE = 2.5
SECONDS_OF_SAMPLING = 0.3  # after which no further point is begun
SAMPLE_POINTS = 60
DIGITS = 50
CONDITIONAL = re.compile(r"\b(may|must|needs|undefined)\b")  # an obstacle that values can show
# How sympy and mpmath give up. mpmath raises ValueError for a number that rounds to a pole.
TOO_HARD = (ArithmeticError, ValueError, BasePolynomialError, MemoryError, RecursionError)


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

    def _repr_html_(self) -> str:
        return f"<p><strong>{self.word.capitalize()}.</strong> {as_html(self.detail)}</p>"


class Claim:
    """That two lines are equal. Subclasses make other claims about two lines."""

    sides = "the left side", "the right side"

    def __init__(self, left: Line, right: Line, setting: Setting) -> None:
        self.left, self.right, self.setting = left, right, setting

    def judge(self) -> Verdict:
        obstacle = "No proof was found, and no counterexample. Try a smaller step."
        try:
            if within(SECONDS_TO_PROVE, self._proved):
                return Verdict(proved=True)
        except Undecided as error:
            obstacle = str(error)
        except InputError:
            raise
        except OutOfTime:
            obstacle = "The checker ran out of time. Try a smaller step."
        except TOO_HARD:
            pass
        verdict = Verdict(detail=obstacle)
        with suppress(Undecided, OutOfTime, *TOO_HARD):
            verdict = within(SECONDS_TO_REFUTE, lambda: self._search(obstacle))
        return replace(verdict, detail=" ".join([verdict.detail, *self._hints(verdict)]))

    def _proved(self) -> bool:
        # Multiplying out a high power is slow, and one point may show that it is in vain.
        if any(map(_is_high_power, [*walk(self.left), *walk(self.right)])):
            with suppress(Undecided, *TOO_HARD):
                for point in islice(self.points(), 1):
                    if self.refute(self._scope_at(point)) is not None:
                        return False
        return self.prove(self.setting.scope)

    def prove(self, scope: Scope) -> bool:
        return is_zero(scope.evaluate(self.left) - scope.evaluate(self.right), scope.domain)

    def refute(self, scope: Scope) -> Verdict | None:
        left, right = scope.evaluate(self.left), scope.evaluate(self.right)
        if not differ(left, right):
            return None
        first, second = show_apart(left, right)
        words = f"{self.sides[0]} is {first} but {self.sides[1]} is {second}."
        return self.refutation(scope, words, left, right)

    def points(self) -> Iterator[Point]:
        return self.setting.scope.domain.sample(self.setting.free_symbols, SAMPLE_POINTS)

    def _search(self, obstacle: str) -> Verdict:
        """A refutation, or else the obstacle, with values at which it arises if there are any."""
        tried: list[Point] = []
        deadline = None
        for point in self.points():
            deadline = deadline or time.thread_time() + SECONDS_OF_SAMPLING
            if time.thread_time() > deadline:
                break
            if any(earlier.items() <= point.items() for earlier in tried):
                continue
            scope = self._scope_at(point)
            try:
                if (verdict := self.refute(scope)) is not None:
                    return verdict
            except Undecided as error:
                if str(error) == obstacle and self._used(scope) and CONDITIONAL.search(obstacle):
                    obstacle += f" Try {_show_point(self._used(scope))}."
            tried.append(self._used(scope))
        return Verdict(detail=obstacle)

    def _scope_at(self, point: Point) -> Scope:
        return self.setting.scope.at(point | {USED_EXAMPLE: S.One})

    def _used(self, scope: Scope) -> Point:
        return {x: scope.point[x] for x in self.setting.free_symbols if x in scope.used}

    def refutation(self, scope: Scope, words: str, left: Expr, right: Expr) -> Verdict:
        point = self._used(scope)
        detail = f"At {_show_point(point)}, {words}" if point else words[0].upper() + words[1:]
        if USED_EXAMPLE in scope.used:
            detail += f" {EXAMPLE_WORDS}"
        digits = DIGITS if left.evalf(DIGITS) != right.evalf(DIGITS) else 300
        left, right = (x if x.is_Rational else x.evalf(digits) for x in (left, right))
        return Verdict(refuted=True, detail=detail, counterexample=point, left=left, right=right)

    def _hints(self, verdict: Verdict) -> Iterator[str]:
        parts = [*walk(self.left), *walk(self.right)]
        if any(part is sympy.pi for part in parts):
            yield "sympy.pi (pi_circle) is 3.14159…; the proportion is pi, from lib.symbolic."
        if verdict.refuted and type(self) is Claim and op_of(self.right) == "decimal":
            yield "A decimal is taken exactly. For a rounded value, make the step approx(...)."
        if not verdict.refuted and any(word in verdict.detail for word in (" zero.", "Γ is")):
            yield 'If your claim has a condition, state it, as in assume="n > 0".'


def _is_high_power(line: Line) -> bool:
    return op_of(line) == "**" and isinstance(k := line.args[1], sympy.Integer) and bool(k > 30)


def differ(left: Expr, right: Expr) -> bool:
    """True only if two numbers certainly differ."""
    difference = left - right
    if difference.is_Rational:
        return difference != 0
    if left.has(sympy.Float) or right.has(sympy.Float):  # from a numerical integral
        return bool(abs(difference).evalf() > 1e-15 * (1 + abs(left).evalf()))
    # Rounding noise changes with the precision; a true difference does not.
    rough, fine = (left.evalf(digits) - right.evalf(digits) for digits in (150, 300))
    return bool(fine.is_Float and fine != 0 and abs(rough - fine) < abs(fine) / 10**20)


def show(value: Expr, digits: int = 6) -> str:
    decimal = sympy.sstr(value.evalf(digits), full_prec=False)
    if value.is_Rational and max(abs(value.p), value.q) < 10**7:
        return str(value) if value.q <= 30 else f"{value} ({decimal})"
    return decimal


def _show_point(point: Point) -> str:
    values = (value if value.is_Rational else show(value) for value in point.values())
    return ", ".join(f"{plain(x)} = {value}" for x, value in zip(point, values, strict=True))


def show_apart(left: Expr, right: Expr) -> tuple[str, str]:
    """Both numbers, with digits enough to tell them apart."""
    digits = next((d for d in (6, 12, 25, 40) if left.evalf(d - 1) != right.evalf(d - 1)), None)
    if digits is None and differ(left, right):
        return show(left), f"{show(left)} + ({show((right - left).evalf(6, maxn=1000))})"
    return show(left, digits or 6), show(right, digits or 6)
