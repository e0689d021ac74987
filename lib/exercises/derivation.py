"""Exercises whose answer is a derivation. Only this module of the engine needs sympy."""

import re
from functools import cached_property
from typing import Any

import sympy

from lib import symbolic
from lib.exercises.feedback import Feedback, right, wrong
from lib.exercises.question import Exercise
from lib.exercises.reading import Unreadable, described
from lib.symbolic import DerivationError, Verdict, derive, proportional
from lib.symbolic.notation.lines import Undecided

MOST_LINES = 20
UNFINISHED = ["Integral", "Sum", "Derivative"]
GAMMA_IN_DISGUISE = {"gamma", "factorial", "binomial", "B", "Beta"}


class Derive(Exercise):
    """Every line must equal the one before it, and the last must be finished."""

    def _asking(self) -> list[str]:
        start = self._entry.get("start")
        return [
            self._entry["ask"],
            f"Start from\n\n$$\n<<{' '.join(start.split())}>>\n$$" if start else "",
            "*Answer with a list of formulas, one for each line of your working, written like* "
            '`["gamma(n + 1) * pi**2 / n!", "pi**2"]`.',
        ]

    def _judge(self, answer: Any) -> Feedback:
        lines = _lines_of(answer)
        previous = self._scope.evaluate(self._entry.get("start", "answer"))
        for number, line in enumerate(lines, start=1):
            verdict = self._compare(previous, line)
            stuck = not (verdict.proved or verdict.refuted or "out of time" in verdict.detail)
            if stuck and previous is not self.answer:
                verdict = self._compare(self.answer, line)
            if not verdict.proved:
                return self._explain(number, lines, verdict)
            previous = line
        used = derive(previous, **self._options).operations
        if isinstance(answer, symbolic.Derivation):  # whose result has derivatives carried out
            used |= answer.operations
        for name in self._entry.get("without", UNFINISHED):
            if used & (GAMMA_IN_DISGUISE if name == "gamma" else {name}):
                advice = "gamma function or factorial" if name == "gamma" else f"`{name}`"
                return wrong(f"Right so far. Go on until no {advice} is left.", "unfinished")
        return right("Every line is proved.")

    def _explain(self, number: int, lines: list[Any], verdict: Verdict) -> Feedback:
        which = f"Line {number}" if len(lines) > 1 else "Your formula"
        if not verdict.refuted:
            return wrong(
                f"{which} was neither proved nor refuted.", quote=_for_student(verdict.detail)
            )
        opening = f"{which} is wrong. " if number == 1 else f"{which} is the first that is wrong. "
        for line in dict.fromkeys([lines[number - 1], lines[-1]]):
            if names := [name for name, v in self.mistakes.items() if self._compare(v, line, 1)]:
                return self._diagnosis(names, opening)
        if "sympy.pi" in verdict.detail:
            return wrong(opening + "`sympy.pi` is 3.14159…. Import `pi` from `lib.symbolic`.")
        point = ", ".join(f"{x} = {value}" for x, value in (verdict.counterexample or {}).items())
        return wrong(opening + (f"To see why, try it with {point}." if point else ""))

    def _compare(self, known: Any, line: Any, fewest_trials: int = 0) -> Verdict:
        """The checker's verdict on a line. A mistake such as y/n needs one trial to make sense."""
        step = proportional(line) if self._entry.get("up_to_constant") else (line, "")
        assume = [*self._options["assume"], f"n >= {fewest_trials}"]
        try:
            derive(known, step, symbols=self._options["symbols"], assume=assume)
        except DerivationError as error:
            return error.verdict
        except (TypeError, ValueError) as error:
            raise Unreadable(
                "One of your lines cannot be read.", _for_student(str(error))
            ) from None
        return Verdict(proved=True)

    @cached_property
    def _options(self) -> dict[str, Any]:
        """The exercise's conditions, and its own symbols, so that a line of text can name them."""
        formulas = [self.answer, self._scope.evaluate(self._entry.get("start", "answer"))]
        symbols = {
            x.name: "count" if x.is_integer else "positive" if x.is_positive else "real"
            for x in sympy.ordered(sympy.Tuple(*formulas).free_symbols)
            if x != getattr(symbolic, x.name, None)
        }
        return {"symbols": symbols, "assume": self._entry.get("assume", [])}


def _for_student(message: str) -> str:
    """The checker's message, less its advice on options that `check` does not take."""
    return re.sub(r" [^.]*(assume|symbols)=.*", "", message)


def _lines_of(answer: Any) -> list[Any]:
    """The lines of an answer, without any reasons that came with them."""
    if isinstance(answer, symbolic.Derivation):
        try:
            return [answer.result]
        except (ValueError, Undecided) as error:
            raise Unreadable("Its last line is not a formula.", _for_student(str(error))) from None
    steps = answer if isinstance(answer, list | tuple) else [answer]
    if len(steps) > MOST_LINES:
        raise Unreadable(f"Give at most {MOST_LINES} lines.")
    lines = [step[0] if isinstance(step, tuple) and len(step) == 2 else step for step in steps]
    for line in lines:
        if not isinstance(line, str | int | float | sympy.Expr):
            raise Unreadable(
                "Each line is a formula in quotation marks. You gave:", described(line)
            )
    return lines
