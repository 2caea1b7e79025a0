"""Clients that resend as docs/clients.md tells them to, to whichever server answers."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any
from uuid import uuid4

import httpx2
from graphql import GraphQLSchema, build_schema, get_named_type
from websockets.exceptions import WebSocketException

from benchmarks.faults.record import Record
from benchmarks.light_client import Json, address_of
from tests.support.live import over_socket
from tests.support.processes import ROOT

PATIENCE_SECONDS = 180  # whatever takes longer is stuck, even on a busy machine

_RESEND_SECONDS = 0.25
_ERRORS = "userErrors { code retryAfterMs }"


@dataclass(frozen=True)
class Venue:
    """What all the players share."""

    http: httpx2.AsyncClient
    urls: list[str]
    operator_key: str
    thinking_seconds: float  # before a move, on average
    dice: Random
    record: Record

    async def guest(self) -> "Player":
        player = Player(self)
        while not player.token:
            entered = await player.move("signInAsGuest", "token viewer { player { id } }")
            player.token = entered["token"] or ""
        player.id = entered["viewer"]["player"]["id"]
        return player

    async def operate(self, query: str, **variables: object) -> Json:
        return await Player(self, self.operator_key, "/operator/graphql").ask(query, **variables)


@dataclass
class Player:
    venue: Venue
    token: str = ""
    path: str = "/graphql"
    id: str = ""

    @property
    def headers(self) -> dict[str, str]:
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return bearer | {"X-Forwarded-For": address_of(self.token)}

    async def move(self, name: str, selection: str = "", /, **fields: object) -> Json:
        """A mutation's payload. It is sent with a key if it takes one."""
        await asyncio.sleep(self.venue.dice.uniform(0, 2 * self.venue.thinking_seconds))
        input_type: Any = get_named_type(_mutations()[name].args["input"].type)
        if "idempotencyKey" in input_type.fields:
            fields["idempotencyKey"] = str(uuid4())
        query = f"mutation($in: {input_type}!) {{ {name}(input: $in) {{ {selection} {_ERRORS} }} }}"
        return await self.ask(query, **{"in": fields})

    async def ask(self, query: str, **variables: object) -> Json:
        """The operation's one field, from the first answer that is not "try again"."""
        body = {"query": query, "variables": variables}
        async with _within_patience(f"no answer to {body}"):
            while (answer := await self._try(body)) is None:
                self.venue.record.retries += 1
                await asyncio.sleep(_RESEND_SECONDS)
        return answer

    async def _try(self, body: Json) -> Json | None:
        url = self.venue.dice.choice(self.venue.urls) + self.path
        try:
            reply = (await self.venue.http.post(url, json=body, headers=self.headers)).json()
        except httpx2.TransportError:
            return None
        if errors := reply.get("errors"):
            if not all(_is_passing(each.get("extensions", {})) for each in errors):
                raise UnexpectedError(f"{errors} in answer to {body}")
            return None
        answer: Json = next(iter(reply["data"].values()))
        return None if any(map(_is_passing, answer.get("userErrors", ()))) else answer

    @asynccontextmanager
    async def watching(
        self,
        subscription: str,
        id_: str,
        is_last: Callable[[Json], bool],
        *,
        may_lose_seat: bool = False,
    ) -> AsyncIterator["Screen"]:
        """Leaving the block waits until the subscription has shown the end."""
        screen = Screen(is_last, may_lose_seat)
        following = asyncio.create_task(self._follow(subscription, id_, screen))
        try:
            yield screen
            async with _within_patience(f"{id_} never ended for its subscriber"):
                await following
        finally:
            following.cancel()

    async def _follow(self, subscription: str, id_: str, screen: "Screen") -> None:
        while True:
            url = self.venue.dice.choice(self.venue.urls)
            with suppress(OSError, EOFError, WebSocketException):
                async with over_socket(url, self, subscription, id=id_) as socket:
                    # No resubscribing on silence, which would hide a lost event.
                    while isinstance(sent := await socket.receive(), dict) and "errors" not in sent:
                        screen.state = sent["data"]["event"]
                        if screen.has_ended:
                            return
                    if "NOT_FOUND" in str(sent) and screen.may_lose_seat:
                        screen.state, screen.has_lost_seat = screen.state or {}, True
                        return
            await asyncio.sleep(_RESEND_SECONDS)


@dataclass
class Screen:
    """The latest event of a subscription."""

    is_last: Callable[[Json], bool]
    may_lose_seat: bool
    has_lost_seat: bool = False
    state: Json | None = None

    @property
    def has_ended(self) -> bool:
        return self.has_lost_seat or (self.state is not None and self.is_last(self.state))

    async def until(self, is_wanted: Callable[[Json], bool]) -> Json:
        """Or until the end."""
        async with _within_patience(f"a subscriber saw no progress from {self.state}"):
            while self.state is None or not (self.has_ended or is_wanted(self.state)):
                await asyncio.sleep(0.05)
        return self.state

    async def past(self, earlier: Json, stage_of: Callable[[Json], int]) -> Json:
        return await self.until(lambda state: stage_of(state) > stage_of(earlier))


class UnexpectedError(Exception):
    """Something that no fault excuses, after which the player cannot go on."""


def is_refused(payload: Json) -> bool:
    return bool(payload["userErrors"])


@asynccontextmanager
async def _within_patience(complaint: str) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            yield
    except TimeoutError:
        raise UnexpectedError(f"stuck: {complaint}") from None


def _is_passing(error: Json) -> bool:
    return bool(error.get("retryAfterMs")) or error.get("code") == "SERVICE_UNAVAILABLE"


@cache
def _mutations() -> Any:
    schema: GraphQLSchema = build_schema((ROOT / "schema.graphql").read_text(), assume_valid=True)
    return schema.mutation_type and schema.mutation_type.fields
