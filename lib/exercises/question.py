"""What every exercise has: a question, hints, a solution, and known mistakes."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from lib.exercises.feedback import UNANSWERED, Feedback, Text, wrong
from lib.exercises.formulas import Scope
from lib.exercises.reading import Unreadable, is_blank

NO_KNOWN_MISTAKE = "It matches none of the usual mistakes. Go over your working, or take a hint."


class Exercise(ABC):
    """One question, with its numbers. Get one from `exercise`, `practice` or `custom`."""

    required: tuple[str, ...] = ("ask", "answer")

    def __init__(self, name: str, entry: Mapping[str, Any], known: Mapping[str, Any]) -> None:
        missing = [field for field in (*self.required, "hints", "solution") if field not in entry]
        given = entry.get("given", {})
        missing += [need for need in entry.get("needs", []) if need not in {**given, **known}]
        if missing:
            raise ValueError(f"The exercise {name!r} still needs: {', '.join(missing)}.")
        self.name = name
        self._entry = entry
        self._scope = Scope(
            {**given, "answer": entry.get("answer")}, entry.get("phrases", {}), known
        )
        self._hints_given = 0
        for rule in entry.get("rules", {}).values():
            if not self._scope.evaluate(rule["holds"]):
                raise ValueError(self._scope.fill(rule["says"]))

    @cached_property
    def answer(self) -> Any:
        """A right answer."""
        return self._scope["answer"]

    @property
    def question(self) -> Text:
        return self._paragraphs(self._entry.get("setting", ""), *self._asking())

    def check(self, answer: Any = ...) -> Feedback:
        """Say whether `answer` is right and, if it is not, what may have gone wrong."""
        if is_blank(answer):
            return UNANSWERED
        try:
            return self._judge(answer)
        except Unreadable as problem:
            return wrong(problem.explanation, quote=problem.quote)

    def hint(self, number: int | None = None) -> Text:
        """The next hint, or the one with this number."""
        hints = self._entry["hints"]
        if number is None:
            number = self._hints_given = min(self._hints_given + 1, len(hints))
        if number not in range(1, len(hints) + 1):
            raise ValueError(f"The hints of this exercise are numbered from 1 to {len(hints)}.")
        return self._paragraphs(f"**Hint {number} of {len(hints)}.** {hints[int(number) - 1]}")

    def solution(self) -> Text:
        """The worked solution."""
        working = self._entry["solution"].strip()
        gap = "\n\n" if working.startswith(("$$", "```", "|", "- ", "1. ")) else " "
        heading = f"**Solution.**{self._solution_opening()}"
        return self._paragraphs(heading + gap + working, self._entry.get("meaning", ""))

    @cached_property
    def mistakes(self) -> dict[str, Any]:
        """What each known mistake would give with this exercise's numbers."""
        return self._mistaken_values(self._scope)

    def __repr__(self) -> str:
        return str(self.question)

    def _repr_markdown_(self) -> str:
        return str(self.question)

    @abstractmethod
    def _judge(self, answer: Any) -> Feedback:
        """The verdict on an answer that is not blank."""

    def _asking(self) -> list[str]:
        """The paragraphs of the question that follow its setting."""
        return [self._entry["ask"]]

    def _solution_opening(self) -> str:
        return ""

    def _paragraphs(self, *texts: str) -> Text:
        return Text("\n\n".join(self._scope.fill(text) for text in texts if text))

    def _mistaken_values(self, scope: Scope) -> dict[str, Any]:
        values = {}
        for name, mistake in self._entry.get("mistakes", {}).items():
            try:
                if scope.evaluate(mistake.get("when", True)):
                    mistaken = scope.replacing(mistake.get("instead", {}))
                    values[name] = mistaken.evaluate(mistake.get("value", "answer"))
            except (ValueError, ArithmeticError):
                continue  # with these numbers the mistake leads nowhere, as in Beta(0, 5)
        return values

    def _diagnosis(
        self, names: list[str], opening: str = "", scope: Scope | None = None
    ) -> Feedback:
        scope = self._scope if scope is None else scope
        reasons = [scope.fill(self._entry["mistakes"][name]["says"]) for name in names]
        if len(reasons) > 1:
            reasons = ["More than one mistake leads to this.\n", *(f"- {r}" for r in reasons)]
        return wrong(opening + "\n".join(reasons), *names)
