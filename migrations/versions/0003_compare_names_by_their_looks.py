"""Compare names by their looks."""

import sqlalchemy as sa
from alembic import op

from domain.players.look_alikes import look_alike_key

revision = "0003"
down_revision = "0002"

_BATCH = 5_000


def upgrade() -> None:
    op.add_column("player", sa.Column("look_alike_key", sa.String(), nullable=True))
    player = sa.table(
        "player", *map(sa.column, ("username", "username_key", "look_alike_key", "is_deleted"))
    )
    connection = op.get_bind()
    named = sa.select(player.c.username, player.c.username_key).where(~player.c.is_deleted)
    fill = (
        player.update()
        .where(player.c.username_key == sa.bindparam("key"))
        .values(look_alike_key=sa.bindparam("looks"))
    )
    for rows in connection.execute(named).freeze()().partitions(_BATCH):
        connection.execute(
            fill, [{"key": key, "looks": look_alike_key(name)} for name, key in rows]
        )
    op.create_index(op.f("ix_player_look_alike_key"), "player", ["look_alike_key"])
