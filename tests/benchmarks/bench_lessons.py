"""Time each lesson from the start of a new kernel to its last cell."""

import time

import nbformat

from lib.course.executing import execute
from lib.course.location import lessons


def main():
    print("| lesson | ours | target |\n|---|---|---|")
    for path in lessons():
        notebook, start = nbformat.read(path, 4), time.perf_counter()
        execute(notebook, path.parent)
        print(f"| {path.stem} | {time.perf_counter() - start:.1f} s | under 10 s |", flush=True)


if __name__ == "__main__":
    main()
