"""Read numbers out of whatever a student typed."""

import re
from numbers import Integral
from typing import Any

import numpy as np

from lib.distributions.beta import Beta


class Unreadable(Exception):
    """The answer is not the sort of thing that was asked for."""

    def __init__(self, explanation: str, quote: str = "") -> None:
        self.explanation, self.quote = explanation, quote


def is_blank(answer: Any) -> bool:
    """Whether the answer is still the dots that the notebook came with, or nothing at all."""
    if isinstance(answer, list | tuple):
        return all(part is ... or part is None for part in answer)
    if isinstance(answer, str):
        return answer.strip() in ("", "...")
    return answer is ... or answer is None


def described(answer: Any) -> str:
    """The student's text, or else the type of their answer."""
    return answer if isinstance(answer, str) else type(answer).__name__


def numbers_in(value: Any) -> list[float]:
    """A Beta's parameters, the entries of a list or an array, or a lone number."""
    if getattr(getattr(value, "dist", None), "name", None) == "beta":  # frozen, from scipy.stats
        shapes = dict(zip("ab", value.args, strict=False)) | value.kwds
        value = Beta(shapes["a"], shapes["b"]) if value.support() == (0, 1) else value
    if isinstance(value, Beta):
        value = (value.alpha, value.beta)
    if hasattr(value, "__array__"):
        value = np.ravel(value).tolist()
    return [_number(part) for part in (value if isinstance(value, list | tuple) else [value])]


def read_numbers(answer: Any, like: Any) -> list[float]:
    """The numbers in `answer`, which should have the same form as the right answer `like`."""
    count = len(numbers_in(like))
    wanted = "one number" if count == 1 else f"{count} numbers"
    if isinstance(like, Beta):
        wanted = "one beta distribution, written `Beta(a, b)`"
    elif isinstance(answer, Beta) or hasattr(answer, "dist"):
        raise Unreadable(f"That is a whole distribution, and the question asks for {wanted}.")
    if callable(answer) and not hasattr(answer, "free_symbols"):
        raise Unreadable("That is a function. Call it, with brackets, to get its value.")
    parts = answer
    if isinstance(answer, str) and count > 1:
        parts = re.sub(r"^beta", "", answer.strip(), flags=re.IGNORECASE).strip("()[] ")
        parts = parts.split(";" if ";" in parts else ",")
    elif isinstance(answer, str) and isinstance(like, Integral):
        parts = re.sub(r",(?=\d{3}\b)", "", answer)
    try:
        numbers = numbers_in(parts)
    except Exception:  # an object's own conversion can raise anything
        raise Unreadable(f"This does not read as {wanted}:", described(answer)) from None
    if len(numbers) == 2 and count == 1 and isinstance(answer, tuple) and answer[0] == 0:
        raise Unreadable("Python reads a comma as separating two numbers. Use a decimal point.")
    if len(numbers) != count:
        raise Unreadable(f"The question asks for {wanted}, and this answer holds {len(numbers)}.")
    if not np.isfinite(numbers).all():
        raise Unreadable(
            "That is `nan` or infinite. Look for an overflow, a division by 0 or the log of 0."
        )
    return numbers


def _number(value: Any) -> float:
    if isinstance(value, bool | complex | bytes):
        raise TypeError("not a real number")
    if not isinstance(value, str):
        return float(value.item() if isinstance(value, np.ndarray) else value)
    text = value.strip().replace(",", ".").replace("−", "-")
    text = re.sub(r" *[x×*] *10(\^|\*\*)", "e", text)  # 1.15 × 10^-42
    top, slash, bottom = text.removesuffix("%").partition("/")
    return float(top) / (float(bottom) if slash else 1) / (100 if text.endswith("%") else 1)
