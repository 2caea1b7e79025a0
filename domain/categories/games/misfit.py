"""Misfit: find the word that does not belong, and then a category in which it does."""

from collections.abc import Sequence
from typing import Self

from domain.categories.decks.dealer import Dealer
from domain.categories.decks.overlaps import near_miss
from domain.categories.judge.verdicts import Question, Verdict
from domain.categories.rules.settings import Seconds
from domain.categories.rules.state import MoveContext, OwnCategory, State, Tile, check_on_board
from domain.categories.runner.play import Game, in_total
from domain.common.refusals import Code, Refusal
from domain.common.values import Value

_MEMBERS = 4
_POINTS = 5


class Pick(Value):
    word: Tile


class Redemption(Value):
    category: OwnCategory


class Misfit(State[Pick | Redemption]):
    category: str
    board: tuple[str, ...]
    misfit: str
    picked: str | None = None
    redemption: Verdict | None = None

    @classmethod
    def deal(cls, dealer: Dealer) -> Self:
        members, misfit = near_miss(dealer, _MEMBERS)
        board = dealer.shuffled(members, members.but(words=(misfit,)))
        return cls(category=members.category, board=board, misfit=misfit)

    def ask(self, move: Pick | Redemption, at: MoveContext) -> list[Question]:
        if isinstance(move, Pick) and self.picked:
            raise Refusal(Code.OUT_OF_TURN, "Now name a category for it.", reason="PICKED")
        if isinstance(move, Redemption) and not self.picked:
            raise Refusal(Code.OUT_OF_TURN, "Find the misfit first.", reason="NOT_PICKED")
        if isinstance(move, Pick):
            check_on_board([move.word], self.board, "word")
            return []
        return [Question(move.category, (self.misfit,), typed="category", rated=True)]

    def apply(self, move: Pick | Redemption, verdicts: Sequence[Verdict], at: MoveContext) -> Self:
        if isinstance(move, Pick):
            return self.but(picked=move.word)
        return self.but(redemption=verdicts[0])

    @property
    def score(self) -> int:
        bonus = self.redemption.tightness if self.redemption else None
        return _POINTS + (bonus or 0) if self.picked == self.misfit else 0

    @property
    def is_over(self) -> bool:
        return self.redemption is not None or self.picked not in {None, self.misfit}


class Settings(Value):
    misfit_seconds: Seconds = 180


def entries(settings: Settings) -> list[Game[Misfit]]:
    summary = "Find the odd word out, and then a category for it."
    return [Game("misfit", summary, Misfit, Misfit.deal, settings.misfit_seconds, ranking=in_total)]
