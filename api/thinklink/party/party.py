"""A party as its host or one of its players sees it."""

from datetime import datetime, timedelta
from enum import Enum
from typing import Annotated, Self
from uuid import UUID

import segno
import strawberry

from api.common.context import Info
from api.common.costs import READ, charge
from api.common.fields import about, argument, member, resolved
from api.common.ids import Cached, Node, global_id, uuid_in
from api.rooms.room import AWAY, load_room
from api.thinklink.party.prompt import PartyPrompt
from domain.common.refusals import Code, Refusal
from domain.thinklink.party.results import results_csv
from domain.thinklink.party.rules import IDLE, AnyParty
from domain.thinklink.party.view import PartyView, Standing

_LONGEST_LINK = 200  # bytes
_QR_CODE_COST = 5_000
_CSV_COST = 15_000


@strawberry.enum(description="What a party is doing.")
class PartyPhase(Enum):
    LOBBY = member("lobby", "Players gather.")
    GUESSING = member("guessing", "Until the time is up, or every player has finished.")
    REVEAL = member("reveal", "The board is turned over, a tile at a time.")
    STANDINGS = member("standings", "It waits for the host, who may accept guesses.")
    FINISHED = member("finished", "No more prompts come. The host can still accept guesses.")


@strawberry.type(description="A player's place in a party.")
class PartyStanding(Cached):
    player_id: strawberry.ID = about("For `removePartyPlayer`.")
    name: str = about("In this party, where it is unique. It may be in any script.")
    rank: int = about("From 1. Equal points share a rank.")
    points: int = about("Over all the prompts so far, the current one included.")
    prompt_points: int = about("At the current prompt. This is their live bar.")
    strikes: int = about("At the current prompt.")
    guess_count: int = about("At the current prompt.")
    is_finished: bool = about("Whether they have no guesses left at the current prompt.")
    is_away: bool = about(f"{AWAY} Also true for one who has left.")

    @classmethod
    def of(cls, standing: Standing, room: AnyParty) -> Self:
        return cls(
            id=global_id("standing", f"{room.id.hex}_{standing.player_id.hex}"),
            player_id=global_id("player", standing.player_id),
            name=standing.name,
            rank=standing.rank,
            points=standing.points,
            prompt_points=standing.prompt_points,
            strikes=standing.strikes,
            guess_count=standing.guess_count,
            is_finished=standing.is_finished,
            is_away=standing.player_id in room.away or standing.player_id not in room.seats,
        )


@strawberry.type(description="Players on one prompt at a time, for points. Only they can see it.")
class Party(Node):
    view: strawberry.Private[PartyView]
    viewer_id: strawberry.Private[UUID]
    code: str = about("For `joinParty`.")
    phase: PartyPhase = about("What it is doing.")
    step: int = about("Rises with each change of phase or prompt. Pass it to `advanceParty`.")
    closed: bool = about(
        f"True for good once its host has left, or nobody has acted for {IDLE.seconds // 3600} "
        "hours. Its results can still be read."
    )
    is_host: bool = about("Whether the viewer opened it. That is never handed on.")
    pack_name: str | None = about("Null if it plays every public pack.")
    prompt_count: int = about("How many it plays. It is never more than the pack has.")
    seconds: int = about("The time for each prompt.")
    is_paused: bool = about("Whether the host has stopped the clock.")
    ends_at: datetime | None = about("When the guessing or the reveal ends, unless it is paused.")
    player_count: int = about("The length of `standings`.")

    @classmethod
    def of(cls, view: PartyView, viewer_id: UUID) -> Self:
        room, party = view.room, view.room.game
        return cls(
            id=global_id("party", room.id),
            view=view,
            viewer_id=viewer_id,
            code=room.code,
            phase=PartyPhase[party.phase.name],
            step=party.step,
            closed=room.is_closed,
            is_host=viewer_id == room.host_id,
            pack_name=party.pack_name,
            prompt_count=party.prompt_count,
            seconds=party.seconds,
            is_paused=party.paused_with is not None,
            ends_at=party.ends_at,
            player_count=len(view.scores.standings),
        )

    @resolved("What is left of the guessing or the reveal, paused or not.")
    def remaining_ms(self, info: Info) -> int | None:
        left = self.view.room.game.time_left(info.context.services.db.clock())
        return None if left is None else left // timedelta(milliseconds=1)

    @resolved("The current prompt, or the last. Null in the lobby, and for one that was skipped.")
    async def prompt(
        self,
        info: Info,
        number: Annotated[int | None, argument("For the host: an earlier one.")] = None,
    ) -> PartyPrompt | None:
        view, room = self.view, self.view.room
        if number in {None, room.game.number}:
            return PartyPrompt.of(room, view.scores, view.tiles_turned, self.viewer_id)
        if not (number and self.is_host and room.game.is_revealed(number)):
            return None
        charge(2 * READ + 4 * self.player_count)
        views = info.context.runtime.party_feeds.views
        scores = await info.context.services.db.read(views.scores, room, number)
        return PartyPrompt.of(room, scores, None, self.viewer_id)

    @resolved("The players, best first.")
    def standings(
        self, first: Annotated[int | None, argument("Only so many.")] = None
    ) -> list[PartyStanding]:
        best = list(self.view.scores.standings.values())[: None if first is None else max(first, 0)]
        return [PartyStanding.of(each, self.view.room) for each in best]

    @resolved("The viewer's own place. Null for a host who does not play.")
    def me(self) -> PartyStanding | None:
        standing = self.view.scores.standings.get(self.viewer_id)
        return PartyStanding.of(standing, self.view.room) if standing else None

    @resolved("For the host: the results of the revealed prompts, safe to open in a spreadsheet.")
    async def results_csv(self, info: Info) -> str | None:
        if not self.is_host:
            return None
        charge(_CSV_COST)
        game = info.context.thinklink
        return await game.db.read(results_csv, game, self.view.room)

    @resolved('A QR code with its margin, as rows in which "1" is a dark square and "0" a light.')
    def qr_code(
        self, link: Annotated[str, argument("The page of your client that joins this party.")]
    ) -> list[str]:
        if len(encoded := link.encode(errors="replace")) > _LONGEST_LINK:
            raise Refusal(
                Code.INVALID_INPUT,
                "A link has at most {most} bytes.",
                reason="LONG_LINK",
                most=_LONGEST_LINK,
            )
        charge(_QR_CODE_COST)
        return ["".join(map(str, row)) for row in segno.make_qr(encoded, error="m").matrix_iter()]


async def load_view(info: Info, player_id: UUID, room_id: UUID) -> PartyView | None:
    runtime = info.context.runtime
    if await load_room(info, runtime.parties, player_id, room_id) is None:
        return None
    view = await info.context.load(runtime.party_feeds.views.of, room_id)
    charge(len(view.scores.standings) if view else 0)
    return view if view and player_id in view.room.seats else None


async def load_party(info: Info, player_id: UUID, room_id: UUID) -> Party | None:
    view = await load_view(info, player_id, room_id)
    return Party.of(view, player_id) if view else None


async def find_party(info: Info, id_: str) -> Party | None:
    room_id = uuid_in("party", id_)
    if room_id and (player_id := await info.context.player_id()):
        return await load_party(info, player_id, room_id)
    return None
