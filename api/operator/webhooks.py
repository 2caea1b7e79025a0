"""Webhooks."""

import strawberry


@strawberry.type
class Queries:
    pass


@strawberry.type
class Mutations:
    pass
