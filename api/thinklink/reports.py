"""Telling the operators about a wrong verdict."""

import strawberry

from api.common.context import Info
from api.common.errors import Payload, mutation
from api.common.fields import about
from api.common.ids import require_uuid
from domain.thinklink.operator_tools.reports import MAX_COMMENT, report_guess


@strawberry.input(description="A verdict that the player thinks is wrong.")
class ReportGuessInput:
    round_id: strawberry.ID = about("The round, open or ended.")
    text: str = about("The guess, or a text that was refused.")
    comment: str | None = about(f"Why, in up to {MAX_COMMENT} characters.", default=None)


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
