"""Moves the corpus to another embedding model, a prompt at a time, so that it can resume."""

from collections.abc import Callable, Mapping

import sqlalchemy as sa
from sqlmodel import select

from adapters.columns import Vector
from adapters.deadline import deadline
from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.thinklink.corpus.publishing import publish
from domain.thinklink.corpus.snapshots import answers, prompts
from domain.thinklink.corpus.tables import Answer
from domain.thinklink.learning import feed_corpus
from domain.thinklink.operator_tools.curating import open_editor
from domain.thinklink.party.service import Parties
from domain.thinklink.party.store import party_prompts
from domain.thinklink.rounds.commands import quit_round
from domain.thinklink.rounds.store import IS_OPEN, find_rounds, rounds
from domain.thinklink.services import ThinkLink

_SECONDS_A_PROMPT = 300
_SERVER_IS_UP = "The prompt was played while it was being re-embedded. Stop the servers first."


def prompts_to_reembed(tx: Transaction, model: str) -> list[int]:
    stale = sa.select(prompts.c.prompt_id).where(prompts.c.embedding_model != model)
    return list(tx.run(stale.order_by(prompts.c.prompt_id)).scalars())


async def reembed(
    game: ThinkLink,
    prompt_ids: list[int],
    advance: Callable[[], object],
    *,
    end_rounds: bool,
    changed: Callable[[Transaction, int], None] = lambda _tx, _prompt_id: None,
) -> None:
    """Ideas keep their answers. Only the vectors change."""

    def store(tx: Transaction, prompt_id: int, vectors: Mapping[str, Vector]) -> None:
        _replace_vectors(tx, game, prompt_id, vectors)
        changed(tx, prompt_id)

    async with deadline(_SECONDS_A_PROMPT):
        await game.embeddings.of(["ready"])  # no round ends for a model that does not work
    await _end_open_rounds(game, end_paid=end_rounds)
    for prompt_id in prompt_ids:
        # Finished rounds hold vectors of the old model, so they are counted while it is still in.
        while await game.db.write(feed_corpus, game, prompt_id):
            pass
        async with deadline(_SECONDS_A_PROMPT):
            vectors = await game.embeddings.of(await game.db.read(_texts, prompt_id))
        await game.db.write(store, prompt_id, vectors)
        advance()


async def _end_open_rounds(game: ThinkLink, *, end_paid: bool) -> None:
    is_stale = prompts.c.embedding_model != game.embeddings.model
    still_open = await game.db.read(find_rounds, game, IS_OPEN & is_stale)
    now = game.db.clock()
    at_stake = [each for each in still_open if not (each.is_practice or each.is_overdue(now))]
    if at_stake and not end_paid:
        last = max(each.expires_at for each in at_stake)
        raise OperatorError(
            f"Paid rounds are open ({len(at_stake)}), and cannot go on under another model. They "
            f"run out by {last:%H:%M} UTC; or add --end-rounds to pay them as they stand."
        )
    for round_ in still_open:
        await quit_round(game, round_.player_id, round_.id)
    guessing = sa.select(party_prompts.c.room_id).join_from(party_prompts, prompts)
    guessing = guessing.where(party_prompts.c.snapshot_id.is_not(None), is_stale)
    for room_id in await game.db.read(lambda tx: tx.run(guessing).scalars().all()):
        await Parties(game).end_guessing(room_id)


def _texts(tx: Transaction, prompt_id: int) -> list[str]:
    texts = sa.union_all(
        sa.select(prompts.c.text).where(prompts.c.prompt_id == prompt_id),
        sa.select(answers.c.match_key).where(answers.c.prompt_id == prompt_id),
    )
    return list(tx.run(texts).scalars())


def _replace_vectors(
    tx: Transaction, game: ThinkLink, prompt_id: int, vectors: Mapping[str, Vector]
) -> None:
    editor, model = open_editor(tx, game, prompt_id), game.embeddings.model
    stored = tx.exec(select(Answer).where(Answer.prompt_id == prompt_id)).all()
    in_use = sa.or_(
        *(
            sa.exists().where(table.c.prompt_id == prompt_id, table.c.snapshot_id.is_not(None))
            for table in (rounds, party_prompts)
        )
    )
    if tx.run(sa.select(in_use)).scalar() or any(each.match_key not in vectors for each in stored):
        raise OperatorError(_SERVER_IS_UP)
    editor.prompt.embedding, editor.prompt.embedding_model = vectors[editor.prompt.text], model
    for answer in stored:
        answer.embedding, answer.embedding_model = vectors[answer.match_key], model
    for cluster in list(editor.clusters):
        editor.recount(cluster)
    publish(editor)
