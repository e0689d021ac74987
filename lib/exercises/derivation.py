"""Exercises whose answer is a derivation. Only this module of the engine needs sympy."""

from typing import Any

import sympy

from lib import symbolic
from lib.exercises.feedback import Feedback, right, wrong
from lib.exercises.question import Exercise
from lib.exercises.reading import Unreadable, described

MOST_LINES = 20
UNFINISHED = ["Integral", "Sum", "Derivative"]
SYMBOLS = {
    spelling: symbol
    for name, symbol in vars(symbolic).items()
    if isinstance(symbol, sympy.Symbol)
    for spelling in (name, symbol.name)
}


class Derive(Exercise):
    """Every line must equal the one before it, and the last must be finished."""

    def _asking(self) -> list[str]:
        start = self._entry.get("start")
        return [
            self._entry["ask"],
            f"Start from\n\n$$\n<<{' '.join(start.split())}>>\n$$" if start else "",
            "*Answer with a list of sympy expressions, one for each line of your working.*",
        ]

    def _judge(self, answer: Any) -> Feedback:
        lines = self._read_lines(answer)
        previous = self.answer
        for number, line in enumerate(lines, start=1):
            verdict = self._compare(line, previous)
            if not (verdict.proved or verdict.refuted) and number > 1:
                verdict = self._compare(line, self.answer)
            if not verdict.proved:
                return self._explain(number, lines, verdict.refuted)
            previous = line
        for name in self._entry.get("without", UNFINISHED):
            if previous.has(self._scope.evaluate(name)):
                return wrong(f"Right so far. Go on until no `{name}` is left.", "unfinished")
        return right("Every line is proved.")

    def _explain(self, number: int, lines: list[Any], refuted: bool) -> Feedback:
        which = f"Line {number}" if len(lines) > 1 else "Your expression"
        if not refuted:
            return wrong(f"{which} could be neither proved nor refuted. Try a smaller step.")
        opening = f"{which} is wrong. " if number == 1 else f"{which} is the first that is wrong. "
        for line in dict.fromkeys([lines[number - 1], lines[-1]]):
            if names := [n for n, v in self.mistakes.items() if self._compare(line, v).proved]:
                return self._diagnosis(names, opening)
        if lines[number - 1].has(sympy.pi):
            opening += "It holds `sympy.pi`, which is 3.14159…; import `pi` from `lib.symbolic`. "
        return wrong(opening + "Put small numbers into it to see where it goes astray.")

    def _compare(self, left: Any, right: Any) -> Any:
        if self._entry.get("up_to_constant") and left != 0:
            # Two functions are proportional when their logarithms have the same slope.
            left, right = (sympy.diff(side, symbolic.pi) / side for side in (left, right))
        try:
            return symbolic.check_equal(left, right)
        except (TypeError, ValueError) as error:
            raise Unreadable("The checker cannot take that line:", str(error)) from None

    def _read_lines(self, answer: Any) -> list[Any]:
        answer = getattr(answer, "result", answer)  # what `derive` returns
        lines = answer if isinstance(answer, list | tuple) and not _has_reason(answer) else [answer]
        if len(lines) > MOST_LINES:
            raise Unreadable(f"Give at most {MOST_LINES} lines.")
        own = {symbol.name: symbol for symbol in sympy.sympify(self.answer).free_symbols}
        return [
            _expression(line[0] if _has_reason(line) else line, SYMBOLS | own) for line in lines
        ]


def _has_reason(line: Any) -> bool:
    return isinstance(line, tuple) and len(line) == 2 and isinstance(line[1], str)


def _expression(line: Any, symbols: dict[str, Any]) -> Any:
    """The line as a sympy expression in the course's symbols. Text is never parsed."""
    try:
        expression = sympy.sympify(line, strict=True)
    except Exception:  # an object's own conversion can raise anything
        expression = None
    if not isinstance(expression, sympy.Expr) or expression.is_Matrix:
        advice = "Write each line as a sympy expression, with no quotation marks. You gave:"
        raise Unreadable(advice, described(line))
    # A student's own Symbol("n") means the course's n.
    found = expression.atoms(sympy.Symbol)
    return expression.xreplace({s: symbols[s.name] for s in found if symbols.get(s.name, s) != s})
