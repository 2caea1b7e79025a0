"""How the service is doing."""

import strawberry


@strawberry.type
class Queries:
    pass
