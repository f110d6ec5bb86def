"""Runs the shards that are not yet stored. Dask places them, and replaces those that are lost."""

from __future__ import annotations

import contextlib
import json
import logging
import os
import uuid
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, cast

from .. import _core
from .._errors import InputError, RunError
from .._notation import Notation
from .._registry import Game, game_named
from .._settings import (
    LIMIT_KEYS,
    RULE_KEYS,
    SETTING_KEYS,
    Limits,
    Path,
    Progress,
    Rules,
    file_name,
    options_of,
    refuse_unknown,
    settled,
    whole,
)
from .._setup import setup_of
from ._store import Json, Store

# Answers a question on a worker. An answer whose "complete" is false is not stored.
Work = Callable[[Json, Limits], Json]


class Cluster(Rules, total=False):
    """The keywords of `lastmove.cluster`, besides those of `Rules`.

    Attributes:
        client: A Dask client, cluster or scheduler's address. By default a cluster is started on
            this machine, and stopped at the end.
        workers: How many processes that local cluster has; by default, one a core.
        store: The folder for finished shards, "lastmove-shards" by default. None stores nothing.
        progress: Called with the counts of shards that are settled and of all shards.
        time, theory: As in `Limits`.
        threads: Per shard; 1 by default.
        memory: Per shard; by default, half of its share of the worker's memory.
    """

    client: Any
    workers: int | None
    store: Path | None
    progress: Callable[[int, int], object] | None
    time: float | str | None
    memory: int | str | None
    threads: int | None
    theory: bool


class _Abandoned(Exception):
    """Ends a shard that nobody waits for."""


def _build() -> str:
    """What must be alike on the client and on every worker."""
    return f"lastmove {_core.version} (seed {_core.seed}, revision {_core.answers_revision('')})"


def _on_worker(work: Work, question: str, limits: Limits) -> Json:
    """The answer names the worker's build, and is empty if the question names another."""
    from distributed import get_worker

    asked = json.loads(question)
    signed = {"build": _build()}
    if asked["build"] != signed["build"]:
        return signed
    worker = get_worker()
    key = worker.get_current_task()

    def stop_if_abandoned(_: Progress) -> None:
        # Dask cannot stop a running task. It only marks it, and drops its result.
        task = worker.state.tasks.get(key)
        if task is None or task.state == "cancelled":
            raise _Abandoned

    share = (worker.memory_manager.memory_limit or 0) // (2 * worker.state.nthreads)
    own = limits.copy()
    own["threads"] = limits.get("threads") or 1
    own["memory"] = limits.get("memory") or share or None
    own["progress"] = stop_if_abandoned
    try:
        return signed | work(asked, own)
    except _Abandoned:
        return signed | {"abandoned": True}


def _distributed() -> Any:
    try:
        import distributed
    except ImportError as error:
        raise RunError("this needs Dask; run: pip install 'lastmove[cluster]'") from error
    return distributed


def portable_game(game: str | Game) -> Json:
    """The members of a shard's question that give its game. A written one comes with its text."""
    played = game_named(game)
    return {"game": played.name} | ({"text": played.rules} if played.rules else {})


def game_in(question: Json) -> str | Game:
    return Game(question["text"]) if "text" in question else str(question["game"])


def portable_rules(game: str | Game, rules: Rules) -> Json:
    """The rules for numbered vertices as JSON, in one spelling, for a shard's question."""
    given: Json = dict(rules)
    if "settings" in given:
        given["settings"] = dict(given["settings"])
    notation = Notation(game_named(game))
    setup = setup_of(cast(Rules, given), notation)
    given |= {"after": setup.after, "misere": setup.misere}
    unset = [key for key in ("after", "misere") if not given[key]]
    for name, typed in setup.settings.items():
        setting = notation.setting(name)
        if setting.changes_board:
            continue
        held = given if name in SETTING_KEYS else given["settings"]
        if setting.kind == "flag":
            held[name] = typed == "on"
            unset += [name] if held is given and not held[name] else []
        elif setting.kind == "number_per_vertex":
            numbers = json.loads(typed)
            held[name] = numbers if len(numbers) > 1 else numbers[0]
        elif setting.kind.startswith("vertex"):
            held[name] = [json.loads(label) for label in json.loads(typed)]
        elif setting.kind == "edge_set":
            held[name] = list(held[name])
    text = json.dumps({key: given[key] for key in given if key not in unset}, default=int)
    portable: Json = json.loads(text)
    return portable


