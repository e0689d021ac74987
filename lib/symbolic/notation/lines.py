"""What a line of a derivation is made of: the course's symbols, and a tree kept as written."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import sympy

Expr = Any  # a sympy expression; sympy ships no type annotations

pi, alpha, beta = sympy.symbols("pi alpha beta", positive=True)
n, y, n_new, y_new = sympy.symbols("n y n_new y_new", integer=True, nonnegative=True)
COURSE_SYMBOLS = (pi, alpha, beta, n, y, n_new, y_new)
RANDOM_VARIABLES = (pi, y, y_new)
TRIALS = {y: n, y_new: n_new}
RELATIONS = ("=", "!=", "<", "<=", ">", ">=")
ARGUMENT_COUNTS = {
    **dict.fromkeys(["gamma", "factorial", "sqrt", "exp", "log", "Abs"], 1),
    **dict.fromkeys(["binomial", "B", "Beta"], 2),
}
SYNONYMS = {"beta": "B", "Gamma": "gamma", "ln": "log", "abs": "Abs", "P": "p", "Rational": "/"}
CONSTANTS = {"oo": sympy.oo, "pi_circle": sympy.pi}


@dataclass(frozen=True)
class Node:
    """An operation that has not been carried out, so that 4/10 and Γ(15) stay as written.

    The same tree is typeset and checked. Its leaves are sympy symbols and whole numbers.
    """

    op: str
    args: tuple["Line", ...]


Line = Node | Expr


def node(op: str, *args: Line) -> Node:
    return Node(op, args)


def op_of(line: Line) -> str:
    return line.op if isinstance(line, Node) else ""


def walk(line: Line) -> Iterator[Line]:
    yield line
    if isinstance(line, Node):
        for part in line.args:
            yield from walk(part)


def symbols_in(line: Line) -> set[Expr]:
    return {part for part in walk(line) if isinstance(part, sympy.Symbol)}


def product(factors: list[Line]) -> Line:
    return node("*", *factors) if len(factors) > 1 else (factors or [sympy.S.One])[0]


def depth(line: Line) -> int:
    return 1 + max(map(depth, line.args), default=0) if isinstance(line, Node) else 0


def statements_in(line: Line) -> tuple[Node, ...]:
    """The equations or inequalities that make up a line; none if it is an expression."""
    if op_of(line) == "and":
        return line.args
    return (line,) if op_of(line) in RELATIONS else ()


class InputError(ValueError):
    """A line or an option that cannot be read."""

    def _render_traceback_(self) -> list[str]:
        # IPython prints this in place of a traceback through the checker.
        return [str(self)]


class Undecided(Exception):
    """The checker cannot go on. The message says why."""
