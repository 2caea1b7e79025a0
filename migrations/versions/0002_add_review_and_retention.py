"""Add the review of players' text, retention, earned boards and wins on any leaderboard."""

import json
from collections import Counter

import sqlalchemy as sa
from alembic import context, op

from adapters.columns import JSON, SERIAL

revision = "0002"
down_revision = "0001"

_TIME = sa.DateTime(timezone=True)
_SYNC_BOT = "00000000-0000-0000-0000-000000000001"
_WITHHELD = "(awaiting review)"


def upgrade() -> None:
    _add_retention()
    _add_answer_review()
    _withhold_from_snapshots()
    _add_name_review()
    _add_earned_boards()
    _move_counted_wins()
    _unlist_deleted_players()


def _index(name: str, table: str, column: str, where: str) -> None:
    condition = sa.text(where)
    op.create_index(name, table, [column], sqlite_where=condition, postgresql_where=condition)


def _add_retention() -> None:
    op.add_column("player", sa.Column("unused_since", _TIME))
    op.add_column("player", sa.Column("known_addresses", JSON))
    op.add_column("room", sa.Column("abandoned_at", _TIME))
    _index("ix_player_unused", "player", "unused_since", "unused_since IS NOT NULL")
    _index("ix_player_token_due", "player_token", "expires_at", "expires_at IS NOT NULL")
    _index("ix_room_abandoned", "room", "abandoned_at", "abandoned_at IS NOT NULL")
    for table, column in (  # deleting a row looks through every table that refers to it
        ("cg_claim", "player_id"),
        ("player_block", "blocked_id"),
        ("player_last_room", "room_id"),
        ("tl_challenge", "winner_player_id"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])
    # Nothing says when these were last used, so their periods begin now.
    now = sa.bindparam("now", context.config.attributes["now"], _TIME)
    closed = sa.text("""
        SELECT r.room_id, v.document FROM room r
        JOIN room_version v ON v.room_id = r.room_id AND v.version = r.version
        WHERE r.due_at IS NULL AND r.game IN ('sync_think', 'heist')""")
    abandon = sa.text("UPDATE room SET abandoned_at = :now WHERE room_id = :id").bindparams(now)
    for room_id, document in op.get_bind().execute(closed).all():
        if set(json.loads(document)["seats"]) <= {_SYNC_BOT}:
            op.get_bind().execute(abandon, {"id": room_id})
    unused_guests = """
        UPDATE player SET unused_since = :now
        WHERE password_hash IS NULL
        AND EXISTS (SELECT 1 FROM balance b WHERE b.player_id = player.player_id)
        AND NOT EXISTS (SELECT 1 FROM tl_round r WHERE r.player_id = player.player_id)
        AND NOT EXISTS (SELECT 1 FROM player_last_room l WHERE l.player_id = player.player_id)"""
    op.execute(sa.text(unused_guests).bindparams(now))


def _add_answer_review() -> None:
    approved: sa.Column[bool] = sa.Column(
        "is_approved", sa.Boolean(), nullable=False, server_default=sa.true()
    )
    op.add_column("tl_answer", approved)
    _index("ix_tl_answer_unapproved", "tl_answer", "status", "NOT is_approved")
    # Whoever first wrote an answer voted for it, in a round that began before it was stored.
    # An imported answer was there before the rounds in which it got its votes.
    op.execute("""
        UPDATE tl_answer SET is_approved = FALSE
        WHERE answer_players_count = votes AND EXISTS (
            SELECT 1 FROM tl_vote v
            JOIN tl_round r ON r.player_id = v.player_id AND r.prompt_id = v.prompt_id
            WHERE v.answer_id = tl_answer.answer_id AND r.created_at < tl_answer.created_at)""")
    # Importing an export marked every idea as an operator's, with whatever name play had given it.
    op.execute("""
        UPDATE tl_cluster SET is_named = FALSE
        WHERE EXISTS (
            SELECT 1 FROM tl_answer a
            WHERE a.cluster_id = tl_cluster.cluster_id AND a.text = tl_cluster.label
            AND NOT a.is_approved)""")


