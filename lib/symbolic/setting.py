"""The options of a derivation: its own symbols, abbreviations, model and conditions."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import sympy

from lib.symbolic.notation.lines import (
    CONSTANTS,
    COURSE_SYMBOLS,
    TRIALS,
    Expr,
    InputError,
    Line,
    Node,
    node,
    op_of,
    pi,
    statements_in,
    symbols_in,
    walk,
)
from lib.symbolic.notation.reading import read
from lib.symbolic.notation.typesetting import plain
from lib.symbolic.rules.domain import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, ZERO, Domain, Fact
from lib.symbolic.rules.evaluating import Scope
from lib.symbolic.rules.probability import Model

KINDS = {
    "real": {"real": True},
    "positive": {"positive": True},
    "proportion": {"positive": True},
    "count": {"integer": True, "nonnegative": True},
}
Where = Mapping[Any, Any] | None
Symbols = Mapping[str, str] | None


class Setting:
    def __init__(self, where: Where = None, assume: Any = (), symbols: Symbols = None) -> None:
        for option, value in (("where", where), ("symbols", symbols)):
            if not isinstance(value, Mapping | None):
                raise TypeError(f"{option} must be a dictionary, not {type(value).__name__}.")
        self.names = {symbol.name: symbol for symbol in COURSE_SYMBOLS}
        self.kinds = {self._declare(name, kind): kind for name, kind in (symbols or {}).items()}
        self.definitions: dict[Expr, Line] = {}
        self.model = Model(self.definitions)
        self.where = self._define(where or {})
        conditions = assume if isinstance(assume, list | tuple) else [assume]
        self.conditions = [part for text in conditions for part in self._condition(text)]

    def read(self, source: object) -> Line:
        """Read a line, taking in any sympy symbols of the user's own that it brings."""
        line = read(source, self.names)
        if not isinstance(source, str):
            for symbol in sympy.ordered(symbols_in(line)):
                if self.names.setdefault(symbol.name, symbol) != symbol:
                    raise InputError(
                        f"Two different symbols are called {symbol.name}. Import the course's "
                        "symbols from lib.symbolic, and give your own other names."
                    )
                if symbol.is_real is False:
                    raise InputError(f"The symbol {symbol.name} must be a real number.")
        return line

    def _declare(self, name: str, kind: str) -> Expr:
        if kind not in KINDS:
            raise InputError(f"The kind of {name} must be one of {', '.join(KINDS)}.")
        if not str(name).isidentifier() or name in self.names or name in CONSTANTS:
            raise InputError(f"{name!r} cannot name a new symbol: it is taken, or is not a name.")
        self.names[name] = sympy.Symbol(name, **KINDS[kind])
        return self.names[name]

    def _define(self, where: Mapping[Any, Any]) -> list[Node]:
        for key in where:
            if isinstance(key, str) and key.isidentifier() and key not in self.names:
                self._declare(key, "real")
        equations = [node("=", self.read(key), self.read(value)) for key, value in where.items()]
        for target, formula in (equation.args for equation in equations):
            if statements_in(formula) or not (
                op_of(target) == "p" or target in self.names.values()
            ):
                raise InputError(
                    "Each entry of where gives a formula for a name or for a probability, as in "
                    '{"alpha_star": "y + alpha", "p(pi)": "1"}.'
                )
            if op_of(target) == "p":
                self.model.define(target, formula)
            else:
                self.definitions[target] = formula
        for name in self.definitions:
            reached = {name}
            for _ in self.definitions:
                formulas = [self.definitions[x] for x in reached if x in self.definitions]
                reached = {part for formula in formulas for part in walk(formula)}
                if name in reached:
                    raise InputError(f"In where, {name} is defined in terms of itself.")
        return equations

    def _condition(self, source: object) -> tuple[Node, ...]:
        if source is sympy.true:  # sympy has already seen that alpha > 0
            return ()
        statements = statements_in(self.read(source))
        if not statements or any(statement.op == "=" for statement in statements):
            raise InputError(
                'assume takes inequalities such as "alpha > 1". '
                'To fix a value, use where={"n": 20}.'
            )
        return statements

    @property
    def free_symbols(self) -> list[Expr]:
        return [symbol for symbol in self.names.values() if symbol not in self.definitions]

    def _standing_conditions(self) -> Iterable[Node]:
        for x in self.names.values():
            if x.is_nonnegative or x.is_nonpositive:
                op = (">" if x.is_nonnegative else "<") + "=" * (not x.is_nonzero)
                yield node(op, x, sympy.S.Zero)
            if x == pi or self.kinds.get(x) == "proportion":
                yield node("<", x, sympy.S.One)
        for count, trials in TRIALS.items():
            yield node("<=", count, trials)

    @cached_property
    def scope(self) -> Scope:
        """Ask for this only after every line has been read, and under the time limit."""
        scope = Scope(Domain(), self.definitions, self.model)
        # Conditions on defined symbols come last: their formulas may need the others.
        conditions = [*self._standing_conditions(), *self.conditions]
        for condition in sorted(
            conditions, key=lambda c: bool(symbols_in(c) & set(self.definitions))
        ):
            fact = _fact_of(condition, scope)
            domain = scope.domain.given(fact)
            if not scope.domain.signs(fact.expr) & fact.signs or domain.is_empty():
                raise InputError(f"With this where and assume, {plain(condition)} cannot hold.")
            scope = replace(scope, domain=domain)
        for x in self.definitions:
            if x.is_integer and scope.evaluate(x).is_integer is False:
                raise InputError(f"{x} must be a whole number.")
        return scope


def _fact_of(inequality: Node, scope: Scope) -> Fact:
    """An inequality as a fact about one expression, cleared of fractions where that is safe."""
    expr = scope.difference(inequality) * (-1 if inequality.op.startswith("<") else 1)
    signs = {"!=": NONZERO, "<": POSITIVE, ">": POSITIVE}.get(inequality.op, NONNEGATIVE)
    above, below = expr.as_numer_denom()
    if scope.domain.positive(below):
        expr = above
    if signs == NONZERO and scope.domain.signs(expr) in (NONNEGATIVE, NEGATIVE | ZERO):
        expr, signs = (expr if scope.domain.nonnegative(expr) else -expr), POSITIVE
    if signs == POSITIVE and expr.is_integer:
        return Fact(expr - 1, NONNEGATIVE)
    return Fact(expr, signs)
