"""Every mutation is safe to resend, and gives its first outcome."""

from uuid import uuid4

import numpy as np
import pytest
import sqlalchemy as sa
from graphql import build_schema, get_named_type, parse
from sqlmodel import SQLModel

from api.schema import schema
from tests.support.categories import SOLO, Seat, begin_heist, deck_judge, score_in, threaded_link
from tests.support.client import Client, code
from tests.support.corpus import forget_rows
from tests.support.party import HostedParty
from tests.support.sync import Party

MUTATIONS = build_schema(str(schema)).mutation_type.fields


def everything_stored(tx):
    def comparable(row):
        return [cell.tobytes() if isinstance(cell, np.ndarray) else cell for cell in row]

    return {
        name: list(map(comparable, tx.run(sa.select(table))))
        for name, table in SQLModel.metadata.tables.items()
    }


class LostReplies(Client):
    """Sends each mutation twice, with a key wherever the schema takes one."""

    def __init__(self, world, succeeded):
        super().__init__(world.http)
        self.world, self.succeeded = world, succeeded

    async def send(self, query, **variables):
        operation = parse(query).definitions[0]
        if operation.operation.value != "mutation":
            return await super().send(query, **variables)
        name = operation.selection_set.selections[0].name.value
        argument = MUTATIONS[name].args.get("input")
        if argument and "idempotencyKey" in get_named_type(argument.type).fields:
            variables["in"] |= {"idempotencyKey": str(uuid4())}
        first = await super().send(query, **variables)
        stored = await self.world.db.read(everything_stored)
        assert await super().send(query, **variables) == first, name
        assert await self.world.db.read(everything_stored) == stored, name
        assert not code(first["data"][name]), first
        self.succeeded.add(name)
        return first


async def accounts(ada, bo, newcomer):
    await ada.register("Ada")
    await ada.mutate("changeUsername", "ChangeUsernameInput", "", username="Ada L")
    await newcomer.register("Newcomer")
    await newcomer.sign_out()
    await newcomer.sign_in("Newcomer")
    await newcomer.query("mutation { renewToken { tokenExpiresAt userErrors { code } } }")
    made = await newcomer.mutate(
        "createRecoveryCode", "CreateRecoveryCodeInput", "recoveryCode", password="correct horse"
    )
    await newcomer.enter(
        "recoverAccount",
        "RecoverAccountInput",
        username="Newcomer",
        recoveryCode=made["recoveryCode"],
        newPassword="correct horse",
    )
    await newcomer.enter(
        "changePassword",
        "ChangePasswordInput",
        currentPassword="correct horse",
        newPassword="battery staple",
    )
    await newcomer.mutate(
        "deleteAccount", "DeleteAccountInput", "signedOut", password="battery staple"
    )
    await ada.mutate("reportName", "ReportNameInput", "reported", playerId=bo.id)
    for name in "blockPlayer", "unblockPlayer":
        await ada.mutate(name, "PlayerInput", "", playerId=bo.id)


async def thinklink(world, ada, bo):
    await ada.start()
    await ada.play("keys")
    await ada.mutate(
        "reportGuess", "ReportGuessInput", "reported", roundId=ada.round_id, text="keys"
    )
    await ada.quit()
    await ada.start_daily()
    await ada.quit()
    await ada.answer("cancel", await ada.offer(bo))
    await bo.answer("decline", await ada.offer(bo))

    async def finish(challenge):
        for player in ada, bo:
            await player.challenge(challenge["id"])
            await player.quit()
        return challenge

    raced = await finish({"id": await ada.race(bo)})
    await ada.answer("rematch", raced["id"])
    await finish((await bo.answer("rematch", raced["id"]))["challenge"])
    invited = (await ada.create())["challenge"]
    await bo.on_challenge("acceptInvitation", "InvitationInput", code=invited["code"])
    await finish(invited)
    await ada.on_challenge("quickMatch", "KeyInput")
    await finish((await bo.on_challenge("quickMatch", "KeyInput"))["challenge"])
    await world.sql("UPDATE balance SET wallet = 0")
    await ada.mutate("claimDailyTopUp", "KeyInput", "coinsAdded")


async def sync_think(ada, bo, cy):
    party = await Party.gather([ada, bo, cy], start=False)
    await ada.mutate(
        "removeSyncPlayer", "RemoveSyncPlayerInput", "", roomId=party.id, playerId=cy.id
    )
    for name in "addSyncBot", "removeSyncBot", "startSyncRoom":
        await party.act(0, name)
    for seat, word in enumerate(["sun", "sea"]):
        await party.say(seat, 0, word)
    await party.act(1, "leaveSyncRoom")