class Runner:
    def __init__(self, settings: Cluster) -> None:
        refuse_unknown(settings, Cluster.__annotations__)
        given = cast(Mapping[str, Any], settings)
        self.rules = settled({key: given[key] for key in RULE_KEYS & given.keys()})
        limit_keys = (LIMIT_KEYS - {"progress"}) & given.keys()
        self.limits = cast(Limits, {key: given[key] for key in limit_keys})
        self.theory = options_of(self.limits).theory
        self._client = settings.get("client")
        has_affinity = hasattr(os, "sched_getaffinity")
        self._workers = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
        if (workers := settings.get("workers")) is not None:
            if self._client is not None:
                raise InputError("workers is for a local cluster, so it does not go with client")
            self._workers = whole("workers", workers, 1, 4096)
        folder = settings.get("store", "lastmove-shards")
        self._folder = None if folder is None else file_name("store", folder)
        self._progress = settings.get("progress") or (lambda done, total: None)

    def run(
        self,
        game: str,
        work: Work,
        questions: Sequence[Json],
        needed: Callable[[Mapping[int, Json]], Collection[int]] | None = None,
    ) -> dict[int, Json]:
        """The answers by index. From those so far, `needed` tells which others still matter."""
        store = Store(self._folder, game) if self._folder else None
        answers = {}
        for index, question in enumerate(questions):
            if store and (answer := store.load(question)) is not None:
                answers[index] = answer
        missing = set(needed(answers) if needed else range(len(questions))) - answers.keys()
        self._progress(len(questions) - len(missing), len(questions))
        if not missing:
            return answers
        if store:
            store.create()
        with self._connected(len(missing)) as client:
            flight = _Flight(client, work, questions, self.limits)
            try:
                flight.submit(sorted(missing))
                for index, answer in flight:
                    if store and answer["complete"]:
                        store.save(questions[index], answer)
                    answers[index] = answer
                    if needed:
                        flight.keep_only(needed(answers))
                    self._progress(len(questions) - len(flight), len(questions))
            finally:
                with contextlib.suppress(Exception):
                    flight.keep_only(())
        return answers

    @contextlib.contextmanager
    def _connected(self, shards: int) -> Iterator[Any]:
        distributed = _distributed()
        if isinstance(self._client, distributed.Client):
            yield self._client
            return
        with contextlib.ExitStack() as stack:
            cluster = self._client
            if cluster is None:
                cluster = stack.enter_context(local_cluster(min(self._workers, shards)))
            try:
                client = distributed.Client(cluster, set_as_default=False)
            except (OSError, TypeError, ValueError) as error:
                raise RunError(f"cannot reach the Dask scheduler {cluster!r}: {error}") from error
            yield stack.enter_context(client)


def local_cluster(workers: int) -> Any:
    """Worker processes on 127.0.0.1 that serve only the holder of a key, which is made for them."""
    distributed = _distributed()
    import dask

    try:
        security = distributed.Security.temporary()
    except ImportError as error:
        raise RunError("this needs cryptography; run: pip install 'lastmove[cluster]'") from error
    # With no dashboard, scheduler and workers still listen for HTTP. This leaves them no page.
    with dask.config.set(
        {f"distributed.{node}.http.routes": [] for node in ("scheduler", "worker")}
    ):
        return distributed.LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            security=security,
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            silence_logs=logging.ERROR,
        )


class _Flight:
    """The shards that are under way. It iterates over indices and answers as they finish."""

    def __init__(self, client: Any, work: Work, questions: Sequence[Json], limits: Limits) -> None:
        self._client = client
        self._work = work
        self._questions = questions
        self._limits = limits
        self._indices: dict[Any, int] = {}
        self._finished = _distributed().as_completed(loop=client.loop)

    def __len__(self) -> int:
        return len(self._indices)

    def submit(self, indices: Sequence[int]) -> None:
        run = uuid.uuid4().hex
        for index in indices:
            question = self._questions[index]
            future = self._client.submit(
                _on_worker,
                self._work,
                # As text, so that Dask does not search it for tasks of its own.
                json.dumps(question | {"build": _build()}),
                self._limits,
                key=(f"lastmove-{question['kind']}", run, index),
                priority=-index,
                retries=1,
            )
            self._indices[future] = index
            self._finished.add(future)

    def keep_only(self, indices: Collection[int]) -> None:
        dropped = [future for future, index in self._indices.items() if index not in indices]
        for future in dropped:
            del self._indices[future]
        if dropped:
            self._client.cancel(dropped)

    def __iter__(self) -> Iterator[tuple[int, Json]]:
        distributed = _distributed()
        while self._indices:
            future = next(self._finished)
            if future not in self._indices:
                continue
            index = self._indices.pop(future)
            try:
                answer = future.result()
            except (distributed.KilledWorker, distributed.CancelledError) as error:
                raise RunError(f"a shard was lost; the finished ones are kept: {error}") from error
            future.release()
            if (build := answer.pop("build", "lastmove 0.1.0")) != _build():
                raise RunError(
                    f"a worker has {build}, and the client {_build()}; install one on all"
                )
            if "abandoned" in answer:
                self.submit([index])
            else:
                yield index, answer
