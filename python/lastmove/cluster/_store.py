"""Finished shards, a file each, named by a digest of the question that the shard answers."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from .. import _core
from .._errors import InputError, RunError, warn

Json = dict[str, Any]

VERSION = 1


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


class Store:
    """Only the client uses it, so the workers need no shared file system."""

    def __init__(self, folder: bytes, game: str) -> None:
        self._folder = Path(os.fsdecode(folder))
        # As part of each question, these keep a shard from a confirming run with another seed, and
        # from a release that has corrected the game's answers. A question with neither has 0.
        origin = {"seed": _core.seed, "revision": _core.answers_revision(game)}
        self._origin = {key: value for key, value in origin.items() if value}

    def create(self) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise RunError(f"cannot store shards in {self._folder}: {error.strerror}") from None

    def _path(self, question: Json) -> Path:
        return self._folder / f"{question['kind']}-{_digest(question)[:32]}.json"

    def load(self, question: Json) -> Json | None:
        question = question | self._origin
        path = self._path(question)
        try:
            record = json.loads(path.read_bytes())
            newer = record["version"] > VERSION
            if not newer and record["digest"] == _digest([question, record["answer"]]):
                answer: Json = record["answer"]
                return answer
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise RunError(f"cannot read {path}: {error.strerror}") from None
        except (ValueError, KeyError, TypeError):
            newer = False
        if newer:
            raise InputError("the shard needs a newer lastmove", str(path))
        warn([f"{path} is damaged, so its shard is done again"])
        return None

    def save(self, question: Json, answer: Json) -> None:
        question = question | self._origin
        record = {
            "version": VERSION,
            "lastmove": _core.version,
            "question": question,
            "answer": answer,
            "digest": _digest([question, answer]),
        }
        _core.save(os.fsencode(self._path(question)), json.dumps(record).encode() + b"\n")
