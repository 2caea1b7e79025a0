"""Text that waits for review, and reports."""

import strawberry


@strawberry.type
class Queries:
    pass


@strawberry.type
class Mutations:
    pass
