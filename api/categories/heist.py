"""A Heist room as its players see it."""

from dataclasses import replace
from enum import Enum
from typing import Self

import strawberry

from api.categories.judge import Verdict
from api.categories.plays import CategoryPlay, Scene
from api.fields import about, member
from api.players import OfPlayer
from domain.categories.games.heist import Heist, Team, Turn


@strawberry.enum(description="A side in Heist.")
class HeistTeam(Enum):
    FOXES = member("foxes", "One team, of 1 to 4.")
    OWLS = member("owls", "The other.")


@strawberry.enum(description="A part of a turn.")
class HeistPhase(Enum):
    NAMING = member("naming", "The team whose turn it is announces a category.")
    CLAIMING = member("claiming", "That team claims words for it.")
    CHALLENGING = member("challenging", "The other team challenges claims.")


@strawberry.type(description="A player's place in a Heist room.")
class HeistSeat(OfPlayer):
    team: HeistTeam = about("Their side.")
    is_host: bool = about("The host starts games. It passes on when they leave.")
    can_move: bool = about("Whether this phase is theirs, and they have not passed.")


@strawberry.type(description="A team's standing.")
class HeistScore:
    team: HeistTeam = about("Whose it is.")
    points: int = about("1 for a standing claim, -2 for a failed one, -1 for a wrong challenge.")


@strawberry.type(description="A word taken from the pool.")
class HeistClaim(OfPlayer):
    word: str = about("In lower case.")
    stands: bool = about("False once a challenge has succeeded. The word then goes back.")
    ruling: Verdict | None = about("Null unless it was challenged.")


@strawberry.type(description="One team's turn.")
class HeistTurn:
    number: int = about("From 1.")
    team: HeistTeam = about("Whose it is.")
    announced: str | None = about("Its category. Null until there is one.")
    claims: list[HeistClaim] = about("In order.")

    @classmethod
    def of(cls, number: int, turn: Turn) -> Self:
        claims = [
            HeistClaim(
                player_id=claim.player_id,
                word=word,
                stands=claim.stands,
                ruling=Verdict.of(claim.ruling) if claim.ruling else None,
            )
            for word, claim in turn.claims.items()
        ]
        team = HeistTeam[turn.team.name]
        return cls(number=number, team=team, announced=turn.category or None, claims=claims)


@strawberry.type(description="Heist: two teams, and only challenged claims are judged.")
class HeistPlay(CategoryPlay):
    code: str = about("For `joinHeist`.")
    closed: bool = about("True for good once it has been abandoned.")
    seats: list[HeistSeat] = about("In order of arrival.")
    my_team: HeistTeam = about("The viewer's side.")
    words: list[str] = about("All 24 of the latest game. Empty in the lobby.")
    pool: list[str] = about("Those that can still be claimed.")
    turns: list[HeistTurn] = about("While playing, the last is the current one.")
    last_turn: int = about("The turn after which a game ends.")
    phase: HeistPhase | None = about("Null between games.")
    scores: list[HeistScore] = about("One for each team.")
    winner: HeistTeam | None = about("Null until finished, and for a tie. An empty team loses.")

    @classmethod
    def of(cls, state: Heist, scene: Scene) -> Self:
        room, mine = scene.room, state.teams[scene.viewer_id]
        seats = [
            HeistSeat(
                player_id=seat,
                team=HeistTeam[state.teams[seat].name],
                is_host=seat == room.host_id,
                can_move=seat in state.actors and not scene.is_finished,
            )
            for seat in room.seats
        ]
        return cls(
            **replace(scene, score=state.points(mine)).common,
            code=room.code,
            closed=room.is_closed,
            seats=seats,
            my_team=HeistTeam[mine.name],
            words=list(state.board),
            pool=state.pool,
            turns=[HeistTurn.of(number, turn) for number, turn in enumerate(state.turns, start=1)],
            last_turn=2 * state.turns_each,
            phase=HeistPhase[state.phase.name] if state.phase and not scene.is_finished else None,
            scores=[HeistScore(team=HeistTeam[t.name], points=state.points(t)) for t in Team],
            winner=HeistTeam[state.winner.name] if state.winner else None,
        )
