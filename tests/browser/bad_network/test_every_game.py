"""Each game is played on a bad network, and then its moves are looked for on the server."""

from functools import partial
from itertools import pairwise

import pytest
from playwright.async_api import expect

from domain.categories.catalog import catalog
from tests.support.categories import (
    Seat,
    agreeable,
    begin_heist,
    bridge_word,
    claim_a_group,
    groups_in,
    home_of,
    members_of,
    misfit_of,
    pile_group,
)
from tests.support.corpus import MISSES
from tests.support.sync import Party

# No board has these words, so no deal makes one of them a trivial category.
ODD_NAMES = ["my keepsakes", "my heirlooms", "my trinkets", "my belongings"]


@pytest.mark.parametrize("is_race", [False, True], ids=["solo", "race"])
async def test_thinklink(ada, guest, is_race):
    if is_race:
        rival = await guest()
        challenge_id = await rival.race(ada.client)
        await ada.open(f"challenge/{challenge_id}", moves=6)
    else:
        await ada.open(f"round/{(await ada.client.start())['round']['id']}", moves=6)
    await ada.enter("keys")
    await ada.enter("qqzzx", refusal="Check its spelling")
    for text in "phone", MISSES[0], "wallet":
        await ada.enter(text)
    await ada.press("Cash in")

    async def counted():
        played = await ada.client.round()
        return [guess["text"] for guess in played["guesses"]] + ["Cash in"] * bool(played["result"])

    await ada.check(counted)
    await ada.tab.sees("You finished with" if is_race else "You won")


async def test_sync_think(ada, guest):
    party = await Party.gather([ada.client, await guest()])
    await ada.open(f"room/{party.code}", moves=3)
    await party.say(1, 0, "pizza")
    await ada.enter("ocean")
    await expect(ada.page.locator(".eyebrow")).to_contain_text("Level 1")
    await ada.enter("anchovy")
    await ada.tab.sees("anchovy ✓")

    ada.network.carries_mutations.clear()  # a change of mind, which comes too late
    await ada.enter("tuna", refusal="tuna")
    await party.say(1, 1, "Italy")
    ada.network.carries_mutations.set()

    async def counted():
        words = [word for node in (await party.look())["tree"] for word in node["words"]]
        return [word["text"] for word in words if word["player"]["id"] == ada.client.id]

    await ada.check(counted)


async def sit_down(ada, game, moves):
    seat = await Seat.at(ada.client, game)
    await ada.open(f"game/{game}", moves)
    return seat


async def pile(ada, game, _):
    seat = await sit_down(ada, game, moves=3)
    for score in 3, 6:
        group = pile_group(await seat.look())
        await ada.pick(*group["words"])
        await ada.enter(group["category"])
        await expect(ada.page.locator(".score")).to_have_text(str(score))
    return seat, lambda: [group["category"] for group in seat["cleared"]]


async def bridge(ada, game, _):
    seat = await sit_down(ada, game, moves=3)
    word = bridge_word(seat.play)["word"]
    await ada.enter(word)
    await expect(ada.page.locator(".list")).to_contain_text(word)
    await ada.press("Pass")
    return seat, lambda: [crossing["word"] or "Pass" for crossing in seat["crossings"]]


async def threaded(ada, game, judge):
    seat = await sit_down(ada, game, moves=3)
    chain = [seat["chain"][0]["word"], *seat["belt"][-2:]]
    for (end, word), category in zip(pairwise(chain), ["my souvenirs", "my curios"], strict=True):
        judge.reply = partial(agreeable, only=[end, word])
        await ada.pick(word)
        await ada.enter(category)
        await expect(ada.page.locator(".plaque").first).to_have_text(word)
    return seat, lambda: [link["via"] for link in seat["chain"][1:]]


async def adding_words(ada, game, _):
    seat = await sit_down(ada, game, moves=4)
    first, second, *_ = members_of(seat["category"], but=seat.play.get("given", ()))
    await ada.enter(first)
    await ada.enter("qqzzx", refusal="spelling")
    await ada.enter(second)
    return seat, lambda: seat["found"]


async def sorting(ada, game, _):
    """The sort is wrong, so that it costs an attempt each time that it is counted."""
    seat = await sit_down(ada, game, moves=2)
    await ada.pick(*seat["words"])
    for number, category in enumerate(ODD_NAMES, start=1):
        await ada.page.get_by_label(f"Group {number}: category").fill(category)
    await ada.press("Ask the judge", label="Your sort")
    return seat, lambda: ["Your sort" for _ in seat["sorts"]]


async def misfit(ada, game, _):
    seat = await sit_down(ada, game, moves=2)
    word = misfit_of(seat.play)
    await ada.pick(word)
    await ada.press("That is the misfit", label=word)
    await ada.enter(category := home_of(word))
    return seat, lambda: [seat["picked"]] + [category for _ in seat["verdicts"]]


async def hidden(ada, game, _):
    seat = await sit_down(ada, game, moves=2)
    tries = {False: ODD_NAMES[0], True: home_of(*seat["words"])}
    for category in tries.values():
        await ada.enter(category)
    return seat, lambda: [tries[attempt["accepted"]] for attempt in seat["attempts"]]


# Each makes its moves, and gives its seat and a way to read those moves from it.
SCRIPTS = {
    "PILE": pile,
    "DAILY_PILE": pile,
    "BRIDGE": bridge,
    "THREADED": threaded,
    "STRETCH": adding_words,
    "BENCH": adding_words,
    "INVERSE": sorting,
    "COALITION": sorting,
    "MISFIT": misfit,
    "HIDDEN": hidden,
}


@pytest.mark.parametrize(
    "game", [game.name.upper() for game in catalog({}) if game.name != "heist"]
)
async def test_a_category_game(ada, judge, game):
    seat, moves = await SCRIPTS[game](ada, game, judge)
    ends_by_itself = game in {"MISFIT", "HIDDEN"}
    way_out = [] if ends_by_itself else ["End for today" if seat["day"] else "End the game"]
    for name in way_out:
        await ada.press(name)

    async def counted():
        await seat.look()
        return moves() + way_out * (seat["status"] == "FINISHED")

    await ada.check(counted)
    await ada.tab.heading("point")


async def test_heist(ada, guest):
    seats = await begin_heist(ada.client, await guest())
    mine, theirs = sorted(seats, key=lambda seat: seat.player is not ada.client)
    if seats[0] is mine:  # so that the rivals claim first, whoever was drawn to
        await mine.in_turn("passHeistPhase")
    *_, bluff = await claim_a_group(theirs, bluff=True)
    await ada.open(f"heist/{mine['code']}", moves=6)
    await ada.play_tile(bluff)
    await ada.press("Done challenging")
    await ada.tab.heading("Your turn")
    play = await mine.look()
    group = next(groups_in(play["pool"], 2, [turn["announced"] for turn in play["turns"]]))
    await ada.enter(group["category"])
    await ada.tab.sees("Claim words that fit")
    for word in group["words"]:
        await ada.play_tile(word)
    await ada.press("Done claiming")

    async def counted():
        *_, rivals, own = (await mine.look())["turns"]
        return [
            *(claim["word"] for claim in rivals["claims"] if claim["ruling"]),
            "Done challenging",
            own["announced"],
            *(claim["word"] for claim in own["claims"]),
            *["Done claiming"] * (mine["phase"] == "CHALLENGING"),
        ]

    await ada.check(counted)
