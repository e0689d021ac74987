"""A chain of steps, each checked against the line above it."""

from dataclasses import dataclass
from typing import Any

import sympy

from lib.symbolic.claims import Proportional, Rounded, equality
from lib.symbolic.notation import layout
from lib.symbolic.notation.layout import Row
from lib.symbolic.notation.lines import (
    Expr,
    InputError,
    Line,
    Node,
    node,
    op_of,
    statements_in,
    walk,
)
from lib.symbolic.notation.reading import read
from lib.symbolic.notation.typesetting import EMPTY, Box
from lib.symbolic.result import as_sympy
from lib.symbolic.setting import Setting, Symbols, Where
from lib.symbolic.verdicts import Claim, Verdict

EQUALS = Box("=", "=", 1.34)
SAME_SOLUTIONS = Box(r"\Longleftrightarrow", "⟺", 2.4)
RELATIONS = {
    "proportional": Box(r"\propto", "∝", 1.34),
    "is_beta": Box(r"\propto", "∝", 1.34),
    "approx": Box(r"\approx", "≈", 1.34),
}


@dataclass(frozen=True)
class Step:
    kind: str
    line: Any
    reason: str
    variable: Any = "pi"


def proportional(line: Any, reason: str = "", *, variable: Any = "pi") -> Step:
    """A step that gains or drops a positive factor free of π, or of `variable`."""
    return Step("proportional", line, reason, variable)


def is_beta(a: Any, b: Any, reason: str = "") -> Step:
    """A step that recognises the line above as proportional to the Beta(a, b) density."""
    return Step("is_beta", (a, b), reason)


def approx(decimal: str, reason: str = "") -> Step:
    """A step that rounds the line above to the digits written, as in approx("0.6818")."""
    return Step("approx", repr(decimal) if isinstance(decimal, float) else decimal, reason)


def given(line: Any, reason: str = "") -> Step:
    """A definition or a modelling assumption: shown as such, and not checked."""
    return Step("given", line, reason)


class Derivation:
    """A chain that displays itself. `proved` is false if any step was taken on trust."""

    def __init__(self, label: Line | None, rows: list[Row], setting: Setting) -> None:
        self._label, self._rows, self._setting = label, rows, setting
        self._last: Any = rows[-1].line
        self.proved = False

    @property
    def result(self) -> Expr:
        """The last line as an ordinary sympy expression, with abbreviations written out."""
        if isinstance(self._last, sympy.Basic) and not self._setting.definitions:
            return self._last
        return as_sympy(self._rows[-1].line, self._setting)

    @property
    def operations(self) -> set[str]:
        """What the last line uses as written, such as "Integral" or "gamma"."""
        return {part.op for part in walk(self._rows[-1].line) if isinstance(part, Node)}

    def _parts(self) -> tuple[Line | None, list[Row], list[layout.Note]]:
        left, rows, setting = self._label, self._rows, self._setting
        first = rows[0]
        if left is None and len(rows) > 1 and not (first.reason or statements_in(first.line)):
            left, rows = first.line, rows[1:]
        ranges = [node("range", x, kind) for x, kind in setting.kinds.items()]
        notes = {"where": setting.where, "for": ranges + setting.conditions}
        return left, rows, [(word, node("and", *parts)) for word, parts in notes.items() if parts]

    def __repr__(self) -> str:
        return layout.as_text(*self._parts())

    def _repr_latex_(self) -> str:
        return layout.as_latex(*self._parts())


class DerivationError(Exception):
    """A step that was not proved. `line` counts from 1, and `chain` ends at that line."""

    def __init__(self, line: int, verdict: Verdict, chain: Derivation) -> None:
        self.line, self.verdict, self.chain = line, verdict, chain
        self._displayed = False
        self.summary = f"Line {line} is {verdict.word}. {verdict.detail}"
        super().__init__(f"{self.summary}\n\n{chain!r}")

    def _render_traceback_(self) -> list[str]:
        # IPython prints what this returns in place of a traceback; the cell still fails.
        from IPython.display import display

        if not self._displayed:  # IPython asks twice
            display(self.chain)
        self._displayed = True
        return [self.summary]


