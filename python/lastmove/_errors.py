"""The exceptions and the warning."""

import os
import re
import sys
import warnings
from collections.abc import Iterable
from types import FrameType


class Error(Exception):
    """The base of all that lastmove raises on purpose."""


class InputError(Error, ValueError):
    """A position, move, file or option that makes no sense.

    `file` is empty if the input came from no file. `line` counts from 1 the lines of a file or the
    items of a batch, and is 0 if no one of them is at fault.
    """

    def __init__(self, cause: str, file: str = "", line: int = 0) -> None:
        super().__init__(cause, file, line)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        if self.file:
            return f"{self.file}{f':{self.line}' if self.line else ''}: {self.cause}"
        return f"line {self.line}: {self.cause}" if self.line else self.cause


class LimitError(InputError):
    """Input past one of the documented size limits."""


class RunError(Error, RuntimeError):
    """A file that cannot be written, or an outside program or package that is missing or fails."""


class InputWarning(UserWarning):
    """The game ignores some of the input, a saved file is passed over, or a b-file ends early."""


def from_engine(past_limit: bool, cause: str, file: str, line: int) -> InputError:
    """The engine speaks of the options of the command line."""
    cause = re.sub(r"^--start\b", "tokens", cause)
    cause = re.sub(r"^--(?:set )?(\w+)(?=:| does not apply| takes a)", r"\1", cause)
    cause = re.sub(r'give "tokens", or --start (\S+)$', r"give tokens=[\1]", cause)
    cause = cause.replace("name it with --trump S,", "name it with trump='S',")
    return (LimitError if past_limit else InputError)(cause, file, line)


def moved(error: InputError, file: str = "", line: int = 0) -> InputError:
    """The same error at another place."""
    return type(error)(error.cause, file, line)


def warn(messages: Iterable[str]) -> None:
    """Each is put down to the nearest caller outside the package."""
    for message in messages:
        frame: FrameType | None = sys._getframe()
        level = 1
        while frame and frame.f_code.co_filename.startswith(os.path.dirname(__file__) + os.sep):
            frame, level = frame.f_back, level + 1
        warnings.warn(message, InputWarning, stacklevel=level)
