"""A board is shown for playing, and not for asking."""

from tests.support.client import code
from tests.support.corpus import MISSES, forget_rows

GOOD = "keys", "phone", "wallet", "lunch", "umbrella"


async def sees_board(player, *texts):
    await player.start()
    await player.play(*texts)
    result = (await player.quit())["round"]["result"]
    assert result == (await player.round())["result"]
    return result["ideas"] is not None


async def test_a_round_with_no_real_play_shows_no_board_and_opens_no_practice(world):
    for texts in (
        (),
        MISSES[:2],
        ("volcano", "trombone", "anvil"),  # three strikes, far from the topic
    ):
        scout = await world.guest()
        assert not await sees_board(scout, *texts)
        assert code(await scout.start(practicePromptId="prompt_1")) == "PRACTICE_LOCKED"


async def test_a_challenge_shows_its_board_only_to_a_player_who_earned_it(pair):
    scout, friend = pair
    challenge_id = await scout.race(friend)
    await friend.play(*GOOD)
    for player in pair:
        await player.quit()
    seen = [await each.challenge(challenge_id, "result { ideas { label } }") for each in pair]
    assert [each["result"]["ideas"] is not None for each in seen] == [False, True]


async def test_each_weak_round_raises_the_bar_and_five_ideas_always_clear_it(world):
    await world.seed(forget_rows(10))
    player = await world.guest()
    assert await sees_board(player, *MISSES[:3])
    found_and_seen = [(1, True), (1, False), (2, False), (3, True), *[(0, False)] * 3]
    for found, is_seen in [*found_and_seen, (4, False), (5, True)]:
        assert await sees_board(player, *GOOD[:found]) == is_seen


async def test_the_spec_shows_every_board(start_world):
    world = await start_world(rules="spec")
    await world.seed(forget_rows())
    assert await sees_board(await world.guest())
