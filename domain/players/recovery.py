"""Recovery codes, which stand in once for a forgotten password. Only their digests are stored."""

import hmac
import secrets
from base64 import b32encode
from uuid import UUID

from adapters.transaction import Transaction
from domain.common import limits
from domain.common.idempotency import Command
from domain.common.refusals import Code, Refusal
from domain.players import accounts, names, passwords
from domain.players.lookup import find_by_name, lock_players
from domain.players.password_tries import remember_address
from domain.players.resending import AccountCommand, SignedIn
from domain.players.tables import Player
from domain.players.tokens import digest_of
from domain.services import Services

_LENGTH = 20  # 100 bits, so a quick hash is enough
_MISREAD = str.maketrans("018", "OIB")  # base 32 has none of these digits


async def create_code(
    services: Services, player_id: UUID, token: str, password: str, key: str | None
) -> str:
    """It takes the place of any earlier one."""
    player = await accounts.confirm_password(services, player_id, password, "password")
    accounts.require_password(player)
    return await services.db.write(_create, player, token, key)


async def recover(
    services: Services,
    command: AccountCommand,
    address: str,
    username: str,
    code: str,
    new_password: str,
) -> SignedIn:
    await services.limiter.spend(limits.SIGN_INS, address)
    # By address too, so that a guesser cannot keep the owner out.
    who = f"{names.name_key(username)[: names.MAX_LENGTH]}:{address}"
    await services.limiter.spend(limits.RECOVERY_TRIES, who)
    player = _holder(await services.db.read(find_by_name, username), code)
    new_hash = await passwords.hash_password(new_password, "new_password")
    return await services.db.write(_use, command, player.player_id, code, new_hash, address)


def _create(tx: Transaction, checked: Player, token: str, key: str | None) -> str:
    lock_players(tx, checked.player_id)
    player = tx.get_one(Player, checked.player_id)
    command = Command(player.player_id, "recovery code", key)
    earlier_salt = command.earlier_outcome(tx)
    salt = earlier_salt or secrets.token_hex(32)
    # A resend can make it again. The database cannot, as it does not hold the token.
    letters = b32encode(hmac.digest(salt.encode(), token.encode(), "sha256")).decode()
    code = "-".join(letters[start : start + 4] for start in range(0, _LENGTH, 4))
    is_replaced = earlier_salt and player.recovery_digest != _digest(code)
    if is_replaced or player.password_hash != checked.password_hash:
        raise Refusal(
            Code.NOT_ALLOWED,
            "Your password or recovery code has changed since. Ask for a new code.",
            reason="STALE_RECOVERY_CODE",
        )
    if not earlier_salt:
        player.recovery_digest = _digest(code)
        command.keep_outcome(tx, salt)
    return code


def _use(
    tx: Transaction,
    command: AccountCommand,
    player_id: UUID,
    code: str,
    new_hash: str,
    address: str,
) -> SignedIn:
    lock_players(tx, player_id)
    player = _holder(tx.get(Player, player_id), code)
    accounts.set_password(tx, player, new_hash)
    remember_address(player, address)
    return command.sign_in(tx, player)


def _holder(player: Player | None, code: str) -> Player:
    stored = player.recovery_digest if player else None
    if hmac.compare_digest(stored or "", _digest(code)) and player:
        return player
    raise Refusal(
        Code.WRONG_CREDENTIALS,
        "That name and recovery code do not match an account.",
        reason="RECOVERY_CODE",
    )


def _digest(code: str) -> str:
    return digest_of("".join(filter(str.isalnum, code)).upper().translate(_MISREAD))
