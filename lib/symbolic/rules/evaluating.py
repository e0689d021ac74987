"""Carry out the operations of a line, first showing that each is defined on the whole domain."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

import sympy
from sympy import Add, Mul, S

from lib.symbolic.notation.lines import Expr, Line, Node, Undecided, node, pi
from lib.symbolic.notation.typesetting import plain
from lib.symbolic.rules import calculus
from lib.symbolic.rules.algebra import Gamma, absolute, power, substitute
from lib.symbolic.rules.domain import NONNEGATIVE, NONZERO, POSITIVE, ZERO, Domain, Fact
from lib.symbolic.rules.probability import Model

MAX_TERMS_WRITTEN_OUT = 1200


class Undefined(Undecided):
    """A part of the line that may have no value. The message names the part."""

    def __init__(self, reason: str, part: Node | None = None) -> None:
        super().__init__(f"Look at {plain(part)}. {reason}" if part else reason)
        self.reason = reason


@dataclass(frozen=True)
class Scope:
    """What the symbols mean at some place in a line.

    `values` holds the variables of enclosing integrals and the like. In the search for a
    counterexample, `point` gives every other symbol a value and `used` collects those needed.
    """

    domain: Domain
    definitions: Mapping[Expr, Line]
    model: Model
    values: Mapping[Expr, Expr] = field(default_factory=dict)
    point: Mapping[Expr, Expr] = field(default_factory=dict)
    used: set[Expr] = field(default_factory=set)

    def at(self, point: Mapping[Expr, Expr]) -> "Scope":
        return replace(self, point=point, used=set())

    def binding(self, symbol: Expr, value: Expr, *facts: Fact) -> "Scope":
        domain = self.domain.given(*facts) if facts else self.domain
        return replace(self, domain=domain, values={**self.values, symbol: value})

    def evaluate(self, line: Line) -> Expr:
        if not isinstance(line, Node):
            return self._leaf(line)
        try:
            value = self._operation(line)
            _require(not value.has(S.NaN, S.ComplexInfinity), "It may be undefined.")
        except Undefined as obstacle:
            if line.op not in ("p", "E", "Var"):
                raise
            raise Undefined(obstacle.reason, line) from None  # name what the student wrote
        except Undecided as obstacle:
            raise Undefined(str(obstacle), line) from None
        return value

    def _leaf(self, leaf: Expr) -> Expr:
        if leaf.is_Float:
            above, below = sympy.Rational(leaf).limit_denominator(10**6).as_numer_denom()
            raise Undefined(
                f"{float(leaf):.6g} is a float, and floats are rounded. Write the fraction as "
                f"sympy.Rational({above}, {below}), or write the line as a string, which is exact."
            )
        if leaf is sympy.oo:
            raise Undefined(
                "Infinity can only be the point at which a limit is taken. "
                "An integral over a proportion runs from 0 to 1."
            )
        if leaf in self.values:
            return self.values[leaf]
        if leaf in self.point:
            self.used.add(leaf)
            return self.point[leaf]
        return self.evaluate(self.definitions[leaf]) if leaf in self.definitions else leaf

    def _operation(self, line: Node) -> Expr:
        match line.op, line.args:
            case "Integral", args:
                return self._integral(*args)
            case "Sum", args:
                return self._sum(*args)
            case "Derivative", args:
                return self._derivative(*args)
            case "Limit", args:
                return self._limit(*args)
            case "Subs", (body, x, value):
                return self.binding(x, self.evaluate(value)).evaluate(body)
            case "p" | "E" | "Var", _:
                return self.evaluate(self.model.write_out(line, concrete=bool(self.point)))
            case "Beta", (a, b):
                return self._beta_density(self.evaluate(a), self.evaluate(b))
        return self._function(line.op, [self.evaluate(arg) for arg in line.args])

    def _function(self, op: str, args: list[Expr]) -> Expr:
        domain = self.domain
        match op, args:
            case "+", _:
                return Add(*args)
            case "*", _:
                return Mul(*args)
            case "-", [x]:
                return -x
            case "decimal", [x, _]:
                return x
            case "/", [above, below]:
                _require(domain.nonzero(below), "Its denominator may be zero.")
                return above / below
            case "**", [base, exponent]:
                return self._power(base, exponent)
            case "sqrt", [x]:
                return self._power(x, S.Half)
            case "exp", [x]:
                return power(S.Exp1, x)
            case "log", [x]:
                _require(domain.positive(x), "Its argument may not be positive.")
                return sympy.log(x)
            case "Abs", [x]:
                return absolute(x, domain)
            case "gamma", [x]:
                return self._gamma(x)
            case "factorial", [x]:
                return self._gamma(x + 1)
            case "B", [a, b]:
                return self._gamma(a) * self._gamma(b) / self._gamma(a + b)
            case "binomial", [top, k]:
                # 1/Γ is zero at the poles of Γ, which makes C(n, k) zero outside 0 ≤ k ≤ n.
                return self._gamma(top + 1) / Gamma(k + 1) / Gamma(top - k + 1)
            case "density at", [x, value]:
                _require(domain.positive(x) and domain.positive(1 - x), "It needs 0 < π < 1.")
                return value
            case "prior", _:
                return calculus.prior_density(*args)
            case "likelihood", _:
                return calculus.likelihood(*args)
        raise Undecided("The checker has no rule for it.")

    def _power(self, base: Expr, exponent: Expr) -> Expr:
        domain = self.domain
        if exponent.is_integer:
            defined = domain.nonnegative(exponent) or domain.nonzero(base)
            _require(defined, "It may be a negative power of zero.")
        else:
            defined = (
                domain.positive(base) or domain.nonnegative(base) and domain.positive(exponent)
            )
            _require(defined, "Its base may not be positive.")
        return power(base, exponent)

    def _gamma(self, x: Expr) -> Expr:
        between_poles = x.is_Rational and not x.is_Integer
        _require(between_poles or self.domain.positive(x), "Γ is undefined at 0, −1, −2, ….")
        return Gamma(x)

    def _beta_density(self, a: Expr, b: Expr) -> Expr:
        _require(
            self.domain.positive(a) and self.domain.positive(b), "Its shapes must be positive."
        )
        x = self.evaluate(pi)
        _require(self.domain.nonnegative(x * (1 - x)), "It needs 0 ≤ π ≤ 1.")
        return self._power(x, a - 1) * self._power(1 - x, b - 1) / calculus.beta_integral(a, b)

    def _integral(self, body: Line, x: Expr, low: Line, high: Line) -> Expr:
        start, end = self.evaluate(low), self.evaluate(high)
        try:
            return self._integrate(body, x, start, end)
        except calculus.NoRule:
            # A power of π is a kernel when measured from 0, and a power of 1 − π from 1.
            for base in (S.Zero, S.One) if {start, end} != {0, 1} else ():
                with suppress(Undecided):
                    to_start = self._integrate(body, x, base, start) if start != base else 0
                    to_end = self._integrate(body, x, base, end) if end != base else 0
                    return to_end - to_start
            raise

    def _integrate(self, body: Line, x: Expr, start: Expr, end: Expr) -> Expr:
        t = sympy.Dummy("t", positive=True)
        inner = self.binding(x, start + (end - start) * t, Fact(t, POSITIVE), Fact(1 - t, POSITIVE))
        integrand = (end - start) * inner.evaluate(body)
        try:
            return calculus.integrate_unit_interval(integrand, t, inner.domain)
        except calculus.NoRule:
            if not self.point or integrand.free_symbols != {t}:
                raise
            return calculus.quadrature(integrand, t)

    def _sum(self, body: Line, k: Expr, low: Line, high: Line) -> Expr:
        first, last = self.evaluate(low), self.evaluate(high)
        _require(first.is_integer and last.is_integer, "Its limits must be whole numbers.")
        top = last - first
        if top.is_Integer and -1 <= top < MAX_TERMS_WRITTEN_OUT:
            return Add(*(self.binding(k, first + j).evaluate(body) for j in range(top + 1)))
        try:
            _require(self.domain.nonnegative(top), "It may have no terms.")
            j = sympy.Dummy("j", integer=True, nonnegative=True)
            inner = self.binding(k, first + j, Fact(j, NONNEGATIVE), Fact(top - j, NONNEGATIVE))
            return calculus.sum_from_zero(inner.evaluate(body), j, top, inner.domain)
        except Undecided:
            # Complete the sum, then take away the few terms that were added.
            if not self.domain.nonnegative(top + 1):
                raise
            if first in range(1, 10):
                return self._sum(body, k, S.Zero, high) - self._sum(body, k, S.Zero, first - 1)
            if -last.as_coeff_Add()[0] in range(1, 10):
                longer = self._sum(body, k, low, node("+", high, S.One))
                return longer - self.binding(k, last + 1).evaluate(body)
            raise

    def _derivative(self, body: Line, x: Expr, order: Expr) -> Expr:
        _require(order in range(20), "Its order must be a whole number below 20.")
        point, t = self.evaluate(x), sympy.Dummy("t", real=True)
        margin = S(10) ** -12  # a derivative looks to both sides, even at an end of the domain
        if point.is_Rational:
            nearby = [Fact(t - point + margin, POSITIVE), Fact(point + margin - t, POSITIVE)]
        else:
            known = [Fact(point, POSITIVE), Fact(1 - point, POSITIVE)]
            known = [fact for fact in known if self.domain.positive(fact.expr)]
            nearby = [Fact(t if expr == point else 1 - t, signs) for expr, signs in known]
            for expr, signs in self.domain.about(point) if point.is_Symbol else ():
                nearby.append(Fact(expr.subs(point, t) + margin * int(0 in signs), signs - ZERO))
        inner = self.binding(x, t, *nearby)
        return substitute(
            calculus.derivative(inner.evaluate(body), t, order, inner.domain), {t: point}
        )

    def _limit(self, body: Line, x: Expr, point: Line, side: Expr = "") -> Expr:
        t = sympy.Dummy("t", positive=True)
        large = [Fact(t - 10**6, POSITIVE)]
        slopes = [(expr, expr.diff(x)) for expr, signs in self.domain.about(x) if signs != NONZERO]
        if point is sympy.oo:
            _require(all(self.domain.nonnegative(s) for _, s in slopes), f"{plain(x)} is bounded.")
            large += [Fact(e.subs(x, t), POSITIVE) for e, slope in slopes if slope.is_Rational]
            paths = [t]
        else:
            # Approach from each side that lies inside the domain, and from any that sympy names.
            target = self.evaluate(point)
            inward = {sympy.sign(slope) for expr, slope in slopes if expr.subs(x, target) == 0}
            sides = (("+", 1), ("-", -1))
            paths = [target + s / t for sign, s in sides if -s not in inward or sign in str(side)]
        scopes = [self.binding(x, path, *large) for path in paths]
        limits = {calculus.limit_at_infinity(s.evaluate(body), t, s.domain) for s in scopes}
        _require(len(limits) == 1, "Its two sides may differ.")
        return limits.pop()

    def difference(self, statement: Node) -> Expr:
        left, right = statement.args
        return self.evaluate(node("+", left, node("-", right)))


def _require(condition: bool | None, otherwise: str) -> None:
    if not condition:
        raise Undecided(otherwise)
