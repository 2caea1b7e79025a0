"""A model behind its stored answers. The first answer to a question stands for everyone."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import sqlalchemy as sa

from adapters import metrics
from adapters.columns import table_of
from adapters.errands import Errands, shielded
from adapters.transaction import Transaction
from domain.categories.judging.fair_queue import FairQueue, Move
from domain.categories.judging.models import (
    DECOYS,
    DECOYS_ALLOWED,
    Assessment,
    Assessor,
    Inquiry,
    Model,
)
from domain.categories.judging.tables import FindingRow, TightnessRow
from domain.categories.judging.verdicts import Finding, Question, finding
from domain.limits import Caller
from domain.services import Services
from domain.words.models import deadline

findings = table_of(FindingRow)
tightnesses = table_of(TightnessRow)


class Precedents:
    def __init__(self, services: Services, model: Model) -> None:
        self._services = services
        self._model = model
        slots = services.settings.judge_concurrency if model.is_chat else 1
        self._queue = FairQueue(slots, model.seconds_a_unit)
        self._in_flight: dict[Inquiry, asyncio.Task[Assessment]] = {}
        self._errands = Errands()

    @contextmanager
    def for_move(self, caller: Caller, questions: Sequence[Question]) -> Iterator[Assessor]:
        work = sum(
            self._model.work(
                len(each.words) + DECOYS * (each.typed == "category"), rated=each.rated
            )
            for each in questions
        )
        with self._queue.move(caller, work, self._services.settings.judge_seconds) as move:
            yield partial(self._assess, move)

    async def _assess(self, move: Move, inquiry: Inquiry) -> Assessment:
        if inquiry not in self._in_flight:
            known = await self._services.db.read(self._stored, inquiry)
            if (rest := _unanswered(inquiry, known)) is None:
                return known
            give_back = await self._queue.turn(move, self._work(rest))
            if inquiry in self._in_flight:  # an equal question began while this one waited
                give_back()
            else:
                task = self._in_flight[inquiry] = self._errands.send(self._answer(inquiry))
                task.add_done_callback(lambda _: self._in_flight.pop(inquiry))
                task.add_done_callback(lambda _: give_back())
        return await shielded(self._in_flight[inquiry])

    async def aclose(self) -> None:
        await self._errands.aclose()

    async def _answer(self, inquiry: Inquiry) -> Assessment:
        known = await self._services.db.read(self._stored, inquiry)  # the wait may have been long
        if (rest := _unanswered(inquiry, known)) is None:
            return known
        fresh = await self._ask(rest)
        if _has_turned_lax(known, fresh):
            name, category = self._model.name, inquiry.category
            new = (word for word in inquiry.words if word not in known.findings)
            refused = {word: finding(category, word, name, fits=False) for word in new}
            fresh = replace(fresh, findings=refused)
        return await self._services.db.write(self._store, inquiry, fresh)

    async def _ask(self, inquiry: Inquiry) -> Assessment:
        async with deadline(self._services.settings.judge_seconds):
            await self._model.prepare(None)  # loading says nothing of its speed
            began = time.monotonic()
            with metrics.PROVIDER_CALLS.labels("judge").time():
                fresh = await self._model.assess(inquiry)
            self._queue.note_speed(self._work(inquiry), time.monotonic() - began)
            return await self._made_polite(inquiry.category, fresh)

    def _work(self, inquiry: Inquiry) -> float:
        return self._model.work(len(inquiry.words), rated=inquiry.rated)

    async def _made_polite(self, category: str, fresh: Assessment) -> Assessment:
        """A player's category can put words in a chat model's mouth, and others may see them."""
        reasons = [each.reason for each in fresh.findings.values() if each.reason]
        rude = await self._services.moderation.abusive(reasons) if self._model.is_chat else set()
        plain = {
            word: finding(category, word, each.judge, fits=False)
            for word, each in fresh.findings.items()
            if each.reason in rude
        }
        return replace(fresh, findings=fresh.findings | plain)

    def _key(self, inquiry: Inquiry) -> dict[str, str]:
        model = self._model
        return {"model": model.name, "version": model.version, "category": inquiry.category}

    def _stored(self, tx: Transaction, inquiry: Inquiry) -> Assessment:
        key, tightness = self._key(inquiry), None
        about = findings.select().filter_by(**key).where(findings.c.word.in_(inquiry.words))
        found = {row["word"]: Finding.model_validate(row) for row in tx.run(about).mappings()}
        if inquiry.rated:
            tightness = tx.run(sa.select(tightnesses.c.tightness).filter_by(**key)).scalar()
        return Assessment(found, tightness)

    def _store(self, tx: Transaction, inquiry: Inquiry, fresh: Assessment) -> Assessment:
        key = self._key(inquiry)
        for word in sorted(fresh.findings):  # in one order, or two processes could deadlock
            tx.insert_if_new(findings, **key, **fresh.findings[word].model_dump())
        if fresh.tightness:
            tx.insert_if_new(tightnesses, **key, tightness=fresh.tightness)
        return self._stored(tx, inquiry)


def _unanswered(inquiry: Inquiry, known: Assessment) -> Inquiry | None:
    new = [word for word in inquiry.words if word not in known.findings]
    rated = inquiry.rated and known.tightness is None
    words = tuple(sorted({*new, *inquiry.decoys})) if new else ()
    return replace(inquiry, words=words, rated=rated) if new or rated else None


def _has_turned_lax(known: Assessment, fresh: Assessment) -> bool:
    """It now takes decoys that it once turned down, as a category written to steer it might."""
    earlier = (each for word, each in known.findings.items() if word in fresh.findings)
    return sum(fresh.findings[each.word].fits > each.fits for each in earlier) > DECOYS_ALLOWED
