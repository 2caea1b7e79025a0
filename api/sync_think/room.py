"""A Sync Think room as one of its players sees it. This is the one filter on secret words."""

from datetime import datetime
from enum import Enum
from typing import Self
from uuid import UUID

import strawberry

from api.common.context import Info
from api.common.fields import about, member, resolved
from api.common.ids import Node, global_id, uuid_in
from api.players.player import OfPlayer
from api.rooms.room import AWAY, RoomStatus, load_room
from domain.sync_think import rules
from domain.sync_think.tree import grow_tree


@strawberry.enum(description="Why words counted as one.")
class SyncMatchKind(Enum):
    EXACT = member("exact", "The same, but for case, spacing, punctuation or an article.")
    WORD_FORM = member("word_form", "Forms of one word, such as drive and drove.")
    JUDGE = member("judge", "A chat model called them synonyms. These score less.")


@strawberry.type(description="A player's place in a room.")
class SyncSeat(OfPlayer):
    is_host: bool = about("The host starts games. It passes on when they leave or are away.")
    is_away: bool = about(AWAY)
    has_answered: bool = about("Whether their word for this level is in.")
    matched: bool = about("Whether they have matched in this game, and so finished.")
    score: int = about("In this game.")


@strawberry.type(description="A word that has been revealed.")
class SyncWord(OfPlayer):
    text: str = about("As typed.")


@strawberry.type(description="One player's word at one level, or the words that made a match.")
class SyncNode:
    index: int = about("Its place in `tree`.")
    parent: int | None = about("The index of the node that its player went on to. Null at a root.")
    level: int = about("0 for an opening word.")
    words: list[SyncWord] = about("One, or one for each player in a match.")
    match: SyncMatchKind | None = about("Null unless it is a match.")
    points: int = about("What each player in the match scored.")


@strawberry.type(description="A level that is over.")
class SyncLevel:
    number: int = about("From 0.")
    level_words: list[str] = about("The two words that it showed. Empty at level 0.")
    judge_failed: bool = about("Whether the judge was asked in vain, leaving word forms to decide.")


@strawberry.type(description="Players who converge on one word. Only they can see it.")
class SyncRoom(Node):
    game: strawberry.Private[rules.Game]
    code: str = about("For `joinSyncRoom`.")
    version: int = about("Rises by one with each change.")
    status: RoomStatus = about("Where it stands.")
    closed: bool = about("True for good once it has been abandoned.")
    language: str = about("Its ISO 639-1 code.")
    synonyms: bool = about("Whether a judge matches synonyms.")
    level: int = about("The level being played, or the last that was. 0 is the opening word.")
    last_level: int = about("The level after which a game ends.")
    level_words: list[str] = about("The two words to link. Empty at level 0 and between games.")
    level_ends_at: datetime | None = about("When the words in are revealed, at the latest.")
    judging: bool = about("Whether the level has closed, and waits for the judge.")
    my_word: str | None = about("The viewer's own word for this level. It can still be changed.")
    seats: list[SyncSeat] = about("In order of arrival.")

    @classmethod
    def of(cls, room: rules.SyncRoom, viewer_id: UUID) -> Self:
        game, level = room.game, room.game.level
        secret = level.words if level else {}
        groups = {seat: game.group_of(seat) for seat in room.seats}
        return cls(
            id=global_id("room", room.id),
            game=game,
            code=room.code,
            version=room.version,
            status=RoomStatus[room.status.name],
            closed=room.is_closed,
            language=game.language,
            synonyms=game.synonyms,
            level=level.number if level else max(len(game.played) - 1, 0),
            last_level=game.rules.sync_levels,
            level_words=[word.text for word in level.shown] if level else [],
            level_ends_at=game.ends_at,
            judging=game.is_judging,
            my_word=secret[viewer_id].text if viewer_id in secret else None,
            seats=[
                SyncSeat(
                    player_id=seat,
                    is_host=seat == room.host_id,
                    is_away=seat in room.away,
                    has_answered=seat in secret,
                    matched=group is not None,
                    score=group.points if group else 0,
                )
                for seat, group in groups.items()
            ],
        )

    @resolved("The latest game's levels that are over.")
    def levels(self) -> list[SyncLevel]:
        return [
            SyncLevel(
                number=level.number,
                level_words=[word.text for word in level.shown],
                judge_failed=level.judge_failed,
            )
            for level in self.game.played
        ]

    @resolved("Those levels' words, from the leaves at level 0 to each match at a root.")
    def tree(self) -> list[SyncNode]:
        return [
            SyncNode(
                index=node.index,
                parent=node.parent,
                level=node.level,
                words=[SyncWord(player_id=who, text=text) for who, text in node.words.items()],
                match=SyncMatchKind[node.group.kind.name] if node.group else None,
                points=node.group.points if node.group else 0,
            )
            for node in grow_tree(self.game.played)
        ]


async def find_room(info: Info, id_: str) -> SyncRoom | None:
    room_id = uuid_in("room", id_)
    if room_id and (player_id := await info.context.player_id()):
        room = await load_room(info, info.context.runtime.sync_think, player_id, room_id)
        return SyncRoom.of(room, player_id) if room else None
    return None
