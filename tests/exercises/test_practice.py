import pytest

from lib.exercises import practice, topics
from lib.exercises.reading import numbers_in


def rounded(value):
    return [float(f"{number:.3g}") for number in numbers_in(value)]


@pytest.mark.parametrize("topic", topics())
def test_the_answer_passes_and_each_mistake_gets_its_own_diagnosis(topic):
    questions = set()
    for seed in range(25):
        problem = practice(topic, seed=seed)
        questions.add(problem.question)
        assert problem.check(problem.answer).correct
        assert problem.check(rounded(problem.answer)).correct
        assert "<<" not in problem.question + problem.hint() + problem.solution()
        assert len(problem.mistakes) >= 3
        messages = set()
        for name, value in problem.mistakes.items():
            assert problem.check(value).mistakes == (name,), seed
            assert problem.check(rounded(value)).mistakes == (name,), seed
            messages.add(problem.check(value).message)
        assert len(messages) == len(problem.mistakes)
    assert len(questions) >= 23
