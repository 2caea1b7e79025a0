"""A bot's side of a challenge: a job that makes one move, through the commands that people use."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.common.refusals import Refusal
from domain.players.bots import BOTS, Strength
from domain.players.lookup import lock_players
from domain.thinklink.challenges.accepting import accept
from domain.thinklink.challenges.offering import withdraw
from domain.thinklink.challenges.progress import latest_step
from domain.thinklink.challenges.store import find_challenge, lock_challenge
from domain.thinklink.challenges.tables import Challenge, Status
from domain.thinklink.corpus.snapshots import answers
from domain.thinklink.corpus.tables import AnswerStatus
from domain.thinklink.rounds.commands import play_guess, play_quit
from domain.thinklink.rounds.evidence import Meaning
from domain.thinklink.rounds.lifecycle import snapshot_of
from domain.thinklink.rounds.locking import get_own_round
from domain.thinklink.rounds.round import Round
from domain.thinklink.services import ThinkLink

# The chance that a guess is a good one falls from nearly sure to nothing at this coverage.
_REACH = {Strength.EASY: 0.4, Strength.MEDIUM: 0.7, Strength.HARD: 1.8}
_THINKING_SECONDS = (3, 9)
# Once the person has finished, nobody is left to watch the bot think.
_HURRIED_SECONDS = (0.2, 0.4)


def move_bot(tx: Transaction, game: ThinkLink, challenge_id: UUID) -> None:
    unlocked = find_challenge(tx, challenge_id)
    if unlocked is None or unlocked.opponent_player_id is None:
        return
    bot_id = unlocked.opponent_player_id
    lock_players(tx, *unlocked.player_ids)
    challenge, now = lock_challenge(tx, challenge_id), tx.now()
    if challenge.bot_moves_at is None or now < challenge.bot_moves_at:
        return
    if challenge.is_due(now) or challenge.accepted_at:
        challenge.bot_moves_at = None
        return
    if challenge.opponent_round_id:
        _guess(tx, game, get_own_round(tx, game, bot_id, challenge.opponent_round_id))
    else:
        _answer(tx, game, bot_id, challenge)
    step = latest_step(challenge)
    pause = game.random.uniform(*_HURRIED_SECONDS if step.initiator.finished else _THINKING_SECONDS)
    plays_on = step.status is Status.ACTIVE and not step.opponent.finished
    challenge.bot_moves_at = now + timedelta(seconds=pause) if plays_on else None


def _answer(tx: Transaction, game: ThinkLink, bot_id: UUID, challenge: Challenge) -> None:
    try:
        with tx.attempt():
            accept(tx, game, bot_id, challenge.challenge_id)
    except Refusal:  # the person has since begun a round, or spent their coins
        withdraw(tx, bot_id, challenge.challenge_id, declines=True)


def _guess(tx: Transaction, game: ThinkLink, round_: Round) -> None:
    is_inspired = game.random.random() < 0.95 - round_.coverage / _REACH[BOTS[round_.player_id]]
    choice = (_good_guess if is_inspired else _bad_guess)(tx, game, round_)
    if choice is None:
        play_quit(tx, game, round_.player_id, round_.id)
        return
    text, meaning = choice
    if len(text.split()) < round_.rules.min_words:
        text = f"the {text}"
    with suppress(Refusal):  # it tries something else next time, as a person would
        play_guess(tx, game, round_, text, None, meaning)


def _good_guess(tx: Transaction, game: ThinkLink, round_: Round) -> tuple[str, Meaning | None]:
    snapshot = snapshot_of(tx, game, round_)
    unfound = [idea for idea in snapshot.board(round_.rules) if idea.id not in round_.found]
    [idea] = game.random.choices(unfound, [idea.weight for idea in unfound])
    row = game.random.choice((snapshot.idea_ids == idea.id).nonzero()[0].tolist())
    return game.snapshots.matrix(tx, snapshot).texts[row], None


def _bad_guess(tx: Transaction, game: ThinkLink, round_: Round) -> tuple[str, Meaning] | None:
    """Another prompt's answer, which comes with its vector and so needs no provider."""
    last_id = tx.run(sa.select(sa.func.max(answers.c.answer_id))).scalar_one()
    elsewhere = sa.select(answers.c.text, answers.c.embedding).where(
        answers.c.prompt_id != round_.prompt.id, answers.c.status == AnswerStatus.ACTIVE
    )
    for start in game.random.randint(1, last_id), 1:
        onward = elsewhere.where(answers.c.answer_id >= start).order_by(answers.c.answer_id)
        if row := tx.run(onward.limit(1)).first():
            return row.text, Meaning(row.embedding)
    return None
