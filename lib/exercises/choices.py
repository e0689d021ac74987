"""Exercises that ask for a choice: of an option, of the step that is wrong, or of a prior."""

from functools import cached_property
from string import ascii_lowercase
from typing import Any

from lib.distributions.beta import Beta
from lib.exercises.feedback import Feedback, right, wrong
from lib.exercises.question import Exercise
from lib.exercises.reading import Unreadable, described, read_numbers


class Choice(Exercise):
    """One of the options is right, and each of them explains itself."""

    required: tuple[str, ...] = ("ask", "options")

    @property
    def _options(self) -> dict[str, Any]:
        return dict(zip(ascii_lowercase, self._entry["options"], strict=False))

    @cached_property
    def answer(self) -> Any:
        evaluate = self._scope.evaluate
        labels = [label for label, option in self._options.items() if evaluate(option.get("right"))]
        if len(labels) != 1:
            raise ValueError(f"{self.name!r} needs one right option, and has {len(labels)}.")
        return labels[0]

    @cached_property
    def mistakes(self) -> dict[str, Any]:
        return {label: label for label in self._options if label != self.answer}

    def _asking(self) -> list[str]:
        options = [f"**({label})** {option['text']}" for label, option in self._options.items()]
        return [self._entry["ask"], *options, "*Answer with one letter, in quotation marks.*"]

    def _solution_opening(self) -> str:
        return f" The answer is ({self.answer})."

    def _judge(self, answer: Any) -> Feedback:
        if isinstance(answer, list | tuple) and len(answer) == 1:
            answer = answer[0]
        label = answer.strip("().'\" \n").lower() if isinstance(answer, str) else ""
        if label not in self._options:
            letters = ", ".join(f'`"{letter}"`' for letter in self._options)
            raise Unreadable(f"Give one of {letters}. You gave:", described(answer))
        says = self._scope.fill(self._options[label]["says"])
        return right(says) if label == self.answer else wrong(says, label)


class Slip(Exercise):
    """The answer is the number of the first step that does not hold."""

    required = ("steps",)

    @cached_property
    def answer(self) -> Any:
        for number, step in enumerate(self._entry["steps"], start=1):
            if not self._scope.evaluate(step["holds"]):
                return number
        raise ValueError(f"Every step of {self.name!r} holds, so there is no slip to find.")

    @cached_property
    def mistakes(self) -> dict[str, Any]:
        numbers = range(1, len(self._entry["steps"]) + 1)
        return {f"step-{number}": number for number in numbers if number != self.answer}

    def _asking(self) -> list[str]:
        steps = [f"**Step {i}.** {step['text']}" for i, step in enumerate(self._entry["steps"], 1)]
        ask = self._entry.get("ask", "Which is the first step that is wrong?")
        return [*steps, ask, "*Answer with the number of the step.*"]

    def _solution_opening(self) -> str:
        return f" The slip is in step {self.answer}."

    def _judge(self, answer: Any) -> Feedback:
        steps = self._entry["steps"]
        answer = answer.lower().replace("step", "") if isinstance(answer, str) else answer
        [number] = read_numbers(answer, like=1)
        if number not in range(1, len(steps) + 1):
            raise Unreadable(f"The steps are numbered from 1 to {len(steps)}.")
        says = self._scope.fill(steps[int(number) - 1]["says"])
        if number == self.answer:
            return right(says)
        opening = "That step holds." if number < self.answer else "The first slip comes earlier."
        return wrong(f"{opening} {says}", f"step-{int(number)}")


class PriorChoice(Exercise):
    """Any Beta that meets the conditions is right."""

    required = ("ask", "answer", "conditions")

    def _asking(self) -> list[str]:
        return [self._entry["ask"], "*Answer as `Beta(a, b)`. Many answers are right.*"]

    def _judge(self, answer: Any) -> Feedback:
        try:
            scope = self._scope.replacing({"prior": Beta(*read_numbers(answer, like=self.answer))})
            unmet = [
                scope.fill(condition["says"])
                for condition in self._entry["conditions"]
                if not scope.evaluate(condition["holds"])
            ]
        except (ValueError, ArithmeticError) as error:
            raise Unreadable("That prior cannot be used here:", str(error)) from None
        return wrong(" ".join(unmet)) if unmet else right("That prior meets every condition.")
