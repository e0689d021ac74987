"""What an exercise shows: Markdown text, and the verdict on an answer."""

from dataclasses import dataclass
from typing import Any

LONGEST_QUOTE = 160


class Text(str):
    """A string that a notebook shows as Markdown."""

    def _repr_markdown_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


@dataclass(frozen=True, repr=False)
class Feedback:
    """The verdict on one answer. It is true only when the answer is right."""

    verdict: str
    explanation: str = ""  # Markdown, from the course
    quote: str = ""  # plain text, from the student
    mistakes: tuple[str, ...] = ()

    @property
    def correct(self) -> bool:
        return self.verdict == "Correct."

    @property
    def message(self) -> str:
        return " ".join(filter(None, [self.verdict, self.explanation, self._short_quote()]))

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return self.message

    def _repr_markdown_(self) -> str:
        # As character references, the student's text can be neither HTML, Markdown nor maths.
        quote = "".join(c if c.isalnum() else f"&#{ord(c)};" for c in self._short_quote())
        parts = [f"**{self.verdict}**", self.explanation, quote and f"<code>{quote}</code>"]
        return " ".join(filter(None, parts))

    def _short_quote(self) -> str:
        quote = "".join(c if c.isprintable() else " " for c in self.quote[:LONGEST_QUOTE])
        return quote + "…" * (len(self.quote) > LONGEST_QUOTE)


UNANSWERED = Feedback("This is not answered yet.", "Put your answer in place of the dots.")


def right(explanation: str = "") -> Feedback:
    return Feedback("Correct.", explanation)


def wrong(explanation: str, *mistakes: str, quote: str = "") -> Feedback:
    return Feedback("Not yet.", explanation, quote, mistakes)
