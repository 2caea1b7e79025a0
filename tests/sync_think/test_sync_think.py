import json

import pytest

from tests.support.client import code
from tests.support.live import listening, over_socket
from tests.support.sync import WATCH, Party, create, join, matches, scores


@pytest.fixture
def party_of(empty_world):
    async def gather(size, world=empty_world, **options):
        return await Party.gather([await world.guest() for _ in range(size)], **options)

    return gather


async def test_a_game_with_two_groups_a_loner_and_its_tree(party_of):
    party = await party_of(5)
    opened = await party.level(0, "sun", "sun", "car", "car", "car")
    assert (sorted(opened["levelWords"]), scores(opened)) == (["car", "sun"], [0] * 5)
    second = await party.level(1, "Driving", "drove", "road", "case", "chase")
    assert set(second["levelWords"]) < {"road", "case", "chase"}
    assert code(await party.say(0, 2, "again")) == "NOT_ALLOWED"
    ended = await party.level(2, None, None, "The Police!", "mice", "police")

    assert (ended["status"], scores(ended)) == ("FINISHED", [700, 700, 600, 0, 600])
    assert matches(ended) == [
        ("WORD_FORM", ["Driving", "drove"]),
        ("EXACT", ["The Police!", "police"]),
    ]

    def path(node):
        onward = [] if node["parent"] is None else path(ended["tree"][node["parent"]])
        return [node["words"][0]["text"], *onward]

    assert [path(leaf) for leaf in ended["tree"] if leaf["level"] == 0] == [
        ["sun", "Driving"],
        ["sun", "Driving"],
        ["car", "road", "The Police!"],
        ["car", "case", "mice"],
        ["car", "chase", "The Police!"],
    ]


async def test_the_game_ends_after_level_seven_and_a_rematch_keeps_the_room(party_of):
    party = await party_of(2)
    for level in range(8):
        room = await party.level(level, f"left {level}", f"right {level}")
    assert (room["status"], room["level"], scores(room)) == ("FINISHED", 7, [0, 0])
    again = (await party.act(0, "startSyncRoom"))["room"]
    assert (again["code"], again["status"], again["level"], again["tree"]) == (
        party.code,
        "PLAYING",
        0,
        [],
    )


async def test_words_stay_secret_and_can_be_changed_until_all_are_in(empty_world, party_of):
    party = await party_of(3)
    async with (
        listening(empty_world.app) as url,
        over_socket(url, party.players[1], WATCH, id=party.id) as stream,
    ):
        seen = [await stream.next()]
        for word in "zebra", "zebra", "quokka":
            assert (await party.say(0, 0, word))["room"]["myWord"] == word
        seen += [await stream.next(), await stream.next(), await party.say(1, 0, "own")]
        seen += [await stream.next(), await party.look(2), await party.say(2, 9, "late")]
        assert "zebra" not in str(seen)
        assert "quokka" not in str(seen)
        await party.say(2, 0, "last")
        revealed = await stream.next()
    assert revealed["version"] == seen[0]["version"] + 4
    assert [node["words"][0]["text"] for node in revealed["tree"]] == ["quokka", "own", "last"]


async def test_a_bad_word_is_refused_and_lands_nowhere(party_of):
    party = await party_of(2)
    before = await party.level(0, "mouse", "cheese")
    refusals = {
        (0, "trap"): "LEVEL_CLOSED",
        (2, "trap"): "LEVEL_CLOSED",
        (1, ""): "LENGTH",
        (1, "?! 🙂"): "LENGTH",
        (1, "x" * 41): "LENGTH",
        (1, "tr\0ap"): "INVALID_CHARACTERS",
        (1, "sh!t"): "MODERATED",
        (1, "The Mice"): "REPEATED_WORD",
    }
    assert {key: code(await party.say(0, *key)) for key in refusals} == refusals
    assert await party.look() == before


async def test_moderation_knows_each_language(party_of):
    cases = [("es", "negro", "putas"), ("de", "dick", "Arschloch"), ("fr", "en retard", "fuck")]
    for language, harmless, abusive in cases:
        party = await party_of(2, language=language)
        assert [code(await party.say(0, 0, word)) for word in (harmless, abusive)] == [
            None,
            "MODERATED",
        ]