def _withhold_from_snapshots() -> None:
    """Open rounds keep their ideas and weights. New snapshots are published at start-up."""
    unapproved_ids = sa.Column("unapproved_ids", JSON, nullable=False, server_default="[]")
    reviewed: sa.Column[bool] = sa.Column(
        "is_reviewed", sa.Boolean(), nullable=False, server_default=sa.true()
    )
    op.add_column("tl_snapshot", unapproved_ids)
    op.add_column("tl_snapshot", reviewed)
    snapshots = sa.table(
        "tl_snapshot",
        *map(sa.column, ("snapshot_id", "prompt_id", "is_reviewed")),
        *(sa.column(name, JSON) for name in ("answer_ids", "ideas", "unapproved_ids")),
    )
    run = op.get_bind().execute
    touched = sa.text("SELECT DISTINCT prompt_id FROM tl_answer WHERE NOT is_approved")
    of_prompt = sa.text("""
        SELECT a.answer_id, a.cluster_id, a.text, a.is_approved, a.status, c.is_named
        FROM tl_answer a JOIN tl_cluster c ON c.cluster_id = a.cluster_id
        WHERE a.prompt_id = :id ORDER BY a.answer_players_count, a.answer_id DESC""")
    for prompt_id in run(touched).scalars().all():
        answers = run(of_prompt, {"id": prompt_id}).all()
        unapproved = [each for each in answers if not each.is_approved]
        withheld = {each.text for each in unapproved if not each.is_named}
        ids = {each.answer_id for each in unapproved}
        examples = {a.cluster_id: a.text for a in answers if a.is_approved and a.status != "banned"}
        for row in run(snapshots.select().where(snapshots.c.prompt_id == prompt_id)).all():
            ideas = [
                [id_, examples.get(id_, _WITHHELD) if label in withheld else label, weight]
                for id_, label, weight in row.ideas
            ]
            this = snapshots.update().where(snapshots.c.snapshot_id == row.snapshot_id)
            own_ids = sorted(ids.intersection(row.answer_ids))
            run(this.values(ideas=ideas, unapproved_ids=own_ids, is_reviewed=False))


def _add_name_review() -> None:
    names = op.create_table(
        "cg_group_name",
        sa.Column("name_id", SERIAL, nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("uses", sa.Integer(), nullable=False),
        sa.Column("is_approved", sa.Boolean(), nullable=True),
        sa.PrimaryKeyConstraint("name_id", name=op.f("pk_cg_group_name")),
        sa.UniqueConstraint("name", name=op.f("uq_cg_group_name_name")),
    )
    _index("ix_cg_group_name_open", "cg_group_name", "uses", "is_approved IS NULL")
    entries = op.get_bind().execute(sa.text("SELECT document FROM cg_entry")).scalars()
    uses = Counter(group["category"] for entry in entries for group in json.loads(entry)["groups"])
    op.bulk_insert(names, [{"name": name, "uses": count} for name, count in uses.items()])


def _add_earned_boards() -> None:
    """Rounds that were dealt already keep the rules that they were dealt with."""
    op.add_column("tl_round", sa.Column("shows_board", sa.Boolean()))
    op.execute("UPDATE tl_round SET shows_board = TRUE WHERE ended_at IS NOT NULL")
    rule_sets = sa.table("tl_rules", sa.column("rules_id"), sa.column("rules", JSON))
    for rules_id, rules in op.get_bind().execute(rule_sets.select()).all():
        this = rule_sets.update().where(rule_sets.c.rules_id == rules_id)
        op.execute(this.values(rules=rules | {"ideas_to_see_board": 0}))


def _move_counted_wins() -> None:
    op.create_table(
        "leaderboard_win",
        sa.Column("winner_id", sa.Uuid(), nullable=False),
        sa.Column("board", sa.String(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("loser_id", sa.Uuid(), nullable=False),
        sa.PrimaryKeyConstraint(
            "winner_id", "board", "day", "loser_id", name=op.f("pk_leaderboard_win")
        ),
    )
    op.execute("""
        INSERT INTO leaderboard_win (winner_id, board, day, loser_id)
        SELECT winner_id, 'challenge_wins', day, loser_id FROM tl_counted_win
        WHERE day = (SELECT max(day) FROM tl_counted_win)""")
    op.drop_table("tl_counted_win")


def _unlist_deleted_players() -> None:
    run = op.get_bind().execute
    unlisted = sa.text("""
        DELETE FROM leaderboard_score
        WHERE player_id IN (SELECT player_id FROM player WHERE is_deleted)
        RETURNING board, period, score""")
    one_fewer = sa.text("""
        UPDATE leaderboard_tier SET players = players - 1
        WHERE board = :board AND period = :period AND band = :score / width""")
    for score in run(unlisted).mappings().all():
        run(one_fewer, dict(score))
