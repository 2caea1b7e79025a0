"""What a graphql-transport-ws socket must do to stay open."""

from contextlib import ExitStack, suppress
from typing import Any

from starlette.websockets import WebSocketDisconnect
from strawberry.asgi import ASGIWebSocketAdapter
from strawberry.subscriptions.protocols.graphql_transport_ws.handlers import (
    BaseGraphQLTransportWSHandler,
)

from adapters import metrics
from adapters.errors import UnavailableError
from api.common.context import Context, bearer_token
from domain.common.refusals import Code, Refusal
from domain.players.bans import banned

_LONGEST_REASON = 120  # bytes, which is what a close frame holds
_FORBIDDEN = 4403
_TRY_AGAIN_LATER = 1013


class SocketAdapter(ASGIWebSocketAdapter):
    async def close(self, code: int, reason: str) -> None:
        """A reason may quote the client."""
        await super().close(code, reason.encode()[:_LONGEST_REASON].decode(errors="ignore"))


class SocketHandler(BaseGraphQLTransportWSHandler[Context, None]):
    async def handle(self) -> None:
        with ExitStack() as self._held, metrics.SOCKETS.track_inprogress():
            await super().handle()

    async def handle_message(self, message: Any) -> None:
        if _is_well_formed(message):
            await super().handle_message(message)
        else:
            await self.handle_invalid_message("Failed to parse message")

    async def handle_connection_init(self, message: Any) -> None:
        """Only a player may hold a socket. Each operation checks the token again."""
        payload = message.get("payload") or {}
        if not self.connection_init_received:
            for name, value in payload.items():
                if name.lower() == "authorization" and isinstance(value, str):
                    self.context.token = bearer_token(value)
            try:
                player_id = await self.context.require_player()
                self._held.enter_context(self.context.services.limiter.holding_socket(player_id))
                self._held.enter_context(self.context.runtime.bans.on_ban(player_id, self._on_ban))
            except Refusal as refusal:
                is_final = refusal.code in {Code.UNAUTHENTICATED, Code.BANNED}
                code = _FORBIDDEN if is_final else _TRY_AGAIN_LATER
                await self.websocket.close(code, refusal.message)
                return
            except UnavailableError:
                await self.websocket.close(_TRY_AGAIN_LATER, "The database is out of reach.")
                return
        await super().handle_connection_init({"type": "connection_init", "payload": payload})

    def _on_ban(self) -> None:
        self.context.services.background.start(self._close_as_banned())

    async def _close_as_banned(self) -> None:
        await self.shutdown()  # or an operation might write to the closed socket
        with suppress(RuntimeError, WebSocketDisconnect):  # it has closed meanwhile
            await self.websocket.close(_FORBIDDEN, banned().message)


def _is_well_formed(message: Any) -> bool:
    if not isinstance(message, dict) or not isinstance(message.get("id", ""), str):
        return False
    payload = message.get("payload") or {}
    return (
        isinstance(payload, dict)
        and isinstance(payload.get("variables"), dict | None)
        and isinstance(payload.get("operationName"), str | None)
        and (message.get("type") != "subscribe" or isinstance(payload.get("query"), str))
    )
