"""Read a string or a sympy expression into a tree. Strings are parsed, never run."""

import ast
import re
import warnings
from collections.abc import Mapping
from decimal import Decimal
from numbers import Real

import sympy

from lib.symbolic.notation.from_sympy import from_sympy
from lib.symbolic.notation.lines import (
    ARGUMENT_COUNTS,
    CONSTANTS,
    RANDOM_VARIABLES,
    RELATIONS,
    SYNONYMS,
    Expr,
    InputError,
    Line,
    Node,
    depth,
    node,
    op_of,
    product,
    statements_in,
)

MAX_CHARACTERS = 2000
MAX_DEPTH = 50
USAGE = {
    "Integral": "Integral(f, (pi, 0, 1))",
    "Sum": "Sum(f, (y, 0, n))",
    "Derivative": "Derivative(f, pi) or Derivative(f, pi, 2)",
    "Subs": "Subs(f, pi, 1/2)",
    "Limit": "Limit(f, n, oo)",
    "p": "p(y | pi) or p(y_new = 1 | y), with pi, y and y_new only",
    "E": "E(pi**2) or E(pi | y)",
    "Var": "Var(pi) or Var(pi | y)",
}
# Python's parser does the work, once mathematical spellings are turned into its own.
RESPELLINGS = {
    r"\s+": " ",
    r"\^": "**",
    r"!(?!=)": " .factorial",
    r"(?<![<>=!])=(?!=)": "==",
    r"\|": ", ..., ",
    "[·×]": "*",
    **{"−": "-", "≤": "<=", "≥": ">=", "≠": "!="},
    **{"π": "pi", "α": "alpha", "β": "beta", "θ": "theta", "Γ": "gamma"},
}
AST_RELATIONS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
Names = Mapping[str, Expr]


def read(source: object, names: Names, *, as_label: bool = False) -> Line:
    """The tree of a line. A label is never evaluated, so it may use any names."""
    if isinstance(source, Real | sympy.Basic) and not isinstance(source, bool):
        return from_sympy(sympy.sympify(source, strict=True))
    if isinstance(source, list | tuple) and source:
        parts = [statements_in(read(part, names)) for part in source]
        if all(parts):
            return node("and", *(statement for part in parts for statement in part))
    if not isinstance(source, str):
        raise TypeError(f"A line is a string or a sympy expression, not {type(source).__name__}.")
    if len(source) > MAX_CHARACTERS:
        raise InputError(f"A line may have at most {MAX_CHARACTERS:,} characters.")
    text = source
    for pattern, spelling in RESPELLINGS.items():
        text = re.sub(pattern, spelling, text).strip()
    try:
        with warnings.catch_warnings(action="error"):  # Python only warns of "2if"
            line = _Reader(text, names, as_label).line(ast.parse(text, mode="eval").body)
        if depth(line) > MAX_DEPTH:
            raise RecursionError
        return line
    except (SyntaxError, RecursionError, MemoryError):
        raise InputError(
            f"Cannot read {source!r}. Check the brackets, and write every product with *, "
            "as in 2 * pi * (1 - pi)."
        ) from None


