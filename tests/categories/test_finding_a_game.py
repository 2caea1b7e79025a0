"""What a client asks in order to take a player to the right game."""

from domain.common import limits
from tests.support import sync
from tests.support.categories import Seat
from tests.support.corpus import forget_rows

GAME_OF = "query($code: String!) { gameOfCode(code: $code) }"


async def test_a_code_tells_its_game_to_anyone(world, ada):
    await world.seed(forget_rows())
    games = {
        (await ada.create())["challenge"]["code"]: "THINKLINK",
        (await sync.create(ada))["room"]["code"]: "SYNC_THINK",
        (await Seat.at(ada, "HEIST"))["code"]: "HEIST",
        "AAAAAA": None,
        "": None,
    }
    for code, game in games.items():
        assert await world.stranger().query(GAME_OF, code=f" {code.lower()}") == {
            "gameOfCode": game
        }


async def test_asking_about_a_code_counts_as_trying_it(start_games, monkeypatch):
    monkeypatch.setattr(limits, "CODE_TRIES", limits.Rate("codes from this address", 1, 600))
    stranger = (await start_games(rate_limits="on")).stranger()
    await stranger.query('{ invitation(code: "AAAAAA") { challengeId } }')
    [error] = (await stranger.send(GAME_OF, code="AAAAAA"))["errors"]
    assert error["extensions"]["code"] == "RATE_LIMITED"


async def test_running_plays_are_those_whose_clock_runs(ada, bo, clock):
    async def running(player):
        viewer = await player.viewer("runningPlays { game }")
        return [play["game"] for play in viewer["runningPlays"]]

    await sync.create(ada)
    await Seat.at(ada, "HEIST")
    await Seat.at(ada, "PILE")
    assert (await running(ada), await running(bo)) == (["PILE"], [])
    clock.advance(hours=2)
    assert await running(ada) == []
