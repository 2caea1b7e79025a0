"""Playing Sync Think."""

from collections.abc import Awaitable, Callable
from functools import partial
from uuid import UUID

import strawberry

from api.common.context import Info
from api.common.errors import Payload, UserError, mutation
from api.common.fields import about, idempotency_key, resolved
from api.common.ids import Cached, global_id, require_uuid
from api.players.of_viewer import OfViewer
from api.rooms.room import REMOVING, load_room
from api.sync_think.room import SyncRoom, find_room
from domain.common.refusals import Refusal
from domain.sync_think import rules
from domain.sync_think.commands import SyncThink
from domain.words.languages import LANGUAGES

RoomAction = Callable[[SyncThink, UUID, UUID, str | None], Awaitable[rules.SyncRoom | None]]


@strawberry.input(description="A new room's settings.")
class CreateSyncRoomInput:
    language: str | None = about(
        'An ISO 639-1 code from `syncRules`; "en" if absent.', default=None
    )
    synonyms: bool | None = about("Whether a judge matches synonyms. Off if absent.", default=None)
    idempotency_key: str | None = idempotency_key()


@strawberry.input(description="The room to join.")
class JoinSyncRoomInput:
    code: str = about("Letter case, spaces and dashes make no difference.")


@strawberry.input(description="The room to act on.")
class SyncRoomInput:
    room_id: strawberry.ID = about("Its id.")
    idempotency_key: str | None = idempotency_key()


@strawberry.input(description="The player to remove.")
class RemoveSyncPlayerInput(SyncRoomInput):
    player_id: strawberry.ID = about("Their id.")


@strawberry.input(description="A word for one level.")
class SubmitSyncWordInput:
    room_id: strawberry.ID = about("The room.")
    level: int = about("The level that the player saw, so that a late word never joins the next.")
    word: str = about("A word or phrase.")
    idempotency_key: str | None = idempotency_key()


@strawberry.type(description="The outcome of acting on a room.")
class SyncRoomPayload(Payload, OfViewer):
    room: SyncRoom | None = about("As it now stands, if the viewer has a seat in it.", default=None)


@strawberry.type(description="A language that a room can be in.")
class SyncLanguage:
    code: str = about("ISO 639-1.")
    name: str = about("In that language.")


@strawberry.type(description="The numbers that Sync Think is played by.")
class SyncRules(Cached):
    languages: list[SyncLanguage] = about("Those whose word forms the server knows.")
    synonyms_available: bool = about("Whether the server has a judge.")
    max_players: int = about("In one room.")
    max_length: int = about("The most characters in a word.")
    level_seconds: int = about("The time for each level.")
    level_points: list[int] = about("What a match scores at each level, from level 1.")
    synonym_share: float = about("The part of those points that a match of synonyms scores.")


@strawberry.type
class SyncQueries:
    @resolved("A room in which the viewer has a seat, or null.")
    async def sync_room(self, info: Info, id: strawberry.ID) -> SyncRoom | None:
        return await find_room(info, id)

    @resolved("The rules for new rooms. No sign-in is needed.")
    def sync_rules(self, info: Info) -> SyncRules:
        sync = info.context.runtime.sync_think
        return SyncRules(
            id=global_id("rules", "sync"),
            languages=[SyncLanguage(code=code, name=each.name) for code, each in LANGUAGES.items()],
            synonyms_available=sync.judge is not None,
            max_players=sync.rules.sync_max_players,
            max_length=sync.rules.sync_max_length,
            level_seconds=sync.rules.sync_level_seconds,
            level_points=[sync.rules.points_at(n + 1) for n in range(sync.rules.sync_levels)],
            synonym_share=sync.rules.sync_judge_share,
        )


@strawberry.type
class SyncMutations:
    @mutation("Opens a room, with the viewer as host.")
    async def create_sync_room(
        self, info: Info, input: CreateSyncRoomInput | None = None
    ) -> SyncRoomPayload:
        player_id, wanted = await info.context.require_player(), input or CreateSyncRoomInput()
        language = "en" if wanted.language is None else wanted.language
        sync = info.context.runtime.sync_think
        room = await sync.create(
            player_id, language, wanted.idempotency_key, synonyms=bool(wanted.synonyms)
        )
        return SyncRoomPayload(room=SyncRoom.of(room, player_id))

    @mutation("Takes a seat. During a game, only those who began it can come back.")
    async def join_sync_room(self, info: Info, input: JoinSyncRoomInput) -> SyncRoomPayload:
        context = info.context
        player_id = await context.require_player()
        room = await context.runtime.sync_think.join(context.address, player_id, input.code)
        return SyncRoomPayload(room=SyncRoom.of(room, player_id))

    @mutation("Gives up the viewer's seat.")
    async def leave_sync_room(self, info: Info, input: SyncRoomInput) -> SyncRoomPayload:
        return await _act(info, input, SyncThink.leave)

    @mutation("For the host: seats the bot, so that one person can play.")
    async def add_sync_bot(self, info: Info, input: SyncRoomInput) -> SyncRoomPayload:
        return await _act(info, input, partial(SyncThink.seat_bot, seated=True))

    @mutation("For the host: sends the bot away.")
    async def remove_sync_bot(self, info: Info, input: SyncRoomInput) -> SyncRoomPayload:
        return await _act(info, input, partial(SyncThink.seat_bot, seated=False))

    @mutation(REMOVING)
    async def remove_sync_player(self, info: Info, input: RemoveSyncPlayerInput) -> SyncRoomPayload:
        player_id = require_uuid("player", input.player_id, "player_id")
        return await _act(info, input, partial(SyncThink.remove, player_id=player_id))

    @mutation("For the host: starts a game, or a rematch once one has finished.")
    async def start_sync_room(self, info: Info, input: SyncRoomInput) -> SyncRoomPayload:
        return await _act(info, input, SyncThink.start)

    @mutation("Gives or changes the viewer's secret word. Sending it twice changes nothing.")
    async def submit_sync_word(self, info: Info, input: SubmitSyncWordInput) -> SyncRoomPayload:
        submit = partial(SyncThink.submit_word, level=input.level, text=input.word)
        return await _act(info, input, submit)


async def _act(
    info: Info, input: SyncRoomInput | SubmitSyncWordInput, command: RoomAction
) -> SyncRoomPayload:
    player_id, errors = await info.context.require_player(), []
    room_id = require_uuid("room", input.room_id, "room_id")
    sync = info.context.runtime.sync_think
    try:
        room = await command(sync, player_id, room_id, input.idempotency_key)
    except Refusal as refusal:
        room, errors = await load_room(info, sync, player_id, room_id), [UserError.of(refusal)]
    view = SyncRoom.of(room, player_id) if room and player_id in room.seats else None
    return SyncRoomPayload(room=view, user_errors=errors)
