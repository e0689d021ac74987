"""Exercises whose answer is a number, several numbers or a Beta, or a function that returns one."""

import contextlib
import copy
import io
import math
from functools import cached_property
from itertools import combinations
from numbers import Integral
from typing import Any

from lib.distributions.beta import Beta
from lib.exercises.feedback import UNANSWERED, Feedback, right, wrong
from lib.exercises.formulas import Scope, show
from lib.exercises.question import NO_KNOWN_MISTAKE, Exercise
from lib.exercises.reading import Unreadable, described, numbers_in, read_numbers

# Rounding moves the last digit by at most 0.5. The rest allows for rounding twice.
LAST_DIGIT_SLACK = 0.6
WHOLE_NUMBER_SLACK = 0.05


def tolerance(target: float, digits: int) -> float:
    """How far from `target` an answer with `digits` significant digits may be."""
    if target == 0 or not math.isfinite(target):
        return 0
    slack = LAST_DIGIT_SLACK * 10.0 ** (math.floor(math.log10(abs(target))) + 1 - digits)
    return min(slack, WHOLE_NUMBER_SLACK) if abs(target - round(target)) < 1e-9 else slack


def agree(numbers: list[float], value: Any, digits: int, *, noise: float = 0) -> bool:
    """Whether `numbers` are those of `value`. Within `noise` of an exact zero counts as zero."""
    targets = numbers_in(value)
    return len(numbers) == len(targets) and all(
        abs(number - target) <= (tolerance(target, digits) if target else noise)
        for number, target in zip(numbers, targets, strict=True)
    )


def is_rounding_of(numbers: list[float], value: Any, digits: range) -> bool:
    """Whether `numbers` are those of `value`, cut short to one of these numbers of digits."""
    targets = numbers_in(value)
    return len(numbers) == len(targets) and all(
        any(math.isclose(number, float(f"{target:.{kept}g}")) for kept in digits)
        or math.isclose(number, target)
        for number, target in zip(numbers, targets, strict=True)
    )


class Numerical(Exercise):
    """The answer is a number, a tuple of numbers or a Beta."""

    @property
    def digits(self) -> int:
        return self._entry.get("digits", 3)

    @cached_property
    def mistakes(self) -> dict[str, Any]:
        # A wrong posterior can push a tiny tail down to 0, but that is not why students answer 0.
        return {
            name: value
            for name, value in self._mistaken_values(self._scope).items()
            if any(numbers_in(value)) or "instead" not in self._entry["mistakes"][name]
        }

    def tells_mistakes_apart(self, from_each_other: bool = True) -> bool:
        """Whether the mistakes stay distinct from the answer, however they are rounded."""
        values = [numbers_in(value) for value in (self.answer, *self.mistakes.values())]
        values.append([100 * number for number in values[0]])
        return all(
            any(
                abs(a - b) > 2 * (tolerance(a, self.digits) + tolerance(b, self.digits))
                for a, b in zip(first, second, strict=True)
            )
            for first, second in combinations(values, 2)
            if from_each_other or first is values[0]
        )

    def _asking(self) -> list[str]:
        numbers = numbers_in(self.answer)
        precision = f"to {self.digits} significant digits"
        if isinstance(self.answer, Beta):
            whole = all(math.isclose(number, round(number)) for number in numbers)
            form = "as `Beta(a, b)`" + ("" if whole else f", {precision}")
        elif len(numbers) > 1:
            whole = all(isinstance(part, Integral) for part in self.answer)
            each = "a whole number" if whole else precision
            form = f"as {len(numbers)} numbers in brackets, each {each}"
        else:
            form = "as a whole number" if isinstance(self.answer, Integral) else precision
        return [self._entry["ask"], f"*Answer {form}.*"]

    def _judge(self, answer: Any) -> Feedback:
        numbers, digits = read_numbers(answer, like=self.answer), self.digits
        if agree(numbers, self.answer, digits, noise=1e-12):
            return right()
        # A mistake that gives the right answer to these digits explains no wrong one.
        mistakes = {
            name: value
            for name, value in self.mistakes.items()
            if not agree(numbers_in(value), self.answer, digits)
        }
        if names := [name for name, v in mistakes.items() if agree(numbers, v, digits)]:
            return self._diagnosis(names)
        targets = numbers_in(self.answer)
        proportions = not isinstance(self.answer, Beta) and all(0 <= t <= 1 for t in targets)
        hundredths = [number / 100 for number in numbers]
        if proportions and (
            agree(hundredths, targets, digits)
            or is_rounding_of(hundredths, targets, range(2, digits))
        ):
            return wrong("That is a percentage. Give a proportion, from 0 to 1.", "percentage")
        if is_rounding_of(numbers, targets, range(1, digits + 1)):
            return wrong(
                "That may be right, but it is rounded too far. Give more digits.", "digits"
            )
        rough = range(2, digits)
        if names := [name for name, v in mistakes.items() if is_rounding_of(numbers, v, rough)]:
            return self._diagnosis(names)
        if agree(numbers[::-1], targets, digits):
            return wrong("Those are the right numbers in the wrong order.", "order")
        if not isinstance(self.answer, Beta | Integral) and all(
            abs(number - target) <= 4 * tolerance(target, digits)
            for number, target in zip(numbers, targets, strict=True)
        ):
            return wrong(
                "That is close. Keep more digits in your working, and round last.", "close"
            )
        if proportions and "is_a" in self._entry and not all(0 <= x <= 1 for x in numbers):
            advice = "Look for a factor that is upside down or left out, or take a hint."
            return wrong(f"A {self._entry['is_a']} lies between 0 and 1. {advice}", "range")
        return wrong(NO_KNOWN_MISTAKE)


