"""Find an exercise in the bank, or draw a fresh one."""

import difflib
import random
import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from numbers import Integral
from pathlib import Path
from typing import Any

from lib.exercises.choices import Choice, PriorChoice, Slip
from lib.exercises.formulas import Scope
from lib.exercises.numerical import Function, Numerical
from lib.exercises.question import Exercise

BANK = Path(__file__).parent / "bank"
KINDS = Path(__file__).parent / "kinds"
GENERAL_KINDS: dict[str, type[Exercise]] = {
    "formula": Numerical,
    "function": Function,
    "choice": Choice,
    "slip": Slip,
    "prior": PriorChoice,
}
TABLES = {"given", "phrases", "rules", "mistakes", "draw"}
FIELDS = TABLES | {
    *("kind", "follows", "setting", "ask", "answer", "hints", "solution", "meaning", "digits"),
    *("is_a", "needs", "options", "steps", "inputs", "conditions"),
    *("start", "without", "up_to_constant", "assume"),
}
BORROWED = {"setting", "given", "draw"}
MOST_DRAWS = 1000


def exercise(name: str, /, **numbers: Any) -> Exercise:
    """The exercise called `name`. Any keywords replace its numbers."""
    entry = _bank_entry(name)
    if "draw" in entry:
        raise ValueError(f"{name!r} is a practice topic. Use practice({name!r}).")
    entry = _with_kind(entry)
    for key in numbers:
        _require_one_of(key, entry.get("given", {}), f"number in {name!r}")
    return _build(name, _merged(entry, {"given": numbers}))


def custom(**fields: Any) -> Exercise:
    """An exercise of your own, from the fields of a bank entry."""
    return _build("custom", _with_kind(_with_followed(fields)))


def topics() -> list[str]:
    """The topics that `practice` knows."""
    return [name for name in names_in(BANK) if "draw" in _bank_entry(name)]


def practice(topic: str, seed: int | str | None = None, **numbers: Any) -> Exercise:
    """A fresh problem on `topic`. A seed gives the same problem on every machine.

    Any keywords fix numbers that would be drawn, as in prior=Beta(1, 1).
    """
    if (
        not isinstance(topic, str)
        or topic not in names_in(BANK)
        or "draw" not in _bank_entry(topic)
    ):
        _require_one_of(topic, topics(), "practice topic")
    if seed is not None and (isinstance(seed, bool) or not isinstance(seed, Integral | str)):
        raise TypeError("The seed must be a whole number, or text such as your student number.")
    generator = random.Random(None if seed is None else f"{topic} {str(seed).strip()}")

    def whole(low: int, high: int) -> int:
        # Of the generator's methods, only random() is promised never to change.
        return low + int(generator.random() * (high - low + 1))

    dice = {"whole": whole, "pick": lambda *options: options[whole(0, len(options) - 1)]}
    entry = _with_kind(_bank_entry(topic))
    for key in numbers:
        _require_one_of(key, entry["draw"], f"number in {topic!r}")
    for _ in range(MOST_DRAWS):
        scope = Scope(entry["draw"] | numbers, {}, dice)
        problem = _build(topic, entry, {name: scope[name] for name in entry["draw"]})
        # Fixed numbers can make two mistakes one: under a uniform prior the mode is y/n.
        if not isinstance(problem, Numerical) or problem.tells_mistakes_apart(not numbers):
            return problem
    raise ValueError(f"No numbers drawn for {topic!r} tell its mistakes apart.")


def names_in(folder: Path) -> dict[str, list[Path]]:
    """The names of the entries in a folder of TOML files, and the files that hold them."""
    names: dict[str, list[Path]] = {}
    for path in sorted(folder.glob("*.toml")):
        for name in _headings(path.read_text(encoding="utf-8")):
            names.setdefault(name, []).append(path)
    return names


# These remember by a file's text, so that an edit shows without restarting the kernel.
@cache
def _headings(text: str) -> list[str]:
    return re.findall(r"^\[([a-z0-9-]+)\]", text, flags=re.MULTILINE)


_parsed = cache(tomllib.loads)


def _entry(name: str, folder: Path, what: str) -> dict[str, Any]:
    names = names_in(folder)
    _require_one_of(name, names, what)
    path, *others = names[name]
    if others:
        raise ValueError(f"{name!r} is defined twice: in {path.name} and in {others[0].name}.")
    try:
        return _parsed(path.read_text(encoding="utf-8"))[name]
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{path.name} is not valid TOML: {error}") from None


def _bank_entry(name: str) -> dict[str, Any]:
    return _with_followed(_entry(name, BANK, "exercise"))


def _with_followed(entry: dict[str, Any]) -> dict[str, Any]:
    if "follows" not in entry:
        return entry
    earlier = _bank_entry(entry["follows"])
    borrowed = {key: value for key, value in earlier.items() if key in BORROWED}
    return _merged(borrowed, entry)


def _with_kind(entry: dict[str, Any]) -> dict[str, Any]:
    """The entry on top of its kind, which may itself build on another kind."""
    kind = entry.get("kind", "")
    if kind in (*GENERAL_KINDS, "derive"):
        return entry
    base = _with_kind(_entry(kind, KINDS, "kind of exercise"))
    return _merged(base, entry) | {"kind": base["kind"]}


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    tables = {key: base[key] | changes[key] for key in TABLES if key in base and key in changes}
    return base | changes | tables


def _build(name: str, entry: dict[str, Any], drawn: Mapping[str, Any] | None = None) -> Exercise:
    for field in entry:
        _require_one_of(field, FIELDS, "field of an exercise")
    if entry["kind"] == "derive":
        from lib.exercises.derivation import Derive  # loads sympy

        return Derive(name, entry, drawn or {})
    return GENERAL_KINDS[entry["kind"]](name, entry, drawn or {})


def _require_one_of(name: Any, names: Iterable[str], what: str) -> None:
    if not isinstance(name, str):
        raise TypeError(f"The name of the {what} must be text, in quotation marks.")
    if name not in names:
        nearest = difflib.get_close_matches(name[:100], list(names), n=3, cutoff=0)
        advice = f" The nearest names are: {', '.join(nearest)}." if nearest else ""
        raise ValueError(f"There is no {what} called {name[:100]!r}.{advice}")
