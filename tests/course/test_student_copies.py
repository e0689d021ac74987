import copy

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lib.course.student_copies import student_copy

QUESTION = 'q1 = exercise("example-1-mean")\nq1'
ANSWER = "given = 22\n### BEGIN SOLUTION\nmean = SECRET / given\n### END SOLUTION"
CHECK = "q1.check(mean)"


def problem_set(*sources):
    outputs = [new_output("stream", text="SECRET")]
    cells = [new_code_cell(source, outputs=outputs) for source in sources]
    return new_notebook(cells=[new_markdown_cell("# Title"), *cells])


def test_solutions_of_every_sort_are_taken_out():
    function = "def f(y):\n    ### BEGIN SOLUTION\n    return SECRET\n    ### END SOLUTION"
    notebook = problem_set(QUESTION, ANSWER, CHECK, "q1.solution()")
    notebook.cells += problem_set(QUESTION, function, "q1.check(f)").cells[1:]
    written = "Why?\n<!-- BEGIN SOLUTION -->\nSECRET\n<!-- END SOLUTION -->"
    notebook.cells.append(new_markdown_cell(written))
    before = copy.deepcopy(notebook)
    student = student_copy(notebook)
    sources = [cell.source for cell in student.cells]
    assert "given = 22\nmean = ..." in sources and "def f(y):\n    return ..." in sources
    assert "q1.solution()" not in sources and sources[-1].startswith("Why?\n*Double-click")
    assert "SECRET" not in str(student)
    assert notebook == before


@pytest.mark.parametrize(
    "sources, message",
    [
        (["1 + 1"], "no exercise"),
        ([QUESTION, "mean = 0.68", CHECK], "BEGIN SOLUTION"),
        ([QUESTION, "### BEGIN SOLUTION\nmean = 0.68", CHECK], "END SOLUTION"),
        ([QUESTION, ANSWER, CHECK, ANSWER], "no check after it"),
        ([QUESTION, ANSWER, CHECK] * 2, "its own name"),
    ],
)
def test_a_set_that_could_leak_or_mismark_is_refused(sources, message):
    with pytest.raises(ValueError, match=message):
        student_copy(problem_set(*sources))
