"""Keep one kind of receipt, give rooms' bots a job, and drop the columns that nothing reads."""

import json
from datetime import datetime, timedelta

import sqlalchemy as sa
from alembic import context, op

revision = "0004"
down_revision = "0003"

_TIME = sa.DateTime(timezone=True)
_UNREAD = {
    "player_token": ["created_at"],
    "tl_challenge": [
        "idempotency_key",
        "initiator_final_coverage",
        "opponent_final_coverage",
        "initiator_gross_payout",
        "opponent_gross_payout",
    ],
    "tl_cluster": ["embedding_model", "example_answer_id"],
    "tl_round": ["idempotency_key"],
    "tl_snapshot": ["created_at"],
}


def upgrade() -> None:
    _gather_receipts()
    _schedule_bots()
    op.drop_index("uq_tl_round_key", "tl_round")
    op.drop_index("uq_tl_challenge_key", "tl_challenge")
    for table, columns in _UNREAD.items():
        for column in columns:
            op.execute(f"ALTER TABLE {table} DROP COLUMN {column}")


def _gather_receipts() -> None:
    op.create_table(
        "receipt",
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("scope", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("input", sa.String(), nullable=True),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.Column("created_at", _TIME, nullable=False),
        sa.PrimaryKeyConstraint("player_id", "scope", "key", name=op.f("pk_receipt")),
    )
    op.create_index("ix_receipt_created_at", "receipt", ["created_at"])
    now = context.config.attributes["now"]
    gather = sa.text("""
        INSERT INTO receipt (player_id, scope, key, outcome, created_at)
        SELECT player_id, 'round', idempotency_key, CAST(round_id AS VARCHAR), created_at
        FROM tl_round WHERE idempotency_key IS NOT NULL AND created_at > :since
        UNION ALL
        SELECT initiator_player_id, 'challenge', idempotency_key, CAST(challenge_id AS VARCHAR),
            created_at
        FROM tl_challenge WHERE idempotency_key IS NOT NULL AND created_at > :since
        UNION ALL
        SELECT player_id, 'room:' || replace(CAST(room_id AS VARCHAR), '-', ''), key, verdicts, :now
        FROM cg_receipt""")
    times = {"now": now, "since": now - timedelta(days=7)}
    op.execute(gather.bindparams(*(sa.bindparam(name, at, _TIME) for name, at in times.items())))
    op.drop_table("cg_receipt")


def _schedule_bots() -> None:
    op.add_column("room", sa.Column("bot_moves_at", _TIME))
    has_bot = sa.text("bot_moves_at IS NOT NULL")
    op.create_index(
        "ix_room_bot", "room", ["bot_moves_at"], sqlite_where=has_bot, postgresql_where=has_bot
    )
    open_rooms = sa.text("""
        SELECT r.room_id, v.document FROM room r
        JOIN room_version v ON v.room_id = r.room_id AND v.version = r.version
        WHERE r.due_at IS NOT NULL AND r.game = 'sync_think'""")
    schedule = sa.text("UPDATE room SET bot_moves_at = :at, due_at = :ends_at WHERE room_id = :id")
    schedule = schedule.bindparams(*(sa.bindparam(name, type_=_TIME) for name in ("at", "ends_at")))
    for room_id, document in op.get_bind().execute(open_rooms).all():
        room = json.loads(document)
        if at := room["game"]["bot_moves_at"]:
            ends_at = min(map(datetime.fromisoformat, (room["game"]["ends_at"], room["closes_at"])))
            times = {"at": datetime.fromisoformat(at), "ends_at": ends_at}
            op.get_bind().execute(schedule, {"id": room_id} | times)
