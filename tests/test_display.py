import math
import pickle

import numpy as np
import pytest
from IPython.lib.pretty import pretty

from lib import Table, display


def test_a_tiny_number_keeps_its_size_however_it_is_printed():
    tiny = pickle.loads(pickle.dumps(display.from_log(math.log(2.5) - 1000 * math.log(10))))
    assert repr(tiny) == str(tiny) == f"{tiny}" == pretty(tiny) == "2.5000e-1000"
    assert f"{tiny:.1e}" == f"{tiny:.2g}" == "2.5e-1000"
    assert tiny + 1 == 1
    assert repr(display.Tiny(-1e20 * math.log(10))) == "10^(-1.0000e+20)"


@pytest.mark.parametrize(
    ("p", "text"),
    [
        (0, "0"),
        (-0.0, "0"),
        (1.0, "1"),
        (1 - 1e-16, "1"),
        (np.float64(0.449481), "0.4495"),
        (1.14605e-42, "1.146e-42"),
        (0.9999877, "0.999988"),
        (1 - 3e-12, "1 - 3e-12"),
        (123456.7, "123457"),
    ],
)
def test_probabilities(p, text):
    assert display.format_probability(p) == text


@pytest.mark.parametrize(
    ("log_p", "text"),
    [(-935.03522579, "8.305e-407"), (-1e-42, "1 - 1e-42"), (0, "1"), (-math.inf, "0")],
)
def test_log_probabilities(log_p, text):
    assert display.format_log_probability(log_p) == text


def test_the_ends_of_an_interval_differ():
    assert display.format_interval(0.50000012, 0.50000034) == "(0.50000012, 0.50000034)"
    assert display.format_interval(1 - 4.04e-9, 1 - 4.01e-9) == "(0.99999999596, 0.99999999599)"


def test_a_table_as_text():
    table = Table(["prior", "n", "interval"], [["flat", 20, (0.47824, 0.85412)], ["b", None, 0.5]])
    assert repr(table).splitlines() == [
        "prior  n   interval",
        "-----  --  ----------------",
        "flat   20  (0.4782, 0.8541)",
        "b          0.5",
    ]


def test_text_in_a_table_stays_text():
    page = Table(["<b>"], [["<script>&"], ["$5 to $9"]])._repr_html_()
    assert "&lt;b&gt;" in page and "&lt;script&gt;&amp;" in page
    assert "$5" not in page


def test_a_ragged_table_is_refused():
    with pytest.raises(ValueError, match="Row 2 has 1 cells"):
        Table(["a", "b"], [[1, 2], [3]])
