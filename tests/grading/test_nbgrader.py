"""The commands of docs/teaching.md and docs/grading.md, end to end."""

import csv
import os
import shlex
import subprocess
import sysconfig
from pathlib import Path
from shutil import which

import nbformat
import pytest

from lib.course.location import NOTEBOOKS

HOMEWORK = "12_homework_female_births"
DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join((DOCS / page).read_text("utf-8") for page in ("teaching.md", "grading.md"))
RIGHT = [
    "posterior = Beta(438, 544)",
    "below_usual = 0.9928",
    "expected_count = 247",
    "median = 0.446",
    "interval = (0.415, 0.477)",
    "conclusion = 'd'",
    "ratio_interval = (1.10, 1.41)",
    "sceptic = Beta(388, 412)",
]


def run(command, folder):
    program, *arguments = shlex.split(command)
    scripts = sysconfig.get_path("scripts")
    environment = os.environ | {"PATH": scripts + os.pathsep + os.environ["PATH"]}
    done = subprocess.run(
        [which(program, path=scripts), *arguments],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


def run_from_manual(command, folder):
    assert command in MANUAL
    run(command, folder)


def hand_in(course, name, student, answers, without=()):
    notebook = nbformat.read(course / "release" / name / f"{name}.ipynb", as_version=4)
    cells = {cell.metadata.get("nbgrader", {}).get("grade_id"): cell for cell in notebook.cells}
    for number, answer in enumerate(answers, start=1):
        cells[f"answer-{number}"].source = answer
    for grade_id in without:
        notebook.cells.remove(cells[grade_id])
    archive = course / "downloaded" / name / "archive"
    archive.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, archive / f"{student}_{name}.ipynb")


def marks(course):
    with open(course / "marks.csv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return {row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in rows}


def test_the_homework_from_release_to_marks(tmp_path):
    run_from_manual("binomial-bayes assign 12 my-class", tmp_path)
    course = tmp_path / "my-class"
    run_from_manual(f"nbgrader generate_assignment {HOMEWORK}", course)
    released = (course / "release" / HOMEWORK / f"{HOMEWORK}.ipynb").read_text(encoding="utf-8")
    assert "437 were girls" in released
    for secret in ("lib.exercises", ".solution", "543", "ppf", "Hardly"):
        assert secret not in "".join(c.source for c in nbformat.reads(released, 4).cells)

    hand_in(course, HOMEWORK, "right", RIGHT, without=["test-4"])
    partly = [RIGHT[0], "below_usual = 0.0072", "1 / 0", RIGHT[3], "interval = (0.42, 0.472)"]
    hand_in(course, HOMEWORK, "partly", [*partly, RIGHT[5]])
    hand_in(course, HOMEWORK, "blank", [])
    run_from_manual(f"nbgrader zip_collect {HOMEWORK}", course)
    run_from_manual(f"nbgrader autograde {HOMEWORK}", course)
    run_from_manual("nbgrader export --to marks.csv", course)
    assert marks(course) == {"right": (8, 8), "partly": (3, 8), "blank": (0, 8)}

    run_from_manual(f"nbgrader generate_feedback {HOMEWORK}", course)
    feedback = course / "feedback" / "partly" / HOMEWORK / f"{HOMEWORK}.html"
    assert "That is the wrong tail" in feedback.read_text(encoding="utf-8")


@pytest.fixture
def own_set(tmp_path):
    """The first exercise of the homework, with the instructor's own numbers."""
    notebook = nbformat.read(NOTEBOOKS / "solutions" / f"{HOMEWORK}.ipynb", as_version=4)
    del notebook.cells[7:]
    notebook.cells[3].source = 'q1 = exercise("homework-posterior", y=212, n=470)\nq1'
    notebook.cells[4].source = "### BEGIN SOLUTION\nposterior = Beta(213, 259)\n### END SOLUTION"
    nbformat.write(notebook, tmp_path / "week3.ipynb")


def test_own_numbers_are_marked_by_hidden_tests(tmp_path, own_set):
    course = tmp_path / "my-class"
    run_from_manual("binomial-bayes assign week3.ipynb my-class", tmp_path)
    run("nbgrader generate_assignment week3", course)
    assert "212 were girls" in (course / "release/week3/week3.ipynb").read_text(encoding="utf-8")
    hand_in(course, "week3", "a_worker", ["posterior = Beta(213, 259)"])
    archive = course / "downloaded/week3/archive"
    (archive / "a_worker_week3.ipynb").rename(archive / "a_worker_week3 (1).ipynb")
    (archive / "my_homework.ipynb").write_text("misnamed, so skipped rather than given 0")
    hand_in(course, "week3", "copied", [RIGHT[0]])
    for command in ("zip_collect week3", "autograde week3", "export --to marks.csv"):
        run(f"nbgrader {command}", course)
    assert marks(course) == {"a_worker": (1, 1), "copied": (0, 1)}


def test_an_instructors_configuration_is_kept(tmp_path, own_set):
    (tmp_path / "nbgrader_config.py").write_text("# mine")
    run("binomial-bayes assign week3.ipynb .", tmp_path)
    assert (tmp_path / "nbgrader_config.py").read_text() == "# mine"
