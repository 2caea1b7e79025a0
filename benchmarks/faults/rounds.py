"""Solo rounds, the daily prompt and challenges."""

import asyncio
from collections.abc import Iterator
from random import Random

from adapters.transaction import Transaction
from benchmarks.deployment import WORDS
from benchmarks.faults.players import Player, Venue, is_refused
from benchmarks.faults.record import Move
from benchmarks.light_client import Json
from domain.thinklink.challenges.store import challenges
from domain.thinklink.rounds.store import guesses, rounds
from domain.webhooks.events import api_id

_ROUND = "round { id result { grossPayout } }"
_WATCH = "subscription($id: ID!) { event: challengeProgress(challengeId: $id) { status } }"
_MY_ROUND = "query($id: ID!) { challenge(id: $id) { myRound { id } } }"


def some_guess(dice: Random) -> str:
    """It is new text, so the provider is asked, and it often means one of the prompt's ideas."""
    return f"{dice.choice(WORDS[:30])} {dice.choice(WORDS[200:600])}"


async def play_solo(venue: Venue) -> None:
    player = await venue.guest()
    for start in venue.dice.sample(["startRound", "startDailyRound"], 2):
        if round_ := (await player.move(start, _ROUND))["round"]:
            venue.record.acknowledge("round", round_["id"], player.id)
            if not await _play(player, round_["id"]):
                return


async def play_challenge(venue: Venue) -> None:
    first, second = await asyncio.gather(venue.guest(), venue.guest())
    offered = await first.move("createChallenge", "challenge { id }", opponentId=second.id)
    if is_refused(offered):
        return
    challenge_id = offered["challenge"]["id"]
    venue.record.acknowledge("challenge", challenge_id, first.id)

    async def race(player: Player) -> None:
        if round_ := (await player.ask(_MY_ROUND, id=challenge_id))["myRound"]:
            await _play(player, round_["id"])

    async with first.watching(_WATCH, challenge_id, _is_over) as screen:
        if not is_refused(await second.move("acceptChallenge", challengeId=challenge_id)):
            venue.record.accepted_challenges.add(challenge_id)
            await screen.until(lambda progress: progress["status"] == "ACTIVE")
            await asyncio.gather(race(first), race(second))


def _is_over(progress: Json) -> bool:
    return progress["status"] not in {"PENDING", "ACTIVE"}


async def _play(player: Player, round_id: str) -> bool:
    """False if the round is left for its deadline to end."""
    dice, record = player.venue.dice, player.venue.record

    async def move(name: str, selection: str, **fields: str) -> Json:
        payload = await player.move(name, f"{selection} {_ROUND}", roundId=round_id, **fields)
        if payload["round"] and payload["round"]["result"]:
            record.note_payout(round_id, payload["round"]["result"]["grossPayout"])
        return payload

    for _ in range(dice.randrange(1, 8)):
        played = await move("submitGuess", "guess { text outcome }", text=some_guess(dice))
        if guess := played["guess"]:
            record.acknowledge("round", round_id, guess["text"], guess["outcome"])
    if dice.random() < 0.15:
        return False
    await move("quitRound", "")
    return True


def stored_moves(tx: Transaction) -> Iterator[Move]:
    raced = set()
    for row in tx.run(challenges.select()):
        sender = api_id("player", row.initiator_player_id)
        yield "challenge", api_id("challenge", row.challenge_id), sender
        raced |= {row.initiator_round_id, row.opponent_round_id}
    for row in tx.run(rounds.select()):
        if row.round_id not in raced:
            yield "round", api_id("round", row.round_id), api_id("player", row.player_id)
    for row in tx.run(guesses.select()):
        yield "round", api_id("round", row.round_id), row.text, row.outcome.name
