"""Turn a problem set into an nbgrader assignment. The grading itself is all nbgrader's."""

import copy
import re
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from lib.course.executing import execute
from lib.course.location import solutions
from lib.course.student_copies import WRITTEN_SOLUTION, Task, shows_worked_solution, tasks

CONFIG = r"""import re
from pathlib import Path

c = get_config()  # noqa: F821

# A handed-in file is named STUDENT_ASSIGNMENT.ipynb. Matching the real assignments' names keeps a
# misnamed file from being marked as blank: it is skipped, with a warning.
names = sorted((path.stem for path in Path(__file__).parent.glob("source/*/*.ipynb")), key=len)
c.FileNameCollectorPlugin.named_regexp = (
    r".*[/\\](?P<student_id>[^./\\][^/\\]*?)_"
    rf"(?P<file_id>{'|'.join(map(re.escape, reversed(names)))})[^/\\]*$"
)
# Put back a test cell that a student has deleted.
c.OverwriteCells.add_missing_cells = True
"""
TEST = """\
# This cell is marked after you hand in. Leave it where it is.
### BEGIN HIDDEN TESTS
from lib.exercises import custom, exercise, practice

{question}
_feedback = {task.question_name}.check({task.answer_name})
assert _feedback.correct, _feedback.message
### END HIDDEN TESTS"""
INSTRUCTIONS = """\
**How to work.** Wherever it says `YOUR CODE HERE`, put your answer in place of the `raise` line. \
Before you hand in, restart the kernel, run all the cells and save. Each exercise is worth one \
mark."""


def assign(problem_set: str, folder: Path) -> Path:
    """Add a problem set to the nbgrader course in `folder`, and return the notebook written.

    `problem_set` is the number of one of the course's sets, or the path of a solutions notebook.
    No existing file is overwritten.
    """
    path = _find(problem_set)
    target = folder / "source" / path.stem / path.name
    if target.exists():
        raise FileExistsError(f"{target} is already there, and was kept. Move it to start again.")
    notebook = nbformat.read(path, as_version=4)
    try:
        execute(notebook, path.parent)
    except CellExecutionError as error:
        raise ValueError(f"{path.name} stops with {error.ename}: {error.evalue}") from None
    graded = graded_copy(notebook)
    target.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(graded, target)
    if not (config := folder / "nbgrader_config.py").exists():
        config.write_text(CONFIG, encoding="utf-8")
    return target


def graded_copy(executed: NotebookNode) -> NotebookNode:
    """The problem set with its questions as plain text, and hidden tests in place of its checks."""
    notebook = copy.deepcopy(executed)
    found = tasks(notebook)
    for number, task in enumerate(found, start=1):
        _convert(notebook.cells, task, number)
    cells = []
    for index, cell in enumerate(notebook.cells):
        if index > found[-1].check_cell and cell.source.startswith("## Practice"):
            break
        if cell.cell_type == "markdown":
            # An assignment travels alone, so links to the lessons would lead nowhere.
            cell.source = re.sub(r"\[([^][]*)\]\([\w./-]+\.ipynb\)", r"\1", cell.source)
            if WRITTEN_SOLUTION.search(cell.source):
                _mark(cell, f"reasons-{index}", solution=True, points=0)
        else:
            cell.outputs, cell.execution_count = [], None
            if "nbgrader" not in cell.metadata:
                cell.source = re.sub(r"(?m)^from lib\.exercises import .*\n?", "", cell.source)
        if cell.source.strip() and not shows_worked_solution(cell):
            cells.append(cell)
    cells.insert(1, new_markdown_cell(INSTRUCTIONS, id="instructions"))
    notebook.cells = cells
    return notebook


def _convert(cells: list[NotebookNode], task: Task, number: int) -> None:
    question, answer, check = (
        cells[index] for index in (task.question_cell, task.answer_cell, task.check_cell)
    )
    verdict = check.outputs[-1].data["text/plain"]
    if not verdict.startswith("Correct."):
        raise ValueError(f"The solution to exercise {number} fails its own check. {verdict}")
    text = question.outputs[-1].data["text/markdown"]
    cells[task.question_cell] = new_markdown_cell(text, id=f"question-{number}")
    _mark(cells[task.question_cell], f"question-{number}")
    answer.source = f"# Call your answer {task.answer_name}\n{answer.source}"
    _mark(answer, f"answer-{number}", solution=True)
    making = question.source.strip().removesuffix(f"\n{task.question_name}")
    check.source = TEST.format(question=making, task=task)
    _mark(check, f"test-{number}", points=1)


def _mark(
    cell: NotebookNode, name: str, *, solution: bool = False, points: int | None = None
) -> None:
    cell.metadata["nbgrader"] = {
        "schema_version": 3,
        "grade_id": name,
        "solution": solution,
        "locked": not solution,
        "grade": points is not None,
        "task": False,
    } | ({} if points is None else {"points": points})


def _find(problem_set: str) -> Path:
    for path in solutions():
        if problem_set.zfill(2) in (path.stem, path.stem[:2]):
            return path
    path = Path(problem_set).expanduser()
    if path.suffix != ".ipynb" or not path.is_file():
        numbers = ", ".join(path.stem[:2] for path in solutions())
        raise ValueError(f"{problem_set!r} is neither a notebook nor a problem set ({numbers}).")
    return path
