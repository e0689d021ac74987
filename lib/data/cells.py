"""What the text of one cell means."""

import re
import unicodedata
from collections.abc import Iterable

from lib.checks import MAX_COUNT

SUCCESS = frozenset({"1", "1.000", "yes", "true"})
FAILURE = frozenset({"0", "0.000", "no", "false"})
MISSING = frozenset({"", ".", "na", "n/a", "#n/a", "<na>", "nan", "null"})


def tidy(cell: object) -> str:
    return " ".join(unicodedata.normalize("NFC", str(cell)).replace("\ufeff", "").split())


def key(cell: object) -> str:
    """One spelling for labels that differ only in padding, letter case or a trailing .0."""
    text = unicodedata.normalize("NFKC", _without_remark(cell))
    if re.fullmatch(r"(?i)(([a-z])\2)+", text):
        return text  # AA, Aa and aa are different genotypes
    # 1.0 and 1.00e+00 are 1, but 1.000 may be a thousand.
    return re.sub(r"^(-?\d+)[.,](?!000$)0+(e\+?0+)?$", r"\1", text.casefold())


def whole_number(cell: str, comma_is_thousands: bool) -> int:
    """The count in a cell. The error finishes the sentence "Row 3 has 'x', ..."."""
    text = _without_remark(cell)
    if re.fullmatch(r"[1-9]\d{0,2}([.,])\d{3}", text) and not (comma_is_thousands and "," in text):
        raise ValueError("which could be thousands or a decimal. Write it with digits only.")
    if re.fullmatch(r"[1-9]\d{0,2}([., '’_])\d{3}(\1\d{3})*", text):
        text = re.sub(r"\D", "", text)
    if re.fullmatch(r"\d+([.,]\d*)?([eE][+-]?\d+)?", text):
        number = float(text.replace(",", "."))
        if number > MAX_COUNT:
            raise ValueError(f"which is over the limit of {MAX_COUNT:,}. Is it a count?")
        if number.is_integer():
            return int(number)
    raise ValueError("which is not a count (0, 1, 2, ...). Correct it, or name it in missing=.")


def _without_remark(cell: object) -> str:
    """Drop the comment from "20 # recounted", but keep "Ward # 4" whole."""
    return re.sub(r"(?i)^(\d+|yes|no|true|false|na) #.*", r"\1", tidy(cell))


def listed(labels: Iterable[object], most: int = 15) -> str:
    shown = [repr(tidy(label)[:60]) for label in labels]
    more = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + more
