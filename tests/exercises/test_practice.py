import re

import numpy as np
import pytest

from lib import Beta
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
            feedback = problem.check(rounded(value) if seed % 2 else value)
            assert feedback.mistakes == (name,), seed
            messages.add(feedback.message)
        assert len(messages) == len(problem.mistakes)
    assert len(questions) >= 23


@pytest.mark.parametrize("topic", topics())
def test_a_uniform_prior_can_be_fixed(topic):
    problem = practice(topic, seed=1, prior=Beta(1, 1))
    assert not re.search(r"Beta\([2-9]", problem.question)
    assert not any(problem.check(value) for value in problem.mistakes.values())


def test_there_are_at_least_twelve_topics():
    assert len(topics()) >= 12


def test_a_seed_gives_the_same_problem_in_every_run():
    question = practice("tail", seed=1).question
    assert "13 of 16 seeds" in question and "Beta(5, 5)" in question and "0.59" in question
    assert practice("tail", seed=" 1").question == question
    assert practice("tail", seed=np.int64(1)).question == question
    assert "3 of 40 learner" in practice("predictive", seed="s1234567").question


def test_without_a_seed_the_problem_is_fresh():
    assert len({practice("posterior").question for _ in range(5)}) > 1


@pytest.mark.parametrize("seed", [1.5, True, [1]])
def test_a_seed_is_a_whole_number_or_text(seed):
    with pytest.raises(TypeError, match="whole number"):
        practice("mean", seed=seed)


@pytest.mark.parametrize("topic", ["intervall", "example-2-interval"])
def test_an_unknown_topic_gets_the_nearest(topic):
    with pytest.raises(ValueError, match="nearest names are: .*interval"):
        practice(topic, seed=1)
