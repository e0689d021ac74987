"""Turn a line back into an ordinary sympy expression."""

import sympy
from sympy.core.function import AppliedUndef

from lib.symbolic.notation.lines import RELATIONS, Expr, InputError, Line, Node
from lib.symbolic.notation.typesetting import plain
from lib.symbolic.rules.algebra import Gamma, power
from lib.symbolic.setting import Setting

BUILDERS = {
    "+": sympy.Add,
    "*": sympy.Mul,
    "-": lambda x: -x,
    "/": lambda above, below: above / below,
    "**": power,
    "B": sympy.beta,
    "and": sympy.Tuple,
    "decimal": lambda value, places: value,
    **{op: lambda a, b, op=op: sympy.Rel(a, b, "==" if op == "=" else op) for op in RELATIONS},
    **{
        op: getattr(sympy, op)
        for op in ["gamma", "factorial", "binomial", "sqrt", "exp", "log", "Abs"]
    },
}


def as_sympy(line: Line, setting: Setting, bound: frozenset[Expr] = frozenset()) -> Expr:
    if not isinstance(line, Node):
        defined = line in setting.definitions and line not in bound
        return as_sympy(setting.definitions[line], setting, bound) if defined else line
    if line.op in BUILDERS:
        return BUILDERS[line.op](*(as_sympy(arg, setting, bound) for arg in line.args))
    if line.op in ("Integral", "Sum"):
        body, x, *limits = line.args
        limits = [as_sympy(limit, setting, bound) for limit in limits]
        return getattr(sympy, line.op)(as_sympy(body, setting, bound | {x}), (x, *limits))
    # sympy has no form for the rest, or would misread it, so give its value.
    scope = setting.scope
    for x in bound:
        scope = scope.binding(x, x)
    value = scope.evaluate(line)
    if value.atoms(AppliedUndef):
        raise InputError(f"There is no formula for {plain(line)} until where gives the model.")
    return value.replace(Gamma, sympy.gamma)
