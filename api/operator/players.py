"""Finding players, and acting on their accounts."""

from typing import Annotated
from uuid import UUID

import strawberry

from api.common.fields import about, argument, resolved
from api.common.ids import global_id
from api.common.paging import BY_NAME, After, Connection, First, read_page
from api.operator.context import Info, Reason, mutation
from api.operator.player_account import PlayerAccount
from domain.common.idempotency import KEPT_FOR
from domain.operating import coins as wallets
from domain.operating import players

Who = Annotated[str, argument("A player's id, or their whole name. A backend should use the id.")]
Coins = Annotated[int, argument(f"From 1 to {wallets.MOST_AT_ONCE:,}.")]
IdempotencyKey = Annotated[
    str | None,
    argument(
        f"Such as an order's id. For {KEPT_FOR.days} days, sending it again changes nothing, and "
        "sending it with another player or amount is refused."
    ),
]


@strawberry.type(description="The outcome of granting or taking coins.")
class CoinsMoved:
    wallet: int = about("The player's wallet just after the coins moved.")
    was_resent: bool = about("Whether the key had been used, so that nothing moved this time.")


async def _id_of(info: Info, who: str) -> UUID:
    return (await info.context.operator.db.read(players.get_player, who)).player_id


async def _account(info: Info, player_id: UUID) -> PlayerAccount:
    db = info.context.operator.db
    return PlayerAccount.of(await db.read(players.get_player, global_id("player", player_id)))


@strawberry.type
class Queries:
    @resolved("Players in order of name, with those who are banned.")
    async def players(
        self,
        info: Info,
        search: Annotated[str, argument("The start of a name, or an id.")] = "",
        only_banned: Annotated[bool, argument("Leave out all others.")] = False,
        first: First = None,
        after: After = None,
    ) -> Connection[PlayerAccount]:
        page = read_page(first, after, BY_NAME)
        found = await info.context.operator.db.read(
            players.find_accounts, search, page.after, page.limit, only_banned=only_banned
        )
        return page.connection(found, lambda player: player.username_key, PlayerAccount.of)

    @resolved("One player. It is an error if there is none.")
    async def player(self, info: Info, player: Who) -> PlayerAccount:
        return PlayerAccount.of(await info.context.operator.db.read(players.get_player, player))


@strawberry.type
class Mutations:
    @mutation("Adds coins to a wallet, through the ledger.")
    async def grant_coins(
        self,
        info: Info,
        player: Who,
        coins: Coins,
        reason: Reason,
        idempotency_key: IdempotencyKey = None,
    ) -> CoinsMoved:
        operator, player_id = info.context.operator.because(reason), await _id_of(info, player)
        return CoinsMoved(**vars(await wallets.grant(operator, player_id, coins, idempotency_key)))

    @mutation("Takes coins from a wallet, through the ledger. It is refused if there are too few.")
    async def take_coins(
        self,
        info: Info,
        player: Who,
        coins: Coins,
        reason: Reason,
        idempotency_key: IdempotencyKey = None,
    ) -> CoinsMoved:
        operator, player_id = info.context.operator.because(reason), await _id_of(info, player)
        return CoinsMoved(**vars(await wallets.take(operator, player_id, coins, idempotency_key)))

    @mutation("Gives a player another name.")
    async def rename_player(
        self,
        info: Info,
        player: Who,
        reason: Reason,
        username: Annotated[str | None, argument("One is made up when absent.")] = None,
    ) -> PlayerAccount:
        operator, player_id = info.context.operator.because(reason), await _id_of(info, player)
        await players.rename(operator, player_id, username)
        return await _account(info, player_id)

    @mutation("Ends a player's tokens, connections and games, and hides them from other players.")
    async def ban_player(self, info: Info, player: Who, reason: Reason) -> PlayerAccount:
        operator, player_id = info.context.operator.because(reason), await _id_of(info, player)
        await players.ban(operator, player_id)
        return await _account(info, player_id)

    @mutation("Lets a player back in, and puts their scores back.")
    async def unban_player(self, info: Info, player: Who, reason: Reason) -> PlayerAccount:
        operator, player_id = info.context.operator.because(reason), await _id_of(info, player)
        await players.unban(operator, player_id)
        return await _account(info, player_id)

    @mutation("Revokes a player's tokens, and returns a new password, which is shown this once.")
    async def reset_password(self, info: Info, player: Who, reason: Reason) -> str:
        operator = info.context.operator.because(reason)
        return await players.reset_password(operator, await _id_of(info, player))

    @mutation("Erases a player for good, as their own `deleteAccount` would.")
    async def delete_player(self, info: Info, player: Who, reason: Reason) -> PlayerAccount:
        operator, player_id = info.context.operator.because(reason), await _id_of(info, player)
        await players.delete(operator, player_id)
        return await _account(info, player_id)
