"""Keep each player's statistics as totals, and let score moves wait outside the bands."""

import sqlalchemy as sa
from alembic import op

from adapters.columns import SERIAL

revision = "0018"
down_revision = "0017"

_ADD_UP = """
    INSERT INTO tl_statistics (player_id, rounds_played, total_coverage, best_payout,
        challenges_won, challenges_lost, challenges_tied)
    SELECT player_id, count(*), sum(final_coverage), max(gross_payout),
        count(*) FILTER (WHERE winner_player_id = player_id),
        count(*) FILTER (WHERE winner_player_id <> player_id),
        count(*) FILTER (WHERE status = 'completed' AND winner_player_id IS NULL)
    FROM tl_round LEFT JOIN tl_challenge USING (challenge_id)
    WHERE ended_at IS NOT NULL AND NOT is_practice
    GROUP BY player_id"""


def upgrade() -> None:
    op.create_table(
        "tl_statistics",
        sa.Column("player_id", sa.Uuid(), nullable=False),
        sa.Column("rounds_played", sa.Integer(), nullable=False),
        sa.Column("total_coverage", sa.Float(), nullable=False),
        sa.Column("best_payout", sa.Integer(), nullable=False),
        sa.Column("challenges_won", sa.Integer(), nullable=False),
        sa.Column("challenges_lost", sa.Integer(), nullable=False),
        sa.Column("challenges_tied", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", name=op.f("pk_tl_statistics")),
    )
    op.execute(_ADD_UP)
    op.create_table(
        "leaderboard_move",
        sa.Column("move_id", SERIAL, nullable=False),
        sa.Column("board", sa.String(), nullable=False),
        sa.Column("period", sa.String(), nullable=False),
        sa.Column("old_score", sa.Integer(), nullable=False),
        sa.Column("new_score", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("move_id", name=op.f("pk_leaderboard_move")),
    )
    op.create_index("ix_leaderboard_move_board_period", "leaderboard_move", ["board", "period"])
    op.create_index("ix_leaderboard_move_created_at", "leaderboard_move", ["created_at"])
