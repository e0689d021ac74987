"""Every exercise in the bank: its answer passes, its mistakes are named, its text is whole."""

import re
import tomllib

import pytest

from lib.exercises import exercise
from lib.exercises.catalogue import BANK, names_in
from lib.exercises.formulas import show
from lib.exercises.numerical import Numerical
from lib.exercises.reading import numbers_in

ENTRIES = {
    f"{path.stem}:{name}": (name, path)
    for name, paths in names_in(BANK).items()
    for path in paths
    if path.stem != "practice"
}


@pytest.fixture(params=ENTRIES, scope="module")
def case(request):
    name, path = ENTRIES[request.param]
    problem = exercise(name)
    verdicts = {mistake: problem.check(value) for mistake, value in problem.mistakes.items()}
    return problem, verdicts, tomllib.loads(path.read_text(encoding="utf-8"))[name]


def hints(problem):
    count = int(re.match(r"\*\*Hint 1 of (\d+)", problem.hint(1))[1])
    return [problem.hint(number) for number in range(1, count + 1)]


def test_the_answer_passes_and_a_blank_does_not(case):
    problem, _, _ = case
    assert problem.check(problem.answer)
    assert "not answered yet" in problem.check(...).message
    assert not problem.check(...).correct
    if isinstance(problem, Numerical) and isinstance(problem.answer, float):
        assert problem.check(float(f"{problem.answer:.{problem.digits}g}")).correct


def test_each_mistake_is_named(case):
    problem, verdicts, entry = case
    own = {name for name, m in entry.get("mistakes", {}).items() if m.get("when") is not False}
    assert own <= set(problem.mistakes), "a mistake has no value with these numbers"
    for name, feedback in verdicts.items():
        # With some numbers, a mistake that comes with the kind happens to do no harm.
        if name in own or not (isinstance(problem, Numerical) and feedback.correct):
            assert name in feedback.mistakes, (name, feedback)


def test_a_derivation_starts_from_what_it_must_reach(case):
    problem, _, entry = case
    start = problem._scope.evaluate(entry["start"]) if "start" in entry else None
    assert problem.check(start).mistakes == (("unfinished",) if "start" in entry else ())


def test_the_text_is_whole_and_keeps_the_answer_back(case):
    problem, verdicts, _ = case
    before_solving = [*hints(problem), *(m.message for m in verdicts.values() if not m.correct)]
    assert len(hints(problem)) >= 2
    for text in [problem.question, problem.solution(), *before_solving]:
        assert not re.search(r"<<|>>|np\.float|[\x00-\x09\x0b-\x1f]", text), text
        assert len(re.findall(r"(?<!\\)\$", text)) % 2 == 0, text
    if isinstance(problem, Numerical):
        [first, *others] = numbers_in(problem.answer)
        forms = [show(problem.answer)] if others else [show(first), f"{first:#.3g}"]
        for form in (form for form in forms if len(form) > 3 and form not in problem.question):
            pattern = rf"(?<![\d.]){re.escape(form)}(?!\d)"
            assert not [text for text in before_solving if re.search(pattern, text)]
