"""Quantified Boolean formulas, which are the positions of the game "qbf"."""

from collections.abc import Iterable

from . import _core
from ._position import Position
from ._sources import Source

FORMULA_GAME = "qbf"


def qbf(prefix: Iterable[tuple[str, int]], clauses: Iterable[Iterable[int]]) -> Position:
    """A formula from its quantifiers, outermost first, and its clauses of signed variables.

    >>> formula = qbf([("e", 1), ("a", 2)], [[1, 2], [1, -2]])

    Variables outside the prefix are existential and outermost, so `qbf([], clauses)` is SAT.
    """
    return Position(FORMULA_GAME, {"prefix": prefix, "clauses": clauses})


def alternating_3cnf(formula: Source) -> Position:
    """A formula of the same truth value, in the shape that most proofs assume.

    Its variables are 1 to n in that order, n is even and the odd ones are existential. It has at
    least one clause, and each has exactly three literals.
    """
    return Position._of(_core.alternating_3cnf(Position(FORMULA_GAME, formula)._whole))
