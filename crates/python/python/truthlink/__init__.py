"""Set logic for Sudoku: finds the smallest truths and links for each elimination, and verifies yours.

    >>> import truthlink
    >>> puzzle = "........3..1..56...9..4..7......9.5.7...5...8.5.4.2....8..2..9...35..1..6........"
    >>> truthlink.search(puzzle, max_truths=11).logics[0].name
    'Exocet'

Each function takes the command's flags as keywords, releases the GIL, and stops on Ctrl-C.
"""

from ._errors import Error, InputError, InputWarning, NoAnswer
from ._jobs import certify, check, draw, generate, hint, inspect, nishio, rate, search, solve, verify
from ._native import VERSION
from ._reports import (
    Certificate,
    Certificates,
    CheckReport,
    GeneratedPuzzle,
    HintReport,
    InspectReport,
    NishioReport,
    Picture,
    RateRow,
    Report,
    SearchReport,
    SolveReport,
    VerifyReport,
)

__version__: str = VERSION

__all__ = [
    "Certificate",
    "Certificates",
    "CheckReport",
    "Error",
    "GeneratedPuzzle",
    "HintReport",
    "InputError",
    "InputWarning",
    "InspectReport",
    "NishioReport",
    "NoAnswer",
    "Picture",
    "RateRow",
    "Report",
    "SearchReport",
    "SolveReport",
    "VerifyReport",
    "certify",
    "check",
    "draw",
    "generate",
    "hint",
    "inspect",
    "nishio",
    "rate",
    "search",
    "solve",
    "verify",
]
