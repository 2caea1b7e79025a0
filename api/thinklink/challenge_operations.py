"""Offering, answering and looking up challenges."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial
from uuid import UUID

import strawberry

from api.common.context import Info
from api.common.errors import Payload, UserError, mutation
from api.common.fields import KeyInput, about, idempotency_key, key_in, resolved
from api.common.ids import Cached, global_id, require_uuid, uuid_in
from api.players.player import Player, get_player
from api.thinklink.obstacles import ChallengeObstacle
from api.thinklink.packs import ChoiceInput
from api.thinklink.round_and_challenge import Challenge
from api.viewer import WithViewer
from domain.common.refusals import Code, Refusal
from domain.thinklink import reading
from domain.thinklink.challenges import commands, tables
from domain.thinklink.reading import get_challenge


@strawberry.input(description="Whom to challenge, and on what.")
class CreateChallengeInput(ChoiceInput):
    opponent_id: strawberry.ID | None = about(
        "A player. When absent, the challenge is an open invitation with a code.", default=None
    )
    idempotency_key: str | None = idempotency_key()


@strawberry.input(description="The challenge to act on.")
class ChallengeInput:
    challenge_id: strawberry.ID = about("Its id.")
    idempotency_key: str | None = about(
        "For a rematch. The others are safe to resend without one.", default=None
    )


@strawberry.input(description="The invitation to take.")
class InvitationInput:
    code: str = about("Letter case, spaces and dashes make no difference.")


@strawberry.type(description="The outcome of acting on a challenge.")
class ChallengePayload(Payload, WithViewer):
    challenge: Challenge | None = about(
        "As it now stands, even after a refusal, if the viewer is one of its players.", default=None
    )


@strawberry.type(description="What the holder of a code sees before accepting.")
class Invitation(Cached):
    challenge_id: strawberry.ID = about("For `acceptChallenge`.")
    initiator: Player = about("Who is waiting.")
    expires_at: datetime = about("When the offer lapses.")
    free: bool = about("Whether it costs and pays nothing.")
    challenge: strawberry.Private[tables.Challenge]

    @resolved("What keeps the sender from racing now, if anything.")
    async def obstacle(self, info: Info) -> ChallengeObstacle | None:
        return await ChallengeObstacle.of(info, self.challenge)


@strawberry.type
class ChallengeQueries:
    @resolved("One of the viewer's challenges, or null.")
    async def challenge(self, info: Info, id: strawberry.ID) -> Challenge | None:
        return await find_challenge(info, id)

    @resolved("The viewer's own challenge that has or had this code, in any status, or null.")
    async def challenge_by_code(self, info: Info, code: str) -> Challenge | None:
        found = await commands.find_invitation(info.context.thinklink, info.context.address, code)
        return (
            await find_challenge(info, global_id("challenge", found.challenge_id))
            if found
            else None
        )

    @resolved("The open invitation with this code, or null. No sign-in is needed.")
    async def invitation(self, info: Info, code: str) -> Invitation | None:
        game = info.context.thinklink
        found = await commands.find_invitation(game, info.context.address, code)
        if not (found and found.due_at and found.is_pending(game.db.clock())) or found.accepted_at:
            return None
        return Invitation(
            id=global_id("invitation", found.challenge_id),
            challenge_id=global_id("challenge", found.challenge_id),
            initiator=await get_player(info, found.initiator_player_id),
            expires_at=found.due_at,
            free=found.is_free,
            challenge=found,
        )


@strawberry.type
class ChallengeMutations:
    @mutation(
        "Offers a challenge. Nobody pays until it is accepted. If the opponent has already "
        "challenged the viewer, the result is that challenge."
    )
    async def create_challenge(self, info: Info, input: CreateChallengeInput) -> ChallengePayload:
        player_id = await info.context.require_player()
        opponent_id = None
        if input.opponent_id is not None:
            opponent_id = require_uuid("player", input.opponent_id, "opponent_id")
        created = await commands.create_challenge(
            info.context.thinklink, player_id, opponent_id, input.request(), input.idempotency_key
        )
        return ChallengePayload(challenge=Challenge.of(created, player_id), player_id=player_id)

    @mutation(
        "Charges both players, deals one prompt to both and starts the clock. If the sender is "
        "away, it stays pending at no cost, and starts when both are here."
    )
    async def accept_challenge(self, info: Info, input: ChallengeInput) -> ChallengePayload:
        accept = partial(commands.accept_challenge, info.context.thinklink)
        return await _act(info, input.challenge_id, accept)

    @mutation("Accepts an open invitation by its code.")
    async def accept_invitation(self, info: Info, input: InvitationInput) -> ChallengePayload:
        game = info.context.thinklink
        found = await commands.find_invitation(game, info.context.address, input.code)
        if found is None:
            raise Refusal(
                Code.NOT_FOUND,
                "No invitation has that code.",
                reason="INVITATION_CODE",
                field="code",
            )
        challenge_id = global_id("challenge", found.challenge_id)
        return await _act(info, challenge_id, partial(commands.accept_challenge, game))

    @mutation(
        "Starts a challenge with whoever has waited longest. With nobody there, the challenge is "
        "pending, and waits up to a minute for the next player."
    )
    async def quick_match(self, info: Info, input: KeyInput | None = None) -> ChallengePayload:
        player_id = await info.context.require_player()
        matched = await commands.quick_match(info.context.thinklink, player_id, key_in(input))
        return ChallengePayload(challenge=Challenge.of(matched, player_id), player_id=player_id)

    @mutation("Turns down a pending challenge that was sent to the viewer.")
    async def decline_challenge(self, info: Info, input: ChallengeInput) -> ChallengePayload:
        decline = partial(commands.withdraw_challenge, info.context.thinklink, declines=True)
        return await _act(info, input.challenge_id, decline)

    @mutation("Withdraws a pending challenge that the viewer offered.")
    async def cancel_challenge(self, info: Info, input: ChallengeInput) -> ChallengePayload:
        cancel = partial(commands.withdraw_challenge, info.context.thinklink, declines=False)
        return await _act(info, input.challenge_id, cancel)

    @mutation("Offers a rematch of a completed challenge, or starts it if the other player has.")
    async def rematch_challenge(self, info: Info, input: ChallengeInput) -> ChallengePayload:
        return await _act(
            info,
            input.challenge_id,
            partial(commands.rematch, info.context.thinklink, key=input.idempotency_key),
        )


async def _act(
    info: Info, id_: str, command: Callable[[UUID, UUID], Awaitable[tables.Challenge]]
) -> ChallengePayload:
    player_id = await info.context.require_player()
    challenge_id = require_uuid("challenge", id_, "challenge_id")
    try:
        challenge = await command(player_id, challenge_id)
    except Refusal as refusal:
        found = await get_challenge(info.context.thinklink, player_id, challenge_id)
        return ChallengePayload(
            challenge=Challenge.of(found, player_id) if found else None,
            user_errors=[UserError.of(refusal)],
        )
    return ChallengePayload(challenge=Challenge.of(challenge, player_id), player_id=player_id)


async def find_challenge(info: Info, id_: str) -> Challenge | None:
    challenge_id = uuid_in("challenge", id_)
    if challenge_id and (player_id := await info.context.player_id()):
        found = await reading.get_challenge(info.context.thinklink, player_id, challenge_id)
        return Challenge.of(found, player_id) if found else None
    return None
