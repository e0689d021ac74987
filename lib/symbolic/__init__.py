"""Check a derivation step by step, and typeset the very lines that were checked.

Start at derivation.py. It reads each line (notation/) in a setting (setting.py), makes each step a
claim (claims.py), and judges it (verdicts.py) by the rules in rules/.
"""

from lib.symbolic.claims import check_equal
from lib.symbolic.derivation import (
    Derivation,
    DerivationError,
    approx,
    derive,
    given,
    is_beta,
    proportional,
)
from lib.symbolic.notation.lines import alpha, beta, n, n_new, pi, y, y_new
from lib.symbolic.verdicts import Verdict

__all__ = [
    "Derivation",
    "DerivationError",
    "Verdict",
    "alpha",
    "approx",
    "beta",
    "check_equal",
    "derive",
    "given",
    "is_beta",
    "n",
    "n_new",
    "pi",
    "proportional",
    "y",
    "y_new",
]
