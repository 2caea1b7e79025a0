"""Writes the long layout: the whole corpus, or how an import grouped its answers."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.errors import OperatorError
from adapters.spreadsheet import writing_sheet
from adapters.transaction import Transaction
from domain.thinklink.corpus.snapshots import answers, prompts
from domain.thinklink.corpus.tables import AnswerStatus, Cluster
from domain.thinklink.packs.store import pack_named, packs
from domain.thinklink.seeding.layouts import LONG_COLUMNS
from domain.thinklink.seeding.seeds import SeedAnswer, SeedPrompt

GROUPING_COLUMNS = ("prompt", "idea", "answer", "count", "category", "pack", "public", "frozen")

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
        packs.c.name,
        sa.case((packs.c.is_public, "yes"), else_="no"),
        sa.case((packs.c.is_frozen, "yes"), else_="no"),
    )
    .select_from(
        prompts.join(packs)
        .outerjoin(answers)
        .outerjoin(clusters, clusters.c.cluster_id == answers.c.cluster_id)
    )
    .where(prompts.c.prompt_id == sa.bindparam("prompt_id"))
    .order_by(answers.c.cluster_id, answers.c.answer_id)
)


def export_corpus(tx: Transaction, path: Path, pack: str | None = None) -> int:
    """Returns the number of prompts. One with no answers gets a row to itself."""
    wanted = sa.select(prompts.c.prompt_id).order_by(prompts.c.prompt_id)
    if pack is not None:
        if (named := pack_named(tx, pack)) is None:
            raise OperatorError(f"There is no pack {pack!r}, so nothing was written.")
        wanted = wanted.where(prompts.c.pack_id == named.pack_id)
    ids = tx.run(wanted).scalars().all()
    if not ids:  # most likely the wrong database, and the file may be the only good copy
        holder = "database" if pack is None else "pack"
        raise OperatorError(f"The {holder} has no prompts, so nothing was written.")
    with writing_sheet(path, LONG_COLUMNS) as write:
        for prompt_id in ids:
            write(tx.run(_ROWS, {"prompt_id": prompt_id}))
    return len(ids)


def grouping_rows(prompt: SeedPrompt, ideas: dict[SeedAnswer, str]) -> Iterator[list[object]]:
    """For a person to edit: each idea's answers together, and the commonest first."""
    people: Counter[str] = Counter()
    for answer, idea in ideas.items():
        people[idea] += answer.count or 0
    places = {idea: place for place, (idea, _) in enumerate(people.most_common())}
    pack = prompt.pack
    states = ["yes" if state else "no" for state in (pack.is_public, pack.is_frozen)]
    for answer in sorted(ideas, key=lambda each: (places[ideas[each]], -(each.count or 0))):
        if answer.status in {None, AnswerStatus.ACTIVE}:
            row = prompt.text, ideas[answer], answer.phrase.text, answer.count, prompt.category
            yield [*row, pack.name, *states]
