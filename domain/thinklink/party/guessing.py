"""A guess in a party. It writes its own rows, and the room only if it ends the guessing."""

from dataclasses import dataclass, replace
from functools import partial
from uuid import UUID

from adapters import metrics
from adapters.transaction import Transaction
from domain.common import idempotency, limits
from domain.common.refusals import Code, Refusal
from domain.thinklink.daily.days import dailies_in_play
from domain.thinklink.party import rules, store
from domain.thinklink.party.rules import AnyParty
from domain.thinklink.party.service import Parties
from domain.thinklink.party.turn import Turn
from domain.thinklink.rounds.board_visibility import boards_still_in_play
from domain.thinklink.rounds.evidence import Meaning
from domain.thinklink.rounds.judging import (
    earlier_guess,
    judge_guess,
    referee_of,
    write_with_meaning,
)
from domain.thinklink.rounds.round import Guess, Round
from domain.words.phrases import Phrase


@dataclass(frozen=True)
class Played:
    turn: Turn
    index: int  # of the guess
    open_round: Round | None = None  # if the turn goes on


async def submit_guess(
    parties: Parties, player_id: UUID, room_id: UUID, number: int, text: str, key: str | None
) -> Played:
    game, key = parties.game, idempotency.stored_key(key)
    await game.limiter.spend(limits.GUESSES, player_id)
    remembered = game.recent_rounds.pop((player_id, room_id, number), None)
    find_open = partial(_find_open, parties, player_id, room_id, number, text, key)

    def attempt(tx: Transaction, meaning: Meaning | None) -> Played | Phrase | Refusal:
        room = parties.lock_open(tx, room_id, player_id)
        turn = _own_turn(tx, parties, room, player_id, number)
        if turn and (first := earlier_guess(turn.judged, text, key)):
            return Played(turn, turn.judged.index(first))
        rules.check_open_for_guesses(room.game, number, tx.now())
        if turn is None or turn.is_finished:
            raise Refusal(
                Code.ROUND_ENDED, "You have no guesses left at this prompt.", reason="PARTY_TURN"
            )
        if not turn.judged:
            _check_no_stake(tx, player_id, turn.prompt.card.id)
            store.begin_turn(tx, room_id, player_id, number)
        count_off_topic = partial(store.count_off_topic_phrase, tx, room_id, player_id, turn.prompt)
        referee = referee_of(tx, game, _as_round(tx, room, player_id, turn))
        guess = judge_guess(tx, game, referee, text, meaning, tx.now(), key, count_off_topic)
        if not isinstance(guess, Guess):
            return guess
        turn = replace(turn, judged=(*turn.judged, guess))
        _save(tx, parties, room, player_id, turn)
        metrics.GUESSES.labels(guess.outcome).inc()
        open_round = None if turn.is_finished else _as_round(tx, room, player_id, turn)
        return Played(turn, len(turn.judged) - 1, open_round)

    played: Played = await write_with_meaning(game, text, remembered, find_open, attempt)
    if played.open_round:
        game.remember((player_id, room_id, number), played.open_round)
    return played


def _find_open(
    parties: Parties,
    player_id: UUID,
    room_id: UUID,
    number: int,
    text: str,
    key: str | None,
    tx: Transaction,
) -> Round | None:
    room = parties.store.find(tx, room_id)
    if room is None or room.is_closed or player_id not in room.seats:
        return None
    turn = _own_turn(tx, parties, room, player_id, number)
    if turn is None or turn.is_finished or earlier_guess(turn.judged, text, key):
        return None
    rules.check_open_for_guesses(room.game, number, tx.now())
    if not turn.judged:
        _check_no_stake(tx, player_id, turn.prompt.card.id)
    return _as_round(tx, room, player_id, turn)


def _own_turn(
    tx: Transaction, parties: Parties, room: AnyParty, player_id: UUID, number: int
) -> Turn | None:
    if player_id not in room.game.players:
        raise Refusal(
            Code.NOT_ALLOWED, "Join the party with its code to play.", reason="HOST_NOT_PLAYING"
        )
    if (prompt := store.find_prompt(tx, parties.game, room.id, number)) is None:
        return None
    return store.find_turns(tx, room.id, prompt, [player_id]).get(player_id, Turn(prompt))


def _check_no_stake(tx: Transaction, player_id: UUID, prompt_id: int) -> None:
    """Or they could try guesses here at no risk. A daily prompt is dealt only for want of any."""
    in_play = (player_id, prompt_id) in boards_still_in_play(tx, [(player_id, prompt_id)])
    if in_play and prompt_id not in tx.run(dailies_in_play(tx)).scalars().all():
        raise Refusal(
            Code.ROUND_IN_PROGRESS,
            "You are playing this prompt for coins. Finish that first.",
            reason="SAME_PROMPT",
        )


def _as_round(tx: Transaction, room: AnyParty, player_id: UUID, turn: Turn) -> Round:
    """For the referee. It is never stored, so no job learns from it or pays it."""
    prompt, now = turn.prompt, tx.now()
    return Round(
        id=room.id,
        player_id=player_id,
        number=prompt.number,
        prompt=prompt.card,
        snapshot_id=prompt.snapshot_id,
        rules=prompt.rules,
        is_practice=True,
        board_size=len(prompt.board),
        started_at=now,
        expires_at=room.game.ends_at or now,
        guesses=tuple(turn.judged),
    )


def _save(tx: Transaction, parties: Parties, room: AnyParty, player_id: UUID, turn: Turn) -> None:
    store.insert_last_guess(tx, room.id, player_id, turn)
    store.save_totals(tx, room.id, player_id, turn)
    if turn.is_finished:
        seated = set(room.game.players).intersection(room.seats)
        if seated <= store.finished_players(tx, room.id, turn.prompt.number):
            parties.save_changed(tx, room, rules.end_guessing)
