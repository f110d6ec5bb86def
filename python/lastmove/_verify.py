"""Checks a proof."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _core
from ._position import NOTHING, Position, Winner, position_of, winner_of
from ._settings import LIMIT_KEYS, Limits, Path, file_name, options_of, refuse_unknown, reporter
from ._sources import Source

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Verification:
    """What `verify` found. It is true if the proof is valid.

    Attributes:
        position: What the proof is about, if that much can be read.
        winner: "unknown" unless the proof is valid, and None if it proves a `score`.
        error: Why it is rejected.
        limit: "time" or "memory" if the check was stopped, and says nothing either way.
    """

    valid: bool
    position: Position | None
    winner: Winner | None
    nimber: int | None
    error: str | None
    limit: str | None
    steps: int
    score: int | None = None

    def __bool__(self) -> bool:
        return self.valid


def verify(proof: Path, /, *, against: Source = None, **limits: Unpack[Limits]) -> Verification:
    """Checks, with the plain rules alone, a file that `solve(..., proof=FILE)` wrote.

    With `against`, a Position or a source that names its game, a proof of any other is rejected.
    """
    refuse_unknown(limits, LIMIT_KEYS)
    expected = None if against is None else position_of(against, NOTHING, {})._whole
    found = _core.verify(file_name("proof", proof), expected, options_of(limits), reporter(limits))
    return Verification(
        valid=found.valid,
        position=Position._of(found.position) if found.position.game else None,
        winner=winner_of(found.winner),
        score=found.score,
        nimber=found.nimber,
        error=found.error or None,
        limit=found.limit or None,
        steps=found.steps,
    )
