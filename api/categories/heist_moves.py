"""Playing Heist."""

from functools import partial
from typing import cast

import strawberry

from api.categories.acting import MoveInput, PlayInput, PlayPayload, act, move
from api.categories.heist import HeistPhase, HeistPlay, HeistTeam
from api.categories.moves import CategoryInput, WordInput
from api.categories.views import view_of
from api.context import Info
from api.errors import mutation
from api.fields import about
from domain.categories.games.heist import Announce, Challenge, Pass, Phase, Take, Team
from domain.categories.running.matches import HEIST, begin_match, choose_side


@strawberry.input(description="The room to join.")
class JoinHeistInput:
    code: str = about("Letter case, spaces and dashes make no difference.")


@strawberry.input(description="The side to play on.")
class HeistTeamInput(PlayInput):
    team: HeistTeam = about("Which.")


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
class HeistPassInput(MoveInput, InTurn):
    phase: HeistPhase = about("The one that the player saw.")


@strawberry.type
class HeistMutations:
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
        choose = partial(choose_side, team=Team[input.team.name])
        return await act(info, HeistPlay, input.play_id, choose)

    @mutation("For the host: starts a game, or a rematch. Each team needs a player.")
    async def begin_heist(self, info: Info, input: PlayInput) -> PlayPayload[HeistPlay]:
        return await act(info, HeistPlay, input.play_id, begin_match)

    @mutation("Names the turn's category, and starts the time for claims.")
    async def announce_heist_category(
        self, info: Info, input: HeistCategoryInput
    ) -> PlayPayload[HeistPlay]:
        return await move(
            info, HeistPlay, input, lambda: Announce(turn=input.turn, category=input.category)
        )

    @mutation("Takes a word from the pool. It is judged only if challenged.")
    async def claim_heist_word(self, info: Info, input: HeistWordInput) -> PlayPayload[HeistPlay]:
        return await move(info, HeistPlay, input, lambda: Take(turn=input.turn, word=input.word))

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