def derive(
    first: Any,
    *steps: Any,
    label: str | None = None,
    where: Where = None,
    assume: Any = (),
    symbols: Symbols = None,
) -> Derivation:
    """Check each step against the line above, and return the chain for display.

    A step is `(line, reason)`, or comes from `proportional`, `is_beta`, `approx` or `given`.
    Raises DerivationError at the first step that is not proved.
    """
    setting = Setting(where, assume, symbols)
    chain = [_as_step(step) for step in (first, *steps)]
    lines = [_read_step(step, setting) for step in chain]
    name = None if label is None else read(label, setting.names, as_label=True)
    rows = [_first_row(chain[0], lines[0], name)]
    for number, (step, above, line) in enumerate(zip(chain[1:], lines, lines[1:], strict=False), 2):
        relation = RELATIONS.get(step.kind, SAME_SOLUTIONS if statements_in(line) else EQUALS)
        if step.kind == "given":
            rows.append(Row(relation, line, _unchecked(step.reason, "assumed")))
            continue
        verdict = _claim(step, above, line, setting).judge()
        if not verdict.proved:
            reason = f"line {number} is {verdict.word}" + f": {step.reason}" * bool(step.reason)
            mark = Box(rf"\overset{{?}}{{{relation.latex}}}", f"?{relation.text}", relation.width)
            rows.append(Row(mark, line, reason, failed=True))
            raise DerivationError(number, verdict, Derivation(name, rows, setting))
        rows.append(Row(relation, line, step.reason))
    derivation = Derivation(name, rows, setting)
    derivation._last = chain[-1].line
    derivation.proved = bool(steps) and all(step.kind != "given" for step in chain)
    return derivation


def _as_step(step: Any) -> Step:
    if isinstance(step, tuple):
        if len(step) != 2:
            raise TypeError('A step is a pair: ("the line", "the reason").')
        step = Step("equal", *step)
    elif not isinstance(step, Step):
        step = Step("equal", step, "")
    if not isinstance(step.reason, str):
        raise TypeError("The reason for a step is a string. It comes after the line.")
    return step


def _read_step(step: Step, setting: Setting) -> Line:
    if step.kind == "is_beta":
        return node("Beta", *map(setting.read, step.line))
    line = setting.read(step.line)
    if step.kind == "approx" and op_of(line.args[0] if op_of(line) == "-" else line) != "decimal":
        raise InputError('approx takes one decimal, as in approx("0.6818").')
    return line


def _first_row(step: Step, line: Line, label: Line | None) -> Row:
    if label is None:
        reason = _unchecked(step.reason, "assumed") if step.kind == "given" else step.reason
        return Row(EMPTY, line, reason)
    relation = Box(":", ":", 0.8) if statements_in(line) else RELATIONS.get(step.kind, EQUALS)
    status = "assumed" if step.kind == "given" else "starting point"
    return Row(relation, line, _unchecked(step.reason, status))


def _unchecked(reason: str, status: str) -> str:
    return f"{reason} ({status}, not checked)" if reason else f"{status}, not checked"


def _claim(step: Step, above: Line, line: Line, setting: Setting) -> Claim:
    if step.kind == "equal":
        claim = equality(above, line, setting)
    elif statements_in(above) or statements_in(line):
        raise InputError(f"{step.kind} joins two expressions, and cannot take an equation.")
    elif step.kind == "approx":
        claim = Rounded(above, line, setting)
    else:
        variable = setting.read(step.variable)
        if variable not in setting.free_symbols:
            raise InputError(f"{step.variable} must be a symbol that is free to vary.")
        claim = Proportional(above, line, setting, variable)
    claim.sides = "the line above", "this line"
    return claim
