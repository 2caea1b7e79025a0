"""What every category game works with."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace

from adapters.deadline import deadline
from domain.categories.daily.settings import DailySettings
from domain.categories.decks.store import DeckStore
from domain.categories.judge.judge import Judge
from domain.categories.judge.overrulings import keys_of, overrulings_for
from domain.categories.judge.stored_verdicts import StoredVerdicts
from domain.categories.judge.verdicts import Question, Verdict
from domain.common.limits import Caller
from domain.services import Services


@dataclass(frozen=True)
class CategoryServices:
    services: Services
    daily: DailySettings
    decks: DeckStore
    judge: Judge
    stored_verdicts: StoredVerdicts
    free_doubts: int
    stored_second_opinions: StoredVerdicts | None = None

    def wake_judge(self) -> None:
        self.judge.model.wake()
        if self.judge.second_opinion:
            self.judge.second_opinion.model.wake()

    async def prepare_judge(self) -> None:
        """Comes before dealing, so that no clock runs while the local judge is fetched."""
        self.wake_judge()
        await self.judge.model.prepare(self.services.settings.judge_seconds)

    async def judge_move(
        self, caller: Caller, questions: Sequence[Question]
    ) -> tuple[Verdict, ...]:
        """One move's questions, under one deadline."""
        async with deadline(self.services.settings.judge_seconds):
            deck = await self.decks.deck()
            keys = [key for each in questions for key in keys_of(each.category, deck)]
            overrulings = await self.services.db.read(overrulings_for, keys)
            with ExitStack() as stack:
                ask_model = stack.enter_context(self.stored_verdicts.for_move(caller, questions))
                judge = replace(self.judge, ask_model=ask_model, overrulings=overrulings)
                if judge.second_opinion and (stored := self.stored_second_opinions):
                    ask_second = stack.enter_context(stored.for_move(caller, questions))
                    second = replace(judge.second_opinion, ask_model=ask_second)
                    judge = replace(judge, second_opinion=second)
                return await judge.rule_together(questions, deck)
