"""Freezes a prompt's corpus as the snapshot that new rounds get."""

import math
from collections import defaultdict
from dataclasses import fields
from typing import Any

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Row
from domain.thinklink.corpus.borrowing import borrow_wordings
from domain.thinklink.corpus.editing import Editor
from domain.thinklink.corpus.pruning import AnswerRecord, choose_pruned
from domain.thinklink.corpus.snapshots import WeighedIdea, answers, snapshots
from domain.thinklink.corpus.tables import AnswerStatus, Cluster, SnapshotRow, Vote
from domain.thinklink.corpus.weights import Crowd, Support, weigh_ideas
from domain.words.phrases import compact, tidy

# Built once, since building a statement takes longer than running it.
_OF_PROMPT = answers.c.prompt_id == sa.bindparam("prompt")
_IS_BANNED = answers.c.status == AnswerStatus.BANNED
_MISSES = sa.select(answers.c.match_key).where(_OF_PROMPT, _IS_BANNED, answers.c.always_misses)
_BANNED = sa.select(answers.c.spelling).where(_OF_PROMPT, _IS_BANNED)
_OWING = (snapshots.c.prompt_id == sa.bindparam("prompt")) & (snapshots.c.uncounted_shows > 0)
_OWED = sa.select(snapshots.c.answer_ids, snapshots.c.uncounted_shows).where(_OWING)
_PAID = snapshots.update().where(_OWING).values(uncounted_shows=0)
_WAITING = (
    sa.select(answers.c.answer_id, answers.c.cluster_id)
    .where(_OF_PROMPT, answers.c.status == AnswerStatus.WAITING)
    .order_by(answers.c.votes.desc(), answers.c.answer_id.desc())
)
_ACTIVE = (
    sa.select(*(answers.c[field.name] for field in fields(AnswerRecord)))
    .where(_OF_PROMPT, answers.c.status == AnswerStatus.ACTIVE)
    .order_by(answers.c.answer_id)
)
_HEARD = (
    sa.select(
        answers.c.cluster_id,
        sa.func.sum(answers.c.answer_players_count - answers.c.votes),
        sa.func.sum(answers.c.vote_weight),
    )
    .where(_OF_PROMPT, ~_IS_BANNED)
    .group_by(answers.c.cluster_id)
)
_IS_PRUNED = answers.c.status == AnswerStatus.PRUNED
_SHOWN = (
    sa.select(answers.c.answer_id, answers.c.cluster_id, answers.c.text)
    .where(_OF_PROMPT, (answers.c.status == AnswerStatus.ACTIVE) | _IS_PRUNED)
    .order_by(_IS_PRUNED, answers.c.answer_players_count.desc(), answers.c.answer_id)
)
_SHOWN_IF_APPROVED = _SHOWN.where(answers.c.is_approved)


def publish(editor: Editor) -> SnapshotRow | None:
    """None if the prompt cannot be dealt."""
    tx, prompt = editor.tx, editor.prompt
    tx.flush()
    _pass_on_shows(editor)
    _forget_strays(editor)
    active = _prune(editor)
    shown = _shown_answers(editor)
    labels = _scoring_ideas(editor, active, shown)
    ideas, crowd = _weigh(editor, active, labels)
    listed = [(row.cluster_id, row.text) for row in shown if row.cluster_id in labels]
    content: dict[str, Any] = {
        "embedding_model": prompt.embedding_model,
        "prompt_text": None,  # so that one which has kept an old text is replaced
        "answer_ids": [answer.answer_id for answer in active],
        "cluster_ids": [answer.cluster_id for answer in active],
        "ideas": [list(idea) for idea in ideas],
        **crowd._asdict(),
        "unapproved_ids": sorted({a.answer_id for a in active} - {a.answer_id for a in shown}),
        "misses": _misses(editor) or None,
        "borrowed": borrow_wordings(listed) or None,
        "is_reviewed": editor.rules.review_player_text,
    }
    prompt.idea_count = len(ideas)
    is_dealt = len(ideas) >= editor.rules.min_ideas and not prompt.is_retired
    if prompt.snapshot_id:
        current = tx.get_one(SnapshotRow, prompt.snapshot_id)
        if is_dealt and all(getattr(current, name) == value for name, value in content.items()):
            return current
        current.replaced_at, prompt.snapshot_id = tx.now(), None
    if not is_dealt:
        return None
    snapshot = SnapshotRow(prompt_id=prompt.prompt_id, **content)
    tx.add(snapshot)
    tx.flush()
    prompt.snapshot_id = snapshot.snapshot_id
    return snapshot


