"""The schema, put together from each feature's part."""

from datetime import datetime

import strawberry
from graphql import GraphQLError
from strawberry.types import ExecutionContext

from api.categories.catalog import GameMutations, GameQueries, GameSubscriptions
from api.categories.lookup import find_play
from api.categories.operations import CategoryMutations, CategoryQueries
from api.codes import CodeQueries
from api.common.base_schema import BaseSchema
from api.common.context import Info
from api.common.document_cache import CachedDocuments
from api.common.errors import make_presentable
from api.common.executor import MeteredExecutor
from api.common.fields import resolved
from api.common.ids import Node, number_in, uuid_in
from api.leaderboards.leaderboard import LeaderboardQueries
from api.players.accounts import AccountMutations
from api.players.blocks import BlockMutations
from api.players.id_tokens import IdTokenMutations
from api.players.names import NameMutations
from api.players.player import PlayerQueries, find_player
from api.players.recovery import RecoveryMutations
from api.players.renewal import RenewalMutations, RenewalQueries
from api.reports import ReportMutations
from api.sync_think.operations import SyncMutations, SyncQueries
from api.sync_think.room import find_room
from api.sync_think.subscriptions import SyncSubscriptions
from api.thinklink.challenge_operations import ChallengeMutations, ChallengeQueries, find_challenge
from api.thinklink.daily import DailyMutations, DailyQueries
from api.thinklink.packs import PackQueries, find_pack
from api.thinklink.party.operations import PartyMutations, PartyQueries
from api.thinklink.party.party import find_party
from api.thinklink.party.subscriptions import PartySubscriptions
from api.thinklink.prompts import Prompt, PromptQueries
from api.thinklink.round_operations import PlayMutations, RoundQueries, find_round
from api.thinklink.rules import RulesQueries
from api.thinklink.subscriptions import ChallengeSubscriptions
from api.viewer import Viewer, ViewerQueries
from api.wallet.top_up import WalletMutations
from domain.thinklink.corpus.prompts import find_prompt


@strawberry.type(description="Start from `viewer`.")
class Query(
    RulesQueries,
    LeaderboardQueries,
    GameQueries,  # type: ignore[misc]
    CategoryQueries,
    SyncQueries,
    PartyQueries,
    PlayerQueries,
    PromptQueries,
    PackQueries,
    DailyQueries,
    ChallengeQueries,
    RoundQueries,
    CodeQueries,
    ViewerQueries,
    RenewalQueries,
):
    @resolved("Any object by its id. Null where the viewer may not see it.")
    async def node(self, info: Info, id: strawberry.ID) -> Node | None:
        if prompt_id := number_in("prompt", id):
            card = await info.context.services.db.read(find_prompt, prompt_id)
            return Prompt.of(card) if card else None
        if player_id := uuid_in("player", id):
            return await find_player(info, player_id) if await info.context.player_id() else None
        if viewer_id := uuid_in("viewer", id):
            is_theirs = viewer_id == await info.context.player_id()
            return await Viewer.of(info, viewer_id) if is_theirs else None
        return (
            await find_round(info, id)
            or await find_challenge(info, id)
            or await find_pack(info, id)
            or await find_party(info, id)
            or await find_room(info, id)
            or await find_play(info, id)
        )

    @resolved("The clock that every deadline is measured on.")
    def server_time(self, info: Info) -> datetime:
        return info.context.services.db.clock()


@strawberry.type(description="A refusal comes back in the payload's `userErrors`.")
class Mutation(
    GameMutations,  # type: ignore[misc]
    CategoryMutations,
    SyncMutations,
    PartyMutations,
    ReportMutations,
    BlockMutations,
    NameMutations,
    ChallengeMutations,
    WalletMutations,
    PlayMutations,
    DailyMutations,
    AccountMutations,
    IdTokenMutations,
    RecoveryMutations,
    RenewalMutations,
):
    pass


@strawberry.type(description="Over graphql-transport-ws or server-sent events.")
class Subscription(
    SyncSubscriptions,
    PartySubscriptions,
    ChallengeSubscriptions,
    GameSubscriptions,  # type: ignore[misc]
):
    pass


class Schema(BaseSchema):
    def process_errors(
        self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None
    ) -> None:
        """Every transport's errors pass through here, which is not so for an extension."""
        for error in errors:
            make_presentable(error)


schema = Schema(
    Query,
    Mutation,
    Subscription,
    extensions=[CachedDocuments],
    execution_context_class=MeteredExecutor,
)
