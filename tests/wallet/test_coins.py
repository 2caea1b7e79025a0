import asyncio
import random
from collections import Counter

import pytest
from sqlalchemy.exc import IntegrityError

from tests.support.client import code, verdict
from tests.support.corpus import FORGET_IDEAS, MISSES, forget_rows

ANSWERS = [answer for answers in FORGET_IDEAS.values() for answer in answers]


async def twenty(action):
    return await asyncio.gather(*(action(n) for n in range(20)))


async def test_twenty_starts_at_once_charge_once(world):
    await world.seed(forget_rows(3))
    player = await world.guest()
    payloads = await twenty(lambda _: player.start())
    assert Counter(map(code, payloads)) == {None: 1, "ROUND_IN_PROGRESS": 19}
    await player.quit()
    resent = await twenty(lambda _: player.start(idempotencyKey="once"))
    assert len({payload["round"]["id"] for payload in resent}) == 1
    assert await player.coins() == (800, 0)


async def test_twenty_quits_at_once_pay_once(world, player):
    await player.play("keys", "phone", "wallet")
    payloads = await twenty(lambda _: player.quit())
    assert {payload["round"]["result"]["grossPayout"] for payload in payloads} == {139}
    assert await player.coins() == (1028, 11)
    assert (await world.movements())["payout"] == 1


async def test_twenty_guesses_at_once_are_all_kept(player):
    texts = [*ANSWERS[:18], *MISSES[:2]]
    payloads = await twenty(lambda n: player.guess(texts[n]))
    accepted = {text for text, payload in zip(texts, payloads, strict=True) if payload["guess"]}
    assert {code(payload) for payload in payloads} <= {None, "REPEATED_WORD", "TOO_SIMILAR"}
    round_ = await player.round()
    assert sorted(guess["text"] for guess in round_["guesses"]) == sorted(accepted)
    assert (round_["strikes"], round_["coverage"]) == (2, 0.9)


async def test_twenty_copies_of_a_miss_strike_once(player):
    payloads = await twenty(lambda _: player.guess(MISSES[0], idempotencyKey="once"))
    assert set(map(verdict, payloads)) == {"STRIKE"}
    assert (await player.round())["strikes"] == 1


async def test_misses_racing_quits_end_the_round_once(world, player):
    await player.play("keys")
    await twenty(lambda n: player.quit() if n > 15 else player.guess(MISSES[n % 4]))
    assert (await player.round())["strikes"] <= 3
    assert await player.coins() == (938, 0)


async def test_the_daily_top_up(start_world, clock):
    world = await start_world(entry_cost=250)
    await world.seed(forget_rows(6))
    player = await world.guest()
    assert code(await player.top_up()) == "TOP_UP_UNAVAILABLE"
    for _ in range(4):
        await player.start()
        await player.quit()
    assert code(await player.start()) == "INSUFFICIENT_COINS"
    assert await player.viewer() == {"wallet": 0, "vault": 0, "canTopUp": True, "activeRound": None}

    claims = await twenty(lambda _: player.top_up())
    assert [claim["coinsAdded"] for claim in claims if not code(claim)] == [300]
    await player.start()
    clock.advance(hours=11, minutes=59)
    assert code(await player.top_up()) == "TOP_UP_UNAVAILABLE"
    clock.advance(minutes=1)
    assert (await player.top_up())["coinsAdded"] == 250


async def test_the_database_itself_forbids_a_negative_wallet_and_a_second_payout(world, player):
    await player.quit()
    with pytest.raises(IntegrityError):
        await world.sql("UPDATE balance SET wallet = -1")
    columns = "player_id, movement, reference, wallet_change, vault_change, created_at"
    with pytest.raises(IntegrityError):
        await world.sql(
            f"INSERT INTO ledger_entry ({columns}) "
            f"SELECT {columns} FROM ledger_entry WHERE movement = 'payout'"
        )


@pytest.mark.parametrize(("rules", "seed"), [("standard", 1), ("standard", 2), ("spec", 3)])
async def test_random_play_keeps_every_invariant(start_world, clock, rules, seed):
    world = await start_world(rules=rules)
    await world.seed(forget_rows(8))
    dice = random.Random(seed)
    texts = [f"my {text}" for text in [*ANSWERS, *MISSES, "money", "iphone", "kyes"]]
    players = [await world.guest() for _ in range(3)]
    seen, topped_up = {}, Counter()

    for _ in range(300):
        player, roll = dice.choice(players), dice.random()
        if roll < 0.15 or not player.round_id:
            payload = await player.start()
        elif roll < 0.18:
            payload = await player.quit()
        elif roll < 0.20:
            clock.advance(minutes=dice.choice([10, 31, 50_000]))
            topped_up[player.id] += (await player.top_up())["coinsAdded"] or 0
            continue
        else:
            payload = await player.guess(dice.choice(texts))
        if round_ := payload["round"]:
            assert seen.get(round_["id"], 0) <= round_["coverage"] <= 1
            seen[round_["id"]] = round_["coverage"]

    assert max(seen.values()) > 0.5
    for player in players:
        history = await player.viewer(
            "wallet vault rounds(first: 100) { nodes { coverage result { grossPayout } } }"
        )
        wallet, vault = 1000 + topped_up[player.id], 0
        for round_ in history["rounds"]["nodes"]:
            wallet -= 100
            if round_["result"]:
                gross = round(300 * round_["coverage"] ** 1.5)
                saved = int((gross - 100) * 0.30) if gross > 100 else 0
                assert round_["result"]["grossPayout"] == gross
                wallet, vault = wallet + gross - saved, vault + saved
        assert (history["wallet"], history["vault"]) == (wallet, vault)
    assert await world.unbalanced_players() == []


async def test_two_processes_never_play_on_a_stale_memory_of_a_round(player, start_world):
    twin = (await start_world()).stranger(player.token)
    twin.round_id = player.round_id
    for who, text in (player, "keys"), (twin, "phone"), (player, "wallet"), (twin, MISSES[0]):
        await who.play(text)
    await asyncio.gather(player.play("lunch", "glasses"), twin.play("umbrella", MISSES[1]))
    round_ = (await player.quit())["round"]
    assert (round_["coverage"], round_["strikes"]) == (0.9, 2)
    assert await twin.play("phone charger") == ["ROUND_ENDED"]


async def test_the_ledger_shows_each_movement_newest_first(player):
    await player.play("keys", "phone", "wallet")
    await player.quit()
    ledger = await player.viewer("ledger { nodes { movement walletChange vaultChange roundId } }")
    assert [list(node.values()) for node in ledger["ledger"]["nodes"]] == [
        ["PAYOUT", 128, 11, player.round_id],
        ["ENTRY", -100, 0, player.round_id],
        ["WELCOME", 1000, 0, None],
    ]
