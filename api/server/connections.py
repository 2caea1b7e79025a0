"""Closes the connections that would use up a process's descriptors or memory.

Uvicorn times only the silence between two requests, and has no limit on a request's head.
"""

import asyncio
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from api.server.addresses import network_of

SECONDS_TO_SEND = 15
MAX_HEAD_BYTES = 64 * 1024
MAX_PIPELINED = 16
MAX_PIECES = 2000  # small ones, of one request's body
MAX_FRAMES = 1000  # on one socket, in _FRAME_SECONDS
MAX_UNFINISHED = 2000  # each can hold a body's worth of memory

_SMALL_PIECE = 1024
_FRAME_SECONDS = 10
_BYTES_PARSED_AT_ONCE = 8192
_MOST_DESCRIPTORS = 65_536
_SPARE_DESCRIPTORS = 256  # for databases, models and static files

Transport = asyncio.Transport


class _ByAddress:
    """Connections, oldest first under each address."""

    def __init__(self) -> None:
        self.of: dict[str, dict[Transport, Any]] = {}
        self.count = 0

    def add(self, address: str, transport: Transport, note: object = None) -> None:
        self.of.setdefault(address, {})[transport] = note
        self.count += 1

    def remove(self, address: str, transport: Transport) -> Any:
        if transport not in (held := self.of.get(address, {})):
            return None
        self.count -= 1
        if len(held) == 1:
            del self.of[address]
        return held.pop(transport)

    @property
    def busiest(self) -> str:
        return max(self.of, key=lambda address: len(self.of[address]))


class Connections:
    """When there are too many, the address that holds the most gives one up."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._open = _ByAddress()
        self._unfinished = _ByAddress()  # those that owe a request, each with its timer

    def opened(self, address: str, transport: Transport) -> None:
        self._open.add(address, transport)
        self.expect_request(address, transport)
        if self._open.count > self._most:
            self._drop_oldest(self._open.busiest)

    def expect_request(self, address: str, transport: Transport) -> None:
        if transport not in self._unfinished.of.get(address, ()):
            timer = asyncio.get_running_loop().call_later(SECONDS_TO_SEND, transport.abort)
            self._unfinished.add(address, transport, timer)
            if self._unfinished.count > MAX_UNFINISHED:
                self._drop_oldest(self._unfinished.busiest)

    def got_request(self, address: str, transport: Transport) -> None:
        if timer := self._unfinished.remove(address, transport):
            timer.cancel()

    def closed(self, address: str, transport: Transport) -> None:
        self.got_request(address, transport)
        self._open.remove(address, transport)

    def _drop_oldest(self, address: str) -> None:
        held: Mapping[Transport, Any] = self._unfinished.of.get(address) or self._open.of[address]
        transport = next(iter(held))
        self.closed(address, transport)
        transport.abort()


@cache
def _connections() -> Connections:
    descriptors = _MOST_DESCRIPTORS
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = descriptors if hard == resource.RLIM_INFINITY else min(descriptors, hard)
        with suppress(ValueError):  # macOS has a lower ceiling than it reports
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        descriptors = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return Connections(max(descriptors - _SPARE_DESCRIPTORS, descriptors // 2))


def _address(client: tuple[str, int] | None) -> str:
    return network_of(client[0]) if client else ""


class LimitedHttp(HttpToolsProtocol):
    def connection_made(self, transport: Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._address, self._head_bytes = _address(self.client), 0
        _connections().opened(self._address, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        _connections().closed(self._address, self.transport)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > MAX_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")

    def on_headers_complete(self) -> None:
        size = len(self.url) + sum(len(name) + len(value) for name, value in self.headers)
        if size > MAX_HEAD_BYTES or len(self.pipeline) >= MAX_PIPELINED:
            raise ValueError  # the parser stops, and uvicorn answers with a 400
        self._head_bytes = self._small_pieces = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        self._small_pieces += len(body) < _SMALL_PIECE
        if self._small_pieces > MAX_PIECES:
            raise ValueError
        super().on_body(body)

    def on_message_complete(self) -> None:
        super().on_message_complete()
        if self._is_answering:
            _connections().got_request(self._address, self.transport)

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if not self._is_answering:
            _connections().expect_request(self._address, self.transport)

    def handle_websocket_upgrade(self) -> None:
        _connections().got_request(self._address, self.transport)
        super().handle_websocket_upgrade()

    @property
    def _is_answering(self) -> bool:
        return bool(self.cycle) and not (self.cycle.more_body or self.cycle.response_complete)


class LimitedSocket(WebSocketsSansIOProtocol):
    _frames, _counted_from = 0, 0.0

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), _BYTES_PARSED_AT_ONCE):
            if not self.transport.is_closing():
                super().data_received(data[start : start + _BYTES_PARSED_AT_ONCE])

    def send_receive_event_to_app(self) -> None:
        try:
            if self.curr_msg_data_type == "text":
                b"".join(self.frames).decode()
        except UnicodeDecodeError:  # uvicorn would log a traceback
            self.transport.abort()
        else:
            super().send_receive_event_to_app()

    def handle_events(self) -> None:
        if self.loop.time() > self._counted_from + _FRAME_SECONDS:
            self._frames, self._counted_from = 0, self.loop.time()
        self._frames += len(self.conn.events)
        if self._frames > MAX_FRAMES:
            self.transport.abort()
        else:
            super().handle_events()

    def connection_lost(self, exc: Exception | None) -> None:
        _connections().closed(_address(self.client), self.transport)
        super().connection_lost(exc)
