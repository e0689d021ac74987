import nbformat

from lib.course.location import NOTEBOOKS


def test_each_hunt_ends_in_a_refutation_at_the_line_that_the_text_discusses():
    cells = nbformat.read(NOTEBOOKS / "13_find_the_slip.ipynb", 4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    errors = [output.traceback[0] for output in outputs if output.output_type == "error"]
    assert [error.split(".")[0] for error in errors] == [
        f"Line {line} is refuted" for line in (3, 4, 2, 2, 2, 2)
    ]
    assert "55/728" in errors[0] and f"{55 * 256 / 182:.4f}" in errors[1]


def test_the_harm_done_by_the_slips_of_arithmetic(shown):
    text = shown("13_find_the_slip")
    assert all(value in text for value in ("0.476", "0.426", "(0.464, 0.803)", "55/182"))
