import asyncio
import random
from datetime import UTC, datetime

from tests.support.client import code, verdict
from tests.support.corpus import MISSES

REPEATS = 15

dice = random.Random(0)


async def together(*actions):
    """Starts them within a few milliseconds of each other, in no fixed order."""

    async def jittered(action):
        await asyncio.sleep(dice.random() * 0.006)
        return await action

    return await asyncio.gather(*map(jittered, actions))


async def two_accepts(stack, ada, bo):
    challenge_id = await ada.offer(bo)
    both = [each.answer("accept", challenge_id) for each in (bo, stack.elsewhere(bo))]
    assert set(map(code, await together(*both))) == {None}
    assert await ada.coins() == await bo.coins() == (900, 0)


async def accept_against_cancel(stack, ada, bo):
    challenge_id = await ada.offer(bo)
    accept, cancel = await together(
        bo.answer("accept", challenge_id), ada.answer("cancel", challenge_id)
    )
    assert {code(accept), code(cancel)} == {None, "CHALLENGE_NOT_PENDING"}
    assert await ada.coins() == await bo.coins() == (1000 if code(accept) else 900, 0)


async def accept_against_start(stack, ada, bo):
    accept, start = await together(bo.answer("accept", await ada.offer(bo)), ada.start())
    assert {code(accept), code(start)} == {None, "ROUND_IN_PROGRESS"}
    assert (await ada.coins(), await bo.coins()) == ((900, 0), (1000 if code(accept) else 900, 0))


async def challenging_each_other(stack, ada, bo):
    assert len(set(await together(ada.offer(bo), bo.offer(ada)))) == 1


async def taking_each_others_invitation(stack, ada, bo):
    hers, his = await ada.offer(), await bo.offer()
    taken = await together(ada.answer("accept", his), bo.answer("accept", hers))
    assert set(map(code, taken)) == {None, "ROUND_IN_PROGRESS"}


async def two_takers(stack, ada, bo):
    challenge_id, cy = await ada.offer(), await stack.guest(0)
    taken = await together(*(each.answer("accept", challenge_id) for each in (bo, cy)))
    assert set(map(code, taken)) == {None, "CHALLENGE_NOT_PENDING"}
    assert {await bo.coins(), await cy.coins()} == {(900, 0), (1000, 0)}


async def both_third_strikes(stack, ada, bo):
    challenge_id = await ada.race(bo)
    await together(ada.play("keys", *MISSES[:2]), bo.play(*MISSES[:2]))
    await together(ada.guess(MISSES[2]), bo.guess(MISSES[2]))
    ended = await bo.challenge(challenge_id)
    assert (ended["status"], ended["winner"]) == ("COMPLETED", {"id": ada.id})
    paid = (await ada.round())["result"]  # it rises as the prompt learns from earlier pairs
    assert paid["walletAward"] >= 38
    assert await ada.coins() == (900 + paid["walletAward"], paid["vaultAward"])
    assert await bo.coins() == (900, 0)


async def leaving_as_the_challenge_ends(stack, ada, bo):
    challenge_id = await ada.race(bo)
    await ada.play("keys")
    await ada.quit()
    deleting = ada.mutate("deleteAccount", "DeleteAccountInput", "signedOut")
    assert set(map(code, await together(deleting, bo.quit()))) == {None}
    assert (await bo.challenge(challenge_id))["winner"] == {"id": ada.id}


async def test_each_race_has_one_outcome(start_stack):
    # Or the prompts would learn the misses that every pair gives, as soon as a job got to them.
    stack = await start_stack(players_to_match=1000, players_to_score=1000)
    races = [
        two_accepts,
        accept_against_cancel,
        accept_against_start,
        challenging_each_other,
        taking_each_others_invitation,
        two_takers,
        both_third_strikes,
        leaving_as_the_challenge_ends,
    ]
    for race in races:
        for _ in range(REPEATS):
            await race(stack, *await stack.pair())
    stack.check_books()


async def around(moment):
    seconds = (datetime.fromisoformat(moment) - datetime.now(UTC)).total_seconds()
    await asyncio.sleep(seconds + dice.uniform(-0.06, 0.02))


async def accept_against_expiry(ada, bo):
    challenge_id = await ada.offer(bo)
    await around((await ada.challenge(challenge_id, "expiresAt"))["expiresAt"])
    accept, _ = await together(bo.answer("accept", challenge_id), ada.challenge(challenge_id))
    assert code(accept) in {None, "CHALLENGE_NOT_PENDING"}
    status = (await ada.challenge(challenge_id))["status"]
    assert (status == "EXPIRED") == bool(code(accept))
    assert await ada.coins() == await bo.coins() == (1000 if code(accept) else 900, 0)


async def guess_against_deadline(ada, bo):
    challenge_id = await ada.race(bo)
    ends_at = (await ada.challenge(challenge_id))["endsAt"]
    await around(ends_at)
    guess, _ = await together(ada.guess("keys"), bo.challenge(challenge_id))
    await asyncio.sleep(0.07)
    counted = {"HIT": True, "ROUND_EXPIRED": False}[verdict(guess)]
    assert (await bo.challenge(challenge_id))["winner"] == ({"id": ada.id} if counted else None)
    assert await ada.coins() == (938 if counted else 900, 0)


async def test_each_race_against_the_clock_has_one_outcome(start_stack):
    stack = await start_stack(challenge_seconds=3, pending_seconds=3)
    races = [accept_against_expiry, guess_against_deadline] * REPEATS
    pairs = [await stack.pair() for _ in races]

    async def staggered(turn, race, pair):
        await asyncio.sleep(turn * 0.1)
        await race(*pair)

    await asyncio.gather(*map(staggered, range(len(races)), races, pairs))
    stack.check_books()
