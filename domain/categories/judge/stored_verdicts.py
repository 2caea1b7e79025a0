"""A model behind its stored answers. The first answer to a question stands for everyone."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from hashlib import sha256

import sqlalchemy as sa

from adapters import metrics
from adapters.background import shielded
from adapters.columns import table_of
from adapters.deadline import deadline
from adapters.transaction import Transaction
from domain.categories.judge.fair_queue import FairQueue, Move
from domain.categories.judge.model import (
    DECOYS,
    DECOYS_ALLOWED,
    AskModel,
    Model,
    ModelReply,
    ModelRequest,
)
from domain.categories.judge.tables import FindingRow, TightnessRow
from domain.categories.judge.verdicts import Finding, Fit, Question, finding
from domain.common.limits import Caller
from domain.services import Services

findings = table_of(FindingRow)
tightnesses = table_of(TightnessRow)


class StoredVerdicts:
    def __init__(self, services: Services, model: Model) -> None:
        self._services = services
        self._model = model
        self._queue = FairQueue(model.slots, model.seconds_a_unit)
        self._in_flight: dict[ModelRequest, asyncio.Task[ModelReply]] = {}

    @contextmanager
    def for_move(self, caller: Caller, questions: Sequence[Question]) -> Iterator[AskModel]:
        work = sum(
            self._model.work(
                len(each.words) + DECOYS * (each.typed == "category"), rated=each.rated
            )
            for each in questions
        )
        self._queue.resize(self._model.slots)  # workers come and go
        with self._queue.move(caller, work, self._services.settings.judge_seconds) as move:
            yield partial(self._assess, move)

    async def _assess(self, move: Move, request: ModelRequest) -> ModelReply:
        if request not in self._in_flight:
            known = await self._services.db.read(self._stored, request)
            if (rest := _unanswered(request, known)) is None:
                return known
            give_back = await self._queue.turn(move, self._work(rest))
            if request in self._in_flight:  # an equal question began while this one waited
                give_back()
            else:
                task = self._in_flight[request] = self._services.background.start(
                    self._answer(request)
                )
                task.add_done_callback(lambda _: self._in_flight.pop(request))
                task.add_done_callback(lambda _: give_back())
        return await shielded(self._in_flight[request])

    async def _answer(self, request: ModelRequest) -> ModelReply:
        known = await self._services.db.read(self._stored, request)  # the wait may have been long
        if (rest := _unanswered(request, known)) is None:
            return known
        fresh = await self._ask(rest)
        if _has_turned_lax(known, fresh):
            name, category = self._model.name, request.category
            new = (word for word in request.words if word not in known.findings)
            refused = {word: finding(category, word, name, Fit.NO) for word in new}
            fresh = replace(fresh, findings=refused)
        return await self._services.db.write(self._store, request, fresh)

    async def _ask(self, request: ModelRequest) -> ModelReply:
        async with deadline(self._services.settings.judge_seconds):
            await self._model.prepare(None)  # loading says nothing of its speed
            began = time.monotonic()
            with metrics.PROVIDER_CALLS.labels("judge").time():
                fresh = await self._model.assess(request)
            self._queue.note_speed(self._work(request), time.monotonic() - began)
            return fresh

    def _work(self, request: ModelRequest) -> float:
        return self._model.work(len(request.words), rated=request.rated)

    def _key(self, request: ModelRequest) -> dict[str, str]:
        model = self._model
        return {"model": model.name, "version": model.version, "category": request.category}

    def _rating_key(self, request: ModelRequest) -> dict[str, str]:
        return self._key(request) | {"version": self._model.tightness_version}

    def _word_key(self, request: ModelRequest, word: str) -> dict[str, str]:
        """A finding that may rest on the decks counts only while they say the same of its word."""
        key = self._key(request)
        if self._model.reads_decks and (homes := request.deck.categories_of(word)):
            names = repr(sorted((each.name, each.aliases) for each in homes))
            key["version"] += f"+{sha256(names.encode()).hexdigest()[:12]}"
        return key

    def _stored(self, tx: Transaction, request: ModelRequest) -> ModelReply:
        key, tightness = self._key(request), None
        wanted = [(self._word_key(request, word)["version"], word) for word in request.words]
        about = findings.select().where(
            findings.c.model == key["model"],
            findings.c.version.in_({version for version, _ in wanted}),
            findings.c.category == key["category"],
            sa.tuple_(findings.c.version, findings.c.word).in_(wanted),
        )
        found = {row["word"]: Finding.model_validate(row) for row in tx.run(about).mappings()}
        if request.rated:
            rating = sa.select(tightnesses.c.tightness).filter_by(**self._rating_key(request))
            tightness = tx.run(rating).scalar()
        return ModelReply(found, tightness)

    def _store(self, tx: Transaction, request: ModelRequest, fresh: ModelReply) -> ModelReply:
        for word in sorted(fresh.findings):  # in one order, or two processes could deadlock
            row = self._word_key(request, word) | fresh.findings[word].model_dump()
            tx.insert_if_new(findings, **row)
        if fresh.tightness:
            tx.insert_if_new(tightnesses, **self._rating_key(request), tightness=fresh.tightness)
        return self._stored(tx, request)


def _unanswered(request: ModelRequest, known: ModelReply) -> ModelRequest | None:
    new = [word for word in request.words if word not in known.findings]
    rated = request.rated and known.tightness is None
    words = tuple(sorted({*new, *request.decoys})) if new else ()
    return replace(request, words=words, rated=rated) if new or rated else None


def _has_turned_lax(known: ModelReply, fresh: ModelReply) -> bool:
    """It now takes decoys that it once turned down, as a category written to steer it might."""
    earlier = (each for word, each in known.findings.items() if word in fresh.findings)
    return sum(fresh.findings[each.word].fits > each.fits for each in earlier) > DECOYS_ALLOWED
