"""One server to a database, unless PostgreSQL and Redis join several."""

import asyncio
from contextlib import ExitStack

from adapters.errors import OperatorError
from adapters.locks import acquire
from adapters.settings import Settings

_HANDOVER_SECONDS = 3  # for a server that is stopping as this one starts


async def claim_database(settings: Settings) -> ExitStack:
    """The claim lasts until the result is closed."""
    claim, url = ExitStack(), settings.database
    if settings.redis_url and url.get_backend_name() != "sqlite":
        return claim
    try:
        async with asyncio.timeout(_HANDOVER_SECONDS):
            claim.callback(await acquire(url, "serve"))
    except TimeoutError:
        raise OperatorError(
            f"Another ThinkLink server is using {url.database}, and two would not share their "
            "live updates or rate limits. Use that one, stop it, or run both on PostgreSQL with "
            "THINKLINK_REDIS_URL."
        ) from None
    return claim
