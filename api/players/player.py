"""Players as others see them."""

from enum import Enum
from typing import Annotated, Self
from uuid import UUID

import strawberry
from pydantic import TypeAdapter

from api.common.context import Info
from api.common.fields import about, argument, member, resolved
from api.common.ids import Cached, Node, global_id, part_id
from api.common.paging import BY_NAME, After, Connection, First, read_page
from api.common.texts import cut_texts
from domain.common.refusals import not_found
from domain.players import tables
from domain.players.bots import BOTS
from domain.players.lookup import find_players, search_players
from domain.thinklink.statistics import Statistics, statistics_of

_BY_ID = TypeAdapter(UUID)


@strawberry.enum(description="How well a bot plays.")
class BotStrength(Enum):
    EASY = member("easy", "It finds the obvious ideas.")
    MEDIUM = member("medium", "It finds about half of the board.")
    HARD = member("hard", "It finds most of the board.")


@strawberry.type(description="A player's record in ThinkLink. Practice is left out.")
class PlayerStatistics(Cached):
    rounds_played: int = about("Paid rounds that have ended, those in challenges included.")
    average_coverage: float = about("From 0 to 1.")
    best_payout: int = about("The largest gross payout.")
    challenges_won: int = about("Against anyone, bots included.")
    challenges_lost: int = about("Against anyone, bots included.")
    challenges_tied: int = about("Against anyone, bots included.")


@strawberry.type(description="Someone who plays.")
class Player(Node):
    player_id: strawberry.Private[UUID]
    username: str = about(
        'Unique, whatever its letter case; or "(deleted)". It may be in any script, so isolate '
        "its direction (as `<bdi>` does) inside other text."
    )
    is_guest: bool = about("True until the player registers, or signs in through another service.")
    is_bot: bool = about("Whether the server plays for it. Show this beside its name.")
    bot_strength: BotStrength | None = about("Null for a person.")

    @classmethod
    def of(cls, player: tables.Player) -> Self:
        strength = BOTS.get(player.player_id)
        return cls(
            id=global_id("player", player.player_id),
            player_id=player.player_id,
            username=player.username,
            is_guest=player.is_guest and not strength,
            is_bot=bool(strength),
            bot_strength=BotStrength[strength.name] if strength else None,
        )

    @resolved("Null for a bot.")
    async def statistics(self, info: Info) -> PlayerStatistics | None:
        if self.is_bot:
            return None
        found = await info.context.load(statistics_of, self.player_id)
        return PlayerStatistics(id=part_id("statistics", self.id), **vars(found or Statistics()))


async def find_player(info: Info, player_id: UUID | None) -> Player | None:
    found = await info.context.load(find_players, player_id) if player_id else None
    return Player.of(found) if found else None


async def get_player(info: Info, player_id: UUID) -> Player:
    if player := await find_player(info, player_id):
        return player
    raise not_found("player")


@strawberry.type
class OfPlayer:
    player_id: strawberry.Private[UUID]

    @resolved("Whose it is.")
    async def player(self, info: Info) -> Player:
        return await get_player(info, self.player_id)


@strawberry.type
class PlayerQueries:
    @resolved("Players in order of name. It needs a sign-in.")
    async def players(
        self,
        info: Info,
        search: Annotated[str, argument("The start of a name, in any letter case.")],
        first: First = None,
        after: After = None,
    ) -> Connection[Player]:
        await info.context.require_player()
        search = cut_texts(search)
        page = read_page(first, after, BY_NAME)
        found = await info.context.services.db.read(search_players, search, page.after, page.limit)
        return page.connection(found, lambda player: player.username_key, Player.of)

    @resolved("Others who made a request or held a subscription in the last minute, in no order.")
    async def online_players(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[Player]:
        viewer_id = await info.context.require_player()
        page = read_page(first, after, _BY_ID)
        ids = await info.context.runtime.presence.online(viewer_id, page.after, page.limit)
        found = await info.context.services.db.read(find_players, ids)
        return page.connection(ids, lambda id_: id_, lambda id_: Player.of(found[id_]))

    @resolved("From the weakest. Challenge one as any player; it accepts in a second or two.")
    async def bots(self, info: Info) -> list[Player]:
        found = await info.context.services.db.read(find_players, BOTS)
        return [Player.of(found[player_id]) for player_id in BOTS]