async def parties(ada, bo, cy):
    party = await HostedParty.gather(ada, ada, bo, cy)
    await party.play(bo, "keys", "slippers")
    for name in "pauseParty", "resumeParty":
        await party.act(name)
    await party.advance(2)
    await party.act("acceptPartyGuess", promptNumber=1, text="slippers", rank=1)
    await party.act("removePartyPlayer", playerId=cy.id)
    await party.act("skipPartyPrompt", promptNumber=1)
    await party.act("leaveParty", by=bo)
    await party.act("endParty")


async def category_games(clock, ada, bo, cy):
    await ada.query("mutation { prepareJudge { userErrors { code } } }")
    for game in SOLO:
        seat = await Seat.at(ada, game)
        while game == "THREADED" and not threaded_link(seat.play):
            clock.advance(milliseconds=seat["beltMovesInMs"])
            await seat.look()
        await score_in(seat)
        await seat.move("quitCategoryGame")

    host = await Seat.at(ada, "HEIST")
    await Seat(cy).send("joinHeist", code=host["code"])
    await host.move("removeHeistPlayer", playerId=cy.id)
    await host.move("chooseHeistTeam", team="OWLS")
    thief, guard = await begin_heist(ada, bo)
    first, second, *_ = thief["pool"]
    await thief.in_turn("announceHeistCategory", category="things from Peru")
    for name, word in ("claim", first), ("claim", second), ("withdraw", first):
        await thief.in_turn(f"{name}Heist{'Word' if name == 'claim' else 'Claim'}", word=word)
    await thief.in_turn("passHeistPhase")
    await guard.in_turn("challengeHeistClaim", word=second)
    ruling = {"category": "things from Peru", "word": second}
    await ada.mutate("reportRuling", "ReportRulingInput", "reported", **ruling)
    await guard.move("quitCategoryGame")


async def test_every_mutation_in_the_schema(start_world, openai, clock, provider):
    openai.reply = deck_judge
    world = await start_world(openai.environment, judge="ollama", oidc_issuers=provider.listing)
    succeeded = set()
    world.runtime.services.random.seed(1)
    await world.seed(forget_rows(7))
    ada, bo, cy, newcomer = (LostReplies(world, succeeded) for _ in range(4))
    for player, name in (ada, None), (bo, "Bo"), (cy, None):
        await player.as_guest(name)
    await accounts(ada, bo, newcomer)
    await bo.mutate(
        "signInWithIdToken",
        "SignInWithIdTokenInput",
        "token arrival",
        idToken=provider.signed(clock),
    )
    await thinklink(world, ada, bo)
    await sync_think(ada, bo, cy)
    await parties(ada, bo, cy)
    await category_games(clock, ada, bo, cy)
    assert succeeded == set(MUTATIONS)


async def test_a_key_gives_a_token_only_to_the_very_same_request(world):
    ada, other, key = world.stranger(), world.stranger(), str(uuid4())
    fields = {"username": "Ada", "password": "correct horse", "idempotencyKey": key}
    await ada.enter("register", "CredentialsInput", **fields)
    guessed = fields | {"password": "wrong horse"}
    assert code(await other.enter("register", "CredentialsInput", **guessed)) == "USERNAME_TAKEN"
    await ada.sign_out()
    assert code(await other.enter("register", "CredentialsInput", **fields)) == "UNAUTHENTICATED"
    weak = await other.enter("signInAsGuest", "SignInAsGuestInput", idempotencyKey="1")
    assert code(weak) == "INVALID_INPUT"


async def test_a_guest_who_resends_register_with_no_key_is_signed_in(world):
    guest = await world.guest()
    again = world.stranger(guest.token)
    await guest.register("Ada")
    assert code(await again.register("Ada", "wrong horse")) == "ALREADY_REGISTERED"
    assert (code(await again.register("Ada")), again.id) == (None, guest.id)


@pytest.mark.parametrize("ending", ["time", "registering"])
async def test_a_guests_key_soon_stops_giving_their_token(world, clock, ending):
    guest, fields = world.stranger(), {"idempotencyKey": str(uuid4())}
    await guest.enter("signInAsGuest", "SignInAsGuestInput", **fields)
    if ending == "time":
        clock.advance(minutes=15)
    else:
        await guest.register("Ada")
    replayed = await world.stranger().enter("signInAsGuest", "SignInAsGuestInput", **fields)
    assert code(replayed) == "UNAUTHENTICATED"
