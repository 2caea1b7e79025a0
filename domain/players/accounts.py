"""Becoming a player, and coming back as one."""

from contextlib import suppress
from uuid import UUID

from sqlalchemy.exc import IntegrityError

from adapters.transaction import Transaction
from domain.common import limits
from domain.common.refusals import Code, Refusal
from domain.players import names, passwords, tokens
from domain.players.lookup import claim_name, find_by_name, lock_players
from domain.players.password_tries import remember_address, spend_try
from domain.players.resending import AccountCommand, SignedIn
from domain.players.tables import Player
from domain.services import Services
from domain.wallet.ledger import open_wallet


async def sign_in_as_guest(
    services: Services, command: AccountCommand, address: str, username: str | None
) -> SignedIn:
    await services.limiter.spend(limits.SIGN_UPS, address)
    if username is not None:
        name = await names.approve_name(services, username)
        return await services.db.write(_create, command, name, None)
    invented = names.invented_names(services)
    while True:
        try:
            return await services.db.write(_create, command, next(invented), None)
        except Refusal as refusal:
            if refusal.code is not Code.USERNAME_TAKEN:
                raise


async def register(
    services: Services,
    command: AccountCommand,
    address: str,
    guest_id: UUID | None,
    username: str,
    password: str,
) -> SignedIn:
    await services.limiter.spend(limits.SIGN_UPS, address)
    guest = await services.db.read(lambda tx: tx.get(Player, guest_id)) if guest_id else None
    if guest and guest.password_hash and guest.username == username:  # a resend with no key
        with suppress(Refusal):
            confirmed = await confirm_password(services, guest.player_id, password, "password")
            return await services.db.write(_admit, command, confirmed, address=address)
    name = await names.approve_name(services, username, guest.username if guest else None)
    password_hash = await passwords.hash_password(password)
    if guest_id is None:
        return await services.db.write(_create, command, name, password_hash, address)
    return await services.db.write(_promote, command, guest_id, name, password_hash, address)


async def sign_in(
    services: Services, command: AccountCommand, address: str, username: str, password: str
) -> SignedIn:
    await services.limiter.spend(limits.SIGN_INS, address)
    player = await services.db.read(find_by_name, username)
    await spend_try(services.limiter, player, names.name_key(username)[: names.MAX_LENGTH], address)
    is_correct = await passwords.is_correct(password, player.password_hash if player else None)
    if player is None or not is_correct:
        raise _wrong_credentials()
    return await services.db.write(_admit, command, player, address=address)


async def change_password(
    services: Services, command: AccountCommand, player_id: UUID, current: str, new: str
) -> SignedIn:
    """Revokes every token, and issues a new one."""
    player = await confirm_password(services, player_id, current, "current_password")
    require_password(player)
    new_hash = await passwords.hash_password(new, "new_password")
    return await services.db.write(_admit, command, player, new_hash)


async def confirm_password(
    services: Services, player_id: UUID, password: str, field: str
) -> Player:
    """A guest has none to confirm, and nor has a player who signs in elsewhere."""
    player = await services.db.read(lambda tx: tx.get_one(Player, player_id))
    if player.password_hash:
        # Counted apart from sign-ins, which anyone can use up.
        await services.limiter.spend(limits.PASSWORD_TRIES, player_id)
        if not await passwords.is_correct(password, player.password_hash):
            raise Refusal(
                Code.WRONG_CREDENTIALS, "That is not your password.", reason="PASSWORD", field=field
            )
    return player


def require_password(player: Player) -> None:
    if player.is_guest:
        raise Refusal(
            Code.NOT_ALLOWED, "A guest has no password. Register to choose one.", reason="GUEST"
        )
    if player.password_hash is None:
        raise Refusal(
            Code.NOT_ALLOWED,
            "You sign in through another service, so you have no password here.",
            reason="NO_PASSWORD",
        )


def already_registered() -> Refusal:
    return Refusal(Code.ALREADY_REGISTERED, "You have an account. Sign out to make another.")


def set_password(tx: Transaction, player: Player, new_hash: str) -> None:
    """Ends whatever somebody who knew the old one could have got with it."""
    player.password_hash, player.recovery_digest = new_hash, None
    tokens.revoke_all(tx, player.player_id)


def _admit(
    tx: Transaction,
    command: AccountCommand,
    checked: Player,
    new_hash: str | None = None,
    address: str = "",
) -> SignedIn:
    lock_players(tx, checked.player_id)
    player = tx.get_one(Player, checked.player_id)
    if player.password_hash != checked.password_hash:  # it changed while we were checking it
        raise _wrong_credentials()
    if new_hash:
        set_password(tx, player, new_hash)
    else:
        remember_address(player, address)
    return command.sign_in(tx, player)


def _wrong_credentials() -> Refusal:
    return Refusal(Code.WRONG_CREDENTIALS, "That name and password do not match an account.")


def _create(
    tx: Transaction,
    command: AccountCommand,
    name: str,
    password_hash: str | None,
    address: str = "",
) -> SignedIn:
    return command.sign_in(tx, add_player(tx, name, password_hash, address))


def add_player(
    tx: Transaction, name: str, password_hash: str | None = None, address: str = ""
) -> Player:
    player = Player(
        username=name,
        username_key=names.name_key(name),
        look_alike_key=claim_name(tx, name),
        password_hash=password_hash,
        created_at=tx.now(),
    )
    if player.is_guest:
        player.unused_since = player.created_at
    else:
        remember_address(player, address)
    _save(tx, player)
    open_wallet(tx, player.player_id)
    return player


def _promote(
    tx: Transaction,
    command: AccountCommand,
    guest_id: UUID,
    name: str,
    password_hash: str,
    address: str,
) -> SignedIn:
    look_alike_key = claim_name(tx, name, guest_id)
    lock_players(tx, guest_id)
    player = tx.get_one(Player, guest_id)
    if not player.is_guest:
        raise already_registered()
    player.password_hash, player.look_alike_key = password_hash, look_alike_key
    remember_address(player, address)
    player.username, player.username_key = name, names.name_key(name)
    _save(tx, player)
    return command.sign_in(tx, player)


def rename(tx: Transaction, player_id: UUID, name: str) -> None:
    """To a name that `approve_name` or `invented_names` gave."""
    look_alike_key = claim_name(tx, name, player_id)
    lock_players(tx, player_id)
    player = tx.get_one(Player, player_id)
    player.username, player.username_key = name, names.name_key(name)
    player.look_alike_key = look_alike_key
    _save(tx, player)


def _save(tx: Transaction, player: Player) -> None:
    name = player.username
    tx.add(player)
    try:
        tx.flush()
    except IntegrityError:
        raise Refusal(
            Code.USERNAME_TAKEN, '"{name}" is taken.', field="username", name=name
        ) from None
