"""Threaded: grow one chain, each link a category, from words that pass on a belt."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Self

from pydantic import Field

from domain.categories.decks.dealer import Dealer
from domain.categories.judge.verdicts import Question, Verdict
from domain.categories.paraphrases import mentions, say_the_same, telling_words
from domain.categories.rules.settings import Seconds, Tries
from domain.categories.rules.state import (
    MoveContext,
    OwnCategory,
    State,
    Tile,
    already_played,
    check_on_board,
)
from domain.categories.runner.play import Game
from domain.categories.wording import name_key
from domain.common.refusals import Code, Refusal
from domain.common.values import Value

BELT = 8
_WORDS = 120
_MIXED = 4  # neighbors in the dealer's walk stay near each other, but not in order
_LINKS_A_WORD = 3  # or any adjective would make "animals" a new name
_GRACE_SECONDS = 1  # for a word that fell off the belt while the move was on its way


class Link(Value):
    word: Tile
    category: OwnCategory


class Threaded(State[Link]):
    first: str
    stream: tuple[str, ...]  # linked words leave it, and the rest close up
    belt_seconds: int
    rejections_left: int
    links: tuple[Link, ...] = ()
    used: tuple[str, ...] = ()  # the verdicts' keys
    # The links that were dealt in each category: one, unless the decks share too few words.
    dealt_links: dict[str, int] = Field(default_factory=dict)

    @classmethod
    def deal(cls, dealer: Dealer, belt_seconds: int, rejections: int) -> Self:
        steps = dealer.walk(_WORDS + 1)
        first, *walk = (word for word, _ in steps)
        batches = (walk[at : at + _MIXED] for at in range(0, _WORDS, _MIXED))
        stream = tuple(word for batch in batches for word in dealer.random.sample(batch, _MIXED))
        return cls(
            first=first,
            stream=stream,
            belt_seconds=belt_seconds,
            rejections_left=rejections,
            dealt_links=Counter(name_key(category) for _, category in steps),
        )

    def belt(self, elapsed: float) -> tuple[str, ...]:
        """From the word that falls off next."""
        steps = int(max(elapsed, 0) // self.belt_seconds)
        return self.stream[steps : steps + BELT]

    def ask(self, move: Link, at: MoveContext) -> list[Question]:
        reach = self.belt(at.elapsed) + self.belt(at.elapsed - _GRACE_SECONDS)
        check_on_board([move.word], reach, "word")
        self._check_new(move.category)
        last = self.links[-1].word if self.links else self.first
        return [Question(move.category, (last, move.word), typed="category")]

    def apply(self, move: Link, verdicts: Sequence[Verdict], at: MoveContext) -> Self:
        self._check_unused(verdicts[0].key, move.category)  # under another of its names
        if not verdicts[0].accepted:
            return self.but(rejections_left=self.rejections_left - 1)
        stream = tuple(word for word in self.stream if word != move.word)
        return self.but(
            stream=stream, links=(*self.links, move), used=(*self.used, verdicts[0].key)
        )

    def _check_unused(self, key: str, category: str) -> None:
        if self.used.count(key) >= self.dealt_links.get(key, 1):
            raise already_played(category, "category")

    def _check_new(self, category: str) -> None:
        """The categories that were dealt never rule each other out."""
        self._check_unused(name_key(category), category)
        earlier = [link.category for link in self.links]
        is_dealt = name_key(category) in self.dealt_links
        for name in earlier:
            if say_the_same(category, name) and not (
                is_dealt and name_key(name) in self.dealt_links
            ):
                raise already_played(name, "category")
        for word in () if is_dealt else sorted(telling_words(category)):
            if sum(mentions(name, word) for name in earlier) >= _LINKS_A_WORD:
                raise Refusal(
                    Code.ALREADY_PLAYED,
                    '"{word}" has been in {most} links already. Find another kind of link.',
                    reason="WORN_OUT",
                    field="category",
                    word=word,
                    most=_LINKS_A_WORD,
                )

    @property
    def score(self) -> int:
        return len(self.links)

    @property
    def is_over(self) -> bool:
        return not self.rejections_left


class Settings(Value):
    threaded_seconds: Seconds = 60
    threaded_belt_seconds: Seconds = 3
    threaded_rejections: Tries = 3


def entries(settings: Settings) -> list[Game[Threaded]]:
    summary = "Chain words from a moving belt, with a category for each link."
    deal = partial(
        Threaded.deal,
        belt_seconds=settings.threaded_belt_seconds,
        rejections=settings.threaded_rejections,
    )
    return [Game("threaded", summary, Threaded, deal, settings.threaded_seconds)]
