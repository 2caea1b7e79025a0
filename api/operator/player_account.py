"""A player, as an operator sees them."""

from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry

from api.common.fields import about, resolved
from api.common.ids import global_id
from api.common.paging import BY_NUMBER, After, Connection, First, read_page
from api.operator.context import Info
from api.players.data_export import DataRecord, export_connection
from api.wallet.ledger import LedgerEntry
from domain.data_export import latest_plays
from domain.players.tables import Player
from domain.thinklink.rounds import store
from domain.thinklink.rounds.round import Round
from domain.wallet.ledger import coins_of, ledger_of


@strawberry.type(description="A guess in a player's round.")
class AccountGuess:
    text: str = about("As typed.")
    outcome: str = about('Such as "hit" or "strike".')


@strawberry.type(description="A player's round of ThinkLink.")
class AccountRound:
    id: strawberry.ID = about("As in the public schema.")
    prompt: str = about("Its text.")
    practice: bool = about("Whether it was free.")
    started_at: datetime = about("When it began.")
    ending: str | None = about("How it ended. Null while it is open.")
    coverage: float = about("From 0 to 1.")
    payout: int | None = about("To wallet and vault together. Null while it is open.")
    guesses: list[AccountGuess] = about("In order.")

    @classmethod
    def of(cls, round_: Round) -> Self:
        result = round_.result
        return cls(
            id=global_id("round", round_.id),
            prompt=round_.prompt.text,
            practice=round_.is_practice,
            started_at=round_.started_at,
            ending=result.ending if result else None,
            coverage=round_.coverage,
            payout=result.payout.gross if result else None,
            guesses=[AccountGuess(text=each.text, outcome=each.outcome) for each in round_.guesses],
        )


@strawberry.type(description="A player's latest play of a category game or of Sync Think.")
class AccountPlay:
    game: str = about("Its name.")
    status: str = about('"lobby", "playing" or "finished".')
    score: int | None = about("Null in a game for several.")
    words: list[str] = about("The player's own, in the finished levels of Sync Think.")


@strawberry.type(description="A player's account.")
class PlayerAccount:
    player_id: strawberry.Private[UUID]
    id: strawberry.ID = about("As in the public schema. Their changes have it as their subject.")
    username: str = about('Or "(deleted)".')
    is_guest: bool = about("True until the player registers.")
    has_password: bool = about("Whether there is one to reset.")
    is_deleted: bool = about("A deleted player is found only by id.")
    created_at: datetime = about("When they first came.")
    banned_at: datetime | None = about("Null unless they are banned.")

    @classmethod
    def of(cls, player: Player) -> Self:
        return cls(
            player_id=player.player_id,
            id=global_id("player", player.player_id),
            username=player.username,
            is_guest=player.is_guest,
            has_password=player.password_hash is not None,
            is_deleted=player.is_deleted,
            created_at=player.created_at,
            banned_at=player.banned_at,
        )

    @resolved("Coins to spend.")
    async def wallet(self, info: Info) -> int:
        return (await info.context.operator.db.read(coins_of, self.player_id)).wallet

    @resolved("The saved part of winnings.")
    async def vault(self, info: Info) -> int:
        return (await info.context.operator.db.read(coins_of, self.player_id)).vault

    @resolved("Every round, newest first.")
    async def rounds(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[AccountRound]:
        page, game = read_page(first, after, BY_NUMBER), info.context.operator.thinklink
        found = await game.db.read(store.history, game, self.player_id, page.after, page.limit)
        return page.connection(found, lambda round_: round_.number, AccountRound.of)

    @resolved("Every movement of coins, newest first.")
    async def ledger(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[LedgerEntry]:
        page, db = read_page(first, after, BY_NUMBER), info.context.operator.db
        found = await db.read(ledger_of, self.player_id, page.after, page.limit)
        return page.connection(found, lambda entry: entry.entry_id, LedgerEntry.of)

    @resolved("The latest play of each game that is played in a room.")
    async def plays(self, info: Info) -> list[AccountPlay]:
        operator = info.context.operator
        found = await operator.db.read(latest_plays, operator.room_services, self.player_id)
        return [AccountPlay(**vars(each)) for each in found]

    @resolved("All that is kept about the player, just as they can download it themselves.")
    async def data_export(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[DataRecord]:
        return await export_connection(info.context.runtime, self.player_id, first, after)
