import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from lib.symbolic import Verdict, derive
from lib.symbolic.notation import layout
from lib.symbolic.notation.typesetting import typeset, words
from lib.symbolic.setting import Setting

LONG_SUM = " + ".join(f"gamma(alpha + {k})" for k in range(12))
LONG_PRODUCT = LONG_SUM.replace(") +", ") *")


def box(text):
    return typeset(Setting(where={"alpha_star": "y + alpha"}).read(text))


@pytest.mark.parametrize(
    ("text", "shown", "latex"),
    [
        ("4/10", "4/10", r"\frac{4}{10}"),
        ("gamma(15)", "Γ(15)", r"\Gamma(15)"),
        ("pi**((y + 1) - 1)", "π^((y + 1) − 1)", r"\pi^{(y+1)-1}"),
        ("n - (y - 1)", "n − (y − 1)", "n-(y-1)"),
        ("(1 - pi) * pi * 2", "(1 − π) π · 2", r"(1-\pi)\,\pi\cdot2"),
        ("11! / (7! * 3!)", "11!/(7! 3!)", r"\frac{11!}{7!\,3!}"),
        ("2 * (1/2)", "2 · 1/2", r"2\cdot\frac{1}{2}"),
        ("(-1)**n", "(−1)^n", "(-1)^{n}"),
        ("-n**2", "−n^2", "-n^{2}"),
        ("y * -n", "y (−n)", r"y\,(-n)"),
        ("y_new**2 + alpha_star", "y*^2 + α*", r"{y^*}^{2}+\alpha_*"),
        ("0.0500", "0.0500", "0.0500"),
        ("1.15e-42", "1.15e-42", r"1.15\times10^{-42}"),
        ("π^2 − α", "π^2 − α", r"\pi^{2}-\alpha"),
    ],
)
def test_a_line_is_shown_as_written(text, shown, latex):
    assert box(text).text == shown
    assert box(text).latex.replace(" ", "") == latex


def test_a_reason_stays_text():
    latex = words(r"50% of $x$ & }\href{a}<b>").latex
    assert r"\href" not in latex and "<" not in latex
    assert all(latex.count(character) == latex.count("\\" + character) for character in "%$&")


@pytest.mark.parametrize(
    "text",
    [
        LONG_SUM,
        LONG_PRODUCT,
        f"Integral({LONG_PRODUCT}, (pi, 0, 1))",
        f"({LONG_SUM}) / ({LONG_PRODUCT})",
        f"log({LONG_PRODUCT})",
        f"Derivative(({LONG_SUM})**2, pi)",
        f"{LONG_SUM} > {LONG_PRODUCT}",
    ],
    ids=range(7),
)
def test_a_long_line_is_broken_to_fit_and_loses_nothing(text):
    rows = layout.break_line(Setting().read(text), 30)
    assert len(rows) > 1 and max(row.width for row in rows) <= 30
    assert sum(row.latex.count("Gamma") for row in rows) == text.count("gamma")


def test_the_plain_text_carries_the_whole_chain():
    chain = derive("a / 2", ("(y + 1) / 2", "substitute"), where={"a": "y + 1"}, assume="n > 0")
    assert repr(chain) == "a/2\n  = (y + 1)/2    [substitute]\nwhere a = y + 1\nfor n > 0"


def test_a_failure_in_a_notebook_shows_the_chain_and_no_traceback():
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    try:
        with capture_output() as captured:
            outcome = shell.run_cell(
                "import lib.symbolic as s; s.derive('alpha', ('beta', 'no'))", store_history=True
            )
    finally:
        InteractiveShell.clear_instance()
    assert not outcome.success
    (chain,) = captured.outputs
    assert "line 2 is refuted" in chain.data["text/latex"]
    assert captured.stdout.strip() == (
        "Line 2 is refuted. At α = 2, β = 3, the line above is 2 but this line is 3."
    )


def test_a_verdict_shows_its_detail_as_text():
    page = Verdict(detail=r"<b>$x$ \(y\)")._repr_html_()
    assert page.startswith("<p><strong>Undecided.</strong> &lt;b&gt;<span>$</span>x")
    assert r"\(" not in page
