"""Playing a round."""

import strawberry

from adapters.errors import ProviderError
from api.common.context import Info
from api.common.errors import Payload, UserError, mutation
from api.common.fields import about, idempotency_key, resolved
from api.common.ids import number_in, require_uuid, uuid_in
from api.thinklink.guesses import Guess
from api.thinklink.packs import ChoiceInput
from api.thinklink.round_and_challenge import Round, look_at_round
from api.viewer import WithViewer
from domain.common.refusals import Code, Refusal, not_found
from domain.thinklink.reading import get_round
from domain.thinklink.rounds import commands


@strawberry.input(description="Options for a new round.")
class StartRoundInput(ChoiceInput):
    practice_prompt_id: strawberry.ID | None = about(
        "Makes it a free practice round, on a prompt whose board the player has been shown.",
        default=None,
    )
    idempotency_key: str | None = idempotency_key()

    def wanted(self) -> commands.Wanted:
        if self.practice_prompt_id is None:
            return self.request()
        if self.request():
            raise Refusal(
                Code.INVALID_INPUT,
                "Ask for a prompt to practise, or for a pack or category, but not for both.",
                reason="PRACTICE_WITH_CHOICE",
                field="practice_prompt_id",
            )
        if prompt_id := number_in("prompt", self.practice_prompt_id):
            return prompt_id
        raise not_found("prompt", "practice_prompt_id")


@strawberry.input(description="A guess.")
class SubmitGuessInput:
    round_id: strawberry.ID = about("The round to guess in.")
    text: str = about("What the player typed.")
    idempotency_key: str | None = idempotency_key()


@strawberry.input(description="The round to quit.")
class QuitRoundInput:
    round_id: strawberry.ID = about("Its id.")


@strawberry.type(description="The outcome of starting or quitting a round.")
class RoundPayload(Payload, WithViewer):
    round: Round | None = about("Null if refused.", default=None)


@strawberry.type(description="The outcome of a guess.")
class SubmitGuessPayload(Payload, WithViewer):
    guess: Guess | None = about("Null if refused.", default=None)
    round: Round | None = about("The round as it now stands, even after a refusal.", default=None)


@strawberry.type
class PlayMutations:
    @mutation("Charges the entry cost and deals a prompt that the player has not met lately.")
    async def start_round(self, info: Info, input: StartRoundInput | None = None) -> RoundPayload:
        player_id = await info.context.require_player()
        options = input or StartRoundInput()
        started = await commands.start_round(
            info.context.thinklink, player_id, options.wanted(), options.idempotency_key
        )
        return RoundPayload(round=Round.of(started), player_id=player_id)

    # Its own rate bounds it, and a crowd behind one address must be able to guess at that rate.
    @mutation("Plays a guess. A refusal is never a strike.", is_billed=False)
    async def submit_guess(self, info: Info, input: SubmitGuessInput) -> SubmitGuessPayload:
        game = info.context.thinklink
        owner = await info.context.require_token_owner()
        round_id = require_uuid("round", input.round_id, "round_id")
        try:
            played = await commands.submit_guess(
                game, owner, round_id, input.text, input.idempotency_key
            )
        except (Refusal, ProviderError) as error:
            round_ = await get_round(game, await info.context.require_player(), round_id)
            return SubmitGuessPayload(
                round=await look_at_round(info, round_) if round_ else None,
                user_errors=[UserError.of(error)],
                player_id=owner.player_id,  # a round that has run out has just paid
            )
        info.context.runtime.presence.note(owner.player_id)
        return SubmitGuessPayload(
            guess=Guess.of(played.guess, played.round.guesses),
            round=Round.of(played.round),
            player_id=owner.player_id,
        )

    @mutation("Ends a round and pays by its coverage. On an ended round it changes nothing.")
    async def quit_round(self, info: Info, input: QuitRoundInput) -> RoundPayload:
        player_id = await info.context.require_player()
        round_id = require_uuid("round", input.round_id, "round_id")
        ended = await commands.quit_round(info.context.thinklink, player_id, round_id)
        return RoundPayload(round=Round.of(ended), player_id=player_id)


async def find_round(info: Info, id_: str) -> Round | None:
    round_id = uuid_in("round", id_)
    if round_id and (player_id := await info.context.player_id()):
        found = await get_round(info.context.thinklink, player_id, round_id)
        return await look_at_round(info, found) if found else None
    return None


@strawberry.type
class RoundQueries:
    @resolved("One of the viewer's rounds, or null.")
    async def round(self, info: Info, id: strawberry.ID) -> Round | None:
        return await find_round(info, id)
