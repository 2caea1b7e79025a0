"""What a play of any category game shows."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import Enum
from typing import TYPE_CHECKING, Any, Self
from uuid import UUID

import strawberry

from api.categories.judge import Verdict
from api.common.fields import about, member
from api.common.ids import Node, global_id
from api.rooms.room import RoomStatus
from domain.categories.catalog import catalog
from domain.categories.decks.dealer import Group
from domain.categories.runner.play import PlayRoom
from domain.rooms.room import Status

GAMES = catalog({})

if TYPE_CHECKING:
    CategoryGame = Enum
else:
    CategoryGame = strawberry.enum(
        Enum(
            "CategoryGame", {game.name.upper(): member(game.name, game.summary) for game in GAMES}
        ),
        description="A game with a model as judge. Expect new members.",
    )


@strawberry.interface(description="One go at a category game. Only its players can see it.")
class CategoryPlay(Node):
    game: CategoryGame = about("Which game it is.")
    version: int = about("Rises with each change.")
    status: RoomStatus = about("Only a game for several players, such as Heist, has a lobby.")
    score: int = about("The viewer's, or their team's.")
    day: date | None = about("For a daily game, the UTC day on which it was dealt.")
    practice: bool = about(
        "Whether it is left off the leaderboard, in a game that ranks only a day's first play."
    )
    remaining_ms: int | None = about("Of the game, the day or Heist's phase. Null unless playing.")
    judging: bool = about("Whether a move is with the judge. The game's clocks then stand still.")
    verdicts: list[Verdict] = about("On the latest move that went to the judge, once it has any.")
    doubts_left: int = about(
        "How many more moves the judge may be unsure of at no cost. An accepted move gives one "
        "back. In Heist each turn has its own."
    )
    turned_down: list[Verdict] = about(
        "The latest 50 verdicts that were rejections or doubts, in order, for `reportRuling`."
    )


@strawberry.type(description="Words under a category.")
class WordGroup:
    category: str = about("In lower case.")
    words: list[str] = about("In lower case.")

    @classmethod
    def of(cls, group: Group) -> Self:
        return cls(category=group.category, words=list(group.words))


@dataclass(frozen=True)
class PlayContext:
    """A play as it stands for one viewer at one moment."""

    game: str
    room: PlayRoom
    viewer_id: UUID
    now: datetime
    score: int

    @property
    def is_finished(self) -> bool:
        return self.room.status is Status.FINISHED

    @property
    def elapsed(self) -> float:
        return self.room.game.stopwatch.elapsed(self.now)

    def ms_until(self, mark: float) -> int:
        return max(round((mark - self.elapsed) * 1000), 0)

    @property
    def common(self) -> dict[str, Any]:
        """The fields of `CategoryPlay`."""
        room, play = self.room, self.room.game
        return {
            "id": global_id(self.game, room.id),
            "game": CategoryGame.__members__[self.game.upper()],
            "version": room.version,
            "status": RoomStatus[room.status.name],
            "score": self.score,
            "day": play.day,
            "practice": play.is_practice,
            "remaining_ms": self._remaining_ms,
            "judging": bool(play.stopwatch.holds),
            "verdicts": Verdict.all_of(play.verdicts),
            "doubts_left": play.doubts.left,
            "turned_down": Verdict.all_of(play.turned_down),
        }

    @property
    def _remaining_ms(self) -> int | None:
        room, play = self.room, self.room.game
        if room.status is not Status.PLAYING or room.closes_at is None:
            return None
        mark = play.stopwatch.limit or play.state.due
        return self.ms_until(mark or self.elapsed + (room.closes_at - self.now).total_seconds())
