"""Players."""

import strawberry

from api.operator.context import mutation


@strawberry.type
class Queries:
    pass


@strawberry.type
class Mutations:
    @mutation("To be replaced by the first real mutation.")
    def placeholder(self, reason: str) -> bool:
        return True
