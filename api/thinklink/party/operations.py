"""Hosting a party, and playing in one."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial
from uuid import UUID

import strawberry

from api.common.context import Info
from api.common.errors import Payload, UserError, mutation
from api.common.fields import about, idempotency_key, resolved
from api.common.ids import require_uuid
from api.thinklink.guesses import Guess
from api.thinklink.packs import pack_code_in
from api.thinklink.party.party import Party, find_party, load_party
from api.thinklink.party.prompt import PartyTurn
from domain.common.refusals import Refusal
from domain.rooms.service import Change
from domain.thinklink.party import guessing, rules
from domain.thinklink.party.rules import AnyParty
from domain.thinklink.party.rulings import Ruling, accept_guess
from domain.thinklink.party.service import Parties


@strawberry.input(description="A new party's settings.")
class CreatePartyInput:
    pack_id: strawberry.ID | None = about(
        "Every public pack if absent. The players learn only its name.", default=None
    )
    prompt_count: int | None = about(
        f"From 1 to {rules.MOST_PROMPTS}; {rules.USUAL_PROMPTS} if absent.", default=None
    )
    seconds: int | None = about(
        f"For each prompt, from {rules.FEWEST_SECONDS} to {rules.MOST_SECONDS}; "
        f"{rules.USUAL_SECONDS} if absent.",
        default=None,
    )
    idempotency_key: str | None = idempotency_key()


@strawberry.input(description="The party to join.")
class JoinPartyInput:
    code: str = about("Letter case, spaces and dashes make no difference.")
    name: str | None = about(
        'For this party alone; the username if absent. A second Sam becomes "Sam 2".', default=None
    )


@strawberry.input(description="The party to act on.")
class PartyInput:
    party_id: strawberry.ID = about("Its id.")
    idempotency_key: str | None = idempotency_key()


@strawberry.input(description="The step to move on from.")
class AdvancePartyInput(PartyInput):
    step: int = about("The `step` that the host saw. If the party has left it, nothing changes.")


@strawberry.input(description="One of a party's prompts.")
class PartyPromptInput(PartyInput):
    prompt_number: int = about("The prompt that was seen, so that the next is never mistaken.")


@strawberry.input(description="The player to remove.")
class RemovePartyPlayerInput(PartyInput):
    player_id: strawberry.ID = about("Their id.")


@strawberry.input(description="A guess in a party.")
class SubmitPartyGuessInput(PartyPromptInput):
    text: str = about("A word or a short phrase.")


@strawberry.input(description="A host's ruling on a guess.")
class AcceptPartyGuessInput(PartyPromptInput):
    text: str = about("One of the prompt's `misses`.")
    rank: int | None = about("The tile that it counts as. Null takes an earlier ruling back.")


@strawberry.type(description="The outcome of acting on a party.")
class PartyPayload(Payload):
    party: Party | None = about("As it now stands, if the viewer is in it.", default=None)


@strawberry.type(description="The outcome of a guess in a party.")
class PartyGuessPayload(Payload):
    guess: Guess | None = about("Null after a refusal.", default=None)
    turn: PartyTurn | None = about("The player's guesses at that prompt, so far.", default=None)


@strawberry.type
class PartyQueries:
    @resolved("A party that the viewer hosts or plays in, or null.")
    async def party(self, info: Info, id: strawberry.ID) -> Party | None:
        return await find_party(info, id)


@strawberry.type
class PartyMutations:
    @mutation("Opens a party, with the viewer as host. To play too, the host calls `joinParty`.")
    async def create_party(self, info: Info, input: CreatePartyInput | None = None) -> PartyPayload:
        host_id, wanted = await info.context.require_player(), input or CreatePartyInput()
        room = await info.context.runtime.parties.create(
            host_id,
            None if wanted.pack_id is None else pack_code_in(wanted.pack_id),
            rules.USUAL_PROMPTS if wanted.prompt_count is None else wanted.prompt_count,
            rules.USUAL_SECONDS if wanted.seconds is None else wanted.seconds,
            wanted.idempotency_key,
        )
        return PartyPayload(party=await load_party(info, host_id, room.id))

    @mutation(f"Takes one of {rules.MOST_PLAYERS} places, at any time, or comes back to one's own.")
    async def join_party(self, info: Info, input: JoinPartyInput) -> PartyPayload:
        context = info.context
        player_id = await context.require_player()
        room = await context.runtime.parties.join_as(
            context.address, player_id, input.code, input.name
        )
        return PartyPayload(party=await load_party(info, player_id, room.id))

    @mutation("Leaves. Points that were won stay. If the host leaves, the party closes.")
    async def leave_party(self, info: Info, input: PartyInput) -> PartyPayload:
        return await _act(info, input, Parties.leave)

    @mutation("For the host: starts, ends the guessing, ends the reveal, or deals the next prompt.")
    async def advance_party(self, info: Info, input: AdvancePartyInput) -> PartyPayload:
        def advance(room: AnyParty, now: datetime) -> AnyParty:
            return rules.move_on(room, now) if room.game.step == input.step else room

        return await _as_host(info, input, ("advance", input.step), advance)

    @mutation("For the host: stops the clock of the guessing or the reveal.")
    async def pause_party(self, info: Info, input: PartyInput) -> PartyPayload:
        return await _as_host(info, input, "pause", rules.pause)

    @mutation("For the host: starts the clock again.")
    async def resume_party(self, info: Info, input: PartyInput) -> PartyPayload:
        return await _as_host(info, input, "resume", rules.resume)

    @mutation("For the host: drops the current prompt with its points, and goes to the next.")
    async def skip_party_prompt(self, info: Info, input: PartyPromptInput) -> PartyPayload:
        number = input.prompt_number
        return await _as_host(
            info, input, ("skip", number), lambda room, now: rules.skip(room, number, now)
        )

    @mutation("For the host: finishes the party now, with the points as they stand.")
    async def end_party(self, info: Info, input: PartyInput) -> PartyPayload:
        return await _as_host(info, input, "end", rules.end)

    @mutation("For the host: takes a player out at any time, for good, with their name and points.")
    async def remove_party_player(self, info: Info, input: RemovePartyPlayerInput) -> PartyPayload:
        removed = require_uuid("player", input.player_id, "player_id")
        return await _act(info, input, partial(Parties.remove, player_id=removed))

    @mutation(
        "For the host, after a reveal: counts a miss as one of the tiles, for everyone who gave it."
    )
    async def accept_party_guess(self, info: Info, input: AcceptPartyGuessInput) -> PartyPayload:
        ruling = Ruling(input.prompt_number, input.text, input.rank)
        return await _act(info, input, partial(accept_guess, ruling=ruling))

    @mutation("Judges a guess as a round would. Nobody else sees its text early.", is_billed=False)
    async def submit_party_guess(
        self, info: Info, input: SubmitPartyGuessInput
    ) -> PartyGuessPayload:
        player_id = await info.context.require_player()
        room_id = require_uuid("party", input.party_id, "party_id")
        played = await guessing.submit_guess(
            info.context.runtime.parties,
            player_id,
            room_id,
            input.prompt_number,
            input.text,
            input.idempotency_key,
        )
        guesses = played.turn.guesses
        return PartyGuessPayload(
            guess=Guess.of(guesses[played.index], guesses),
            turn=PartyTurn.of(played.turn, room_id, player_id),
        )


async def _as_host(
    info: Info, input: PartyInput, what: object, change: Change[AnyParty]
) -> PartyPayload:
    return await _act(info, input, partial(Parties.as_host, what=what, change=change))


async def _act(
    info: Info,
    input: PartyInput,
    command: Callable[[Parties, UUID, UUID, str | None], Awaitable[object]],
) -> PartyPayload:
    player_id, errors = await info.context.require_player(), []
    room_id = require_uuid("party", input.party_id, "party_id")
    try:
        await command(info.context.runtime.parties, player_id, room_id, input.idempotency_key)
    except Refusal as refusal:
        errors = [UserError.of(refusal)]
    return PartyPayload(party=await load_party(info, player_id, room_id), user_errors=errors)
