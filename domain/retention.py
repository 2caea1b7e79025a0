"""Clearing what nobody can ask for again. Coins that were played with, and history, stay."""

from datetime import timedelta
from typing import Any
from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.categories.running.receipts import receipts
from domain.players import tokens
from domain.players.blocks import blocks
from domain.players.bots import people
from domain.players.roster import keep_player, lock_players, players
from domain.rooms.store import RoomStore, last_rooms, rooms, versions
from domain.thinklink.challenges.store import challenges
from domain.thinklink.rounds.store import rounds
from domain.wallet.ledger import discard_wallet

CLOSED_ROOMS = timedelta(days=1)  # how long a move can be resent after its game has closed
UNUSED_GUESTS = timedelta(days=30)


def clear_room(tx: Transaction, store: RoomStore[Any], room_id: UUID) -> None:
    """Only those with a seat can read a room, so one that everyone left goes altogether."""
    if (room := store.lock(tx, room_id)) is None:
        return
    tx.run(receipts.delete().where(receipts.c.room_id == room_id))
    if people(*room.seats):
        tx.run(rooms.update().where(rooms.c.room_id == room_id).values(closed_at=None))
        return
    for table in last_rooms, versions, rooms:
        tx.run(table.delete().where(table.c.room_id == room_id))


def clear_guest(tx: Transaction, player_id: UUID) -> None:
    """Playing costs no write to the player, so this is where it is noticed."""
    lock_players(tx, player_id)
    has_history = sa.or_(
        players.c.password_hash.is_not(None),
        sa.exists().where(rounds.c.player_id == player_id),
        sa.exists().where(challenges.c.initiator_player_id == player_id),
        sa.exists().where(challenges.c.opponent_player_id == player_id),
    )
    this = players.c.player_id == player_id
    is_due = players.c.unused_since <= tx.now() - UNUSED_GUESTS
    match tx.run(sa.select(has_history).where(this, is_due)).scalar():
        case True:
            keep_player(tx, player_id)
        case False:
            tokens.revoke_all(tx, player_id)
            discard_wallet(tx, player_id)
            either = (blocks.c.player_id == player_id) | (blocks.c.blocked_id == player_id)
            tx.run(blocks.delete().where(either))
            tx.run(players.delete().where(this))
