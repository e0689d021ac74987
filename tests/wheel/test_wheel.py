"""The course as someone gets it with pip, away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from lib.course.location import NOTEBOOKS


def test_every_notebook_runs_from_the_installed_wheel(tmp_path):
    installed, course = tmp_path / "installed", tmp_path / "course"
    environment = {**os.environ, "PYTHONPATH": str(installed)}

    def python(*arguments):
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def notebooks_in(folder):
        found = [path.relative_to(folder) for path in folder.rglob("*.ipynb")]
        return {path for path in found if ".ipynb_checkpoints" not in path.parts}

    python("-m", "pip", "install", "--no-deps", "--target", installed, NOTEBOOKS.parent)
    where = python("-c", "from lib.course.location import NOTEBOOKS; print(NOTEBOOKS)")
    assert Path(where.strip()).is_relative_to(installed.resolve())

    python(installed / "bin/binomial-bayes", "copy", course)
    assert notebooks_in(course) == notebooks_in(NOTEBOOKS)
    shutil.copy(Path(__file__).parents[1] / "conftest.py", course)
    python("-m", "pytest", "--nbval", "--nbval-current-env", "-n", "2", "--dist=loadfile", course)
