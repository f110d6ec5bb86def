"""Tells who wins a game, and proves it.

>>> import lastmove
>>> lastmove.solve("node-kayles", "petersen:5,2", nimber=True).nimber
1

`games`, `families`, `formats` and `reductions` list the names that the functions take.
`lastmove.cluster` spreads work over many machines.
"""

from . import _core
from ._analysis import (
    Arrangements,
    MoveCounts,
    Review,
    ReviewedMove,
    count_arrangements,
    explain_hands,
    review,
)
from ._batch import Census, census, solve_many
from ._builder import Builder
from ._check import Check, Depth, check
from ._conjecture import Refutation, refute
from ._draw import draw
from ._errors import Error, InputError, InputWarning, LimitError, RunError
from ._formula import alternating_3cnf, qbf
from ._gadgets import Gadget, GadgetExplanation, GadgetFamily, GadgetSearch, find_gadgets
from ._geng import Geng, geng
from ._notation import Lowering
from ._position import Position, read, sum_of
from ._reduce import Explanation, Step, explain, reduce
from ._registry import Game, families, formats, games, reductions
from ._result import MoveValue, Result
from ._results import Results
from ._settings import Limits, Progress, Rules, Settings
from ._solve import solve
from ._table import Period, Table, period, table
from ._value import Thermograph, Value
from ._verify import Verification, verify

__version__: str = _core.version

__all__ = [
    "Arrangements",
    "MoveCounts",
    "count_arrangements",
    "Builder",
    "Census",
    "Check",
    "Depth",
    "Error",
    "Explanation",
    "Gadget",
    "GadgetExplanation",
    "GadgetFamily",
    "GadgetSearch",
    "Game",
    "Geng",
    "InputError",
    "InputWarning",
    "LimitError",
    "Limits",
    "Lowering",
    "MoveValue",
    "Period",
    "Position",
    "Progress",
    "Refutation",
    "Result",
    "Results",
    "Review",
    "ReviewedMove",
    "Rules",
    "RunError",
    "Settings",
    "Step",
    "Table",
    "Thermograph",
    "Value",
    "Verification",
    "alternating_3cnf",
    "census",
    "check",
    "draw",
    "explain",
    "explain_hands",
    "families",
    "find_gadgets",
    "formats",
    "games",
    "geng",
    "period",
    "qbf",
    "read",
    "reduce",
    "reductions",
    "refute",
    "review",
    "solve",
    "solve_many",
    "sum_of",
    "table",
    "verify",
]

# Tracebacks then show the names by which these are caught.
for _class in (Error, InputError, InputWarning, LimitError, RunError):
    _class.__module__ = __name__
