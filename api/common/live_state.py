"""Live state. A hint only wakes a subscription; what it sends is read from SQL."""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import nullcontext
from datetime import datetime, timedelta
from typing import TypeVar
from uuid import UUID

from adapters import metrics
from adapters.errors import UnavailableError
from adapters.events import Events
from api.common.context import Info
from api.common.costs import READ
from domain.common.limits import Caller

State = TypeVar("State")

# Bounds the wait after a lost hint, and how long a revoked token keeps a subscription open.
_RECHECK_SECONDS = (20, 30)
_OUTAGE_SECONDS = 1


async def follow(
    info: Info,
    topic: Callable[[UUID], str],
    read: Callable[[UUID], Awaitable[State]],
    due_at: Callable[[State], datetime | None] = lambda _: None,
    events: Events | None = None,
) -> AsyncGenerator[State, None]:
    """Yields the state now, and again whenever it may have changed.

    The topic is one of `events`, for a reader that passes on only some of the database's hints.
    """
    context = info.context
    db = context.services.db
    player_id = await context.require_player()
    caller = Caller(context.address, player_id)
    document = info.operation.loc.source.body if info.operation.loc else ""
    with (
        context.services.limiter.holding_subscription(caller, document),
        metrics.SUBSCRIPTIONS.track_inprogress(),
        (events or db.events).watch(topic(player_id)) as watch,
        # A ban closes a socket whole. An event stream has to wake, to find its token refused.
        nullcontext() if context.is_socket else context.runtime.bans.on_ban(player_id, watch.wake),
    ):
        while True:
            # The server closes sockets itself, but it would wait for an event stream to end.
            if db.events.is_stopping and not context.is_socket:
                raise UnavailableError("the server is stopping")
            # Events cost what replies do. Past the budget they come late, and none is lost.
            if past_budget := context.services.limiter.charge(caller, READ):
                await asyncio.sleep((past_budget.retry_after or timedelta()).total_seconds())
            try:
                state = await read(player_id)
                await context.require_player()  # after the read: nothing newer than a sign-out goes
            except UnavailableError:
                await watch.wait(_OUTAGE_SECONDS)
                continue
            yield state
            # On a whole second, so that many subscriptions' reads fall into one batch.
            wait = context.services.random.randint(*_RECHECK_SECONDS) - time.monotonic() % 1
            if deadline := due_at(state):
                wait = min(wait, max((deadline - db.clock()).total_seconds(), 0) + 0.01)
            await watch.wait(wait)