class Function(Exercise):
    """The answer is a function, which is tried on each of the exercise's inputs."""

    required = ("ask", "answer", "inputs")

    @cached_property
    def answer(self) -> Any:
        return lambda *arguments: self._called_with(arguments)["answer"]

    @cached_property
    def mistakes(self) -> dict[str, Any]:
        def mistaken(name: str) -> Any:
            return lambda *arguments: self._mistaken_values(self._called_with(arguments))[name]

        return {name: mistaken(name) for name in self._entry.get("mistakes", {})}

    def _called_with(self, arguments: tuple[Any, ...]) -> Scope:
        return self._scope.replacing(dict(zip(self._entry["inputs"][0], arguments, strict=True)))

    def _judge(self, answer: Any) -> Feedback:
        if not callable(answer):
            raise Unreadable("Give the function itself: its name, with no brackets after it.")
        cases = [self._scope.replacing(inputs) for inputs in self._entry["inputs"]]
        passed = 0
        failure: Feedback | None = None
        suspects, seen = list(self._entry.get("mistakes", {})), set()
        for case in cases:
            arguments = {name: case[name] for name in self._entry["inputs"][0]}
            call = ", ".join(f"{name} = {show(value)}" for name, value in arguments.items())
            try:
                result = _call_quietly(answer, list(arguments.values()))
                if result is ...:
                    return UNANSWERED
                numbers = read_numbers(result, like=case["answer"])
            except Unreadable as problem:
                if failure is None:
                    reason = problem.explanation[0].lower() + problem.explanation[1:]
                    failure = wrong(f"With {call}: {reason}", quote=problem.quote)
                continue
            if self._agree(numbers, case["answer"]):
                passed += 1
            elif failure is None:
                returned = show(numbers if len(numbers) > 1 else numbers[0])
                failure = wrong(f"With {call}, your function returns {returned}, which is wrong.")
            # A mistake is named only if it accounts for every result, the right ones too.
            mistaken = self._mistaken_values(case)
            suspects = [
                s for s in suspects if s not in mistaken or self._agree(numbers, mistaken[s])
            ]
            if not self._agree(numbers, case["answer"]):
                seen |= set(mistaken)
        if failure is None:
            return right(f"Your function passed all {len(cases)} tests.")
        opening = f"Your function passed {passed} of {len(cases)} tests. "
        if names := [name for name in suspects if name in seen]:
            return self._diagnosis(names, opening, cases[0])
        return wrong(opening + failure.explanation, quote=failure.quote)

    def _agree(self, numbers: list[float], value: Any) -> bool:
        return agree(numbers, value, self._entry.get("digits", 6), noise=1e-12)


def _call_quietly(function: Any, arguments: list[Any]) -> Any:
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(io.StringIO()):
            result = function(*copy.deepcopy(arguments))
    except (Exception, SystemExit) as error:
        raise Unreadable("it stops with an error.", f"{described(error)}: {error}") from None
    if result is None:
        advice = "Use `return`, not `print`." if printed.getvalue() else "Is `return` missing?"
        raise Unreadable(f"it returns nothing. {advice}")
    return result
