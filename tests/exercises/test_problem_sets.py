"""The problem sets as they are committed. nbval shows that their stored outputs are true."""

import re

import nbformat
import pytest

from lib.course.location import NOTEBOOKS, lessons, solutions
from lib.course.student_copies import student_copy, tasks
from lib.exercises.catalogue import BANK, names_in

each_set = pytest.mark.parametrize("path", solutions(), ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, as_version=4)


def student_path(path):
    return NOTEBOOKS / "exercises" / path.name


def shown(cell):
    return "".join(o.get("text") or o["data"]["text/plain"] for o in cell.get("outputs", []))


def exercises_in(path):
    text = "\n".join(cell.source for cell in read(path).cells).split("\n## Practice\n")[0]
    return re.findall(r'exercise\(\s*"([\w-]+)"', text)


@each_set
def test_every_solution_passes_its_own_check_and_is_worked(path):
    notebook = read(path)
    assert len(tasks(notebook)) == len(exercises_in(path)) >= 4
    for task in tasks(notebook):
        assert shown(notebook.cells[task.check_cell]).startswith("Correct."), task
        assert f"{task.question_name}.solution()" in [cell.source for cell in notebook.cells]


@each_set
def test_the_student_copy_has_not_drifted(path):
    def content(notebook):
        return [(cell.cell_type, cell.source) for cell in notebook.cells]

    assert content(read(student_path(path))) == content(student_copy(read(path))), "make notebooks"


@each_set
def test_the_student_copy_shows_questions_and_no_answers(path):
    student = read(student_path(path)).cells
    by_source = {cell.source: shown(cell) for cell in student}
    notebook = read(path)
    for task in tasks(notebook):
        question, check = notebook.cells[task.question_cell], notebook.cells[task.check_cell]
        assert by_source[question.source] == shown(question) != ""
        assert "not answered yet" in by_source[check.source]
    assert not [cell for cell in student if re.search(r"Correct\.|\*\*Solution", shown(cell))]


def test_every_student_copy_has_a_source():
    copies = sorted(path.name for path in NOTEBOOKS.glob("exercises/*.ipynb"))
    assert copies == [path.name for path in solutions()]


def test_every_exercise_in_the_bank_is_asked_somewhere():
    asked = {name for path in [*lessons(), *solutions()] for name in exercises_in(path)}
    assert asked == {name for name, [path] in names_in(BANK).items() if path.stem != "practice"}


def test_the_lessons_that_mirror_the_notes_have_sixty_exercises():
    assert sum(len(tasks(read(path))) for path in solutions() if path.stem < "13") >= 60
