"""The `binomial-bayes` command."""

import argparse
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from lib.course.copying import RECORD, REPLACED, copy_course
from lib.course.location import NOTEBOOKS, lessons

PRESENTING = Path(__file__).with_name("presenting")


def copy(folder: Path) -> None:
    """Copy the course to `folder`, and say what was done."""
    if folder.resolve() == NOTEBOOKS:
        print(f"{folder} is the course itself, so there is nothing to copy.")
        return
    copied = copy_course(NOTEBOOKS, folder)
    print(f"The course is in {folder}: {len(copied.added)} added, {len(copied.updated)} updated.")
    if copied.updated:
        print(f"The earlier versions are in {folder / REPLACED}.")
    if copied.kept:
        print("Kept as you left them:", *copied.kept, sep="\n  ")
        print("For a fresh copy of one of these, rename yours and run this command again.")


def open_lab(folder: Path, jupyter_options: list[str]) -> None:
    """Serve `folder` in JupyterLab, opening on the first lesson."""
    from jupyterlab.labapp import LabApp

    options = [f"--LabApp.default_url=/lab/tree/{lessons()[0].name}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")  # containers often have no other user
    sys.stdout.flush()
    LabApp.launch_instance([str(folder.resolve()), *options, *jupyter_options])


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    # Split by hand: argparse would take the 9000 of "--port 9000" for the folder.
    ours = arguments.index("--") if "--" in arguments else len(arguments)
    parser = argparse.ArgumentParser(
        prog="binomial-bayes",
        description="A course on Bayesian inference for a binomial proportion. "
        "No command overwrites a file that you have changed.",
    )
    # Inside their own folder, a student wants their work and not a fresh copy nested in it.
    here = Path.cwd()
    own = [path for path in (here, *here.parents) if path == NOTEBOOKS or (path / RECORD).exists()]
    default = own[0] if own else Path("binomial-bayes-course")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in {
        "lab": "copy the course to a folder and open it in JupyterLab",
        "present": "the same, with JupyterLab set up to show slides",
    }.items():
        epilog = f"Options after -- go to JupyterLab: binomial-bayes {name} -- --port 9000"
        commands.add_parser(name, help=purpose, epilog=epilog).add_argument(
            "folder", type=Path, nargs="?", default=default, help="default: %(default)s"
        )
    commands.add_parser("copy", help="only copy the course").add_argument("folder", type=Path)
    assigning = commands.add_parser("assign", help="make an nbgrader assignment of a problem set")
    assigning.add_argument("problem_set", help="its number, or the path of a solutions notebook")
    assigning.add_argument("folder", type=Path, help="the nbgrader course, new or existing")
    parsed = parser.parse_args(arguments[:ours])
    if parsed.command == "present" and not find_spec("jupyterlab_deck"):
        sys.exit("Presenting needs jupyterlab-deck: pip install jupyterlab-deck")
    folder, jupyter_options = parsed.folder.expanduser(), arguments[ours + 1 :]
    try:
        if parsed.command == "assign":
            from lib.course.grading import assign  # slow to import, and only this needs it

            print("Wrote", assign(parsed.problem_set, folder))
        else:
            copy(folder)
    except (OSError, ValueError) as error:
        sys.exit(f"binomial-bayes {parsed.command}: {error}")
    if parsed.command == "lab":
        open_lab(folder, jupyter_options)
    elif parsed.command == "present":
        open_lab(folder, [f"--LabApp.app_settings_dir={PRESENTING}", *jupyter_options])
