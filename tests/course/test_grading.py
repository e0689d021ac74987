"""Laying out an assignment. tests/grading takes one through nbgrader."""

import re

import nbformat
import pytest

from lib.course.grading import assign, graded_copy
from lib.course.location import solutions
from lib.course.student_copies import tasks


@pytest.mark.parametrize("path", solutions(), ids=lambda path: path.stem)
def test_every_set_becomes_an_assignment_that_hands_out_no_exercise_object(path):
    notebook = nbformat.read(path, as_version=4)
    graded = graded_copy(notebook)
    nbformat.validate(graded)
    points = [cell.metadata.get("nbgrader", {}).get("points", 0) for cell in graded.cells]
    assert sum(points) == len(tasks(notebook))
    text = "\n".join(cell.source for cell in graded.cells)
    visible = re.sub(r"BEGIN (HIDDEN TESTS|SOLUTION).*?END \1", "", text, flags=re.DOTALL)
    assert not re.search(
        r"lib\.exercises|(exercise|practice|\.solution|\.check)\(|\.ipynb", visible
    )
    assert not any(cell.get("outputs") for cell in graded.cells)


def test_a_solution_that_fails_its_check_is_refused():
    notebook = nbformat.read(solutions()[0], as_version=4)
    notebook.cells[tasks(notebook)[1].check_cell].outputs[-1].data["text/plain"] = "Not yet."
    with pytest.raises(ValueError, match="exercise 2 fails"):
        graded_copy(notebook)


def test_an_instructors_assignment_is_never_overwritten(tmp_path):
    name = "12_homework_female_births"
    theirs = tmp_path / "source" / name / f"{name}.ipynb"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("mine")
    with pytest.raises(FileExistsError, match="was kept"):
        assign("12", tmp_path)
    assert theirs.read_text() == "mine"


@pytest.mark.parametrize("problem_set", ["99", "missing.ipynb", ""])
def test_an_unknown_set_is_refused_before_anything_is_written(problem_set, tmp_path):
    with pytest.raises(ValueError, match="neither a notebook nor a problem set"):
        assign(problem_set, tmp_path)
    assert not list(tmp_path.iterdir())
