"""Coins."""

import strawberry

from api.common.context import Info
from api.common.errors import Payload, mutation
from api.common.fields import KeyInput, about, key_in
from api.viewer import WithViewer
from domain.wallet.ledger import top_up


@strawberry.type(description="The outcome of asking for the daily top-up.")
class TopUpPayload(Payload, WithViewer):
    coins_added: int | None = about("Null if refused.", default=None)


@strawberry.type
class WalletMutations:
    @mutation("Raises a wallet below `rules.topUpTo` to that amount, once a UTC day.")
    async def claim_daily_top_up(self, info: Info, input: KeyInput | None = None) -> TopUpPayload:
        player_id = await info.context.require_player()
        added = await info.context.services.db.write(top_up, player_id, key_in(input))
        return TopUpPayload(coins_added=added, player_id=player_id)
