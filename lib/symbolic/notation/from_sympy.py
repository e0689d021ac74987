"""The tree of a sympy expression, which sympy has already put in its own order."""

import sympy
from sympy.core.symbol import Str

from lib.symbolic.notation.lines import (
    ARGUMENT_COUNTS,
    CONSTANTS,
    SYNONYMS,
    Expr,
    Line,
    node,
    pi,
    product,
)


def from_sympy(expr: Expr) -> Line:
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
            return node(name, *map(from_sympy, expr.args[:3]), Str(str(expr.args[3])))
        layers = expr.args[1:] if name != "Subs" else tuple(zip(*expr.args[1:], strict=True))
        sizes = {"Integral": 3, "Sum": 3, "Derivative": 2, "Subs": 2 * (len(layers) == 1)}
        if name in sizes and all(len(layer) == sizes[name] for layer in layers):
            line = from_sympy(expr.args[0])
            for layer in layers:
                line = node(name, line, *map(from_sympy, layer))
            return line
    return node("unknown", Str(str(expr)))


def _is_negated(term: Expr) -> bool:
    return bool(term.as_coeff_Mul()[0].is_extended_negative)


def _fraction_from_sympy(expr: Expr) -> Line:
    above, below, negated = [], [], False
    # Constants first, then powers of π, then powers of 1 − π, as a kernel is usually written.
    factors = sympy.Mul.make_args(expr)
    for factor in sorted(
        factors, key=lambda f: (f.has(pi), f.has(pi) and f.as_base_exp()[0] != pi)
    ):
        if factor.is_Rational:
            negated ^= bool(factor < 0)
            above += [sympy.Integer(abs(factor.p))] * (abs(factor.p) != 1)
            below += [sympy.Integer(factor.q)] * (factor.q != 1)
        elif factor.is_Pow and factor.exp.is_Rational and factor.exp < 0:
            power = sympy.Pow(factor.base, -factor.exp, evaluate=False)
            below.append(from_sympy(factor.base if factor.exp == -1 else power))
        else:
            above.append(from_sympy(factor))
    line = node("/", product(above), product(below)) if below else product(above)
    return node("-", line) if negated else line
