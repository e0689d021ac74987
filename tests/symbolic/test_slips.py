"""Each wrong line of the lecture notes is refuted where it stands, and its correction proved."""

import pytest

from lib.symbolic import DerivationError, approx, derive

UPDATE = {"alpha_star": "y + alpha", "beta_star": "n - y + beta"}
PMF = "binomial(n, y) * pi**y * (1 - pi)**(n - y)"
NORMALISER = "gamma(alpha_star + beta_star) / (gamma(alpha_star) * gamma(beta_star))"
MODEL = {"p(y | pi)": PMF, "p(pi)": "Beta(alpha, beta)"}
EXAMPLE_3 = [
    "Integral(binomial(5, 4) * pi**4 * (1 - pi) * Beta(8, 4), (pi, 0, 1))",
    "Integral(binomial(5, 4) * pi**4 * (1 - pi) * gamma(8 + 4) / (gamma(8) * gamma(4))"
    " * pi**(8 - 1) * (1 - pi)**(4 - 1), (pi, 0, 1))",
    "binomial(5, 4) * gamma(12) / (gamma(8) * gamma(4))"
    " * Integral(pi**(12 - 1) * (1 - pi)**(5 - 1), (pi, 0, 1))",
    "binomial(5, 4) * gamma(12) / (gamma(8) * gamma(4)) * gamma(12) * gamma(5) / gamma(17)",
]

# name: (lines with {} at the slip, as printed, corrected, options)
SLIPS = {
    "binomial support": (["1", f"Sum({PMF}, (y, {{}}, n))"], "1", "0", {}),
    "marginal likelihood": (
        ["p(y)", "binomial(n, y) * Integral(pi**y * {}, (pi, 0, 1))", "1 / (n + 1)"],
        "(1 - y)**(n - pi)",
        "(1 - pi)**(n - y)",
        {"where": {"p(y | pi)": PMF, "p(pi)": 1}},
    ),
    "beta expectation": (
        ["E(pi)", "B(alpha + 1, beta) / B(alpha, beta)", "alpha / ({} + beta)"],
        "a",
        "alpha",
        {"where": MODEL, "symbols": {"a": "positive"}},
    ),
    "example 1a": (
        ["p(pi | y)", "pi**14 * {}**6 / (gamma(15) * gamma(7) / gamma(22))", "Beta(15, 7)"],
        "pi",
        "(1 - pi)",
        {"where": {**MODEL, "alpha": 1, "beta": 1, "n": 20, "y": 14}},
    ),
    "example 1c variance": (["15 * 7 / (22**2 * 23)", "105/11132", "~{}"], "0.094", "0.0094", {}),
    "example 1c mean": (["15 / (15 + 7)", "~{}"], "0.6819", "0.6818", {}),
    "general prior": (
        [
            "1",
            f"Integral({NORMALISER} * pi**(alpha_star - 1)"
            " * (1 - {})**(beta_star - 1), (pi, 0, 1))",
        ],
        "beta_star",
        "pi",
        {"where": UPDATE},
    ),
    "marginal likelihood set equal to the posterior": (
        ["Integral(p(y | pi) * p(pi), (pi, 0, 1))", "{}"],
        "Beta(alpha_star, beta_star)",
        "binomial(n, y) * B(alpha_star, beta_star) / B(alpha, beta)",
        {"where": MODEL | UPDATE},
    ),
    "a limit in n that contains n": (
        ["Limit(n / (n + alpha + beta) * (y / n) + alpha / (n + alpha + beta), n, oo)", "{}"],
        "y / n",
        "0",
        {"assume": "n > 0"},
    ),
    "predictive support": (
        [
            "1",
            "Sum(binomial(n_new, k) * B(k + alpha, n_new - k + beta), (k, {}, n_new))"
            " / B(alpha, beta)",
        ],
        "1",
        "0",
        {},
    ),
    "example 2d": (["E(pi)", "19 / {}"], "20", "30", {"where": {"p(pi)": "Beta(19, 11)"}}),
    "example 3 fifth line": (
        [*EXAMPLE_3, "binomial(5, 4) * 11! / (7! * {}!) * 11! * 4! / 16!", "55/182", "~0.3022"],
        "4",
        "3",
        {},
    ),
    "example 3 last line": (
        [*EXAMPLE_3, "binomial(5, 4) * 11 * binomial(10, 3) {} 16 * binomial(15, 4)**(-1)"],
        "*",
        "/",
        {},
    ),
}


def run(lines, text, options):
    filled = [line.replace("{}", text) for line in lines]
    steps = [approx(line[1:]) if line.startswith("~") else (line, "why") for line in filled]
    return derive(*steps, **options)


@pytest.mark.parametrize("name", SLIPS)
def test_the_slip_is_refuted_at_its_line(name):
    lines, printed, _, options = SLIPS[name]
    with pytest.raises(DerivationError) as failure:
        run(lines, printed, options)
    assert failure.value.verdict.refuted
    assert failure.value.line == 1 + ["{}" in line for line in lines].index(True)


@pytest.mark.parametrize("name", SLIPS)
def test_the_correction_is_proved(name):
    lines, _, corrected, options = SLIPS[name]
    assert run(lines, corrected, options).proved
