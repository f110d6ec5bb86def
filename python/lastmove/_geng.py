"""All graphs of a kind, from the generator `geng` of McKay and Piperno's nauty."""

from __future__ import annotations

import contextlib
import fcntl
import re
import shutil
import subprocess
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ._errors import InputError, RunError
from ._settings import text, whole

# geng fills the pipe while the last block is solved.
_BLOCK = 1 << 20


def program() -> str:
    carried = shutil.which("geng", path=Path(__file__).parent)
    path = carried or shutil.which("nauty-geng") or shutil.which("geng")
    if path is None:
        raise RunError("geng is missing. On Debian or Ubuntu, run: sudo apt-get install nauty")
    return path


def version() -> str:
    done = subprocess.run([program(), "--version"], capture_output=True, text=True, check=False)
    return done.stdout.strip() or done.stderr.strip()


@dataclass(frozen=True)
class Geng:
    """An iterable of graph6 lines, which `geng` returns. Each pass runs the generator anew."""

    vertices: tuple[int, ...]
    options: str = ""
    part: tuple[int, int] = (0, 1)

    def __iter__(self) -> Iterator[str]:
        with contextlib.closing(self._blocks(1 << 12)) as blocks:
            for block in blocks:
                yield from block.decode().split()

    def _blocks(self, size: int = _BLOCK) -> Generator[bytes, None, None]:
        """Whole lines."""
        words = self.options.split()
        flags = [word for word in words if word.startswith("-")]
        edges = [word for word in words if not word.startswith("-")]
        for vertices in self.vertices:
            arguments = ["-q", *flags, str(vertices), *edges, "{}/{}".format(*self.part)]
            with subprocess.Popen(
                [program(), *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            ) as process:
                try:
                    yield from self._output(process, size)
                except BaseException:
                    process.kill()
                    raise
                _require_success(process, arguments)

    @staticmethod
    def _output(process: subprocess.Popen[bytes], size: int) -> Iterator[bytes]:
        assert process.stdout
        # Only Linux has this setting.
        with contextlib.suppress(OSError, AttributeError):
            fcntl.fcntl(process.stdout, fcntl.F_SETPIPE_SZ, _BLOCK)
        while block := process.stdout.read(size) + process.stdout.readline():
            # Only a generator that has died leaves half a line.
            if block.endswith(b"\n"):
                yield block


def _require_success(process: subprocess.Popen[bytes], arguments: list[str]) -> None:
    assert process.stderr
    said = " ".join(process.stderr.read().decode(errors="replace").split())
    status = process.wait()
    command = " ".join(["geng", *arguments])
    if status < 0:
        raise RunError(f"{command} was ended by signal {-status}")
    # geng takes a class with no graph, such as cubic graphs of odd order, for a mistake.
    if status > 0 and "impossible" not in said:
        raise InputError(f"{command} failed: {said}")


def geng(vertices: int | Iterable[int], options: str = "") -> Geng:
    """One graph of each isomorphism class, as graph6, in order of `vertices`.

    >>> len(list(geng(5, "-c")))
    21

    `options` are geng's own, such as "-c" (connected), "-t" (triangle-free), "-b" (bipartite) and
    "-d3 -D3" (cubic), and perhaps a range of edge counts such as "9:12".
    """
    orders = vertices if isinstance(vertices, Iterable) else [vertices]
    words = text("options", options).split()
    for word in words:
        # The flags that are left out change the output, and any other word would name a file.
        if not re.fullmatch(r"-(?![^ ]*[uynhsv])[a-zA-Z][a-zA-Z0-9]*|[0-9]+(:[0-9]+)?", word):
            raise InputError(f"{word!r} is not an option of geng that chooses a class of graphs")
    if sum(not word.startswith("-") for word in words) > 1:
        raise InputError(f"{options!r} has more than one range of edge counts")
    _refuse_backward_ranges(words)
    checked = tuple(whole("vertices", order, 1, 64) for order in orders)
    if not checked:
        raise InputError(f"{vertices!r} holds no number of vertices")
    return Geng(checked, " ".join(words))


def _refuse_backward_ranges(words: list[str]) -> None:
    """geng reports these in the same words as a class that happens to be empty."""
    for word in words:
        least, _, most = word.partition(":")
        # To geng, "9:0" is 9 edges or more.
        if most and 0 < int(most) < int(least):
            raise InputError(f"the range of edge counts {word} runs backwards")
    degrees = dict(re.findall(r"([dD])([0-9]+)", " ".join(words)))
    if len(degrees) == 2 and int(degrees["D"]) < int(degrees["d"]):
        raise InputError("the range of degrees -d{d} -D{D} runs backwards".format(**degrees))
