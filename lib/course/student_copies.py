"""Make the student's copy of a problem set from the notebook that holds its solutions."""

import copy
import re
from dataclasses import dataclass

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

SOLUTION = re.compile(
    r"^([ \t]*)### BEGIN SOLUTION\n.*?### END SOLUTION$", re.DOTALL | re.MULTILINE
)
WRITTEN_SOLUTION = re.compile(r"<!-- BEGIN SOLUTION -->.*?<!-- END SOLUTION -->", re.DOTALL)
CHECK = re.compile(r"(\w+)\.check\((\w+)\)")
WORKED_SOLUTION = re.compile(r"\w+\.solution\(\)")
WRITE_HERE = "*Double-click here and give your reasons in a sentence or two.*"
INSTRUCTIONS = """\
**How to work.** Run the cells in order with Shift+Enter. Put each answer in place of the `...`, \
then run the check below it, which tries to tell you what went wrong. If you are stuck on \
`{0}`, run `{0}.hint()` in a new cell, and again for the next hint. `{0}.solution()` shows the \
worked solution."""


@dataclass(frozen=True)
class Task:
    """Where one exercise stands in a problem set, and the names that it uses."""

    question_cell: int
    answer_cell: int
    check_cell: int
    question_name: str
    answer_name: str


def tasks(notebook: NotebookNode) -> list[Task]:
    """The exercises of a solutions notebook. Raises ValueError if one breaks the pattern."""
    code = {i: cell.source.strip() for i, cell in enumerate(notebook.cells) if _is_code(cell)}
    found: list[Task] = []
    for index, source in code.items():
        if not (check := CHECK.fullmatch(source)):
            continue
        question_name, answer_name = check.groups()
        since = range(found[-1].check_cell + 1 if found else 0, index)
        questions = [i for i in since if code.get(i, "").endswith(f"\n{question_name}")]
        answers = [i for i in since if SOLUTION.search(code.get(i, ""))]
        if len(questions) != 1 or len(answers) != 1:
            raise ValueError(
                f"Before {source} there must be one cell that ends by showing {question_name}, "
                "and one with ### BEGIN SOLUTION and ### END SOLUTION."
            )
        if any(task.answer_name == answer_name for task in found):
            raise ValueError(f"Two exercises check {answer_name}. Give each answer its own name.")
        found.append(Task(questions[0], answers[0], index, question_name, answer_name))
    if not found:
        raise ValueError("This notebook has no exercise: no cell reads like q1.check(answer).")
    return found


def student_copy(solutions: NotebookNode) -> NotebookNode:
    """The problem set without its answers or its outputs. `solutions` is left as it was."""
    notebook = copy.deepcopy(solutions)
    found = tasks(notebook)
    for task in found:
        cell = notebook.cells[task.answer_cell]
        cell.source = blanked(cell.source, task.answer_name)
    notebook.cells = [cell for cell in notebook.cells if not shows_worked_solution(cell)]
    for cell in notebook.cells:
        if _is_code(cell):
            cell.outputs, cell.execution_count = [], None
        else:
            cell.source = WRITTEN_SOLUTION.sub(WRITE_HERE, cell.source)
        if re.search("(BEGIN|END) SOLUTION", cell.source):
            raise ValueError(f"This solution is unclosed, or has no check after it:\n{cell.source}")
    instructions = INSTRUCTIONS.format(found[0].question_name)
    notebook.cells.insert(1, new_markdown_cell(instructions, id="instructions"))
    return notebook


def blanked(source: str, answer_name: str) -> str:
    """An answer cell with dots in place of its solution."""

    def dots(solution: re.Match[str]) -> str:
        indent = solution[1]
        return f"{indent}return ..." if indent else f"{answer_name} = ..."

    return SOLUTION.sub(dots, source)


def shows_worked_solution(cell: NotebookNode) -> bool:
    return _is_code(cell) and bool(WORKED_SOLUTION.fullmatch(cell.source.strip()))


def _is_code(cell: NotebookNode) -> bool:
    return cell.cell_type == "code"
