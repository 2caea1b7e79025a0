"""Heist: a room as its players see it, and their moves."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from dataclasses import replace
from enum import Enum
from functools import partial
from typing import Annotated, Self, cast

import strawberry

from api.categories.judge import Verdict
from api.categories.lookup import locate, view_of, view_of_state
from api.categories.moves import CategoryInput, PlayInput, PlayPayload, WordInput, act, move
from api.categories.plays import CategoryPlay, PlayContext
from api.common.context import Info
from api.common.errors import mutation
from api.common.fields import about, argument, member, subscription
from api.common.ids import require_uuid
from api.players.player import OfPlayer
from api.rooms.room import AWAY, REMOVING, follow_room
from domain.categories.games.heist import (
    HEIST,
    Announce,
    Challenge,
    ClaimWord,
    Heist,
    Pass,
    Phase,
    Team,
    Turn,
    WithdrawClaim,
)
from domain.categories.runner.runner import Runner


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
    is_host: bool = about("The host starts games. It passes on when they leave or are away.")
    is_away: bool = about(AWAY)
    can_move: bool = about("Whether this phase is theirs, and they have not passed.")


@strawberry.type(description="A team's standing.")
class HeistScore:
    team: HeistTeam = about("Whose it is.")
    points: int = about("1 for a standing claim, -2 for a failed one, -1 for a wrong challenge.")


@strawberry.type(description="A word taken from the pool.")
class HeistClaim(OfPlayer):
    word: str = about("In lower case.")
    stands: bool = about(
        "False once a challenge has succeeded, or its ruling is `excused`. The word then goes back."
    )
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


@view_of_state(Heist)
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
    played_for: HeistTeam | None = about(
        "The viewer's side in the latest game, if they were in it."
    )

    @classmethod
    def of(cls, state: Heist, context: PlayContext) -> Self:
        room, mine = context.room, state.teams[context.viewer_id]
        side = state.side_played_by(context.viewer_id)
        seats = [
            HeistSeat(
                player_id=seat,
                team=HeistTeam[state.teams[seat].name],
                is_host=seat == room.host_id,
                is_away=seat in room.away,
                can_move=seat in state.actors and not context.is_finished,
            )
            for seat in room.seats
        ]
        return cls(
            **replace(context, score=state.points(side or mine)).common,
            code=room.code,
            closed=room.is_closed,
            seats=seats,
            played_for=HeistTeam[side.name] if side else None,
            my_team=HeistTeam[mine.name],
            words=list(state.board),
            pool=state.pool,
            turns=[HeistTurn.of(number, turn) for number, turn in enumerate(state.turns, start=1)],
            last_turn=2 * state.turns_each,
            phase=HeistPhase[state.phase.name] if state.phase and not context.is_finished else None,
            scores=[HeistScore(team=HeistTeam[t.name], points=state.points(t)) for t in Team],
            winner=HeistTeam[state.winner.name] if state.winner else None,
        )


@strawberry.input(description="The room to join.")
class JoinHeistInput:
    code: str = about("Letter case, spaces and dashes make no difference.")


@strawberry.input(description="The side to play on.")
class HeistTeamInput(PlayInput):
    team: HeistTeam = about("Which.")


@strawberry.input(description="The player to remove.")
class RemoveHeistPlayerInput(PlayInput):
    player_id: strawberry.ID = about("Their id.")


@strawberry.input
class InTurn:
    turn: int = about("The number that the player saw, so that a late move never joins the next.")


@strawberry.input(description="A category for one turn.")
class HeistCategoryInput(CategoryInput, InTurn):
    pass


@strawberry.input(description="A word in one turn.")
class HeistWordInput(WordInput, InTurn):
    pass


@strawberry.input(description="The phase that the player has done with.")
class HeistPassInput(PlayInput, InTurn):
    phase: HeistPhase = about("The one that the player saw.")


@strawberry.type
class Mutations:
    @mutation("Takes a seat on the smaller team. During a game, only its players can come back.")
    async def join_heist(self, info: Info, input: JoinHeistInput) -> PlayPayload[HeistPlay]:
        context = info.context
        player_id, runner = (
            await context.require_player(),
            context.runtime.categories.runners[HEIST],
        )
        room = await runner.join(context.address, player_id, input.code)
        return PlayPayload(play=cast(HeistPlay, view_of(runner, room, player_id)))

    @mutation("Changes sides, between games.")
    async def choose_heist_team(self, info: Info, input: HeistTeamInput) -> PlayPayload[HeistPlay]:
        viewer_id, team = await info.context.require_player(), Team[input.team.name]
        choose = partial(Runner.arrange, arrange=lambda heist: heist.with_side(viewer_id, team))
        return await act(info, HeistPlay, input, choose)

    @mutation(REMOVING)
    async def remove_heist_player(
        self, info: Info, input: RemoveHeistPlayerInput
    ) -> PlayPayload[HeistPlay]:
        player_id = require_uuid("player", input.player_id, "player_id")
        return await act(info, HeistPlay, input, partial(Runner.remove, player_id=player_id))

    @mutation("For the host: starts a game, or a rematch. Each team needs a player.")
    async def begin_heist(self, info: Info, input: PlayInput) -> PlayPayload[HeistPlay]:
        return await act(info, HeistPlay, input, Runner.begin)

    @mutation("Names the turn's category, and starts the time for claims.")
    async def announce_heist_category(
        self, info: Info, input: HeistCategoryInput
    ) -> PlayPayload[HeistPlay]:
        return await move(
            info, HeistPlay, input, lambda: Announce(turn=input.turn, category=input.category)
        )

    @mutation("Takes a word from the pool. It is judged only if challenged.")
    async def claim_heist_word(self, info: Info, input: HeistWordInput) -> PlayPayload[HeistPlay]:
        return await move(
            info, HeistPlay, input, lambda: ClaimWord(turn=input.turn, word=input.word)
        )

    @mutation("Puts back a word that the viewer's team claimed, while it is still claiming.")
    async def withdraw_heist_claim(
        self, info: Info, input: HeistWordInput
    ) -> PlayPayload[HeistPlay]:
        return await move(
            info, HeistPlay, input, lambda: WithdrawClaim(turn=input.turn, word=input.word)
        )

    @mutation("Has one of this turn's claims judged. Each claim gets one ruling.")
    async def challenge_heist_claim(
        self, info: Info, input: HeistWordInput
    ) -> PlayPayload[HeistPlay]:
        return await move(
            info, HeistPlay, input, lambda: Challenge(turn=input.turn, word=input.word)
        )

    @mutation("Ends the viewer's part in a phase. It is over once their whole team has passed.")
    async def pass_heist_phase(self, info: Info, input: HeistPassInput) -> PlayPayload[HeistPlay]:
        phase = Phase[input.phase.name]
        return await move(info, HeistPlay, input, lambda: Pass(turn=input.turn, phase=phase))


@strawberry.type
class Subscriptions:
    @subscription(
        "The room now, then each change, then the finished game; and then it ends. "
        "Only those with a seat can subscribe."
    )
    async def heist(
        self,
        info: Info,
        play_id: strawberry.ID,
        until_closed: Annotated[bool, argument("Goes on through rematches.")] = False,
    ) -> AsyncIterator[HeistPlay]:
        runner, key = locate(info, play_id, HeistPlay)
        async with aclosing(follow_room(info, runner, key, until_closed=until_closed)) as versions:
            async for room, player_id in versions:
                yield cast(HeistPlay, view_of(runner, room, player_id))