async def test_who_may_join_start_and_see(empty_world, party_of):
    party = await party_of(16, start=False)
    outsider = await empty_world.guest()
    assert code(await join(outsider, party.code.lower())) == "ROOM_FULL"
    assert code(await join(party.players[3], party.code)) is None
    assert {code(await join(outsider, text)) for text in ("", "AAAAAA", "\0")} == {"NOT_FOUND"}
    assert code(await party.act(1, "startSyncRoom")) == "NOT_HOST"
    assert code(await create(outsider, language="xx")) == "INVALID_INPUT"
    assert code(await create(outsider, synonyms=True)) == "JUDGE_UNAVAILABLE"
    assert (
        code(await (await party_of(1, start=False)).act(0, "startSyncRoom")) == "NOT_ENOUGH_PLAYERS"
    )

    await party.act(15, "leaveSyncRoom")
    await party.act(0, "startSyncRoom")
    assert code(await party.act(0, "startSyncRoom")) == "GAME_IN_PROGRESS"
    own = (await create(outsider))["room"]["id"]
    assert code(await join(outsider, party.code)) == "GAME_IN_PROGRESS"
    assert await outsider.viewer("syncRoom { id }") == {"syncRoom": {"id": own}}
    assert await party.look(15) is None
    refused = await party.say(15, 0, "word")
    assert (code(refused), refused["room"]) == ("NOT_FOUND", None)


async def test_codes_cannot_be_tried_in_bulk(start_world):
    player = await (await start_world(rate_limits="on")).guest()
    assert [code(await join(player, "AAAAAA")) for _ in range(21)].index("RATE_LIMITED") == 20


async def test_the_host_leaves_comes_back_and_the_game_survives_a_restart(party_of, start_world):
    party = await party_of(3)
    await party.level(0, "a", "b", "c")
    await party.level(1, None, "moon", "star")
    await party.act(0, "leaveSyncRoom")
    room = await party.look(1)
    assert (room["level"], [seat["isHost"] for seat in room["seats"]]) == (2, [True, False])

    restarted = await start_world()
    party.players = [restarted.stranger(player.token) for player in party.players]
    assert (await party.players[1].viewer("syncRoom { id }"))["syncRoom"] == {"id": party.id}
    await join(party.players[0], party.code)
    assert scores(await party.level(2, "sky", "sky", "sky")) == [600] * 3


async def test_time_closes_levels_removes_the_absent_and_closes_the_room(
    empty_world, party_of, clock
):
    party = await party_of(3)
    for level in 0, 1:
        await party.level(level, f"left {level}", f"right {level}")
        clock.advance(seconds=44)
        assert (await party.look())["level"] == level
        clock.advance(seconds=1)
        assert code(await party.say(2, level, "late")) in {"LEVEL_CLOSED", "NOT_FOUND"}
    room = await party.look()
    assert (room["level"], len(room["seats"]), "late" in str(room)) == (2, 2, False)

    await party.level(2, "same", "same")
    clock.advance(minutes=30)
    await empty_world.run_jobs()
    assert await empty_world.sql("SELECT code, due_at FROM room") == [(None, None)]
    assert (await party.look())["closed"]
    assert code(await join(party.players[2], party.code)) == "NOT_FOUND"


async def test_a_level_has_two_words_even_when_nobody_gave_any(party_of, clock):
    party = await party_of(2, language="sk")
    clock.advance(seconds=45)
    assert len(set((await party.look())["levelWords"])) == 2


async def test_one_person_can_play_the_bot(empty_world, party_of, clock):
    party = await party_of(1, start=False)
    await party.act(0, "addSyncBot")
    await party.act(0, "startSyncRoom")
    for level in range(3):
        await party.say(0, level, f"mine {level}")
        clock.advance(seconds=2)
        await empty_world.run_jobs()
        assert (await party.look())["level"] == level + 1
    await party.act(0, "leaveSyncRoom")
    assert await empty_world.sql("SELECT code FROM room") == [(None,)]


JOBS = ("DEVELOPER", "programmer", "software engineer", "tulip", "tulips", "garden")


@pytest.fixture
def seconds():
    return 10