def _run(editor: Editor, statement: sa.Executable) -> sa.CursorResult[*tuple[Any, ...]]:
    return editor.tx.run(statement, {"prompt": editor.prompt.prompt_id})


def _misses(editor: Editor) -> list[str]:
    return sorted(map(compact, _run(editor, _MISSES).scalars()))


def _pass_on_shows(editor: Editor) -> None:
    tx = editor.tx
    for answer_ids, shown in _run(editor, _OWED).all():
        in_snapshot = answers.update().where(answers.c.answer_id.in_(answer_ids))
        tx.run(in_snapshot.values(shows=answers.c.shows + shown))
    _run(editor, _PAID)


def _forget_strays(editor: Editor) -> None:
    """Waiting answers have never played, and would otherwise pile up for ever."""
    tx = editor.tx
    strays = _run(editor, _WAITING).all()[editor.rules.max_active_answers :]
    for table in (table_of(Vote), answers) if strays else ():
        forget = table.delete().where(table.c.answer_id == sa.bindparam("id"))
        tx.run(forget, [{"id": stray.answer_id} for stray in strays])
    for cluster_id in {stray.cluster_id for stray in strays}:
        editor.recount(tx.get_one(Cluster, cluster_id))


def _prune(editor: Editor) -> list[AnswerRecord]:
    """Returns the answers that stay active."""
    active = [AnswerRecord(*row) for row in _run(editor, _ACTIVE)]
    if pruned := choose_pruned(active, editor.rules.max_active_answers):
        editor.tx.run(
            answers.update()
            .where(answers.c.answer_id == sa.bindparam("id"))
            .values(status=AnswerStatus.PRUNED),
            [{"id": answer_id} for answer_id in pruned],
        )
    return [answer for answer in active if answer.answer_id not in pruned]


def _scoring_ideas(editor: Editor, active: list[AnswerRecord], shown: list[Row]) -> dict[int, str]:
    """Their labels."""
    members = defaultdict(list)
    for answer in active:
        members[answer.cluster_id].append(answer)
    examples: dict[int, Row] = {}
    for row in shown:
        examples.setdefault(row.cluster_id, row)
    banned = set(_run(editor, _BANNED).scalars())
    labels = {}
    for cluster in editor.clusters:
        if not (in_play := members.get(cluster.cluster_id)):
            continue
        if banned and tidy(cluster.label).spelling in banned:
            cluster.is_named = False
        if not cluster.scores and sum(each.votes for each in in_play) >= editor.players_to_score:
            cluster.scores = True
        if (example := examples.get(cluster.cluster_id)) is None:
            continue  # it waits for review
        _follow_example(editor, cluster, example)
        if cluster.scores:
            labels[cluster.cluster_id] = cluster.label if cluster.is_named else example.text
    return labels


def _weigh(
    editor: Editor, active: list[AnswerRecord], labels: dict[int, str]
) -> tuple[list[WeighedIdea], Crowd]:
    """People count for their idea even if the wording that they used is out of play."""
    estimates = {cluster.cluster_id: cluster.estimate for cluster in editor.clusters}
    supports = {
        # Rounded, since SQL adds floats in no fixed order.
        idea: Support(surveyed, round(voted, 6), estimates[idea])
        for idea, surveyed, voted in _run(editor, _HEARD)
        if idea in labels
    }
    by_people, crowd = weigh_ideas(supports, editor.prompt.voters)
    wordings = defaultdict(list)
    for answer in active:
        wordings[answer.cluster_id].append(answer.weight)
    return [
        WeighedIdea(idea, label, math.fsum(wordings[idea]), by_people[idea])
        for idea, label in labels.items()
    ], crowd


def _shown_answers(editor: Editor) -> list[Row]:
    """Those that players may see, with the best example of an idea first."""
    return list(_run(editor, _SHOWN_IF_APPROVED if editor.rules.review_player_text else _SHOWN))


def _follow_example(editor: Editor, cluster: Cluster, example: Row) -> None:
    # Labels tell a prompt's ideas apart in an export, so no two may be the same.
    if not cluster.is_named and cluster.label != example.text and not editor.labelled(example.text):
        cluster.label = example.text
