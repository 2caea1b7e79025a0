"""A player's unfinished challenges."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from uuid import UUID

from adapters.transaction import Transaction
from domain.thinklink.challenges import store as challenge_store
from domain.thinklink.challenges.store import challenges, unfinished_of
from domain.thinklink.challenges.tables import Challenge, Status

INBOX_SIZE = 50


@dataclass(frozen=True)
class UnfinishedChallenges:
    incoming: list[Challenge] = field(default_factory=list)
    outgoing: list[Challenge] = field(default_factory=list)
    active: list[Challenge] = field(default_factory=list)


def inboxes(tx: Transaction, player_ids: Collection[UUID]) -> dict[UUID, UnfinishedChallenges]:
    found: defaultdict[UUID, UnfinishedChallenges] = defaultdict(UnfinishedChallenges)
    not_due = challenges.c.due_at > tx.now()
    for challenge in challenge_store.find_where(tx, unfinished_of(player_ids), not_due):
        for player_id in challenge.player_ids:
            inbox = found[player_id]
            if challenge.status is Status.ACTIVE:
                inbox.active.append(challenge)
            elif player_id == challenge.initiator_player_id:
                inbox.outgoing.append(challenge)
            elif len(inbox.incoming) < INBOX_SIZE:
                inbox.incoming.append(challenge)
    return dict(found)
