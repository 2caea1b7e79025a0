"""What a player may see of rounds and challenges. A read first ends whatever is past its time."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.players.roster import lock_players
from domain.thinklink.challenges import store as challenge_store
from domain.thinklink.challenges.settling import settle_challenge
from domain.thinklink.challenges.store import challenges, unfinished_of
from domain.thinklink.challenges.tables import Challenge, Status
from domain.thinklink.game import ThinkLink
from domain.thinklink.rounds import store
from domain.thinklink.rounds.lifecycle import end_round
from domain.thinklink.rounds.round import Round
from domain.thinklink.rounds.store import IS_OPEN, rounds

INBOX_SIZE = 50


@dataclass(frozen=True)
class Inbox:
    incoming: list[Challenge] = field(default_factory=list)
    outgoing: list[Challenge] = field(default_factory=list)
    active: list[Challenge] = field(default_factory=list)


async def get_round(game: ThinkLink, player_id: UUID, round_id: UUID) -> Round | None:
    round_ = await game.db.read(store.find_round, game, player_id, round_id)
    return round_ and await _current_round(game, round_)


async def active_round(game: ThinkLink, player_id: UUID) -> Round | None:
    round_ = await game.db.read(store.find_open_round, game, player_id)
    round_ = round_ and await _current_round(game, round_)
    return None if round_ is None or round_.result else round_


async def catch_up(game: ThinkLink, *player_ids: UUID) -> None:
    """Comes before a command, since ending a challenge needs locks that the command lacks."""
    for player_id in player_ids:
        await active_round(game, player_id)


async def round_history(
    game: ThinkLink, player_id: UUID, before: int | None, limit: int
) -> list[Round]:
    found = await game.db.read(store.history, game, player_id, before, limit)
    return [await _current_round(game, round_) for round_ in found]


async def get_challenge(game: ThinkLink, player_id: UUID, challenge_id: UUID) -> Challenge | None:
    challenge = await game.db.read(challenge_store.find_challenge, challenge_id)
    return await visible_challenge(game, player_id, challenge)


async def visible_challenge(
    game: ThinkLink, player_id: UUID, challenge: Challenge | None
) -> Challenge | None:
    if challenge is None or player_id not in challenge.player_ids:
        return None
    return await current_challenge(game, challenge)


async def challenge_history(
    game: ThinkLink, player_id: UUID, before: int | None, limit: int
) -> list[Challenge]:
    found = await game.db.read(challenge_store.history, player_id, before, limit)
    return [await current_challenge(game, challenge) for challenge in found]


def inboxes(tx: Transaction, player_ids: Collection[UUID]) -> dict[UUID, Inbox]:
    found: defaultdict[UUID, Inbox] = defaultdict(Inbox)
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


async def current_challenge(game: ThinkLink, challenge: Challenge) -> Challenge:
    if not challenge.is_due(game.db.clock()):
        return challenge
    return await game.db.write(settle_challenge, game, challenge.challenge_id) or challenge


def sealed_boards(
    tx: Transaction, boards: Collection[tuple[UUID, int]]
) -> dict[tuple[UUID, int], bool]:
    """Nothing shows a player the board of a prompt that they or their opponent play for coins."""
    player_ids = {player_id for player_id, _ in boards}
    in_play = sa.union_all(
        sa.select(rounds.c.player_id, rounds.c.player_id, rounds.c.prompt_id).where(
            rounds.c.player_id.in_(player_ids), IS_OPEN, ~rounds.c.is_practice
        ),
        sa.select(
            challenges.c.initiator_player_id,
            challenges.c.opponent_player_id,
            challenges.c.prompt_id,
        ).where(
            unfinished_of(player_ids),
            challenges.c.status == Status.ACTIVE,
            challenges.c.due_at > tx.now(),
        ),
    )
    return {(each, prompt_id): True for *pair, prompt_id in tx.run(in_play) for each in pair}


def settle_round(tx: Transaction, game: ThinkLink, round_id: UUID) -> None:
    """Ends a round whose time has come. Any number of callers get one outcome."""
    whose = sa.select(rounds.c.player_id, rounds.c.challenge_id).where(
        rounds.c.round_id == round_id
    )
    for player_id, challenge_id in tx.run(whose).all():
        if challenge_id:
            settle_challenge(tx, game, challenge_id)
            return
        lock_players(tx, player_id)
        round_ = store.find_round(tx, game, player_id, round_id)
        now = tx.now()
        if round_ and round_.is_overdue(now):
            end_round(tx, game, round_, now)


async def _current_round(game: ThinkLink, round_: Round) -> Round:
    if not round_.is_overdue(game.db.clock()):
        return round_
    await game.db.write(settle_round, game, round_.id)
    return await game.db.read(store.find_round, game, round_.player_id, round_.id) or round_
