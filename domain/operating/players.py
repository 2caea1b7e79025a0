"""Finding a player, and acting on their account."""

import re
import secrets
from contextlib import suppress
from uuid import UUID

from sqlmodel import select

from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.account_deletion import cancel_pending_challenges, erase, leave_games
from domain.leaderboards.scores import set_hidden
from domain.operating.operator import Author, Operator
from domain.players import accounts, names, passwords, tokens
from domain.players.bans import BANS_TOPIC, IS_BANNED
from domain.players.bots import BOTS
from domain.players.lookup import (
    claim_name,
    lock_players,
    mark_as_having_played,
    players,
    search_players,
)
from domain.players.tables import Player

_ID = re.compile("player_([0-9a-f]{32})")  # longer than any name


def subject_of(player_id: UUID) -> str:
    return f"player_{player_id.hex}"


def get_player(tx: Transaction, who: str) -> Player:
    """By id or by whole name. A deleted player is found by id."""
    found, key = None, names.name_key(who[:200])
    if id_ := _ID.fullmatch(key):
        found = tx.get(Player, UUID(id_[1]))
    elif key.isprintable():
        found = tx.exec(select(Player).where(Player.username_key == key)).first()
    if found is None:
        raise OperatorError(f"No player has the name or id {who[:200]!r}.")
    if found.player_id in BOTS:
        raise OperatorError(f"{found.username} has no account, since the server plays for it.")
    return found


def find_accounts(
    tx: Transaction, search: str, after: str | None, limit: int, *, only_banned: bool = False
) -> list[Player]:
    """By the start of a name, or by id."""
    if _ID.fullmatch(search.strip()):
        with suppress(OperatorError):
            player = get_player(tx, search)
            return [] if after or (only_banned and not player.banned_at) else [player]
    among = ~players.c.is_deleted & players.c.player_id.not_in(BOTS)
    return search_players(
        tx, search[:200], after, limit, among & IS_BANNED if only_banned else among
    )


def lock_account(tx: Transaction, player_id: UUID) -> Player:
    lock_players(tx, player_id)
    player = tx.get(Player, player_id, populate_existing=True)
    if player is None or player.is_deleted:
        raise OperatorError(f"{subject_of(player_id)} has been deleted.")
    return player


async def rename(operator: Operator, player_id: UUID, typed: str | None) -> str:
    """To a made-up name if none is given. Returns the new name."""
    game = operator.thinklink
    if typed is None:
        name = await game.db.read(_free_name, operator)
    else:
        name = await names.approve_name(game, typed[:200])

    def transact(tx: Transaction) -> None:
        claim_name(tx, name, player_id)  # its lock comes before the player's
        if (old := lock_account(tx, player_id).username) != name:
            accounts.rename(tx, player_id, name)
            operator.author.log(tx, "rename player", subject_of(player_id), old=old, new=name)

    await game.db.write(transact)
    return name


async def ban(operator: Operator, player_id: UUID) -> None:
    """The ban comes first, so that the player cannot begin again what is then ended."""
    await operator.db.write(_ban, operator.author, player_id)
    for runner in operator.categories.runners.values():
        # Leaving a play for one would throw it away, and give a second try at a daily game.
        if not runner.game.lobby and (play := await runner.current(player_id)):
            await runner.quit(player_id, play.id, None)
    await leave_games(operator.thinklink, operator.room_services, player_id)


async def unban(operator: Operator, player_id: UUID) -> None:
    await operator.db.write(_unban, operator.author, player_id)


async def reset_password(operator: Operator, player_id: UUID) -> str:
    """Returns the new password, which cannot be shown again."""
    password = "-".join(secrets.token_hex(2) for _ in range(5))
    password_hash = await passwords.hash_password(password)

    def reset(tx: Transaction) -> None:
        player = lock_account(tx, player_id)
        if player.password_hash is None:
            raise OperatorError(f"{player.username} has never had a password to reset.")
        accounts.set_password(tx, player, password_hash)

    await operator.change("reset password", subject_of(player_id), reset)
    return password


async def delete(operator: Operator, player_id: UUID) -> None:
    def delete(tx: Transaction) -> None:
        lock_account(tx, player_id)
        erase(tx, player_id)

    await leave_games(operator.thinklink, operator.room_services, player_id)
    await operator.change("delete player", subject_of(player_id), delete)


def _ban(tx: Transaction, author: Author, player_id: UUID) -> None:
    player = lock_account(tx, player_id)
    if player.banned_at:
        return
    # First, since hiding the scores blocks whoever holds their challenge and names a winner.
    cancel_pending_challenges(tx, player_id)
    set_hidden(tx, player_id, is_hidden=True)
    player.banned_at = tx.now()
    tokens.revoke_replaceable(tx, player_id)
    mark_as_having_played(tx, player_id)  # or a guest would be cleared away during a long ban
    tx.announce(BANS_TOPIC)
    author.log(tx, "ban player", subject_of(player_id))


def _unban(tx: Transaction, author: Author, player_id: UUID) -> None:
    player = lock_account(tx, player_id)
    if player.banned_at:
        set_hidden(tx, player_id, is_hidden=False)
        player.banned_at = None
        author.log(tx, "unban player", subject_of(player_id))


def _free_name(tx: Transaction, operator: Operator) -> str:
    invented = names.invented_names(operator.thinklink)
    return next(
        name for name in invented if not search_players(tx, name, None, 1, ~players.c.is_deleted)
    )
