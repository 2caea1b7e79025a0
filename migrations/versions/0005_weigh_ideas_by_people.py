"""Weigh ideas by people, and record a prompt's edition and how a guess was read."""

from itertools import groupby

import sqlalchemy as sa
from alembic import op

from adapters.columns import JSON

revision = "0005"
down_revision = "0004"

# What a round that is already open goes on playing by.
_EARLIER_RULES = {
    "weigh_by_people": False,
    "contradictions_miss": False,
    "correct_typos": False,
    "subject_discount": 0,
    "breadth_bonus": 0,
    "related_threshold": 1,
    "off_topic_phrases": 1_000_000,
}


def upgrade() -> None:
    op.add_column(
        "tl_prompt", sa.Column("edition", sa.Integer(), nullable=False, server_default="1")
    )
    op.add_column("tl_guess", sa.Column("read_as", sa.String()))
    op.add_column(
        "tl_round", sa.Column("off_topic_phrases", sa.Integer(), nullable=False, server_default="0")
    )
    for table in "tl_snapshot", "tl_round":
        op.add_column(table, sa.Column("people", sa.Integer()))
        op.add_column(table, sa.Column("estimated_share", sa.Float()))
    _weigh_votes()
    _estimate_by_order()
    _keep_open_rounds()


def _weigh_votes() -> None:
    op.add_column(
        "tl_prompt", sa.Column("voters", sa.Integer(), nullable=False, server_default="0")
    )
    op.add_column(
        "tl_answer", sa.Column("vote_weight", sa.Float(), nullable=False, server_default="0")
    )
    op.execute("""
        UPDATE tl_prompt SET voters = (
            SELECT count(DISTINCT v.player_id)
            FROM tl_answer a JOIN tl_vote v ON v.answer_id = a.answer_id
            WHERE a.prompt_id = tl_prompt.prompt_id)""")
    # A vote whose guess cannot be traced counts as a round's second.
    op.execute("""
        UPDATE tl_answer SET vote_weight = votes * coalesce((
            SELECT avg(1.0 / g.position) FROM tl_vote v
            JOIN tl_round r ON r.player_id = v.player_id AND r.prompt_id = v.prompt_id
            JOIN tl_guess g ON g.round_id = r.round_id AND g.cluster_id = tl_answer.cluster_id
            WHERE v.answer_id = tl_answer.answer_id AND NOT r.is_practice
            AND g.outcome <> 'already_found'), 0.5)
        WHERE votes > 0""")


def _estimate_by_order() -> None:
    """An import stored its ideas in the order of its file."""
    op.add_column(
        "tl_cluster", sa.Column("estimate", sa.Float(), nullable=False, server_default="0")
    )
    unsurveyed = sa.text("""
        SELECT c.prompt_id, c.cluster_id FROM tl_cluster c
        WHERE c.scores
        AND EXISTS (SELECT 1 FROM tl_answer a WHERE a.cluster_id = c.cluster_id AND a.is_approved)
        AND c.prompt_id NOT IN (SELECT prompt_id FROM tl_answer WHERE answer_players_count > votes)
        ORDER BY c.prompt_id, c.cluster_id""")
    run = op.get_bind().execute
    estimates = [
        {"id": idea.cluster_id, "people": round(12 / place**0.85, 2)}
        for _, ideas in groupby(run(unsurveyed).all(), lambda idea: idea.prompt_id)
        for place, idea in enumerate(ideas, start=1)
    ]
    if estimates:
        run(sa.text("UPDATE tl_cluster SET estimate = :people WHERE cluster_id = :id"), estimates)


def _keep_open_rounds() -> None:
    """New snapshots are published at start-up."""
    run = op.get_bind().execute
    snapshots = sa.table("tl_snapshot", sa.column("snapshot_id"), sa.column("ideas", JSON))
    for snapshot_id, ideas in run(snapshots.select()).all():
        this = snapshots.update().where(snapshots.c.snapshot_id == snapshot_id)
        run(this.values(ideas=[[*idea, idea[-1]] for idea in ideas]))
    rule_sets = sa.table("tl_rules", sa.column("rules_id"), sa.column("rules", JSON))
    for rules_id, rules in run(rule_sets.select()).all():
        this = rule_sets.update().where(rule_sets.c.rules_id == rules_id)
        run(this.values(rules=rules | _EARLIER_RULES))
