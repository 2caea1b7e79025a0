"""A model behind its stored answers. The first answer to a question stands for everyone."""

import asyncio
from dataclasses import replace

import sqlalchemy as sa

from adapters import metrics
from adapters.columns import table_of
from adapters.errands import Errands, shielded
from adapters.errors import ProviderError
from adapters.transaction import Transaction
from domain.categories.judging.models import DECOYS_ALLOWED, Assessment, Inquiry, Model
from domain.categories.judging.tables import FindingRow, TightnessRow
from domain.categories.judging.verdicts import Finding, finding
from domain.services import Services
from domain.words.models import deadline

MOST_IN_FLIGHT = 200

findings = table_of(FindingRow)
tightnesses = table_of(TightnessRow)


class Precedents:
    def __init__(self, services: Services, model: Model) -> None:
        self._services = services
        self._model = model
        # The local model's one thread keeps its own order.
        at_once = services.settings.judge_concurrency if model.is_chat else MOST_IN_FLIGHT
        self._turns = asyncio.Semaphore(at_once)
        self._in_flight: dict[Inquiry, asyncio.Task[Assessment]] = {}
        self._errands = Errands()
        self._waiting = 0

    async def assess(self, inquiry: Inquiry) -> Assessment:
        if inquiry not in self._in_flight:
            self._in_flight[inquiry] = self._errands.send(self._look_up(inquiry))
            self._in_flight[inquiry].add_done_callback(lambda _: self._in_flight.pop(inquiry))
        return await shielded(self._in_flight[inquiry])

    async def aclose(self) -> None:
        await self._errands.aclose()

    async def _look_up(self, inquiry: Inquiry) -> Assessment:
        known = await self._services.db.read(self._stored, inquiry)
        new = [word for word in inquiry.words if word not in known.findings]
        rated = inquiry.rated and known.tightness is None
        if not (new or rated):
            return known
        words = tuple(sorted({*new, *inquiry.decoys})) if new else ()
        fresh = await self._ask(replace(inquiry, words=words, rated=rated))
        if _has_turned_lax(known, fresh):
            name, category = self._model.name, inquiry.category
            refused = {word: finding(category, word, name, fits=False) for word in new}
            fresh = replace(fresh, findings=refused)
        return await self._services.db.write(self._store, inquiry, fresh)

    async def _ask(self, inquiry: Inquiry) -> Assessment:
        if self._waiting >= MOST_IN_FLIGHT:
            raise ProviderError("too many questions are waiting for the judge")
        self._waiting += 1
        try:
            async with deadline(self._services.settings.judge_seconds):
                async with self._turns:
                    with metrics.PROVIDER_CALLS.labels("judge").time():
                        fresh = await self._model.assess(inquiry)
                return await self._made_polite(inquiry.category, fresh)
        finally:
            self._waiting -= 1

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


def _has_turned_lax(known: Assessment, fresh: Assessment) -> bool:
    """It now takes decoys that it once turned down, as a category written to steer it might."""
    earlier = (each for word, each in known.findings.items() if word in fresh.findings)
    return sum(fresh.findings[each.word].fits > each.fits for each in earlier) > DECOYS_ALLOWED
