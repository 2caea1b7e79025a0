"""Heist: two teams claim words for categories of their own, and call each other's bluffs."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Self
from uuid import UUID

from pydantic import Field

from domain.categories.decks.dealer import Dealer
from domain.categories.judge.verdicts import Question, Verdict
from domain.categories.rules.settings import Seconds, Tries
from domain.categories.rules.state import (
    MoveContext,
    OwnCategory,
    State,
    Tile,
    already_played,
    check_on_board,
)
from domain.categories.runner.play import Game, Lobby, by_wins
from domain.categories.triviality import named_words
from domain.common.refusals import Code, Refusal
from domain.common.values import Value

HEIST = "heist"
TEAM_SIZE = 4
_GROUPS, _GROUP_SIZE = 6, 4
_STANDING, _WRONG_CHALLENGE, _FAILED = 1, -1, -2


class Team(StrEnum):
    FOXES = "foxes"
    OWLS = "owls"

    @property
    def rivals(self) -> "Team":
        return Team.OWLS if self is Team.FOXES else Team.FOXES


class Phase(StrEnum):
    NAMING = "naming"
    CLAIMING = "claiming"
    CHALLENGING = "challenging"


class Announce(Value):
    turn: int
    category: OwnCategory


class ClaimWord(Value):
    turn: int
    word: Tile


class WithdrawClaim(Value):
    turn: int
    word: Tile


class Challenge(Value):
    turn: int
    word: Tile


class Pass(Value):
    turn: int
    phase: Phase


HeistMove = Announce | ClaimWord | WithdrawClaim | Challenge | Pass
_PHASES = {
    Announce: Phase.NAMING,
    ClaimWord: Phase.CLAIMING,
    WithdrawClaim: Phase.CLAIMING,
    Challenge: Phase.CHALLENGING,
}


class Claim(Value):
    player_id: UUID
    ruling: Verdict | None = None  # only if it was challenged

    @property
    def stands(self) -> bool:
        return self.ruling is None or self.ruling.accepted

    @property
    def is_void(self) -> bool:
        return self.ruling is not None and self.ruling.excused


class Turn(Value):
    team: Team
    category: str = ""
    key: str = ""  # the same under each of the category's names
    claims: dict[str, Claim] = Field(default_factory=dict)  # by word


class Heist(State[HeistMove]):
    seconds: dict[Phase, int]
    turns_each: int
    teams: dict[UUID, Team] = Field(default_factory=dict)
    lineup: dict[UUID, Team] = Field(default_factory=dict)  # the teams as the latest game began
    present: tuple[UUID, ...] = ()
    board: tuple[str, ...] = ()
    turns: tuple[Turn, ...] = ()
    phase: Phase | None = None  # None between games
    phase_ends: float = 0
    passed: frozenset[UUID] = frozenset()
    winner: Team | None = None

    def seated(self, seats: Sequence[UUID]) -> Self:
        """A newcomer joins the smaller team. A team with nobody left in it loses."""
        heist = self.but(present=tuple(seats))
        if self.phase:
            gone = next((team for team in Team if not heist.members(team)), None)
            return heist.but(phase=None, winner=gone.rivals) if gone else heist
        teams = {seat: team for seat, team in self.teams.items() if seat in seats}
        for seat in seats:
            teams.setdefault(seat, min(Team, key=list(teams.values()).count))
        return heist.but(teams=teams)

    def with_side(self, player_id: UUID, team: Team) -> Self:
        if self.phase:
            raise Refusal(
                Code.GAME_IN_PROGRESS, "Change teams between games.", reason="TEAM_CHANGE"
            )
        if len(set(self.members(team)) - {player_id}) >= TEAM_SIZE:
            raise Refusal(
                Code.ROOM_FULL,
                "A team has at most {most} players.",
                reason="TEAM_FULL",
                field="team",
                most=TEAM_SIZE,
            )
        return self.but(teams=self.teams | {player_id: team})

    def begun(self, dealer: Dealer) -> Self:
        if not all(map(self.members, Team)):
            raise Refusal(Code.NOT_ENOUGH_PLAYERS, "Each team needs a player.", reason="EMPTY_TEAM")
        board = dealer.shuffled(*dealer.groups(_GROUPS, _GROUP_SIZE))
        first = Turn(team=dealer.random.choice(list(Team)))
        return self.but(board=board, turns=(first,), winner=None, lineup=self.teams).entering(
            Phase.NAMING, 0
        )

    def ask(self, move: HeistMove, at: MoveContext) -> list[Question]:
        self.check_turn(move, at.player_id)
        turn = self.turns[-1]
        match move:
            case Announce(category=category):
                return [Question(category, (), typed="category")]
            case ClaimWord(word=word):
                if word in turn.claims:
                    raise Refusal(
                        Code.ALREADY_CLAIMED,
                        "Your team has that one.",
                        reason="BY_TEAM",
                        field="word",
                    )
                check_on_board([word], self.pool, "word")
                if named_words(turn.category, [word]):
                    raise Refusal(
                        Code.TRIVIAL_CATEGORY,
                        'The category names "{word}" itself.',
                        reason="NAMES_CLAIM",
                        field="word",
                        word=word,
                    )
            case WithdrawClaim(word=word):
                check_on_board([word], turn.claims, "word")
            case Challenge(word=word):
                check_on_board([word], turn.claims, "word")
                if turn.claims[word].ruling:
                    raise Refusal(
                        Code.ALREADY_PLAYED,
                        "That has been ruled on.",
                        reason="RULED_ON",
                        field="word",
                    )
                # Its breadth was checked when it was announced, and must not stop a challenge.
                return [Question(turn.category, (word,), typed="category", may_be_broad=True)]
        return []

    def check_turn(self, move: HeistMove, player_id: UUID) -> None:
        phase = move.phase if isinstance(move, Pass) else _PHASES[type(move)]
        if (move.turn, phase) != (len(self.turns), self.phase):
            if phase is Phase.NAMING and move.turn == len(self.turns):
                raise Refusal(
                    Code.OUT_OF_TURN,
                    "The category has just been named.",
                    reason="ALREADY_NAMED",
                    field="turn",
                )
            raise Refusal(
                Code.OUT_OF_TURN, "The game has moved on.", reason="WRONG_PHASE", field="turn"
            )
        if player_id not in self.actors:
            raise Refusal(Code.OUT_OF_TURN, "It is not your move.", reason="NOT_YOUR_MOVE")

    def apply(self, move: HeistMove, verdicts: Sequence[Verdict], at: MoveContext) -> Self:
        turn, heist = self.turns[-1], self
        match move:
            case Announce(category=category):
                if verdicts[0].key in {each.key for each in self.turns[:-1] if each.category}:
                    raise already_played(category, "category")
                turn = turn.but(category=category, key=verdicts[0].key)
                heist = self.entering(Phase.CLAIMING, at.elapsed)
            case ClaimWord(word=word):
                turn = turn.but(claims=turn.claims | {word: Claim(player_id=at.player_id)})
            case WithdrawClaim(word=word):
                turn = turn.but(claims={w: claim for w, claim in turn.claims.items() if w != word})
            case Challenge(word=word):
                ruled = turn.claims[word].but(ruling=verdicts[0])
                turn = turn.but(claims=turn.claims | {word: ruled})
            case Pass():
                heist = self.but(passed=self.passed | {at.player_id})
        return heist.but(turns=(*self.turns[:-1], turn))

    def excuse(self, move: HeistMove, verdicts: Sequence[Verdict], at: MoveContext) -> Self:
        """The claim is settled all the same: its word goes back, and neither team pays."""
        return self.apply(move, verdicts, at)

    def doubts_after(self, move: HeistMove, left: int, most: int) -> int:
        """A few for each turn, or a vague category would make a claim of every word safe."""
        return most if isinstance(move, Announce) else left

    def expire(self, elapsed: float) -> Self:
        """A phase ends at its time, or once all who could act in it have passed."""
        if self.phase is None or (elapsed < self.phase_ends and self.actors):
            return self
        return self.next_phase(min(elapsed, self.phase_ends)).expire(elapsed)

    def next_phase(self, elapsed: float) -> Self:
        turn = self.turns[-1]
        if self.phase is Phase.CLAIMING and turn.claims:
            return self.entering(Phase.CHALLENGING, elapsed)
        if self.pool and len(self.turns) < 2 * self.turns_each:
            turns = (*self.turns, Turn(team=turn.team.rivals))
            return self.but(turns=turns).entering(Phase.NAMING, elapsed)
        leaders = [team for team in Team if self.points(team) > self.points(team.rivals)]
        return self.but(phase=None, winner=next(iter(leaders), None))

    def entering(self, phase: Phase, elapsed: float) -> Self:
        return self.but(phase=phase, phase_ends=elapsed + self.seconds[phase], passed=frozenset())

    def members(self, team: Team) -> list[UUID]:
        return [seat for seat in self.present if self.teams.get(seat) is team]

    def side_played_by(self, player_id: UUID) -> Team | None:
        """Changing teams after a game does not change who won it."""
        return (self.lineup or self.teams).get(player_id) if self.turns else None

    def points(self, team: Team) -> int:
        points = 0
        for turn in self.turns:
            for claim in turn.claims.values():
                if turn.team is team and not claim.is_void:
                    points += _STANDING if claim.stands else _FAILED
                elif claim.ruling and claim.stands:
                    points += _WRONG_CHALLENGE
        return points

    def earners(self, seats: Sequence[UUID]) -> Sequence[UUID]:
        return self.members(self.winner) if self.winner else []

    @property
    def beaten(self) -> Sequence[UUID]:
        return [seat for seat, team in self.teams.items() if team is not self.winner]

    @property
    def actors(self) -> list[UUID]:
        if self.phase is None:
            return []
        team = self.turns[-1].team
        acting = team.rivals if self.phase is Phase.CHALLENGING else team
        return [seat for seat in self.members(acting) if seat not in self.passed]

    @property
    def pool(self) -> list[str]:
        """A claim that fails gives its word back."""
        held = {word for turn in self.turns for word, claim in turn.claims.items() if claim.stands}
        return [word for word in self.board if word not in held]

    @property
    def due(self) -> float | None:
        return self.phase_ends if self.phase else None

    @property
    def score(self) -> int:
        """A win counts if the winners took a word, unless the losers left before their turn."""
        claims = (
            c for turn in self.turns if turn.team is self.winner for c in turn.claims.values()
        )
        has_word = any(claim.stands for claim in claims)
        return int(has_word and (not self.pool or len(self.turns) >= min(3, 2 * self.turns_each)))

    @property
    def is_over(self) -> bool:
        return self.phase is None


class Settings(Value):
    heist_turns: Tries = 3
    heist_naming_seconds: Seconds = 30
    heist_claiming_seconds: Seconds = 30
    heist_challenging_seconds: Seconds = 20
    heist_idle_seconds: Seconds = 1800


def entries(settings: Settings) -> list[Game[Heist]]:
    seconds = {
        Phase.NAMING: settings.heist_naming_seconds,
        Phase.CLAIMING: settings.heist_claiming_seconds,
        Phase.CHALLENGING: settings.heist_challenging_seconds,
    }
    heist = Game(
        HEIST,
        "Two teams claim words for their own categories, and challenge each other.",
        Heist,
        lambda _: Heist(seconds=seconds, turns_each=settings.heist_turns),
        seconds=None,
        ranking=by_wins,
        lobby=Lobby(fewest=2, most=2 * TEAM_SIZE, idle_seconds=settings.heist_idle_seconds),
    )
    return [heist]
