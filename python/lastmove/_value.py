"""The values of games in normal play."""

from __future__ import annotations

import numbers
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, TypeAlias

from ._core import Look, thermograph
from ._core import Value as Form
from ._errors import InputError, LimitError
from ._settings import text

Outcome = Literal["L", "R", "N", "P"]
ValueLike: TypeAlias = "Value | str | int | Fraction"


@dataclass(frozen=True)
class Thermograph:
    """The stops of a game when each move costs a tax. A notebook shows it as a picture.

    Attributes:
        left: The corners of Left's wall, as pairs of a tax and a stop, from a tax of 0 up to where
            the two walls meet.
        right: The same for Right's.
    """

    left: list[tuple[Fraction, Fraction]]
    right: list[tuple[Fraction, Fraction]]
    mean: Fraction
    temperature: Fraction
    value: Value = field(repr=False, compare=False)

    def _repr_svg_(self) -> str:
        return thermograph(self.value._core, "svg", Look()).decode()


class Value:
    """A game in canonical form.

    >>> Value("{1|-1}") + Value("^*") + 2
    Value('{3^*|1^*}')
    >>> Value([0], ["*"]) > 0
    True

    It is made from the notation, from a whole number or a Fraction, or from Left's and Right's
    options. Greater is better for Left. Values are only partly ordered: `*` is neither above 0, nor
    below it, nor equal to it.
    """

    def __init__(
        self, given: ValueLike | Iterable[ValueLike] = 0, right: Iterable[ValueLike] | None = None
    ) -> None:
        if right is not None:
            self._core = Form.of_options(_options(given), _options(right))
        elif isinstance(given, Value):
            self._core = given._core
        elif isinstance(given, numbers.Rational):
            self._core = Form.read(f"{given.numerator}/{given.denominator}")
        else:
            self._core = Form.read(text("a value", given).removeprefix("value:"))

    @classmethod
    def _of(cls, core: Form) -> Value:
        value = cls.__new__(cls)
        value._core = core
        return value

    @property
    def left(self) -> list[Value]:
        """Left's options in the canonical form."""
        return [Value._of(option) for option in self._core.left()]

    @property
    def right(self) -> list[Value]:
        """Right's options in the canonical form."""
        return [Value._of(option) for option in self._core.right()]

    @property
    def outcome(self) -> Outcome:
        """Who wins: "L" or "R" whoever starts, "N" the player who starts, or "P" the other."""
        return self._core.outcome()

    @property
    def number(self) -> Fraction | None:
        """The number that it equals, if any."""
        return self.stops[0] if self._core.is_number() else None

    @property
    def nimber(self) -> int | None:
        """The n for which it equals `*n`, if any."""
        return self._core.nimber()

    @property
    def stops(self) -> tuple[Fraction, Fraction]:
        """The number that best play reaches if Left starts, and that if Right does."""
        left, right = self._core.stops()
        return Fraction(*left), Fraction(*right)

    @cached_property
    def thermograph(self) -> Thermograph:
        """The stops under every tax."""
        *walls, mean, temperature = self._core.thermograph()
        left, right = ([(Fraction(*tax), Fraction(*stop)) for tax, stop in wall] for wall in walls)
        return Thermograph(left, right, Fraction(*mean), Fraction(*temperature), self)

    @property
    def mean(self) -> Fraction:
        """What each of many copies is worth."""
        return self.thermograph.mean

    @property
    def temperature(self) -> Fraction:
        """The tax at which the stops meet. That of a number with denominator d is -1/d."""
        return self.thermograph.temperature

    @property
    def atomic_weight(self) -> Value:
        """About how many ups it is worth. Raises InputError unless the game is all-small."""
        weight = self._core.atomic_weight()
        if weight is None:
            raise InputError(
                f"{self._core.short_text(60)} has no atomic weight, since it is not all-small: "
                "somewhere in it only one player has a move"
            )
        return Value._of(weight)

    def __neg__(self) -> Value:
        return Value._of(self._core.negative())

    def __add__(self, other: ValueLike) -> Value:
        return Value._of(self._core.plus(Value(other)._core))

    __radd__ = __add__

    def __sub__(self, other: ValueLike) -> Value:
        return self + -Value(other)

    def __rsub__(self, other: ValueLike) -> Value:
        return -self + other

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._core.equals(other._core)
        return self.number == other if isinstance(other, numbers.Number) else NotImplemented

    def __le__(self, other: ValueLike) -> bool:
        return self._core.at_most(Value(other)._core)

    def __ge__(self, other: ValueLike) -> bool:
        return Value(other) <= self

    def __lt__(self, other: ValueLike) -> bool:
        return self <= other and self != Value(other)

    def __gt__(self, other: ValueLike) -> bool:
        return Value(other) < self

    def __hash__(self) -> int:
        return hash(self.number) if self._core.is_number() else self._core.hash()

    def __str__(self) -> str:
        """The whole notation. Raises LimitError past 10 MB."""
        whole = self._core.text()
        if whole is None:
            raise LimitError("this value takes over 10 MB to write out; its repr is short")
        return whole

    def __repr__(self) -> str:
        return f"Value({self._core.short_text(160)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked, (self._core.packed(),)


def _unpacked(packed: list[int]) -> Value:
    return Value._of(Form.unpacked(packed))


def _options(given: object) -> list[Form]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(f"a player's options are a list, such as [{given!r}]")
    return [Value(option)._core for option in given]


def value_of(core: Form | None) -> Value | None:
    return None if core is None else Value._of(core)
