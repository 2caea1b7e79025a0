from datetime import datetime
from uuid import UUID, uuid4

from sqlalchemy import false
from sqlmodel import Field, SQLModel

from adapters.columns import JSON, SORTED_TEXT, partial_index


class Player(SQLModel, table=True):
    __tablename__ = "player"
    __table_args__ = (
        partial_index("ix_player_unused", "unused_since", where="unused_since IS NOT NULL"),
        partial_index("ix_player_banned", "banned_at", where="banned_at IS NOT NULL"),
    )

    player_id: UUID = Field(default_factory=uuid4, primary_key=True)
    username: str
    username_key: str = Field(unique=True, sa_type=SORTED_TEXT)
    # Not unique: look-alikes from before names were compared so keep their names.
    look_alike_key: str | None = Field(default=None, index=True)
    password_hash: str | None = None
    recovery_digest: str | None = None
    # Whether it has a row in player_identity, kept here so that `is_guest` takes no query.
    has_identity: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    is_deleted: bool = False
    banned_at: datetime | None = None
    created_at: datetime
    unused_since: datetime | None = None  # when a guest who may never have played was last seen
    known_addresses: list[str] | None = Field(default=None, sa_type=JSON)  # digests, latest last

    @property
    def is_guest(self) -> bool:
        return self.password_hash is None and not self.has_identity


class IdentityRow(SQLModel, table=True):
    __tablename__ = "player_identity"

    issuer: str = Field(primary_key=True)
    subject: str = Field(primary_key=True)
    player_id: UUID = Field(foreign_key="player.player_id", index=True)


class Token(SQLModel, table=True):
    __tablename__ = "player_token"
    __table_args__ = (
        partial_index("ix_player_token_due", "expires_at", where="expires_at IS NOT NULL"),
    )

    digest: str = Field(primary_key=True)
    player_id: UUID = Field(foreign_key="player.player_id", index=True)
    expires_at: datetime | None  # never for a guest, who has no other way back in


class Block(SQLModel, table=True):
    __tablename__ = "player_block"

    player_id: UUID = Field(primary_key=True, foreign_key="player.player_id")
    blocked_id: UUID = Field(primary_key=True, foreign_key="player.player_id", index=True)


class LastSeen(SQLModel, table=True):
    __tablename__ = "player_sighting"

    player_id: UUID = Field(primary_key=True)
    seen_at: datetime = Field(index=True)
