"""Listing, starting, reading and quitting any category game."""

import strawberry

from api.categories.judge import Judge
from api.categories.lookup import VIEWS, find_play, view_of
from api.categories.moves import PlayInput, PlayPayload, act
from api.categories.plays import CategoryGame, CategoryPlay
from api.common.context import Info
from api.common.errors import Payload, mutation
from api.common.fields import about, idempotency_key, resolved
from domain.categories.runner.runner import Runner


@strawberry.input(description="The game to play.")
class StartCategoryGameInput:
    game: CategoryGame = about("Which one.")
    idempotency_key: str | None = idempotency_key()


@strawberry.type(description="The outcome of waking the judge.")
class PrepareJudgePayload(Payload):
    judge: Judge | None = about("As it now stands.", default=None)


@strawberry.type
class CategoryMutations:
    @mutation("Has the judge begin to load, if it must, and returns at once. Poll it until READY.")
    async def prepare_judge(self, info: Info) -> PrepareJudgePayload:
        await info.context.require_player()
        info.context.runtime.categories.shared.wake_judge()
        return PrepareJudgePayload(judge=Judge.of(info))

    @mutation(
        "Deals a play and starts its clock. If the viewer has one open, or has had today's of a "
        "daily game, it returns that instead. For Heist it opens a lobby."
    )
    async def start_category_game(
        self, info: Info, input: StartCategoryGameInput
    ) -> PlayPayload[CategoryPlay]:
        player_id = await info.context.require_player()
        runner = info.context.runtime.categories.runners[input.game.value]
        room = await runner.start(player_id, input.idempotency_key)
        return PlayPayload(play=view_of(runner, room, player_id))

    @mutation("Ends a play with the score that it has. In Heist, gives up the viewer's seat.")
    async def quit_category_game(self, info: Info, input: PlayInput) -> PlayPayload[CategoryPlay]:
        return await act(info, CategoryPlay, input, Runner.quit)


@strawberry.type(description="A category game on offer.")
class CategoryGameInfo:
    game: CategoryGame = about("Which one.")
    play_type: str = about("The `__typename` of its plays, by which to choose a screen.")
    summary: str = about("Its rule, in a sentence.")
    seconds: int | None = about("Its time limit. Null where it runs by day or by turn.")
    daily: bool = about("Whether everyone gets one board, and one play, each UTC day.")


@strawberry.type
class CategoryQueries:
    @resolved("The judge of the category games. No sign-in is needed.")
    def judge(self, info: Info) -> Judge:
        return Judge.of(info)

    @resolved("Every category game. No sign-in is needed.")
    def category_games(self, info: Info) -> list[CategoryGameInfo]:
        return [
            CategoryGameInfo(
                game=CategoryGame.__members__[name.upper()],
                play_type=VIEWS[runner.game.state_type].__name__,
                summary=runner.game.summary,
                seconds=runner.game.seconds,
                daily=runner.game.daily,
            )
            for name, runner in info.context.runtime.categories.runners.items()
        ]

    @resolved("One of the viewer's plays, or null.")
    async def category_play(self, info: Info, id: strawberry.ID) -> CategoryPlay | None:
        return await find_play(info, id)
