"""The bank's formulas, and its text with <<formula>> gaps. A student's answer never comes here."""

import importlib
import inspect
import re
from collections.abc import Mapping
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

from lib.distributions.beta import Beta

GAP = re.compile(r"<<(.+?)(?::(,|,?\.\d+[efg%]))?>>")
MODULES = {
    "lib": "lib",
    "math": "math",
    "np": "numpy",
    "special": "scipy.special",
    "stats": "scipy.stats",
    "sympy": "sympy",
}


def exact(value: float) -> Fraction:
    """The fraction that a float stands for: 0.4 is 2/5."""
    return Fraction(value).limit_denominator(10**6)


def equal(left: Any, right: Any) -> bool:
    """Whether two formulas are equal. A question cannot rest on a case that is undecided."""
    from lib.symbolic import check_equal

    verdict = check_equal(left, right)
    if not (verdict.proved or verdict.refuted):
        raise RuntimeError(f"The checker cannot decide whether {left} equals {right}.")
    return verdict.proved


HELPERS = {"Fraction": Fraction, "equal": equal, "exact": exact}


class Scope(dict[str, Any]):
    """The names of one exercise. Each is worked out when it is first used."""

    def __init__(
        self, formulas: Mapping[str, Any], phrases: Mapping[str, str], known: Mapping[str, Any]
    ) -> None:
        super().__init__(known)
        self.formulas, self.phrases, self.known = formulas, phrases, known

    def __missing__(self, name: str) -> Any:
        if name in self.formulas:
            self[name] = self.evaluate(self.formulas[name])
        elif name in self.phrases:
            self[name] = self.fill(self.phrases[name])
        else:
            self[name] = _library_name(name)
        return self[name]

    def evaluate(self, formula: Any) -> Any:
        """The value of a formula. Anything but a string is a value already."""
        return eval(f"({formula}\n)", self) if isinstance(formula, str) else formula

    def replacing(self, formulas: Mapping[str, Any]) -> "Scope":
        """The same exercise, with some names given other values."""
        values = {name: self.evaluate(formula) for name, formula in formulas.items()}
        return Scope(self.formulas, self.phrases, {**self.known, **values})

    def fill(self, text: str) -> str:
        """The text, with each gap replaced by its value."""

        def filled(gap: re.Match[str]) -> str:
            value = self.evaluate(gap[1])
            shown = format(_plain_number(value), gap[2]) if gap[2] else show(value)
            in_maths = len(re.findall(r"(?<!\\)\$\$?", text[: gap.start()])) % 2
            return _as_maths(shown) if in_maths and isinstance(value, Real | Beta) else shown

        return GAP.sub(filled, text).strip()


def show(value: Any) -> str:
    """A value as it appears in a question or a solution."""
    if type(value).__module__.startswith("sympy"):
        return re.sub(r"([ny])_\{new\}", r"{\1^*}", _library_name("latex")(value))
    if isinstance(value, Beta):
        return f"Beta{show((float(value.alpha), float(value.beta)))}"
    if isinstance(value, tuple | list):
        return f"({', '.join(map(show, value))})"
    if isinstance(value, Real) and not isinstance(value, Integral | Fraction):
        number = float(value)
        return f"{round(number, 2):.15g}" if abs(number) >= 100 else f"{number:.4g}"
    return str(value)


def _plain_number(value: Any) -> float:
    return int(value) if value == int(value) else float(value)


def _as_maths(shown: str) -> str:
    shown = re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", shown)
    shown = re.sub(r",(?=\d)", "{,}", shown)
    return shown.replace("%", r"\%").replace("Beta", r"\text{Beta}")


def _library_name(name: str) -> Any:
    if name in HELPERS:
        return HELPERS[name]
    if name in MODULES:
        return importlib.import_module(MODULES[name])
    # In this order, so that sympy is loaded only for a name that nothing else has.
    for module in map(importlib.import_module, ["lib", "builtins", "lib.symbolic", "sympy"]):
        if hasattr(module, name) and not inspect.ismodule(getattr(module, name)):
            return getattr(module, name)
    raise NameError(f"The exercise uses the name {name!r}, which is not in its `given`.")
