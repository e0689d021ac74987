"""`make notebooks`: re-execute the lessons and solutions, and regenerate the student copies."""

import argparse
import hashlib
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from lib.course.executing import execute
from lib.course.location import lessons, solutions
from lib.course.student_copies import student_copy

FINGERPRINT = "generated_fingerprint"


def fingerprint(notebook: NotebookNode) -> str:
    """A digest of what is typed in the cells. Running them does not change it."""
    sources = [cell.source for cell in notebook.cells if cell.source]
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:16]


def write_student_copy(solution: NotebookNode, path: Path) -> None:
    """Generate the student copy at `path`, unless someone has been working in it."""
    if path.exists():
        existing = nbformat.read(path, as_version=4)
        if existing.metadata.get(FINGERPRINT) != fingerprint(existing):
            raise FileExistsError(
                f"{path} has been edited, so it was kept. Move it away to have it regenerated."
            )
    copy = student_copy(solution)
    execute(copy, path.parent)
    copy.metadata[FINGERPRINT] = fingerprint(copy)
    nbformat.write(copy, path)


def build(path: Path) -> str | None:
    """Rebuild one lesson or problem set. Returns what went wrong, if anything did."""
    try:
        notebook = nbformat.read(path, as_version=4)
        execute(notebook, path.parent)
        nbformat.write(notebook, path)
        if path.parent.name == "solutions":
            write_student_copy(notebook, path.parents[1] / "exercises" / path.name)
    except (CellExecutionError, OSError, ValueError) as error:
        return f"{path.name}: {error}"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: all of them")
    paths = [path.resolve() for path in parser.parse_args().notebooks] or lessons() + solutions()
    with ProcessPoolExecutor() as pool:
        failures = [failure for failure in pool.map(build, paths) if failure]
    print(f"Rebuilt {len(paths) - len(failures)} of {len(paths)} notebooks.")
    if failures:
        sys.exit("\n\n".join(failures))


if __name__ == "__main__":
    main()
