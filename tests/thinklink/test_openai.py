import asyncio

import pytest

from adapters.errors import OperatorError
from tests.support.client import code, verdict
from tests.support.corpus import BEACH, BEACH_IDEAS, forget_rows, rows_of
from tests.support.party import HostedParty


@pytest.fixture
async def world(start_world, openai):
    world = await start_world(
        openai.environment, embeddings="openai", moderation="openai", provider_seconds=0.5
    )
    await world.seed(forget_rows())
    openai.requests.clear()
    return world


def embeddings(vector):
    return 200, {"data": [{"index": 0, "embedding": vector}]}


async def test_each_text_goes_to_openai_once_and_stored_text_never(world, player, openai):
    assert await player.play("my wallet", "qqzzx", "🙂") == [
        "HIT",
        "UNKNOWN_WORD",
        "INVALID_CHARACTERS",
    ]
    assert openai.requests == []
    for each in player, await world.player_in_a_round():
        assert await each.play("spare keys") == ["HIT"]
    assert [(endpoint, body["model"], body["input"]) for endpoint, body in openai.requests] == [
        ("moderations", "omni-moderation-latest", ["spare keys"]),
        ("embeddings", "text-embedding-3-small", ["spare keys"]),
    ]


async def test_openai_moderates_guesses_and_names(world, player):
    assert await player.play("villain keys") == ["MODERATED"]
    assert code(await world.stranger().as_guest("Villain")) == "MODERATED"


async def test_a_provider_fault_costs_nothing_and_is_safe_to_retry(player, openai):
    faults = [
        ("embeddings", "stall"),
        ("embeddings", (500, {})),
        ("embeddings", (401, {"error": {"message": "bad key"}})),
        ("embeddings", (200, "<html>")),
        ("embeddings", (200, "null")),
        ("embeddings", (200, {"data": []})),
        ("embeddings", embeddings([0.5] * 3)),
        ("embeddings", embeddings([0.0] * 1536)),
        ("embeddings", embeddings([None] * 1536)),
        ("embeddings", embeddings(["x"] * 1536)),
        ("moderations", "stall"),
        ("moderations", (200, {"results": []})),
        ("moderations", (200, {"results": [{}]})),
        ("moderations", (200, {"results": [{"flagged": None}]})),
    ]
    for endpoint, fault in faults:
        openai.faults = {endpoint: fault}
        text = "spare keys" if endpoint == "embeddings" else "lost keys"
        payload = await asyncio.wait_for(player.guess(text, idempotencyKey="k"), 20)
        assert code(payload) == "PROVIDER_UNAVAILABLE", fault
        assert payload["userErrors"][0]["retryAfterMs"] > 0
        assert payload["round"]["guesses"] == []
    openai.faults = {}
    assert verdict(await player.guess("spare keys", idempotencyKey="k")) == "HIT"


async def test_a_stalled_provider_holds_no_lock(start_world, player, openai):
    patient = await start_world(
        openai.environment, embeddings="openai", moderation="openai", provider_seconds=60
    )
    same = patient.stranger(player.token)
    same.round_id = player.round_id
    openai.faults = {"moderations": "stall"}
    stalled = asyncio.create_task(same.guess("spare keys"))
    await asyncio.to_thread(openai.stalling.wait)
    assert await same.play("wallet") == ["HIT"]
    assert not stalled.done()
    stalled.cancel()


async def test_a_new_text_takes_one_write_and_a_refused_one_none(world, player):
    host, guest, rival = [await world.guest() for _ in range(3)]
    party = await HostedParty.gather(host, guest, rival)
    writes = []

    async def note_write():
        writes.append(1)

    world.db.before_writes = note_write
    texts = "spare keys", "qqzzx", "lost phone"  # a refusal has the round read again
    assert await player.play(*texts) == ["HIT", "UNKNOWN_WORD", "HIT"]
    assert await party.play(guest, "old keys", "old phone") == ["HIT", "HIT"]
    assert len(writes) == 4


async def test_what_another_server_did_counts_while_the_provider_is_down(
    start_world, world, openai
):
    other = await start_world(openai.environment, embeddings="openai", moderation="openai")
    resender, quitter = [await world.player_in_a_round() for _ in range(2)]
    await other.stranger(resender.token).guess(
        "spare keys", roundId=resender.round_id, idempotencyKey="k"
    )
    await other.stranger(quitter.token).quit(roundId=quitter.round_id)
    openai.faults = {"moderations": (401, {})}
    assert verdict(await resender.guess("spare keys", idempotencyKey="k")) == "HIT"
    assert await quitter.play("lost keys") == ["ROUND_ENDED"]


async def test_a_revoked_token_plays_nothing_and_cannot_keep_asking_openai(player, openai):
    token = player.token
    await player.sign_out()
    player.token = token
    assert await player.play("spare keys", "lost phone") == ["UNAUTHENTICATED"] * 2
    assert all(body["input"] == ["spare keys"] for _, body in openai.requests)


async def test_a_server_refuses_vectors_from_another_model(world, start_world):
    with pytest.raises(OperatorError, match=r"text-embedding-3-small.*thinklink reembed"):
        await start_world()


async def test_a_key_in_the_environment_switches_nothing_on(start_world, openai):
    world = await start_world(openai.environment)
    await world.seed(forget_rows())
    assert await (await world.player_in_a_round()).play("iphone") == ["HIT"]
    assert openai.requests == []


async def test_a_player_is_told_how_long_a_rate_limit_lasts(player, openai):
    openai.faults["moderations"] = 429, {"error": {"message": "Slow down."}}, {"retry-after": "30"}
    [error] = (await player.guess("spare keys"))["userErrors"]
    assert (error["code"], error["retryAfterMs"]) == ("PROVIDER_UNAVAILABLE", 30_000)


async def test_an_import_outlasts_a_rate_limit_that_gives_no_hint(world, openai):
    openai.faults["moderations"] = [(429, {"error": {"message": "Too Many Requests"}})]
    report = await world.seed(rows_of(BEACH, BEACH_IDEAS | {"villain": ["villain"]}))
    assert (report.prompts.added, [note.text for note in report.refused]) == (1, ["villain"])


async def test_the_bundled_prompts_meet_only_the_word_lists(world, openai):
    report = await world.seed(rows_of(BEACH, BEACH_IDEAS | {"shit": ["shit"]}), is_bundled=True)
    assert (report.prompts.added, [note.text for note in report.refused]) == (1, ["shit"])
    assert {endpoint for endpoint, _ in openai.requests} == {"embeddings"}
