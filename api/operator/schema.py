"""The operator schema, put together from its parts."""

import strawberry
from graphql import GraphQLError
from strawberry.extensions import MaxTokensLimiter, QueryDepthLimiter
from strawberry.types import ExecutionContext

from adapters.errors import OperatorError
from api.common.base_schema import BaseSchema
from api.common.errors import make_presentable
from api.operator import accounts, content, inbox, log, packs, players, stats, webhooks

MAX_TOKENS = 2000
MAX_DEPTH = 15


@strawberry.type(description="Any key may ask these.")
class Query(
    stats.Queries,
    inbox.Queries,
    players.Queries,
    content.Queries,
    packs.Queries,
    webhooks.Queries,
    log.Queries,
):
    pass


@strawberry.type(description="Each is logged, with its key, time and reason.")
class Mutation(
    inbox.Mutations,
    players.Mutations,
    content.Mutations,
    packs.Mutations,
    webhooks.Mutations,
    accounts.Mutations,
):
    pass


class Schema(BaseSchema):
    def process_errors(
        self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None
    ) -> None:
        for error in errors:
            if isinstance(error.original_error, OperatorError):
                error.extensions = {"code": "REFUSED"}
            else:
                make_presentable(error)


schema = Schema(
    Query,
    Mutation,
    extensions=[lambda: MaxTokensLimiter(MAX_TOKENS), lambda: QueryDepthLimiter(MAX_DEPTH)],
)
