import json

import pytest

from adapters.errors import OperatorError
from domain.thinklink.operator_tools import curating, inspecting, reembedding
from domain.thinklink.seeding.cells import read_answer
from tests.support.client import code
from tests.support.corpus import BEACH, BEACH_IDEAS, FORGET, MISSES, forget_rows, rows_of
from workers.runtime import open_runtime


async def test_edits_reach_new_rounds_at_once_and_open_rounds_never(world, player, operator):
    await operator("prompt", "merge", "forget", "phone", "Charger")
    await operator("prompt", "rename", "prompt_1", "phone", "gadgets")
    await operator("prompt", "ban", "1", "the brolly")
    shown = json.loads(await operator("prompt", "show", "1", "--json"))
    ideas = {idea["label"]: idea for idea in shown["ideas"]}
    assert ideas["gadgets"]["share"] == 5 / 20
    assert [each["status"] for each in ideas["umbrella"]["answers"]] == ["active", "banned"]

    newcomer = await world.player_in_a_round()
    for who, label in (player, "charger"), (newcomer, "gadgets"):
        assert (await who.guess("phone charger"))["guess"]["ideas"][0]["label"] == label
        assert (await who.play("brolly") == ["HIT"]) == (who is player)

    await operator("prompt", "retire", FORGET)
    assert code(await (await world.guest()).start()) == "NO_FRESH_PROMPT"
    assert await player.query("{ prompts { nodes { id } } }") == {"prompts": {"nodes": []}}
    assert await player.play("keys") == ["HIT"]
    await world.seed([(FORGET, "keys", "keys")])
    assert code(await (await world.guest()).start()) == "NO_FRESH_PROMPT"
    await operator("prompt", "retire", "1", "--undo")
    assert await world.player_in_a_round()


async def test_a_mistaken_edit_says_what_was_wrong(world):
    await world.seed(rows_of(BEACH, BEACH_IDEAS))
    game = world.game
    mistakes = {
        "Several prompts": (curating.identify_prompt, "name something"),
        "No prompt": (curating.identify_prompt, "99"),
        "no idea called 'socks'": (curating.merge_ideas, game, 1, "keys", ["phone", "socks"]),
        "into itself": (curating.merge_ideas, game, 1, "keys", ["KEYS"]),
        "Merge the two": (curating.rename_idea, game, 1, "keys", "Phone"),
    }
    before = await world.export()
    for words, edit in mistakes.items():
        with pytest.raises(OperatorError, match=words):
            await world.db.write(*edit)
    assert await world.export() == before


async def test_explain_agrees_with_play_and_names_the_rule(world):
    expected = {
        "my keys": "stored answer 'keys'",
        "iphone": "above match_threshold",
        "laptop": "is between",
        MISSES[0]: "below close_threshold",
        "qqzzx": "not in the dictionary",
        "kyes": "read as 'keys'",
        "no umbrella": "the contrary of 'umbrella'",
        "photosynthesis equation": "topic_threshold",
        "lunch bag": "used earlier",
    }
    for text, words in expected.items():
        explained = await inspecting.explain_guess(world.game, 1, text, ["lunch"])
        played = await (await world.player_in_a_round()).play("lunch", text)
        assert (explained.verdict, words in explained.reason) == (played[1], True), explained


async def test_operators_see_each_report_once(world, player, operator):
    await player.play(MISSES[0])

    async def report(who, text, comment=None):
        fields = {"roundId": player.round_id, "text": text, "comment": comment}
        return code(await who.mutate("reportGuess", "ReportGuessInput", "reported", **fields))

    assert await report(player, MISSES[0].upper(), "Everyone\0 forgets it\x1b[2J") is None
    assert await report(player, MISSES[0]) is None
    assert await report(player, "kyes") is None
    assert await report(player, "kyes", "x" * 501) == "LENGTH"
    assert await report(await world.guest(), "keys") == "NOT_FOUND"
    listed = json.loads(await operator("reports", "--json"))
    assert [(each["text"], each["outcome"], each["comment"]) for each in listed] == [
        ("kyes", None, ""),
        (MISSES[0], "strike", "Everyone forgets it[2J"),
    ]


async def test_reembedding_resumes_and_keeps_the_corpus(
    world, player, environment, clock, openai, start_world
):
    await world.seed(rows_of(BEACH, BEACH_IDEAS))
    await player.play("keys", "spare phone")
    settings = environment | openai.environment | {"THINKLINK_EMBEDDINGS": "openai"}

    async def reembed(advance=lambda: None, end_rounds=True):
        async with open_runtime(settings, clock, any_model=True) as runtime:
            game = runtime.thinklink
            stale = await game.db.read(reembedding.prompts_to_reembed, game.embeddings.model)
            await reembedding.reembed(game, stale, advance, end_rounds=end_rounds)
            return stale

    with pytest.raises(OperatorError, match="--end-rounds"):
        await reembed(end_rounds=False)
    with pytest.raises(ZeroDivisionError):
        await reembed(advance=lambda: 1 / 0)
    with pytest.raises(OperatorError, match="reembed"):
        await start_world(settings)
    assert await reembed() == [2]

    assert await player.coins() == (991, 0)
    assert {row["answer"]: row["count"] for row in await world.export()}["spare phone"] == "1"
    assert code(await (await world.guest()).start()) == "PROVIDER_UNAVAILABLE"
    moved = await start_world(settings, open_practice="on")
    newcomer = await moved.guest()
    await newcomer.start(practicePromptId="prompt_1")
    assert await newcomer.play("lost keys") == ["HIT"]


async def test_importing_the_old_file_undoes_neither_a_renaming_nor_a_merge(world):
    await world.db.write(curating.rename_idea, world.game, 1, "keys", "house things")
    await world.db.write(curating.merge_ideas, world.game, 1, "phone", ["charger"])
    edited = await world.export()
    await world.seed(forget_rows())
    assert await world.export() == edited


async def test_lifting_a_ban_gives_an_answer_only_what_it_had(world, operator):
    for text in "smart phone", MISSES[0]:
        phrase = read_answer(text)
        [vector] = (await world.game.embeddings.of([phrase.key])).values()
        was_stored = await world.db.write(curating.ban_answer, world.game, 1, phrase, vector)
        assert was_stored == (text == "smart phone")
        await world.db.write(curating.lift_ban, world.game, 1, phrase)
    await operator("prompt", "ban-idea", "1", "umbrella")
    statuses = {row["answer"]: row["status"] for row in await world.export()}
    wanted = {
        "smartphone": "active",
        MISSES[0]: "waiting",
        "umbrella": "banned",
        "brolly": "banned",
    }
    assert wanted.items() <= statuses.items()
