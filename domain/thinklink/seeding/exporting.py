"""Writes the corpus in the long layout."""

from pathlib import Path

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.errors import OperatorError
from adapters.spreadsheet import writing_sheet
from adapters.transaction import Transaction
from domain.thinklink.corpus.snapshots import answers, prompts
from domain.thinklink.corpus.tables import Cluster
from domain.thinklink.seeding.layouts import LONG_COLUMNS

clusters = table_of(Cluster)

_ROWS = (
    sa.select(
        prompts.c.text,
        prompts.c.category,
        clusters.c.label,
        answers.c.text,
        answers.c.answer_players_count,
        answers.c.status,
        answers.c.votes,
        sa.case((clusters.c.scores, "yes"), (~clusters.c.scores, "no")),
        prompts.c.paid_rounds,
        sa.case((prompts.c.is_retired, "yes"), else_="no"),
        sa.case((answers.c.is_approved, "yes"), (~answers.c.is_approved, "no")),
        clusters.c.estimate,
        answers.c.vote_weight,
        prompts.c.voters,
    )
    .select_from(
        prompts.outerjoin(answers).outerjoin(
            clusters, clusters.c.cluster_id == answers.c.cluster_id
        )
    )
    .where(prompts.c.prompt_id == sa.bindparam("prompt_id"))
    .order_by(answers.c.cluster_id, answers.c.answer_id)
)


def export_corpus(tx: Transaction, path: Path) -> int:
    """Returns the number of prompts. One with no answers gets a row to itself."""
    ids = tx.run(sa.select(prompts.c.prompt_id).order_by(prompts.c.prompt_id)).scalars().all()
    if not ids:  # most likely the wrong database, and the file may be the only good copy
        raise OperatorError("The database has no prompts, so nothing was written.")
    with writing_sheet(path, LONG_COLUMNS) as write:
        for prompt_id in ids:
            write(tx.run(_ROWS, {"prompt_id": prompt_id}))
    return len(ids)
