"""Pile: clear words from a board by naming what three to five of them share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from domain.categories.decks.dealer import Dealer, Group
from domain.categories.judge.verdicts import Question, Verdict
from domain.categories.rules.settings import Seconds
from domain.categories.rules.state import (
    Grouping,
    MoveContext,
    State,
    already_played,
    check_on_board,
)
from domain.categories.runner.play import Game
from domain.categories.wording import name_key
from domain.common.refusals import Code, Refusal
from domain.common.values import Value

FEWEST, MOST = 3, 5
_BOARD_GROUPS = 4
_GROUP_SIZE = 4
_GROUPS = 40
_MIXED = 3  # groups that arrive together, or each refill would be an answer in itself


class Pile(State[Grouping]):
    board: tuple[str, ...]
    reserve: tuple[str, ...]
    groups: tuple[Group, ...]  # as dealt
    cleared: tuple[Group, ...] = ()
    used: frozenset[str] = frozenset()

    @classmethod
    def deal(cls, dealer: Dealer) -> Self:
        groups = dealer.groups(_GROUPS, _GROUP_SIZE)
        batches = (groups[at : at + _MIXED] for at in range(_BOARD_GROUPS, len(groups), _MIXED))
        reserve = tuple(word for batch in batches for word in dealer.shuffled(*batch))
        return cls(board=dealer.shuffled(*groups[:_BOARD_GROUPS]), reserve=reserve, groups=groups)

    def ask(self, move: Grouping, at: MoveContext) -> list[Question]:
        if not FEWEST <= len(move.words) <= MOST:
            raise Refusal(
                Code.WORD_COUNT,
                "Choose {least} to {most} words.",
                reason="GROUP",
                field="words",
                least=FEWEST,
                most=MOST,
            )
        check_on_board(move.words, self.board, "words")
        if name_key(move.category) in self.used:
            raise already_played(move.category, "category")
        return [Question(move.category, move.words, typed="category")]

    def apply(self, move: Grouping, verdicts: Sequence[Verdict], at: MoveContext) -> Self:
        [verdict] = verdicts
        if verdict.key in self.used:  # under another of its names
            raise already_played(move.category, "category")
        if not verdict.accepted:
            return self
        group = Group(category=move.category, words=move.words)
        used = self.used | {verdict.key, name_key(move.category)}
        return self.but(cleared=(*self.cleared, group), used=used).refilled(move.words)

    def refilled(self, taken: Sequence[str]) -> Self:
        """New words take the old ones' places, and see to it that some group can be made."""
        kept = set(self.board) - set(taken)
        possible = self._open_groups(kept.union(self.reserve))
        wanted = min((self._lacking(group, kept) for group in possible), key=len, default=[])
        arriving = list(dict.fromkeys([*wanted, *self.reserve]))[: len(taken)]
        places = dict(zip(taken, arriving, strict=False))
        return self.but(
            board=tuple(places.get(word, word) for word in self.board if word in {*kept, *places}),
            reserve=tuple(word for word in self.reserve if word not in arriving),
        )

    @property
    def score(self) -> int:
        return sum(len(group.words) for group in self.cleared)

    @property
    def is_over(self) -> bool:
        return not self._open_groups(set(self.board))

    def _lacking(self, group: Group, kept: set[str]) -> list[str]:
        short = max(FEWEST - len(kept.intersection(group.words)), 0)
        return [word for word in group.words if word in self.reserve][:short]

    def _open_groups(self, words: set[str]) -> list[Group]:
        return [
            group
            for group in self.groups
            if len(words.intersection(group.words)) >= FEWEST
            and name_key(group.category) not in self.used
        ]


class Settings(Value):
    pile_seconds: Seconds = 60


def entries(settings: Settings) -> list[Game[Pile]]:
    summary = "Name what 3 to 5 of 16 words share, and clear them."
    pile = Game("pile", summary, Pile, Pile.deal, settings.pile_seconds)
    daily = replace(
        pile, name="daily_pile", summary="Pile, once a day, on everyone's words.", daily=True
    )
    return [pile, daily]
