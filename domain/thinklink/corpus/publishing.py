"""Freezes a prompt's corpus as the snapshot that new rounds get."""

import math
from collections import defaultdict
from dataclasses import fields
from typing import Any

import sqlalchemy as sa

from domain.thinklink.corpus.editing import Editor
from domain.thinklink.corpus.pruning import Standing, choose_pruned
from domain.thinklink.corpus.snapshots import Idea, answers
from domain.thinklink.corpus.tables import AnswerStatus, Cluster, SnapshotRow
from domain.words.phrases import tidy


def publish(editor: Editor) -> None:
    tx, prompt = editor.tx, editor.prompt
    active = _prune(editor)
    members = defaultdict(list)
    for answer in active:
        members[answer.cluster_id].append(answer)
    banned = set(
        tx.run(
            sa.select(answers.c.spelling).where(
                answers.c.prompt_id == prompt.prompt_id, answers.c.status == AnswerStatus.BANNED
            )
        ).scalars()
    )
    ideas = []
    for cluster in editor.clusters:
        if in_play := members.get(cluster.cluster_id):
            if banned and tidy(cluster.label).spelling in banned:
                cluster.is_named = False
            _choose_example(editor, cluster, in_play)
            weight = math.fsum(answer.weight for answer in in_play)
            ideas.append(Idea(cluster.cluster_id, cluster.label, weight))
    if len(ideas) < editor.rules.min_ideas:
        prompt.snapshot_id = None
        return
    content: dict[str, Any] = {
        "embedding_model": prompt.embedding_model,
        "answer_ids": [answer.answer_id for answer in active],
        "cluster_ids": [answer.cluster_id for answer in active],
        "ideas": [list(idea) for idea in sorted(ideas, key=lambda idea: -idea.weight)],
    }
    current = tx.get(SnapshotRow, prompt.snapshot_id) if prompt.snapshot_id else None
    if current is None or current.model_dump(include=set(content)) != content:
        snapshot = SnapshotRow(prompt_id=prompt.prompt_id, created_at=tx.now(), **content)
        tx.add(snapshot)
        tx.flush()
        prompt.snapshot_id = snapshot.snapshot_id


def _prune(editor: Editor) -> list[Standing]:
    """Returns the answers that stay active."""
    tx = editor.tx
    tx.flush()
    rows = tx.run(
        sa.select(*(answers.c[field.name] for field in fields(Standing)))
        .where(answers.c.prompt_id == editor.prompt.prompt_id)
        .where(answers.c.status == AnswerStatus.ACTIVE)
        .order_by(answers.c.answer_id)
    )
    active = [Standing(*row) for row in rows]
    if pruned := choose_pruned(active, editor.rules.max_active_answers):
        tx.run(
            answers.update()
            .where(answers.c.answer_id == sa.bindparam("id"))
            .values(status=AnswerStatus.PRUNED),
            [{"id": answer_id} for answer_id in pruned],
        )
    return [answer for answer in active if answer.answer_id not in pruned]


def _choose_example(editor: Editor, cluster: Cluster, members: list[Standing]) -> None:
    example = max(members, key=lambda answer: answer.answer_players_count)
    cluster.example_answer_id = example.answer_id
    # Labels tell a prompt's ideas apart in an export, so no two may be the same.
    if not cluster.is_named and cluster.label != example.text and not editor.labelled(example.text):
        cluster.label = example.text
