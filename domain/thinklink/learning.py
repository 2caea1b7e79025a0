"""The jobs by which finished rounds feed the corpus. None of them touches an open round."""

from collections import Counter, defaultdict
from datetime import timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlmodel import col

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.thinklink.challenges.store import IS_UNFINISHED, challenges
from domain.thinklink.corpus.editing import Editor, lock_prompt
from domain.thinklink.corpus.publishing import publish
from domain.thinklink.corpus.snapshots import snapshots
from domain.thinklink.corpus.tables import Prompt, Vote
from domain.thinklink.corpus.voting import VoteCounter
from domain.thinklink.corpus.weights import vote_weight
from domain.thinklink.packs.store import pack_of
from domain.thinklink.party.store import party_prompts
from domain.thinklink.rounds.round import Ending, Outcome, Round
from domain.thinklink.rounds.store import IS_OPEN, find_rounds, guesses, rounds
from domain.thinklink.services import ThinkLink
from domain.words.phrases import tidy

PUBLISH_EVERY = timedelta(minutes=1)

_ROUNDS_A_BATCH = 50

votes = table_of(Vote)

# A round holds on to its snapshot until it has been counted, which is what counts it only once.
AWAITS_COUNTING = (
    rounds.c.snapshot_id.is_not(None)
    & ~IS_OPEN
    & ~sa.exists().where(challenges.c.challenge_id == rounds.c.challenge_id, IS_UNFINISHED)
)
IS_UNNEEDED = (
    snapshots.c.replaced_at.is_not(None)
    & (snapshots.c.uncounted_shows == 0)
    & ~sa.exists().where(rounds.c.snapshot_id == snapshots.c.snapshot_id)
    & ~sa.exists().where(party_prompts.c.snapshot_id == snapshots.c.snapshot_id)
)


def feed_corpus(tx: Transaction, game: ThinkLink, prompt_id: int) -> bool:
    """Counts a batch of the prompt's finished rounds. True if more may be waiting."""
    prompt = lock_prompt(tx, col(Prompt.prompt_id) == prompt_id)
    oldest = sa.select(rounds.c.round_id).where(rounds.c.prompt_id == prompt_id, AWAITS_COUNTING)
    ids = tx.run(oldest.order_by(rounds.c.ended_at).limit(_ROUNDS_A_BATCH)).scalars().all()
    if prompt is None or not ids:
        return False
    finished = find_rounds(tx, game, rounds.c.round_id.in_(ids))
    if paid := [round_ for round_ in finished if not round_.is_practice]:
        _count_plays(prompt, paid)
        if not pack_of(tx, prompt_id).is_frozen:
            _learn(Editor(tx, prompt, game.rules), paid)
    tx.run(rounds.update().where(rounds.c.round_id.in_(ids)).values(snapshot_id=None))
    with_vectors = guesses.c.round_id.in_(ids) & guesses.c.embedding.is_not(None)
    tx.run(guesses.update().where(with_vectors).values(embedding=None))
    return len(ids) == _ROUNDS_A_BATCH


def publish_snapshot(tx: Transaction, game: ThinkLink, prompt_id: int) -> None:
    prompt = lock_prompt(tx, col(Prompt.prompt_id) == prompt_id)
    now = tx.now()
    if prompt and prompt.publish_at and prompt.publish_at <= now:
        publish(Editor(tx, prompt, game.rules))
        prompt.published_at, prompt.publish_at = now, None


def clear_snapshot(tx: Transaction, _game: ThinkLink, snapshot_id: int) -> None:
    tx.run(snapshots.delete().where(snapshots.c.snapshot_id == snapshot_id, IS_UNNEEDED))


def _learn(editor: Editor, paid: list[Round]) -> None:
    tx, prompt = editor.tx, editor.prompt
    prompt.paid_rounds += len(paid)
    _count_guesses(editor, sorted(paid, key=lambda round_: round_.started_at))
    _count_shows(tx, paid)
    earliest = prompt.published_at + PUBLISH_EVERY if prompt.published_at else tx.now()
    prompt.publish_at = prompt.publish_at or earliest


def _count_guesses(editor: Editor, paid: list[Round]) -> None:
    tx, prompt_id = editor.tx, editor.prompt.prompt_id
    counter = VoteCounter(editor)
    voted_ideas: defaultdict[UUID, set[int]] = defaultdict(set)
    earlier = sa.select(votes.c.player_id, votes.c.answer_id).where(
        votes.c.prompt_id == prompt_id, votes.c.player_id.in_({each.player_id for each in paid})
    )
    for player_id, answer_id in tx.run(earlier):
        voted_ideas[player_id].add(counter.idea_of(answer_id))
    cast, earlier_voters = [], len(voted_ideas)
    for round_ in paid:
        for place, guess in enumerate(round_.guesses, start=1):
            matched_id = guess.match.answer_id if guess.match else None
            if matched_id and guess.outcome is not Outcome.ALREADY_FOUND:
                counter.credit_match(matched_id)
            phrase = tidy(" ".join(guess.phrase.words))  # others will see it: no SHOUTING!
            if entry := counter.vote(
                phrase, guess.vector, matched_id, voted_ideas[round_.player_id], vote_weight(place)
            ):
                cast.append({"player_id": round_.player_id, "answer_id": entry.answer_id})
    counter.save()
    editor.prompt.voters += sum(map(bool, voted_ideas.values())) - earlier_voters
    if cast:
        tx.run(votes.insert().values(prompt_id=prompt_id), cast)


def _count_plays(prompt: Prompt, paid: list[Round]) -> None:
    for round_ in paid:
        if round_.result and round_.result.ending is not Ending.CALLED_OFF:
            prompt.plays += 1
            prompt.total_coverage += round_.coverage
            prompt.total_strikes += round_.strikes


def _count_shows(tx: Transaction, paid: list[Round]) -> None:
    """On the snapshot for now. Publishing passes the count on to its thousand answers."""
    for snapshot_id, shown in Counter(round_.snapshot_id for round_ in paid).items():
        tx.run(
            snapshots.update()
            .where(snapshots.c.snapshot_id == snapshot_id)
            .values(uncounted_shows=snapshots.c.uncounted_shows + shown)
        )
