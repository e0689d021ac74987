import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lib.course.building import FINGERPRINT, build, fingerprint, write_student_copy
from lib.course.location import NOTEBOOKS, solutions


def test_a_notebook_with_a_widget_builds_to_the_same_bytes_twice(tmp_path):
    path = tmp_path / "lesson.ipynb"
    code = "from ipywidgets import IntSlider\nprint(6 * 7)\nIntSlider()"
    nbformat.write(new_notebook(cells=[new_code_cell(code)]), path)
    assert build(path) is None
    first = path.read_bytes()
    assert build(path) is None
    assert path.read_bytes() == first
    assert nbformat.read(path, 4).cells[0].outputs[0].text == "42\n"


def test_a_failing_notebook_is_reported_and_left_as_it_was(tmp_path):
    path = tmp_path / "lesson.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("1 / 0")]), path)
    before = path.read_bytes()
    assert "ZeroDivisionError" in build(path)
    assert path.read_bytes() == before


def test_answers_typed_into_a_student_copy_are_never_overwritten(tmp_path):
    solution = solutions()[0]
    worked = nbformat.read(NOTEBOOKS / "exercises" / solution.name, 4)
    assert worked.metadata[FINGERPRINT] == fingerprint(worked)
    worked.cells[-1].source += "\nmy_answer = 0.3"
    nbformat.write(worked, path := tmp_path / solution.name)
    with pytest.raises(FileExistsError, match="was kept"):
        write_student_copy(nbformat.read(solution, 4), path)
    assert nbformat.read(path, 4) == worked
