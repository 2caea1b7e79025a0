"""A game as a value, and what words and time do to it."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from random import Random
from uuid import UUID

from pydantic import Field

from domain.common.refusals import Code, Refusal
from domain.common.values import Value
from domain.players.bots import BOTS
from domain.rooms.room import Room, Status
from domain.words.word_forms import match_forms

FEWEST_PLAYERS = 2
MISSES_ALLOWED = 2

_BOT_THINKS = timedelta(seconds=2)
# Past the judge's own deadline, for when the process that asked it has died.
_JUDGE_GRACE = timedelta(seconds=2)


class SyncRules(Value):
    sync_max_players: int = Field(default=16, ge=FEWEST_PLAYERS, le=64)
    sync_levels: int = Field(default=7, ge=1, le=20)
    sync_level_seconds: int = Field(default=45, ge=1, le=3600)
    sync_level_points: int = Field(default=100, ge=1, le=10_000)
    sync_max_length: int = Field(default=40, ge=1, le=200)
    sync_judge_share: float = Field(default=0.75, ge=0, le=1)
    sync_judge_seconds: float = Field(default=8, gt=0, le=600)
    sync_idle_seconds: int = Field(default=1800, ge=1, le=1_000_000)

    def points_at(self, level: int) -> int:
        return self.sync_level_points * (self.sync_levels + 1 - level)


class MatchKind(StrEnum):
    EXACT = "exact"
    WORD_FORM = "word_form"
    JUDGE = "judge"


class Word(Value):
    text: str
    spelling: str
    forms: frozenset[str]

    def matches(self, other: "Word") -> bool:
        return not self.forms.isdisjoint(other.forms)


class Group(Value):
    players: tuple[UUID, ...]
    kind: MatchKind
    points: int


class Level(Value):
    number: int
    shown: tuple[Word, ...] = ()
    words: dict[UUID, Word] = Field(default_factory=dict)
    groups: tuple[Group, ...] = ()
    missed_by: tuple[UUID, ...] = ()
    judge_failed: bool = False

    @property
    def leftovers(self) -> dict[UUID, Word]:
        grouped = {player for group in self.groups for player in group.players}
        return {player: word for player, word in self.words.items() if player not in grouped}


class Game(Value):
    rules: SyncRules
    language: str
    synonyms: bool
    spares: tuple[Word, ...] = ()  # shown when the players have given too few words
    played: tuple[Level, ...] = ()
    level: Level | None = None  # its words are secret
    ends_at: datetime | None = None
    is_judging: bool = False
    bot_moves_at: datetime | None = None

    def group_of(self, player_id: UUID) -> Group | None:
        groups = (group for level in self.played for group in level.groups)
        return next((group for group in groups if player_id in group.players), None)

    def was_shown(self, word: Word) -> bool:
        levels = (*self.played, self.level) if self.level else self.played
        return any(word.matches(shown) for level in levels for shown in level.shown)

    def points(self, level: int, kind: MatchKind) -> int:
        full = self.rules.points_at(level)
        return round(full * self.rules.sync_judge_share) if kind is MatchKind.JUDGE else full


SyncRoom = Room[Game]


def unmatched(room: SyncRoom) -> list[UUID]:
    return [seat for seat in room.seats if seat in room.starters and not room.game.group_of(seat)]


def start(room: SyncRoom, player_id: UUID, spares: Sequence[Word], now: datetime) -> SyncRoom:
    room = room.started_by(player_id, FEWEST_PLAYERS)
    return _open_level(
        room.but(game=room.game.but(played=(), spares=tuple(spares))), Level(number=0), now
    )


def check_turn(room: SyncRoom, player_id: UUID, number: int) -> Level:
    level = room.game.level
    if level is None or level.number != number or room.game.is_judging:
        raise Refusal(
            Code.LEVEL_CLOSED, "Level {level} is not taking words.", field="level", level=number
        )
    if player_id not in unmatched(room):
        raise Refusal(
            Code.NOT_ALLOWED, "You have matched. Watch the others finish.", reason="MATCHED"
        )
    return level


def give_word(room: SyncRoom, player_id: UUID, number: int, word: Word) -> SyncRoom:
    level = check_turn(room, player_id, number)
    if room.game.was_shown(word):
        raise Refusal(
            Code.REPEATED_WORD,
            "That was a level's word. Think of another.",
            reason="LEVEL_WORD",
            field="word",
        )
    game = room.game.but(level=level.but(words=level.words | {player_id: word}))
    return room.but(game=game.but(bot_moves_at=None) if player_id in BOTS else game)


def advance(room: SyncRoom, now: datetime, random: Random) -> SyncRoom:
    """Does whatever the time, the words and the seats now call for. Often that is nothing."""
    game, level = room.game, room.game.level
    if room.closes_at is None or now >= room.closes_at:
        return room if room.is_closed and level is None else _finish(room).closed()
    if level is None or game.ends_at is None:
        return room
    if game.is_judging:
        return take_verdict(room, None, now, random) if now >= game.ends_at else room
    playing = unmatched(room)
    if len(playing) < FEWEST_PLAYERS:
        return _finish(room)
    if now < game.ends_at and not level.words.keys() >= set(playing):
        return room
    level = _close(game, level, playing)
    if game.synonyms and level.number > 0 and len(level.leftovers) > 1:
        ends_at = now + timedelta(seconds=game.rules.sync_judge_seconds) + _JUDGE_GRACE
        return room.but(
            game=game.but(level=level, is_judging=True, ends_at=ends_at, bot_moves_at=None)
        )
    return _reveal(room, level, now, random)


def take_verdict(
    room: SyncRoom, synonyms: Collection[Collection[str]] | None, now: datetime, random: Random
) -> SyncRoom:
    """`synonyms` are groups of the leftovers' texts, or None from a judge that failed."""
    game, level = room.game, room.game.level
    if level is None or not game.is_judging:
        return room
    judged = tuple(
        Group(
            players=tuple(player for player, word in level.leftovers.items() if word.text in texts),
            kind=MatchKind.JUDGE,
            points=game.points(level.number, MatchKind.JUDGE),
        )
        for texts in synonyms or ()
    )
    level = level.but(groups=level.groups + judged, judge_failed=synonyms is None)
    return _reveal(room, level, now, random)