class _Reader:
    def __init__(self, text: str, names: Names, as_label: bool) -> None:
        self.text, self.names, self.as_label = text, names, as_label

    def line(self, tree: ast.expr) -> Line:
        parts = tree.elts if isinstance(tree, ast.Tuple) else [tree]
        comparisons = [part for part in parts if isinstance(part, ast.Compare)]
        if not comparisons or comparisons != parts:
            return self.expression(tree)
        statements = [statement for part in comparisons for statement in self.statements(part)]
        return node("and", *statements) if len(statements) > 1 else statements[0]

    def statements(self, tree: ast.Compare) -> list[Node]:
        if not all(isinstance(op, AST_RELATIONS) for op in tree.ops):
            raise SyntaxError
        sides = [self.expression(side) for side in [tree.left, *tree.comparators]]
        relations = [RELATIONS[AST_RELATIONS.index(type(op))] for op in tree.ops]  # type: ignore[arg-type]
        return [node(op, *sides[i : i + 2]) for i, op in enumerate(relations)]

    def expression(self, tree: ast.expr) -> Line:
        match tree:
            case ast.Constant(value=value) if type(value) is int:
                return sympy.Integer(value)
            case ast.Constant(value=float()):
                return self.decimal(Decimal(ast.get_source_segment(self.text, tree) or ""))
            case ast.Name(id=name):
                return self.symbol(name)
            case ast.Attribute(attr="factorial"):
                if isinstance(tree.value, ast.Attribute) and not _bracketed(tree.value, tree):
                    raise InputError("There is no double factorial. Did you mean (k!)! or k!?")
                return node("factorial", self.expression(tree.value))
            case ast.Attribute(value=ast.Name(id="sympy" | "sp" | "np" | "math"), attr="pi"):
                raise InputError("Write pi for the proportion, or pi_circle for 3.14159….")
            case ast.UnaryOp(op=ast.USub()):
                return node("-", self.expression(tree.operand))
            case ast.UnaryOp(op=ast.UAdd()):
                return self.expression(tree.operand)
            case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult() | ast.Div() | ast.Pow()):
                return self.arithmetic(tree)
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                return self.call(SYNONYMS.get(name, name) if not self.as_label else name, tree.args)
        raise SyntaxError

    def decimal(self, value: Decimal) -> Node:
        places = -int(value.as_tuple().exponent)
        if abs(places) > MAX_CHARACTERS:
            raise InputError(f"The exponent of {value} is too large.")
        exact = sympy.Rational(*value.as_integer_ratio())
        return node("decimal", exact, sympy.Integer(places))

    def symbol(self, name: str) -> Expr:
        if name in CONSTANTS:
            return CONSTANTS[name]
        if name in self.names:
            return self.names[name]
        if self.as_label:
            return sympy.Symbol(name)
        raise InputError(
            f"Unknown name {name!r}. The names here are {', '.join(self.names)}. "
            f"To add your own, pass symbols={{{name!r}: 'positive'}}."
        )

    def arithmetic(self, tree: ast.BinOp) -> Line:
        left, right = self.expression(tree.left), self.expression(tree.right)
        if isinstance(tree.op, ast.Pow):
            return node("**", left, right)
        op = "+" if isinstance(tree.op, ast.Add | ast.Sub) else "*"
        continues = op_of(left) == op and not _bracketed(tree.left, tree)
        parts = list(left.args) if continues else [left]
        if not isinstance(tree.op, ast.Div):
            return node(op, *parts, node("-", right) if isinstance(tree.op, ast.Sub) else right)
        # A fraction bar reaches back only to the last fraction: a / b * c / d is two fractions.
        start = max((i + 1 for i, part in enumerate(parts[:-1]) if op_of(part) == "/"), default=0)
        return product([*parts[:start], node("/", product(parts[start:]), right)])

    def call(self, name: str, args: list[ast.expr]) -> Line:
        match name, args:
            case "Integral" | "Sum", [body, ast.Tuple(elts=[ast.Name(id=letter), low, high])]:
                return self.binding(name, body, letter, low, high)
            case "Subs" | "Limit", [body, ast.Name(id=letter), point]:
                return self.binding(name, body, letter, point)
            case "Derivative", [body, ast.Name() as letter]:
                return self.call(name, [body, letter, ast.Constant(1)])
            case "Derivative", [body, ast.Tuple(elts=parts)]:
                return self.call(name, [body, *parts])
            case "Derivative", [_, ast.Name(), ast.Constant(value=int(order))] if order > 0:
                return node(name, *map(self.expression, args))
            case "/", [_, _]:
                return node(name, *map(self.expression, args))
        if name in ARGUMENT_COUNTS and len(args) == ARGUMENT_COUNTS[name]:
            return node(name, *map(self.expression, args))
        if self.as_label:
            return node("named", sympy.Symbol(name), *self.conditional(args))
        if name in ("p", "E", "Var"):
            return self.probability(name, *self.conditional(args))
        if name in USAGE:
            raise InputError(f"Write {name} as in {USAGE[name]}.")
        if name in ARGUMENT_COUNTS:
            raise InputError(f"{name} takes {ARGUMENT_COUNTS[name]} argument(s), not {len(args)}.")
        if name in self.names:
            raise InputError(f"{name} is not a function. For a product, write {name} * (...).")
        known = ", ".join([*ARGUMENT_COUNTS, *USAGE])
        raise InputError(f"Unknown function {name!r}. The functions are {known}.")

    def binding(self, op: str, body: ast.expr, letter: str, *limits: ast.expr) -> Node:
        names = {letter: sympy.Symbol(letter, real=True), **self.names}
        inner = _Reader(self.text, names, self.as_label).expression(body)
        return node(op, inner, names[letter], *map(self.expression, limits))

    def conditional(self, args: list[ast.expr]) -> tuple[Node, Node]:
        """What stands before and after the bar of p(... | ...)."""
        bars = [i for i, arg in enumerate(args) if getattr(arg, "value", None) is ...]
        bar = bars[0] if bars else len(args)
        before, after = map(self.line, args[:bar]), map(self.line, args[bar + 1 :])
        return node(",", *before), node(",", *after)

    def probability(self, name: str, subject: Node, condition: Node) -> Node:
        events = condition.args + (subject.args if name == "p" else ())
        variables = [event.args[0] if op_of(event) == "=" else event for event in events]
        known = set(variables) <= set(RANDOM_VARIABLES) and len(set(variables)) == len(variables)
        one_expression = len(subject.args) == 1 and not statements_in(subject.args[0])
        if not (known and (subject.args if name == "p" else one_expression)):
            raise InputError(f"Write {name} as in {USAGE[name]}. Anything else can be a label.")
        return node(name, subject, condition)


def _bracketed(first_child: ast.expr, parent: ast.expr) -> bool:
    return first_child.col_offset > parent.col_offset
