"""Reading a player's rounds and challenges. A read first ends whatever is past its time."""

from datetime import date
from uuid import UUID

from domain.thinklink.challenges import store as challenge_store
from domain.thinklink.challenges.accepting import start_if_ready
from domain.thinklink.challenges.obstacles import find_obstacle
from domain.thinklink.challenges.settling import settle_challenge
from domain.thinklink.challenges.tables import Challenge
from domain.thinklink.rounds import store
from domain.thinklink.rounds.round import Round
from domain.thinklink.rounds.settling import settle_round
from domain.thinklink.services import ThinkLink


async def get_round(game: ThinkLink, player_id: UUID, round_id: UUID) -> Round | None:
    round_ = await game.db.read(store.find_round, game, player_id, round_id)
    return round_ and await _current_round(game, round_)


async def daily_round(game: ThinkLink, player_id: UUID, day: date) -> Round | None:
    round_ = await game.db.read(store.find_daily_round, game, player_id, day)
    return round_ and await _current_round(game, round_)


async def active_round(game: ThinkLink, player_id: UUID) -> Round | None:
    round_ = await game.db.read(store.find_open_round, game, player_id)
    round_ = round_ and await _current_round(game, round_)
    return None if round_ is None or round_.result else round_


async def settle_overdue(game: ThinkLink, *player_ids: UUID) -> None:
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
    if challenge.accepted_at:
        challenge = await start_accepted_challenge(game, challenge)
    return await current_challenge(game, challenge)


async def start_accepted_challenge(game: ThinkLink, challenge: Challenge) -> Challenge:
    """As it was, while anything still stands in its way."""
    if await game.db.read(find_obstacle, game, challenge):
        return challenge
    await game.db.write(start_if_ready, game, challenge.challenge_id)
    return await game.db.read(challenge_store.find_challenge, challenge.challenge_id) or challenge


async def challenge_history(
    game: ThinkLink, player_id: UUID, before: int | None, limit: int
) -> list[Challenge]:
    found = await game.db.read(challenge_store.history, player_id, before, limit)
    return [await current_challenge(game, challenge) for challenge in found]


async def current_challenge(game: ThinkLink, challenge: Challenge) -> Challenge:
    if not challenge.is_due(game.db.clock()):
        return challenge
    return await game.db.write(settle_challenge, game, challenge.challenge_id) or challenge


async def _current_round(game: ThinkLink, round_: Round) -> Round:
    if not round_.is_overdue(game.db.clock()):
        return round_
    await game.db.write(settle_round, game, round_.id)
    return await game.db.read(store.find_round, game, round_.player_id, round_.id) or round_
