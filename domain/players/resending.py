"""Account commands that are safe to send twice, though they change who the sender is."""

import hmac
import json
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from sqlalchemy.exc import IntegrityError

from adapters.database import Database
from adapters.transaction import Transaction
from domain.common.idempotency import Command, stored_key
from domain.common.refusals import Code, Refusal
from domain.players import tokens
from domain.players.tables import Player

SHORTEST_SECRET_KEY = 16
# Short, since until then the key is as good as the token.
RESENDABLE_FOR = timedelta(minutes=15)


@dataclass(frozen=True)
class SignedIn:
    player_id: UUID
    token: str
    note: str = ""  # what else a resend must be told


class AccountCommand:
    """Only the very same request, password and all, finds the receipt and can remake its token."""

    def __init__(self, key: str | None, *request: str | None) -> None:
        if key and len(key) < SHORTEST_SECRET_KEY:
            raise Refusal(
                Code.INVALID_INPUT,
                "That key is too easy to guess. Use a random one, such as a UUID.",
                reason="WEAK_KEY",
                field="idempotency_key",
            )
        self._secret = repr((key, *request)) if key else None
        # No player is known yet, so the receipt has an id of its own.
        owner = UUID(stored_key(self._secret)) if key else UUID(int=0)
        self._command = Command(owner, "account", self._secret)

    async def once(self, db: Database, work: Callable[[], Awaitable[SignedIn]]) -> SignedIn:
        if self._secret and (first := await db.read(self._earlier_sign_in)):
            return first
        try:
            return await work()
        except (Refusal, IntegrityError):  # the first may have been under way meanwhile
            if self._secret and (first := await db.read(self._earlier_sign_in)):
                return first
            raise

    def sign_in(self, tx: Transaction, player: Player, note: str = "") -> SignedIn:
        salt = secrets.token_hex(32)
        receipt = [salt, tx.now().timestamp(), player.is_guest, note]
        self._command.keep_outcome(tx, json.dumps(receipt))
        return SignedIn(player.player_id, tokens.issue(tx, player, self._salted(salt)), note)

    def was_done(self, tx: Transaction) -> bool:
        return self._command.earlier_outcome(tx) is not None

    def mark_done(self, tx: Transaction) -> None:
        if not self.was_done(tx):
            self._command.keep_outcome(tx)

    def _earlier_sign_in(self, tx: Transaction) -> SignedIn | None:
        if (outcome := self._command.earlier_outcome(tx)) is None:
            return None
        salt, at, was_guest, *note = json.loads(outcome)
        token = tokens.token_from(self._salted(salt))
        player_id = tokens.holders(tx, [token]).get(token)
        is_recent = tx.now().timestamp() < at + RESENDABLE_FOR.total_seconds()
        if player_id and is_recent and tx.get_one(Player, player_id).is_guest == was_guest:
            return SignedIn(player_id, token, *note)
        raise Refusal(
            Code.UNAUTHENTICATED,
            "That sign-in can no longer be resent. Sign in again.",
            reason="STALE_SIGN_IN",
        )

    def _salted(self, salt: str) -> bytes:
        return hmac.digest(salt.encode(), repr(self._secret).encode(), "sha256")
