"""What a player can do with a challenge."""

from collections.abc import Collection
from uuid import UUID

from domain.common import limits
from domain.common.codes import read_code
from domain.players.bots import people
from domain.thinklink.challenges import accepting, matchmaking, offering
from domain.thinklink.challenges.store import challenges, find_challenge, find_where, lock_challenge
from domain.thinklink.challenges.tables import Challenge
from domain.thinklink.reading import settle_overdue, start_accepted_challenge
from domain.thinklink.rounds.dealing import Choice, Request
from domain.thinklink.services import ThinkLink


async def create_challenge(
    game: ThinkLink,
    player_id: UUID,
    opponent_id: UUID | None,
    request: Request | None,
    key: str | None,
) -> Challenge:
    await game.limiter.spend(limits.CHALLENGES, player_id)
    await settle_overdue(game, *people(player_id, opponent_id))
    return await game.db.write(
        lambda tx: offering.offer(tx, game, player_id, opponent_id, key, Choice.of(tx, request))
    )


async def accept_challenge(game: ThinkLink, player_id: UUID, challenge_id: UUID) -> Challenge:
    await game.limiter.spend(limits.ROUNDS, player_id)
    if challenge := await game.db.read(find_challenge, challenge_id):
        await settle_overdue(game, player_id, challenge.initiator_player_id)
    return await game.db.write(accepting.accept, game, player_id, challenge_id)


async def withdraw_challenge(
    game: ThinkLink, player_id: UUID, challenge_id: UUID, *, declines: bool
) -> Challenge:
    return await game.db.write(offering.withdraw, player_id, challenge_id, declines=declines)


async def rematch(
    game: ThinkLink, player_id: UUID, challenge_id: UUID, key: str | None
) -> Challenge:
    await game.limiter.spend(limits.CHALLENGES, player_id)
    await settle_overdue(game, player_id)
    return await game.db.write(accepting.rematch, game, player_id, challenge_id, key)


async def quick_match(game: ThinkLink, player_id: UUID, key: str | None) -> Challenge:
    await game.limiter.spend(limits.CHALLENGES, player_id)
    await settle_overdue(game, player_id)
    return await game.db.write(matchmaking.quick_match, game, player_id, key)


async def find_invitation(game: ThinkLink, address: str, code: str) -> Challenge | None:
    """In any status. Counted by address, since new players are easy to come by."""
    await game.limiter.spend(limits.CODE_TRIES, address)
    found = await game.db.read(find_where, challenges.c.code == read_code(code))
    if found:
        await game.limiter.give_back(limits.CODE_TRIES, address)
    return next(iter(found), None)


async def start_accepted(game: ThinkLink, seen_ids: Collection[UUID]) -> None:
    """Starts the challenges that were waiting for one of these players to come back."""
    seen = set(seen_ids)
    waiting = await game.db.read(find_where, challenges.c.accepted_at.is_not(None)) if seen else []
    for challenge in waiting:
        if not seen.isdisjoint(challenge.player_ids):
            await start_accepted_challenge(game, challenge)


async def note_look(game: ThinkLink, player_id: UUID, challenge: Challenge) -> None:
    """The player has asked to see the race, so it stands."""
    if challenge.is_unseen_by(player_id):
        await game.db.write(
            lambda tx: lock_challenge(tx, challenge.challenge_id).mark_seen(player_id)
        )
        challenge.mark_seen(player_id)
