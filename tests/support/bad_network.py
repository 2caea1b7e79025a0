"""A loopback proxy that is as unkind to GraphQL as a phone's network, in an order set by a seed."""

import asyncio
import re
from contextlib import closing, suppress
from enum import Enum, auto
from random import Random

LONGEST_DELAY = 0.6


class Fate(Enum):
    SERVED = auto()
    REQUEST_DELAYED = auto()
    REQUEST_DROPPED = auto()
    REPLY_DELAYED = auto()
    REPLY_DROPPED = auto()


def shuffled_forever(items, random):
    """Unlike dice, it soon deals every item, and never a long run of one."""
    while True:
        yield from random.sample(items, len(items))


class BadNetwork:
    def __init__(self, server_port, seed):
        self.server_port = server_port
        self.random = Random(seed)
        self.carries_mutations = asyncio.Event()
        self.carries_mutations.set()
        # Apart, so that how often a page polls has no say in what befalls its moves.
        self._mutation_fates = shuffled_forever(list(Fate), Random(seed))
        self._query_fates = shuffled_forever([*Fate, *[Fate.SERVED] * 10], Random(seed))
        self._files, self._sockets, self._carrying = {}, set(), set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for task in self._carrying:
            task.cancel()
        await asyncio.gather(*self._carrying, return_exceptions=True)

    def cut_sockets(self):
        while self._sockets:
            self._sockets.pop().transport.abort()

    def _accept(self, reader, writer):
        self._carrying.add(asyncio.create_task(self._carry(reader, writer)))

    async def _carry(self, reader, writer):
        with closing(writer), suppress(OSError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            if b"upgrade: websocket" in head.lower():
                return await self._tunnel(head, reader, writer)
            head = re.sub(rb"(?im)^(connection|if-[\w-]+):.*\n", b"", head)
            head = head.replace(b"\r\n", b"\r\nConnection: close\r\n", 1)
            if length := re.search(rb"(?im)^content-length: (\d+)", head):
                writer.write(await self._mistreat(head + await reader.readexactly(int(length[1]))))
            else:
                writer.write(await self._file(head))
            return await writer.drain()

    async def _mistreat(self, request):
        is_mutation = b'"query":"mutation' in request
        fate = next(self._mutation_fates if is_mutation else self._query_fates)
        if is_mutation:
            await self.carries_mutations.wait()
        if fate is Fate.REQUEST_DROPPED:
            return b""
        delay = self.random.uniform(0, LONGEST_DELAY)
        await asyncio.sleep(delay if fate is Fate.REQUEST_DELAYED else 0)
        reply = await self._ask(request)
        await asyncio.sleep(delay if fate is Fate.REPLY_DELAYED else 0)
        return b"" if fate is Fate.REPLY_DROPPED else reply

    async def _file(self, request):
        """Kept, as a browser would keep it, so that a page can reload while the server is down."""
        path = request.split()[1]
        if not self._files.get(path):
            self._files[path] = await self._ask(request)
        return self._files[path]

    async def _ask(self, request):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.server_port)
        with closing(writer):
            writer.write(request)
            return await reader.read()

    async def _tunnel(self, head, from_page, to_page):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server_port)
        to_server.write(head)
        self._sockets.add(to_page)
        await asyncio.gather(_pipe(from_page, to_server), _pipe(from_server, to_page))


async def _pipe(reader, writer):
    with closing(writer), suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
