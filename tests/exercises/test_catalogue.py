import re
import subprocess
import sys
from pathlib import Path

import pytest
from scipy import stats

from lib import Beta
from lib.exercises import catalogue, custom, exercise, topics

MANUAL = (Path(__file__).parents[2] / "docs" / "exercises.md").read_text(encoding="utf-8")


@pytest.fixture
def bank(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "BANK", tmp_path)
    return tmp_path


def test_own_numbers_change_the_question_the_answer_and_the_mistakes():
    problem = exercise("example-1-tail", prior=Beta(2, 3), y=11, n=30, above=0.4)
    assert "Of 30 patients" in problem.question and "Beta(2, 3)" in problem.question
    assert problem.check(stats.beta.sf(0.4, 13, 22)).correct
    assert problem.check(stats.beta.sf(0.4, 12, 20)).mistakes == ("prior-ignored",)
    assert exercise("example-1-tail").check(0.449).correct


def test_a_kind_without_data_asks_about_the_prior():
    problem = custom(kind="sd", given={"prior": Beta(2, 5)})
    assert "prior standard deviation" in problem.question
    assert problem.check(stats.beta.std(2, 5)).correct
    assert problem.check(stats.beta.var(2, 5)).mistakes == ("variance",)


@pytest.mark.parametrize(
    "make, message",
    [
        (lambda: exercise("example-1-tale"), "nearest names are: example-1-tail"),
        (lambda: exercise("tail"), r"practice\('tail'\)"),
        (lambda: exercise("example-1-tail", abov=0.3), "nearest names are: above"),
        (lambda: exercise("example-1-tail", below=0.3), "either"),
        (lambda: exercise("example-1-tail", prior=(1, 1)), "must be a Beta"),
        (lambda: exercise("example-1-mean", y=30).question, "more than"),
        (lambda: custom(kind="predictive", given={"y": 1, "n": 2}), "needs: n_new, y_new"),
        (lambda: custom(kind="formula", ask="?"), "needs: answer, hints, solution"),
        (lambda: custom(kind="mean", hint="?"), "nearest names are: hints"),
        (lambda: custom(kind="meen"), "nearest names are: mean"),
    ],
)
def test_bad_input_says_what_to_change(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_hints_come_in_stages():
    problem = exercise("example-1-tail")
    hints = [problem.hint() for _ in range(4)]
    assert [hint[:13] for hint in hints] == [f"**Hint {k} of 3" for k in (1, 2, 3, 3)]
    assert problem.hint(2) == hints[1]
    with pytest.raises(ValueError, match="from 1 to 3"):
        problem.hint(0)


def test_a_new_bank_file_is_found_and_an_edit_shows_at_once(bank):
    for y in (1, 3):
        (bank / "new.toml").write_text(f'[mine]\nkind = "mean"\ngiven = {{ y = {y}, n = 8 }}')
        assert exercise("mine").answer == pytest.approx((y + 1) / 10)
    (bank / "other.toml").write_text("[mine]")
    with pytest.raises(ValueError, match="new.toml and in other.toml"):
        exercise("mine")


def test_the_manual_lists_the_topics_and_its_examples_work(request):
    assert all(f"`{topic}`" in MANUAL.split("### Practice topics")[1] for topic in topics())
    bank = request.getfixturevalue("bank")
    examples = "\n".join(re.findall(r"```toml\n(.*?)```", MANUAL, flags=re.DOTALL))
    (bank / "manual.toml").write_text(examples, encoding="utf-8")
    assert len(catalogue.names_in(bank)) == 8
    for problem in map(exercise, catalogue.names_in(bank)):
        assert problem.check(problem.answer).correct
        assert "<<" not in problem.question + problem.solution()
        for name, value in problem.mistakes.items():
            assert name in problem.check(value).mistakes


def test_a_numerical_exercise_loads_no_heavy_package():
    code = (
        "import sys; from lib.exercises import exercise; q = exercise('example-1-tail');"
        "q.check(0.3), q.solution(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sympy", "scipy.stats", "pandas", "matplotlib"} & set(loaded)
