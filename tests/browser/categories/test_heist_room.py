import asyncio

import pytest
from playwright.async_api import expect

from domain.outages import Heartbeat
from tests.support.categories import Seat, groups_in


async def begin(world, ada, *others):
    """Ada's team is to name a category, and the first of the others is on it."""
    host = await Seat.at(ada.client, "HEIST")
    seats = [Seat(await world.guest(name)) for name in others]
    for seat, team in zip(seats, ["FOXES"] * (len(seats) - 1) + ["OWLS"], strict=True):
        await seat.send("joinHeist", code=host["code"])
        await seat.move("chooseHeistTeam", team=team)
    await host.move("beginHeist")
    if host["turns"][0]["team"] == "OWLS":
        await seats[-1].in_turn("passHeistPhase")
    await ada.page.goto(f"{ada.tab.home}heist/{host['code']}")
    await ada.tab.sees("Name a category")
    return host, *seats


async def test_a_small_phone_shows_everything_and_a_claim_is_taken_back(world, gamer):
    ada = await gamer(by_touch=True)
    await ada.page.set_viewport_size({"width": 320, "height": 568})
    host, _ = await begin(world, ada, "Bo")
    group = next(groups_in(host["pool"], 4))

    async def shows_everything(name):
        await ada.tab.screenshot(name)
        await expect(ada.clock).to_be_in_viewport(ratio=1)
        board = await ada.page.locator(".tokens").bounding_box()
        tabs = await ada.page.get_by_role("navigation", name="Main").bounding_box()
        assert 0 < board["y"] < board["y"] + board["height"] <= tabs["y"]

    await shows_everything("heist-small-naming")
    await ada.enter(group["category"])
    await ada.tab.sees("Claim words that fit")
    kept, slip, *_ = group["words"]
    await ada.pick(slip, kept)
    await expect(ada.tile(kept)).to_contain_text("claimed by")
    await ada.pick(slip)
    await expect(ada.tile(slip)).not_to_contain_text("claimed by")
    await ada.tab.sees("(you) 1")
    await shows_everything("heist-small-claiming")


async def test_teammates_who_move_together(world, gamer):
    ada = await gamer(by_touch=False)
    host, bo, cy = await begin(world, ada, "Bo", "Cy")
    group, *_, other = groups_in(host["pool"], 4)
    await ada.page.clock.install()
    await ada.page.clock.pause_at(await ada.page.evaluate("Date.now() / 1000 + 1"))
    await ada.page.keyboard.type("things")
    await bo.in_turn("announceHeistCategory", category=group["category"])
    await ada.tab.heading(group["category"])
    await ada.enter(" that fly")
    await ada.tab.sees(
        f"“things that fly” came too late. Your team has named “{group['category']}”"
    )
    assert (await host.look())["turns"][-1]["claims"] == []
    await ada.page.clock.resume()

    await bo.in_turn("claimHeistWord", word=group["words"][0])
    await expect(ada.tile(group["words"][0])).to_have_attribute("aria-disabled", "true")
    for seat in host, bo, cy, cy:
        await seat.in_turn("passHeistPhase")
    await ada.tab.sees("Name a category")
    held = asyncio.Queue()
    await ada.page.route("**/graphql", held.put, times=1)
    await ada.enter("birds")
    request = await held.get()
    await bo.in_turn("announceHeistCategory", category=other["category"])
    await request.continue_()
    await ada.tab.sees(f"“birds” came too late. Your team has named “{other['category']}”")
    await expect(ada.page.get_by_label("Your category")).to_have_value("")


@pytest.mark.parametrize("settings", [{"heist_turns": 2}])
async def test_a_loser_who_changes_sides_has_still_lost(world, gamer):
    ada = await gamer(by_touch=True)
    host, bo = await begin(world, ada, "Bo")
    await ada.press("Skip our turn")
    await ada.tab.sees("are naming a category")
    group = next(groups_in(host["pool"], 4))
    await bo.in_turn("announceHeistCategory", category=group["category"])
    await bo.in_turn("claimHeistWord", word=group["words"][0])
    while (await host.look())["phase"]:
        await (host if host["seats"][0]["canMove"] else bo).in_turn("passHeistPhase")
    await ada.press("Join Owls")
    await expect(ada.page.locator(".sides ul").last).to_contain_text("Ada")
    await ada.page.reload()
    await ada.tab.heading("The Owls win")
    await ada.tab.sees("Foxes (you) 0")


async def test_a_game_outlasts_an_absent_rival_and_then_lets_a_friend_in(world, gamer, clock):
    ada, cy = await gamer(by_touch=True), await gamer("Cy", by_touch=True)
    host, bo = await begin(world, ada, "Bo")
    await cy.page.goto(f"{cy.tab.home}heist/{host['code']}")
    await cy.tab.sees("You are waiting.")
    await expect(ada.tab.button("Remove")).to_have_count(0)
    clock.advance(seconds=41)
    await host.look()
    await world.run_jobs()
    await ada.tab.sees("Bo away")
    await ada.press("Remove: Bo")
    await ada.tab.sees("That would end the game.")
    await bo.move("quitCategoryGame")
    await ada.tab.heading("Your team wins!")
    await cy.page.reload()
    await cy.tab.heading("The Foxes win")
    await ada.tab.check("heist-remove")
    await ada.press("Remove: Cy")
    await cy.tab.heading("The host removed you")


async def test_a_turn_outlasts_an_outage(world, gamer, clock):
    ada = await gamer(by_touch=True)
    await ada.page.clock.install()
    host, _ = await begin(world, ada, "Bo")
    heartbeat = Heartbeat(world.db, world.runtime.room_services.values())
    await heartbeat.beat()
    held = asyncio.Queue()
    await ada.page.route("**/graphql", held.put, times=1)
    await ada.page.clock.fast_forward(31_000)
    await expect(ada.clock).to_have_text("0:00")
    request = await held.get()
    clock.advance(seconds=55)
    await heartbeat.beat()
    await expect(ada.clock).not_to_have_text("0:00")
    await request.continue_()
    await ada.enter(next(groups_in(host["pool"], 4))["category"])
    await ada.tab.sees("Claim words that fit")
