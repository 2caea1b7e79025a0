"""What every category game works with."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from adapters.errands import Errands
from domain.categories.decks.deck import Deck
from domain.categories.decks.library import Library
from domain.categories.judging.judge import Judge
from domain.categories.judging.verdicts import Question, Verdict
from domain.categories.rules import CategoryRules
from domain.services import Services
from domain.words.models import deadline


@dataclass(frozen=True)
class Court:
    services: Services
    rules: CategoryRules
    library: Library
    judge: Judge
    errands: Errands = field(default_factory=Errands)

    async def convene(self) -> None:
        """Comes before dealing, so that no clock runs while the local judge is fetched."""
        await self.judge.model.prepare(self.services.settings.judge_seconds)

    async def hear(self, questions: Sequence[Question]) -> tuple[Verdict, ...]:
        """One move's questions, under one deadline."""
        async with deadline(self.services.settings.judge_seconds):
            deck = await self.library.deck()
            for question in questions:  # no model is paid for a move that will be refused
                await self.judge.screen(question, deck)
            if len(questions) > 1 and not self.judge.model.is_chat:
                # Rating is most of the local judge's work, and a move that fails has no use for it.
                unrated = await self._rule([replace(each, rated=False) for each in questions], deck)
                if not all(verdict.accepted for verdict in unrated):
                    return unrated
            return await self._rule(questions, deck)

    async def _rule(self, questions: Sequence[Question], deck: Deck) -> tuple[Verdict, ...]:
        return tuple(await asyncio.gather(*(self.judge.rule(each, deck) for each in questions)))