def _close(game: Game, level: Level, playing: list[UUID]) -> Level:
    words = {player: level.words[player] for player in playing if player in level.words}
    groups = []
    for players in match_forms({player: word.forms for player, word in words.items()}):
        is_exact = len({words[player].spelling for player in players}) == 1
        kind = MatchKind.EXACT if is_exact else MatchKind.WORD_FORM
        groups.append(
            Group(players=tuple(players), kind=kind, points=game.points(level.number, kind))
        )
    return level.but(
        words=words,
        groups=tuple(groups) if level.number > 0 else (),  # the opening words only set the scene
        missed_by=tuple(player for player in playing if player not in words),
    )


def _reveal(room: SyncRoom, level: Level, now: datetime, random: Random) -> SyncRoom:
    played = (*room.game.played, level)
    room = room.but(game=room.game.but(played=played, level=None, is_judging=False))
    if len(played) >= MISSES_ALLOWED:
        absent = set.intersection(*(set(each.missed_by) for each in played[-MISSES_ALLOWED:]))
        room = room.left_by(*absent)
    is_over = level.number == room.game.rules.sync_levels or len(unmatched(room)) < FEWEST_PLAYERS
    if is_over or room.is_closed:
        return _finish(room)
    return _open_level(room, Level(number=level.number + 1, shown=_draw(room, random)), now)


def _draw(room: SyncRoom, random: Random) -> tuple[Word, ...]:
    latest = {player: word for level in room.game.played for player, word in level.words.items()}
    given = [latest[player] for player in unmatched(room) if player in latest]
    random.shuffle(given)
    first, *others = given if len(given) > 1 else [*given, *room.game.spares]
    return first, next((word for word in others if not word.matches(first)), others[0])


def _open_level(room: SyncRoom, level: Level, now: datetime) -> SyncRoom:
    has_bot = any(player in BOTS for player in unmatched(room))
    game = room.game.but(
        level=level,
        ends_at=now + timedelta(seconds=room.game.rules.sync_level_seconds),
        bot_moves_at=now + _BOT_THINKS if has_bot else None,
    )
    return room.but(game=game)


def _finish(room: SyncRoom) -> SyncRoom:
    """The words of a level that was cut short stay secret for good."""
    game = room.game.but(level=None, ends_at=None, is_judging=False, bot_moves_at=None)
    return room.but(status=Status.FINISHED, game=game)
