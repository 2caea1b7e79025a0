"""What ThinkLink's commands work with."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field

from cachetools import LRUCache

from domain.players.presence import Presence
from domain.services import Services
from domain.thinklink.corpus.snapshots import Snapshots
from domain.thinklink.packs.words import PackWords
from domain.thinklink.rounds.round import Round
from domain.thinklink.rounds.rule_sets import RuleSets
from domain.thinklink.rules import Rules

_REMEMBERED_GUESSES = 10_000


@dataclass(frozen=True)
class ThinkLink(Services):
    rules: Rules  # for new rounds; an open round keeps those that it started with
    rule_sets: RuleSets
    snapshots: Snapshots
    presence: Presence
    pack_words: PackWords = field(default_factory=PackWords)
    # Open rounds and party turns as this process last left them. They may be stale by now.
    recent_rounds: LRUCache[Hashable, Round] = field(
        default_factory=lambda: LRUCache(_REMEMBERED_GUESSES, lambda each: 1 + len(each.guesses))
    )

    def remember(self, key: Hashable, round_: Round) -> None:
        if round_.result is None:
            with suppress(ValueError):  # a round too long for the cache
                self.recent_rounds[key] = round_
