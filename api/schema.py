"""The schema, put together from each feature's part."""

from datetime import datetime
from typing import cast

import strawberry
from graphql import GraphQLError, GraphQLObjectType, introspection_types
from strawberry.types import ExecutionContext

from api.accounts import AccountMutations
from api.categories.heist_moves import HeistMutations
from api.categories.moves import CategoryMutations
from api.categories.queries import CategoryQueries
from api.categories.views import find_play
from api.challenges import find_challenge
from api.challenging import ChallengeMutations, ChallengeQueries
from api.context import Info
from api.costs import MeteredExecutor
from api.documents import CheckedDocuments
from api.errors import make_presentable
from api.fields import resolved
from api.ids import Node, number_in, uuid_in
from api.leaderboards import LeaderboardQueries
from api.play import PlayMutations
from api.players import PlayerQueries, find_player
from api.prompts import Prompt, PromptQueries
from api.reports import ReportMutations
from api.rounds import RoundQueries, find_round
from api.rules import RulesQueries
from api.subscriptions import Subscription
from api.sync_rooms import find_room
from api.sync_think import SyncMutations, SyncQueries
from api.viewer import ViewerQueries
from api.wallet import WalletMutations
from domain.thinklink.corpus.catalog import find_prompt


@strawberry.type(description="Start from `viewer`.")
class Query(
    RulesQueries,
    LeaderboardQueries,
    CategoryQueries,
    SyncQueries,
    PlayerQueries,
    PromptQueries,
    ChallengeQueries,
    RoundQueries,
    ViewerQueries,
):
    @resolved("Any object by its id. Null where the viewer may not see it.")
    async def node(self, info: Info, id: strawberry.ID) -> Node | None:
        if prompt_id := number_in("prompt", id):
            card = await info.context.services.db.read(find_prompt, prompt_id)
            return Prompt.of(card) if card else None
        if player_id := uuid_in("player", id):
            return await find_player(info, player_id) if await info.context.player_id() else None
        return (
            await find_round(info, id)
            or await find_challenge(info, id)
            or await find_room(info, id)
            or await find_play(info, id)
        )

    @resolved("The clock that every deadline is measured on.")
    def server_time(self, info: Info) -> datetime:
        return info.context.services.db.clock()


@strawberry.type(description="A refusal comes back in the payload's `userErrors`.")
class Mutation(
    HeistMutations,
    CategoryMutations,
    SyncMutations,
    ReportMutations,
    ChallengeMutations,
    WalletMutations,
    PlayMutations,
    AccountMutations,
):
    pass


class Schema(strawberry.Schema):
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
    extensions=[CheckedDocuments],
    execution_context_class=MeteredExecutor,
)
# Strawberry's own resolver for this fails on a list or a non-null type.
_TYPE = cast(GraphQLObjectType, introspection_types["__Type"])
_TYPE.fields["isOneOf"].resolve = lambda type_, _info: getattr(type_, "is_one_of", None)
