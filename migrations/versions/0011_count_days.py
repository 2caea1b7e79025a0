"""Add the daily totals. Jobs count what is already stored, a batch at a time."""

import json
from datetime import UTC, datetime
from uuid import UUID

import sqlalchemy as sa
from alembic import op

from adapters.columns import JSON, SERIAL

revision = "0011"
down_revision = "0010"

_TIME = sa.DateTime(timezone=True)
_DAILY_PLAYS = """
    SELECT game, document FROM room JOIN room_version USING (room_id, version)
    WHERE document LIKE :dated"""


def upgrade() -> None:
    for table in "tl_round", "ledger_entry":
        op.add_column(table, sa.Column("is_tallied", sa.Boolean()))
    _index_where(
        "ix_tl_round_untallied",
        "tl_round",
        "ended_at",
        "ended_at IS NOT NULL AND is_tallied IS NULL",
    )
    _index_where("ix_ledger_entry_untallied", "ledger_entry", "created_at", "is_tallied IS NULL")
    op.create_table(
        "stats_total",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("measure", sa.String(24), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("day", "measure", "name", name=op.f("pk_stats_total")),
    )
    op.create_table(
        "stats_attendance",
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("days", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", name=op.f("pk_stats_attendance")),
    )
    op.create_table(
        "stats_miss",
        sa.Column("prompt_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("times", sa.Integer(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.PrimaryKeyConstraint("prompt_id", "text", name=op.f("pk_stats_miss")),
    )
    op.create_index("ix_stats_miss_times", "stats_miss", ["times", "prompt_id", "text"])
    op.create_table(
        "stats_recent_play",
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("rounds", JSON, nullable=False),
        sa.Column("flagged_at", _TIME),
        sa.PrimaryKeyConstraint("player_id", name=op.f("pk_stats_recent_play")),
    )
    _index_where(
        "ix_stats_recent_play_flagged", "stats_recent_play", "flagged_at", "flagged_at IS NOT NULL"
    )
    starts = op.create_table(
        "room_start",
        sa.Column("start_id", SERIAL, nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("started_at", _TIME, nullable=False),
        sa.PrimaryKeyConstraint("start_id", name=op.f("pk_room_start")),
    )
    op.create_index("ix_room_start_started_at", "room_start", ["started_at"])
    _queue_daily_plays(starts)


def _index_where(name: str, table: str, column: str, where: str) -> None:
    condition = sa.text(where)
    op.create_index(name, table, [column], sqlite_where=condition, postgresql_where=condition)


def _queue_daily_plays(starts: sa.Table) -> None:
    """The plays of daily games are the only rooms that have kept their date."""
    connection = op.get_bind()
    dated = sa.text(_DAILY_PLAYS).execution_options(yield_per=1000)
    for batch in connection.execute(dated, {"dated": '%"day":"%'}).partitions(1000):
        rooms = [(game, json.loads(document)) for game, document in batch]
        rows = [
            {
                "game": game,
                "player_id": UUID(seat),
                "started_at": datetime.fromisoformat(room["game"]["day"]).replace(tzinfo=UTC),
            }
            for game, room in rooms
            if room["game"].get("day")
            for seat in room["seats"]
        ]
        if rows:
            connection.execute(starts.insert(), rows)
