"""What a player can do with a round."""

from dataclasses import dataclass
from functools import partial
from uuid import UUID

from adapters import metrics
from adapters.transaction import Transaction
from domain.common import idempotency, limits
from domain.common.idempotency import Command
from domain.common.refusals import Code, Refusal
from domain.players.lookup import lock_players
from domain.players.tokens import TokenOwner
from domain.thinklink.challenges.progress import record_rounds
from domain.thinklink.challenges.store import lock_challenge
from domain.thinklink.challenges.tables import Challenge
from domain.thinklink.reading import settle_overdue
from domain.thinklink.rounds import lifecycle, store
from domain.thinklink.rounds.dealing import Choice, Request, deal
from domain.thinklink.rounds.evidence import Meaning
from domain.thinklink.rounds.judging import (
    earlier_guess,
    judge_guess,
    referee_of,
    write_with_meaning,
)
from domain.thinklink.rounds.locking import current_round, get_own_round
from domain.thinklink.rounds.practice import deal_practice
from domain.thinklink.rounds.round import Guess, Round
from domain.thinklink.services import ThinkLink
from domain.words.phrases import Phrase

Wanted = int | Request | None  # a number is a prompt to practise


@dataclass(frozen=True)
class Played:
    guess: Guess
    round: Round


async def start_round(game: ThinkLink, player_id: UUID, wanted: Wanted, key: str | None) -> Round:
    await game.limiter.spend(limits.ROUNDS, player_id)
    await settle_overdue(game, player_id)
    command = Command(player_id, "round", key, wanted)
    started = await game.db.write(_start_once, game, command, wanted)
    game.remember((player_id, started.id), started)
    return started


async def submit_guess(
    game: ThinkLink, owner: TokenOwner, round_id: UUID, text: str, key: str | None
) -> Played:
    await game.limiter.spend(limits.GUESSES, owner.player_id)
    key = idempotency.stored_key(key)
    # Taken out, so that a stale round or a revoked token cannot have the providers asked twice.
    remembered = game.recent_rounds.pop((owner.player_id, round_id), None)

    def find_open(tx: Transaction) -> Round | None:
        nonlocal remembered
        found = remembered = current_round(tx, game, owner, round_id, remembered, lock=False)
        is_over = found.result or found.is_overdue(tx.now())
        return None if is_over or earlier_guess(found.guesses, text, key) else found

    def attempt(tx: Transaction, meaning: Meaning | None) -> Played | Phrase | Refusal:
        round_ = current_round(tx, game, owner, round_id, remembered, lock=True)
        return play_guess(tx, game, round_, text, key, meaning)

    played: Played = await write_with_meaning(game, text, remembered, find_open, attempt)
    game.remember((owner.player_id, round_id), played.round)
    return played


async def quit_round(game: ThinkLink, player_id: UUID, round_id: UUID) -> Round:
    """Quitting a round that has ended changes nothing, so a retry gets the same result."""
    game.recent_rounds.pop((player_id, round_id), None)
    return await game.db.write(play_quit, game, player_id, round_id)


def _start_once(tx: Transaction, game: ThinkLink, command: Command, wanted: Wanted) -> Round:
    lock_players(tx, command.player_id)
    if first := command.earlier_outcome(tx):
        return get_own_round(tx, game, command.player_id, UUID(first))
    round_ = _start(tx, game, command.player_id, wanted)
    command.keep_outcome(tx, round_.id)
    return round_


def _start(tx: Transaction, game: ThinkLink, player_id: UUID, wanted: Wanted) -> Round:
    lifecycle.end_replaceable_round(tx, game, player_id)
    if isinstance(wanted, int):
        dealt = deal_practice(tx, game, player_id, wanted)
    else:
        dealt = deal(tx, game, [player_id], Choice.of(tx, wanted))
    return lifecycle.open_round(tx, game, player_id, dealt)


def play_guess(
    tx: Transaction,
    game: ThinkLink,
    round_: Round,
    text: str,
    key: str | None,
    meaning: Meaning | None,
) -> Played | Phrase | Refusal:
    """Returns the phrase if it takes a provider to decide it, and a refusal if it was counted."""
    challenge = _lock_challenge_of(tx, round_)
    now = tx.now()
    if first := earlier_guess(round_.guesses, text, key):
        return Played(first, round_)
    if round_.has_deadline and now >= round_.expires_at:
        raise Refusal(Code.ROUND_EXPIRED, "Time is up.", field="round_id")
    if round_.result or round_.is_overdue(now):
        raise Refusal(Code.ROUND_ENDED, "This round is over.", field="round_id")

    referee = referee_of(tx, game, round_)
    count_off_topic = partial(store.count_off_topic_phrase, tx, round_)
    guess = judge_guess(tx, game, referee, text, meaning, now, key, count_off_topic)
    if not isinstance(guess, Guess):
        return guess
    round_ = round_.after(guess, referee.board)
    store.insert_last_guess(tx, round_)
    round_ = lifecycle.save_round(tx, game, round_)
    if challenge:
        record_rounds(tx, challenge, round_)
    metrics.GUESSES.labels(guess.outcome).inc()
    return Played(guess, round_)


def play_quit(tx: Transaction, game: ThinkLink, player_id: UUID, round_id: UUID) -> Round:
    lock_players(tx, player_id)
    round_ = get_own_round(tx, game, player_id, round_id)
    if round_.result is None:
        challenge = _lock_challenge_of(tx, round_)
        round_ = lifecycle.end_round(tx, game, round_, tx.now())
        if challenge:
            record_rounds(tx, challenge, round_)
    return round_


def _lock_challenge_of(tx: Transaction, round_: Round) -> Challenge | None:
    return lock_challenge(tx, round_.challenge_id) if round_.challenge_id else None
