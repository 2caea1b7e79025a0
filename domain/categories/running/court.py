"""What every category game works with."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from adapters.errands import Errands
from domain.categories.decks.library import Library
from domain.categories.judging.judge import Judge
from domain.categories.judging.precedents import Precedents
from domain.categories.judging.verdicts import Question, Verdict
from domain.categories.rules import CategoryRules
from domain.limits import Caller
from domain.services import Services
from domain.words.models import deadline


@dataclass(frozen=True)
class Court:
    services: Services
    rules: CategoryRules
    library: Library
    judge: Judge
    precedents: Precedents
    errands: Errands = field(default_factory=Errands)

    async def convene(self) -> None:
        """Comes before dealing, so that no clock runs while the local judge is fetched."""
        await self.judge.model.prepare(self.services.settings.judge_seconds)

    async def hear(self, caller: Caller, questions: Sequence[Question]) -> tuple[Verdict, ...]:
        """One move's questions, under one deadline."""
        async with deadline(self.services.settings.judge_seconds):
            deck = await self.library.deck()
            with self.precedents.for_move(caller, questions) as assessor:
                return await replace(self.judge, assessor=assessor).rule_together(questions, deck)
