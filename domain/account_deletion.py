"""Deleting an account, across every feature that knows of it."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from uuid import UUID

from adapters.transaction import Transaction
from domain.categories.daily.entries import entries
from domain.common.refusals import Refusal
from domain.leaderboards.scores import withdraw
from domain.players import accounts, tokens
from domain.players.blocks import blocks
from domain.players.identities import forget_identity
from domain.players.lookup import lock_players
from domain.players.resending import AccountCommand
from domain.players.tables import Player
from domain.reports.store import erase_reports
from domain.rooms.service import RoomService
from domain.thinklink.challenges.progress import record_status
from domain.thinklink.challenges.store import find_where, lock_challenge, unfinished_of
from domain.thinklink.challenges.tables import Status
from domain.thinklink.daily.streaks import streaks
from domain.thinklink.party.store import erase_from_parties
from domain.thinklink.reading import active_round
from domain.thinklink.rounds.commands import quit_round
from domain.thinklink.services import ThinkLink


async def delete_account(
    game: ThinkLink,
    room_services: Iterable[RoomService[Any]],
    command: AccountCommand,
    player_id: UUID,
    password: str,
) -> None:
    """Rounds and coins stay, under no name: opponents' results and the audit rest on them."""
    await accounts.confirm_password(game, player_id, password, "password")
    await leave_games(game, room_services, player_id)
    await game.db.write(_erase_once, command, player_id)


async def leave_games(
    game: ThinkLink, room_services: Iterable[RoomService[Any]], player_id: UUID
) -> None:
    if open_round := await active_round(game, player_id):
        await quit_round(game, player_id, open_round.id)
    for service in room_services:
        if room := await service.current(player_id):
            with suppress(Refusal):  # it has closed meanwhile
                await service.leave(player_id, room.id)


def cancel_pending_challenges(tx: Transaction, player_id: UUID) -> None:
    """It locks the active ones too. The caller holds the player's lock."""
    for unfinished in find_where(tx, unfinished_of([player_id])):
        challenge = lock_challenge(tx, unfinished.challenge_id)
        if challenge.status is Status.PENDING:
            record_status(tx, challenge, Status.CANCELLED)


def _erase_once(tx: Transaction, command: AccountCommand, player_id: UUID) -> None:
    lock_players(tx, player_id)
    command.mark_done(tx)
    erase(tx, player_id)


def erase(tx: Transaction, player_id: UUID) -> None:
    """The caller holds the player's lock."""
    # First, since renaming a player blocks whoever holds their challenge and names a winner.
    cancel_pending_challenges(tx, player_id)
    player = tx.get_one(Player, player_id)
    player.username, player.username_key = "(deleted)", f"({player_id.hex})"
    player.look_alike_key = player.known_addresses = player.recovery_digest = None
    forget_identity(tx, player)
    player.password_hash, player.is_deleted = None, True
    tx.flush()  # waits for any score that is being added, and stops those that follow
    tokens.revoke_all(tx, player_id)
    withdraw(tx, player_id)
    tx.run(entries.delete().where(entries.c.player_id == player_id))
    tx.run(streaks.delete().where(streaks.c.player_id == player_id))
    tx.run(blocks.delete().where(blocks.c.player_id == player_id))
    erase_reports(tx, player_id)
    erase_from_parties(tx, player_id)
