"""An exact engine for chess-piece placement problems. Keywords mirror the options of the `truce` command.

>>> import truce
>>> truce.count("knight", 8, k=2, attacks="all")
168
>>> truce.armies("knight", 7, colors=4)
Armies(colors=4, lower=8, upper=8, status='proved')
"""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from ._engine import version as __version__
from ._errors import ClaimFails, Error, InputError, InternalError, Note, OutputError, Stopped
from ._functions import armies, check, count, explain, formula, make, merge, placements
from ._functions import max as max  # these two are not in __all__, where they would hide the built-ins
from ._functions import min as min
from ._notebook import show_lists_of_boards as _show_lists_of_boards
from ._question import Progress
from ._results import (
    Armies,
    Check,
    Conflict,
    Counts,
    Derivation,
    Estimate,
    Formula,
    Largest,
    Occupancy,
    Placement,
    Puzzle,
    Share,
)
from ._verify import Verification, verify

__all__ = [
    "Armies",
    "Check",
    "ClaimFails",
    "Conflict",
    "Counts",
    "Derivation",
    "Error",
    "Estimate",
    "Formula",
    "InputError",
    "InternalError",
    "Largest",
    "Note",
    "Occupancy",
    "OutputError",
    "Placement",
    "Progress",
    "Puzzle",
    "Share",
    "Stopped",
    "Verification",
    "__version__",
    "armies",
    "check",
    "count",
    "explain",
    "formula",
    "make",
    "merge",
    "placements",
    "verify",
]

_show_lists_of_boards()

if not _TYPE_CHECKING:  # a type checker would take it to allow every name

    def __getattr__(name: str) -> object:
        hint = "; use truce.placements for the command list" if name == "list" else ""
        raise AttributeError(f"module 'truce' has no attribute {name!r}{hint}")
