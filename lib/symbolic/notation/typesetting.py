"""Typeset a line exactly as written, as LaTeX and as plain text, and estimate its width."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import sympy

from lib.symbolic.notation.lines import RELATIONS, Expr, Line, Node, op_of

GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi "
    "chi psi omega"
)
SCRIPT_SIZE = 0.72


@dataclass(frozen=True)
class Box:
    latex: str
    text: str
    width: float  # in ems

    def __add__(self, other: "Box") -> "Box":
        return Box(f"{self.latex} {other.latex}", self.text + other.text, self.width + other.width)


EMPTY = Box("", "", 0)
PLUS, MINUS, NEGATION = Box("+", " + ", 1.23), Box("-", " − ", 1.23), Box("-", "−", 0.78)
COMMA, BAR = Box(",", ", ", 0.45), Box(r"\mid", " | ", 0.84)
DOT, GAP = Box(r"\cdot", " · ", 0.73), Box(r"\,", " ", 0.17)
LIST_COMMA = Box(r",\quad", ",  ", 1.45)
RELATION_BOXES = {
    op: Box(latex, f" {text} ", 1.34)
    for op, latex, text in zip(
        RELATIONS, [r"=", r"\ne", r"<", r"\le", r">", r"\ge"], "=≠<≤>≥", strict=True
    )
}
LETTERS = {
    name: Box(
        f"\\{name}", unicodedata.lookup(f"GREEK SMALL LETTER {name.replace('mbd', 'md')}"), 0.6
    )
    for name in GREEK.split()
} | {"ell": Box(r"\ell", "ℓ", 0.42), "Gamma": Box(r"\Gamma", "Γ", 0.63)}
RANGES = {
    "real": (EMPTY, Box(r"\text{ real}", " real", 2)),
    "positive": (EMPTY, Box("> 0", " > 0", 1.9)),
    "proportion": (Box("0 <", "0 < ", 1.9), Box("< 1", " < 1", 1.9)),
    "count": (EMPTY, Box(r"= 0, 1, 2, \ldots", " = 0, 1, 2, …", 5.5)),
}
FUNCTION_NAMES = {"gamma": "Gamma"}
OPERATORS = ("Integral", "Sum", "Derivative", "Limit")


def plain(line: Line) -> str:
    return typeset(line).text


def words(text: str) -> Box:
    """Text that stays text. MathJax and LaTeX disagree on escapes inside \\text, so use none."""
    special = {"\\": r"\backslash", "^": r"\hat{\ }", "~": r"\sim", "<": r"\lt", ">": r"\gt"}
    special |= {character: f"\\{character}" for character in "{}$%&#_"}
    special |= {box.text: box.latex for box in LETTERS.values()}
    pieces = re.split(f"([{re.escape(''.join(special))}])", text)
    latex = (f"{{{special[p]}}}" if p in special else rf"\text{{{p}}}" for p in pieces if p)
    return Box("".join(latex), text, 0.47 * len(text))


def join(separator: Box, boxes: Iterable[Box]) -> Box:
    first, *rest = [*boxes] or [EMPTY]
    return sum((separator + box for box in rest), first)


def brackets(box: Box, left: str = "(", right: str = ")") -> Box:
    tall = re.search(r"\\(frac|binom|int|sum|left)", box.latex)
    latex = rf"\left{left} {box.latex} \right{right}" if tall else left + box.latex + right
    return Box(latex, left + box.text + right, box.width + (1.6 if tall else 0.78))


def _letters(name: str) -> Box:
    if name in LETTERS:
        return LETTERS[name]
    if name.isascii() and name.isalnum():
        return Box(name if len(name) == 1 else rf"\mathrm{{{name}}}", name, 0.56 * len(name))
    return words(name)


def _symbol(name: str) -> Box:
    stem, _, suffix = name.partition("_")
    box = _letters(stem) if stem else words(name)
    if not (stem and suffix):
        return box
    if suffix == "hat":
        return Box(rf"\hat{{{box.latex}}}", box.text + "\N{COMBINING CIRCUMFLEX ACCENT}", box.width)
    if suffix == "star" or name in ("y_new", "n_new"):
        return Box(
            box.latex + ("_*" if suffix == "star" else "^*"), box.text + "*", box.width + 0.45
        )
    index = _letters(suffix)
    width = box.width + SCRIPT_SIZE * index.width + 0.1
    return Box(f"{box.latex}_{{{index.latex}}}", f"{box.text}_{index.text}", width)


def _leaf(leaf: Expr) -> Box:
    if leaf is sympy.oo:
        return Box(r"\infty", "∞", 1)
    if leaf is sympy.pi or leaf.is_Symbol:
        return _symbol("pi_circle" if leaf is sympy.pi else leaf.name)
    if leaf.is_Integer and abs(leaf) > 10**100:
        return words(f"(a number of about {int(abs(leaf).p.bit_length() * 0.30103)} digits)")
    return _digits(sympy.sstr(leaf, full_prec=False))


def _digits(text: str) -> Box:
    return Box(text, text, 0.5 * len(text))


def _decimal(value: Expr, places: Expr) -> Box:
    digits = str(value * 10**places)
    if 0 < places <= len(digits) + 6:
        digits = digits.zfill(places + 1)
        return _digits(f"{digits[:-places]}.{digits[-places:]}")
    if places == 0:
        return _digits(digits)
    mantissa, exponent = f"{digits[0]}.{digits[1:]}".rstrip("."), len(digits) - 1 - places
    latex = rf"{mantissa} \times 10^{{{exponent}}}"
    return Box(latex, f"{mantissa}e{exponent}", 0.5 * len(mantissa) + 3.6)


def _wrapped(line: Line, *ops: str) -> Box:
    return brackets(typeset(line)) if op_of(line) in ops else typeset(line)


def signed_terms(line: Node) -> list[tuple[Box, Line]]:
    """The terms of a sum, each with the sign before it."""
    first, *rest = line.args
    pairs = [(NEGATION, first.args[0]) if op_of(first) == "-" else (EMPTY, first)]
    return pairs + [(MINUS, term.args[0]) if op_of(term) == "-" else (PLUS, term) for term in rest]


def factors(line: Node) -> list[tuple[Box, Box]]:
    """The factors of a product, each with the separator before it."""
    pairs = []
    for i, factor in enumerate(line.args):
        open_ended = ("Sum", "Derivative", "Limit") if i < len(line.args) - 1 else ()
        box = _wrapped(factor, "+", "*", *open_ended, *(["-"] if i else []))
        if i == 0:
            pairs.append((EMPTY, box))
            continue
        before = line.args[i - 1]
        digit_next = box.latex[0].isdigit() and not (op_of(factor) == op_of(before) == "factorial")
        fraction_next = op_of(factor) == "/" and (
            op_of(before) == "/" or pairs[-1][1].text.isdigit()
        )
        separator = DOT if digit_next or fraction_next else GAP
        if op_of(before) == "/":  # in plain text, a/b c would be ambiguous
            separator = Box(separator.latex, DOT.text, separator.width)
        pairs.append((separator, box))
    return pairs


def _script(line: Line) -> Box:
    box = typeset(line)
    if op_of(line) == "/":
        top, bottom = _wrapped(line.args[0], "+"), _wrapped(line.args[1], "+", "*", "/", "-")
        box = top + Box("/", "/", 0.5) + bottom
    elif op_of(line) == "-" and op_of(line.args[0]) == "/":
        box = NEGATION + _script(line.args[0])
        box = Box(box.latex, typeset(line).text, box.width)
    # A script has no space around its signs.
    squeezed = box.width - 0.45 * len(re.findall(" [+−] ", box.text))
    return Box(box.latex, box.text, SCRIPT_SIZE * squeezed)


def _power(base: Line, exponent: Line) -> Box:
    below = _wrapped(base, "+", "-", "*", "/", "**", "factorial", "exp", "sqrt", *OPERATORS)
    above = _script(exponent)
    latex = f"{{{below.latex}}}" if below.latex.endswith("^*") else below.latex
    text = f"({above.text})" if isinstance(exponent, Node) else above.text
    return Box(
        f"{latex}^{{{above.latex}}}", f"{below.text}^{text}", below.width + above.width + 0.1
    )


def _integral_ends(line: Node) -> tuple[Box, Box]:
    """What stands before and after the body of an integral or a sum."""
    x, low, high = typeset(line.args[1]), *map(_script, line.args[2:])
    width = max(low.width, high.width)
    if line.op == "Sum":
        latex = rf"\sum_{{{x.latex} = {low.latex}}}^{{{high.latex}}}"
        return Box(latex, f"Σ[{x.text} = {low.text}..{high.text}] ", max(1.7, width + 1.2)), EMPTY
    sign = Box(
        rf"\int_{{{low.latex}}}^{{{high.latex}}}", f"∫[{low.text}, {high.text}] ", width + 1.4
    )
    return sign, GAP + Box("d", "d", 0.52) + x


@lru_cache(maxsize=1024)
def typeset(line: Line) -> Box:
    if not isinstance(line, Node):
        return _leaf(line)
    match line.op, line.args:
        case "+", _:
            return join(
                EMPTY, (sign + _wrapped(term, "+", "-") for sign, term in signed_terms(line))
            )
        case "*", _:
            return join(EMPTY, (separator + box for separator, box in factors(line)))
        case "-", (x,):
            return NEGATION + _wrapped(x, "+", "-")
        case "/", (above, below):
            top, bottom = typeset(above), typeset(below)
            top_text = f"({top.text})" if op_of(above) in ("+", "/", *OPERATORS) else top.text
            simple = op_of(below) not in ("+", "-", "*", "/", *OPERATORS)
            text = f"{top_text}/{bottom.text if simple else f'({bottom.text})'}"
            width = max(top.width, bottom.width) + 0.45
            return Box(rf"\frac{{{top.latex}}}{{{bottom.latex}}}", text, width)
        case "**", (base, exponent):
            return _power(base, exponent)
        case "decimal", (value, places):
            return _decimal(value, places)
        case "factorial", (x,):
            return _wrapped(x, "+", "-", "*", "/", "**", "factorial") + Box("!", "!", 0.28)
        case "sqrt", (x,):
            box = typeset(x)
            return Box(rf"\sqrt{{{box.latex}}}", f"√({box.text})", box.width + 1)
        case "Abs", (x,):
            return brackets(typeset(x), "|", "|")
        case "binomial", (above, below):
            top, bottom = typeset(above), typeset(below)
            latex, text = (
                rf"\binom{{{top.latex}}}{{{bottom.latex}}}",
                f"C({top.text}, {bottom.text})",
            )
            return Box(latex, text, max(top.width, bottom.width) + 1.5)
        case "Integral" | "Sum", (body, *_):
            before, after = _integral_ends(line)
            return before + _wrapped(body, "+") + after
        case "Derivative", (body, x, order):
            d, box, k = _letters("d"), typeset(x), _wrapped(order, "+", "*")
            times = Box(f"^{{{k.latex}}}", f"^{k.text}", 0.4) if order != 1 else EMPTY
            latex = rf"\frac{{{(d + times).latex}}}{{d{{{box.latex}}}{times.latex}}}"
            sign = Box(latex, f"d{times.text}/d{box.text}{times.text} ", box.width + 1.4)
            return sign + _operand(body)
        case "Limit", (body, x, point, *_):
            box = typeset(x) + Box(r"\to", " → ", 1) + typeset(point)
            return Box(rf"\lim_{{{box.latex}}}", f"lim[{box.text}] ", 2.3) + _operand(body)
        case "Subs", (body, x, value):
            box, at = _operand(body), _script(Node("=", (x, value)))
            latex = rf"\left. {box.latex} \right|_{{{at.latex}}}"
            return Box(latex, f"{box.text} at ({at.text})", box.width + at.width + 0.6)
        case ",", parts:
            return join(COMMA, map(typeset, parts))
        case "and", parts:
            return join(LIST_COMMA, map(typeset, parts))
        case "p" | "E" | "Var", (subject, condition):
            return _conditional(line.op, subject, condition)
        case "named", (name, subject, condition):
            return _conditional(str(name), subject, condition)
        case "range", (x, kind):
            before, after = RANGES[str(kind)]
            return before + typeset(x) + after
        case "unknown", (name,):
            return words(str(name))
        case op, (left, right) if op in RELATIONS:
            return typeset(left) + RELATION_BOXES[op] + typeset(right)
    name = _letters(FUNCTION_NAMES.get(line.op, line.op))
    return name + brackets(join(COMMA, map(typeset, line.args)))


def _operand(body: Line) -> Box:
    box = typeset(body)
    return brackets(box, "[", "]") if op_of(body) in ("+", "-", "*") else box


def _conditional(name: str, subject: Node, condition: Node) -> Box:
    inside = typeset(subject) + (BAR + typeset(condition) if condition.args else EMPTY)
    return _symbol(name) + (brackets(inside, "[", "]") if name == "E" else brackets(inside))
