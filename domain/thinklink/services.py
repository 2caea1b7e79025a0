"""What ThinkLink's commands work with."""

from dataclasses import dataclass, field
from uuid import UUID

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
    # Open rounds as this process last left them. A guess checks one against SQL before using it.
    recent_rounds: LRUCache[UUID, Round] = field(
        default_factory=lambda: LRUCache(_REMEMBERED_GUESSES, lambda round_: len(round_.guesses))
    )
