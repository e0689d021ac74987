"""Read a string or a sympy expression into a tree. Strings are parsed, never run."""

import ast
import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

import sympy

from lib.symbolic.lines import (
    RANDOM_VARIABLES,
    RELATIONS,
    Expr,
    InputError,
    Line,
    Node,
    node,
    op_of,
    statements_in,
    walk,
)

MAX_CHARACTERS = 2000
ARGUMENT_COUNTS = {
    **dict.fromkeys(["gamma", "factorial", "sqrt", "exp", "log", "Abs"], 1),
    **dict.fromkeys(["binomial", "B", "Beta"], 2),
}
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
SYNONYMS = {"beta": "B", "Gamma": "gamma", "ln": "log", "abs": "Abs", "P": "p", "Rational": "/"}
CONSTANTS = {"oo": sympy.oo, "pi_circle": sympy.pi}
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
    if isinstance(source, int | float | Fraction | sympy.Basic) and not isinstance(source, bool):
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
        return _Reader(text, names, as_label).line(ast.parse(text, mode="eval").body)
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
        return _product([*parts[:start], node("/", _product(parts[start:]), right)])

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


def _product(factors: list[Line]) -> Line:
    return node("*", *factors) if len(factors) > 1 else (factors or [sympy.S.One])[0]


def from_sympy(expr: Expr) -> Line:
    """The tree of a sympy expression, in sympy's own order."""
    if expr.is_Symbol or expr.is_Float or expr in CONSTANTS.values():
        return expr
    if expr.is_Number and expr.is_extended_negative:
        return node("-", from_sympy(-expr))
    if expr.is_Rational:
        return expr if expr.is_Integer else node("/", *expr.as_numer_denom())
    if expr is sympy.E:
        return node("exp", sympy.S.One)
    if expr.is_Add:
        terms = sorted(expr.args, key=lambda term: (_is_negated(term), term.is_number))
        return node("+", *map(from_sympy, terms))
    if expr.is_Mul or (expr.is_Pow and expr.exp.is_Rational and expr.exp < 0):
        return _fraction_from_sympy(expr)
    if expr.is_Pow and expr.exp is sympy.S.Half:
        return node("sqrt", from_sympy(expr.base))
    if expr.is_Pow or expr.is_Relational:
        op = "**" if expr.is_Pow else expr.rel_op.replace("==", "=")
        return node(op, *map(from_sympy, expr.args))
    name = SYNONYMS.get(type(expr).__name__, type(expr).__name__)
    if type(expr) is getattr(sympy, type(expr).__name__, None):
        if len(expr.args) == ARGUMENT_COUNTS.get(name):
            return node(name, *map(from_sympy, expr.args))
        if name == "Limit":
            return node(name, *map(from_sympy, expr.args[:3]), expr.args[3])
        layers = expr.args[1:] if name != "Subs" else tuple(zip(*expr.args[1:], strict=True))
        sizes = {"Integral": 3, "Sum": 3, "Derivative": 2, "Subs": 2 * (len(layers) == 1)}
        if name in sizes and all(len(layer) == sizes[name] for layer in layers):
            line = from_sympy(expr.args[0])
            for layer in layers:
                line = node(name, line, *map(from_sympy, layer))
            return line
    return node("unknown", sympy.Symbol(str(expr)))


def _is_negated(term: Expr) -> bool:
    return bool(term.as_coeff_Mul()[0].is_extended_negative)


def _fraction_from_sympy(expr: Expr) -> Line:
    above, below, negated = [], [], False
    for factor in sympy.Mul.make_args(expr):
        if factor.is_Rational:
            negated ^= bool(factor < 0)
            above += [sympy.Integer(abs(factor.p))] * (abs(factor.p) != 1)
            below += [sympy.Integer(factor.q)] * (factor.q != 1)
        elif factor.is_Pow and factor.exp.is_Rational and factor.exp < 0:
            power = sympy.Pow(factor.base, -factor.exp, evaluate=False)
            below.append(from_sympy(factor.base if factor.exp == -1 else power))
        else:
            above.append(from_sympy(factor))
    line = node("/", _product(above), _product(below)) if below else _product(above)
    return node("-", line) if negated else line


def symbols_in(line: Line) -> set[Expr]:
    leaves = (part for part in walk(line) if isinstance(part, sympy.Symbol))
    return {leaf for leaf in leaves if leaf.name not in ("+", "-", "+-")}