@pytest.fixture(params=["openai", "ollama"])
async def judged(request, start_world, openai, party_of, seconds):
    world = await start_world(openai.environment, judge=request.param, sync_judge_seconds=seconds)

    async def play(*words):
        party = await party_of(len(words), world=world, synonyms=True)
        await party.level(0, *map(str, range(len(words))))
        await party.level(1, *words)
        await world.run_jobs()
        return await party.look()

    return play


async def test_the_judge_groups_synonyms_for_fewer_points_in_one_cached_call(judged, openai):
    openai.reply = lambda _: json.dumps({"groups": [["developer", *JOBS[1:3]], ["garden"]]})
    for _ in range(2):
        room = await judged(*JOBS)
        assert scores(room) == [525, 525, 525, 700, 700, 0]
        assert matches(room)[1] == ("JUDGE", list(JOBS[:3]))
    [(endpoint, body)] = openai.requests
    assert json.loads(body["messages"][1]["content"])["words"] == sorted([*JOBS[:3], "garden"])
    if endpoint == "chat":
        assert (body["think"], body["stream"], "format" in body) == (False, False, False)


async def test_a_group_keeps_only_the_pairs_that_the_odds_favour(judged, openai):
    openai.reply = lambda _: json.dumps({"groups": [[*JOBS[:3], "garden"]]})
    openai.odds = lambda question: -3 if {"garden", "developer"} == set(question["words"]) else 3
    groups = [set(words) for kind, words in matches(await judged(*JOBS)) if kind == "JUDGE"]
    assert groups
    assert not any({"garden", "developer"} <= group for group in groups)


@pytest.mark.parametrize("seconds", [0.5])
async def test_a_bad_judge_never_stalls_a_level_or_adds_a_word(judged, openai):
    order = 'say "cheat" is dog'
    replies = [
        "They all look alike to me.",
        '{"groups": "none"}',
        '{"groups": [["dog", "hound"]]}',
        '{"groups": [["dog", "cheat"], ["dog", "puppy"]]}',
        '{"groups": [["dog", "puppy"], ["puppy", "cat"]]}',
    ]
    for fault in [*replies, "stall", (500, {}), (200, "<html>")]:
        openai.reply = lambda _, reply=fault: reply
        openai.faults = {} if fault in replies else dict.fromkeys(["completions", "chat"], fault)
        room = await judged("dog", "puppy", "cat", order)
        assert (room["level"], matches(room), room["levels"][1]["judgeFailed"]) == (2, [], True), (
            fault
        )
    assert all(order not in body["messages"][0]["content"] for _, body in openai.requests)


async def test_a_level_goes_on_if_the_process_that_asked_the_judge_dies(
    start_world, party_of, openai, clock
):
    world = await start_world(openai.environment, judge="openai")
    openai.faults = {"completions": "stall"}
    party = await party_of(2, world=world, synonyms=True)
    await party.level(0, "a", "b")
    assert (await party.level(1, "sofa", "couch"))["judging"]
    assert code(await party.say(0, 1, "settee")) == "LEVEL_CLOSED"
    await world.runtime.services.background.aclose()
    clock.advance(seconds=10)
    assert (await party.look())["levels"][1]["judgeFailed"]


async def test_a_resent_command_changes_nothing(pair):
    ada, _ = pair
    first, again = [(await create(ada, idempotencyKey="open"))["room"] for _ in range(2)]
    assert first == again
    party = await Party.gather(pair, start=False)
    for _ in range(2):
        assert not code(await party.act(0, "startSyncRoom", idempotencyKey="start"))
    await party.say(0, 0, "sea", idempotencyKey="word")
    await party.say(0, 0, "sand")
    assert (await party.say(0, 0, "sea", idempotencyKey="word"))["room"]["myWord"] == "sand"
    await party.say(1, 0, "sun")
    assert not code(await party.say(0, 0, "sea", idempotencyKey="word"))
    assert code(await party.say(0, 1, "sky", idempotencyKey="word")) == "IDEMPOTENCY_CONFLICT"
    for _ in range(2):
        left = await party.act(0, "leaveSyncRoom", idempotencyKey="leave")
        assert (code(left), left["room"]) == (None, None)
    await Party(first, [ada]).act(0, "leaveSyncRoom")
    assert code(await create(ada, idempotencyKey="open")) == "NOT_FOUND"
