"""Telling the operators about a wrong verdict or an offensive name."""

import strawberry

from api.common.context import Info
from api.common.errors import Payload, mutation
from api.common.fields import about
from api.common.ids import require_uuid
from domain.reports.filing import MAX_COMMENT, report_guess, report_name, report_ruling


@strawberry.input(description="A verdict that the player thinks is wrong.")
class ReportGuessInput:
    round_id: strawberry.ID = about("The round, open or ended.")
    text: str = about("The guess, or a text that was refused.")
    comment: str | None = about(f"Why, in up to {MAX_COMMENT} characters.", default=None)


@strawberry.input(description="A ruling from the viewer's latest play of any category game.")
class ReportRulingInput:
    category: str = about("As the verdict gave it.")
    word: str = about("One of the verdict's words, whether it fitted or not.")
    comment: str | None = about(f"Why, in up to {MAX_COMMENT} characters.", default=None)


@strawberry.input(description="A name that the player finds offensive.")
class ReportNameInput:
    player_id: strawberry.ID = about("Whose name it is.")
    comment: str | None = about(f"Why, in up to {MAX_COMMENT} characters.", default=None)


@strawberry.type(description="The outcome of reporting a ruling or a name.")
class ReportPayload(Payload):
    reported: bool = about("Whether the operators can now see it.", default=False)


@strawberry.type(description="The outcome of a report.")
class ReportGuessPayload(Payload):
    reported: bool = about("Whether the operators can now see it.", default=False)


@strawberry.type
class ReportMutations:
    @mutation("Reports a verdict to the operators. It changes no score, and counts once.")
    async def report_guess(self, info: Info, input: ReportGuessInput) -> ReportGuessPayload:
        player_id = await info.context.require_player()
        round_id = require_uuid("round", input.round_id, "round_id")
        game = info.context.thinklink
        await report_guess(game, player_id, round_id, input.text, input.comment or "")
        return ReportGuessPayload(reported=True)

    @mutation("Reports a category ruling to the operators. It changes no score, and counts once.")
    async def report_ruling(self, info: Info, input: ReportRulingInput) -> ReportPayload:
        player_id, services = await info.context.require_player(), info.context.services
        await report_ruling(services, player_id, input.category, input.word, input.comment or "")
        return ReportPayload(reported=True)

    @mutation("Reports another player's name to the operators. It counts once.")
    async def report_name(self, info: Info, input: ReportNameInput) -> ReportPayload:
        player_id = await info.context.require_player()
        named_id = require_uuid("player", input.player_id, "player_id")
        await report_name(info.context.services, player_id, named_id, input.comment or "")
        return ReportPayload(reported=True)
