"""Lessons 5, 6, 11 and 12: what they print, against exact arithmetic and printed sources."""

from fractions import Fraction
from math import comb, erfc, exp, lgamma, log, prod, sqrt

import nbformat
from scipy import stats

from lib.course.location import NOTEBOOKS


def test_example_1(shown):
    text = shown("05_example_1_chemotherapy")
    # The upper tail of Beta(15, 7) at p is the chance of at most 14 successes in 21 trials.
    exact = sum(comb(21, k) * 0.7**k * 0.3 ** (21 - k) for k in range(15))
    normal = erfc((0.7 - 15 / 22) / sqrt(2 * 105 / 11132)) / 2
    assert "mean 15/22, variance 105/11132" in text
    assert f"exact, with lib       {exact:.4f}" in text
    assert f"normal approximation  {normal:.4f}" in text
    assert "(15, 7)\nBeta(15, 7)" in text


def test_laplace(shown):
    text = shown("06_laplace_births")
    assert text.count("1.146058490e-42") == 2  # BDA, section 2.1, prints 1.15e-42
    assert "lib                1.14606e-42" in text
    assert "1 - cdf(0.5)      0\n" in text
    assert f"{Fraction(241_946, 493_474)}   0.490291" in text
    assert "0.400000  3/7" in text


def test_ten_times_laplaces_births(shown):
    girls, tosses = 2_419_450, 4_934_721
    logs = [
        lgamma(tosses + 1) - lgamma(heads + 1) - lgamma(tosses - heads + 1) - tosses * log(2)
        for heads in range(girls, girls - 1000, -1)
    ]
    log_tail = logs[0] + log(sum(exp(term - logs[0]) for term in logs))
    assert f"log of the tail {log_tail:.3f}," in shown("06_laplace_births")


def test_example_3(shown):
    def one_patient_at_a_time(k):
        ways = comb(5, k) * prod(range(8, 8 + k)) * prod(range(4, 9 - k))
        return Fraction(ways, prod(range(12, 17)))

    text = shown("11_example_3_new_patients")
    pmf = [one_patient_at_a_time(k) for k in range(6)]
    assert pmf[4:] == [Fraction(55, 182), Fraction(33, 182)]
    assert ", ".join(map(str, pmf)) in text
    assert f"lib: predictive.pmf         {float(pmf[4]):.4f}        {float(pmf[5]):.4f}" in text


def test_female_births(shown):
    text = " ".join(shown("12_homework_female_births").split())
    assert "lib 0.99283" in text
    bda_table_2_1 = [
        "0.5 2 0.446 (0.415, 0.477)",
        "0.485 2 0.446 (0.415, 0.477)",
        "0.485 5 0.446 (0.415, 0.477)",
        "0.485 10 0.446 (0.415, 0.477)",
        "0.485 20 0.447 (0.416, 0.478)",
        "0.485 100 0.450 (0.420, 0.479)",
        "0.485 200 0.453 (0.424, 0.481)",
    ]
    assert [row for row in bda_table_2_1 if row not in text] == []
    assert "median 1.24 95% interval (1.10, 1.41)" in text


def test_the_sceptics_slider_from_end_to_end():
    cells = nbformat.read(NOTEBOOKS / "12_homework_female_births.ipynb", 4).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    place = next(i for i, source in enumerate(code) if "Explorer(" in source)
    names = {}
    exec("\n".join(code[: place + 1]).replace("\nExplorer(", "\nexplorer = Explorer("), names)
    explorer = names["explorer"]
    for weight, verdict in (
        (10, "leaves out"),
        (501, "leaves out"),
        (631, "includes"),
        (1e4, "includes"),
    ):
        explorer.controls["weight"].value = weight
        low, high = stats.beta.interval(0.95, 437 + 0.485 * weight, 543 + 0.515 * weight)
        assert f"({low:.4f}, {high:.4f}), which {verdict} 0.485" in explorer.reading
