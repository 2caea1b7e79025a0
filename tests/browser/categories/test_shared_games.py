import pytest
from playwright.async_api import expect

from tests.support.categories import Seat, groups_in, members_of, outsiders, score_in, sort_of


async def test_coalition_by_keyboard_is_shared_and_settled_the_next_day(world, gamer, clock):
    ada = await gamer(by_touch=False)
    tab, page = ada.tab, ada.page
    for group in sort_of((await ada.start("COALITION"))["words"]):
        await ada.pick(*group["words"])
        await ada.enter(group["category"])
    await tab.heading("80 points")
    await ada.press("Copy")
    await tab.sees("Copied.")
    shared = (await ada.peek("COALITION"))["entry"]["shareText"]
    assert await page.evaluate("navigator.clipboard.readText()") == shared
    await tab.check("coalition-result")

    await score_in(await Seat.at(await world.guest("Bo"), "COALITION"))
    clock.advance(days=1)
    await world.run_jobs()
    await page.add_init_script("navigator.share = async ({ text }) => { window.shared = text; }")
    await page.goto(f"{tab.home}game/COALITION")
    await page.reload()
    await tab.sees("Yesterday: 90 points")
    await ada.press("Share")
    assert "me and 1 more" in await page.evaluate("window.shared")
    await page.get_by_text("Bo: 90 points").click()
    await tab.check("coalition-yesterday")


@pytest.mark.parametrize("settings", [{"bench_rejections": 1}])
async def test_the_bench_is_live_and_carries_on_after_a_lost_connection(gamer):
    ada, bo = await gamer(by_touch=True), await gamer("Bo", by_touch=False)
    sockets = []

    def relay(socket):
        sockets.append(socket)
        socket.connect_to_server()

    await ada.page.route_web_socket("**/graphql", relay)
    category = (await ada.start("BENCH"))["category"]
    first, second, third, *_ = members_of(category)
    bench = ada.page.locator(".claims li")
    await ada.enter(first)
    await bo.start("BENCH")
    await bo.tab.sees(f"{first} Ada")
    await bo.enter(first)
    await expect(bo.messages.locator(".warn")).to_contain_text(first)
    await bo.enter(second)
    await expect(bench).to_have_count(2)
    await sockets[0].close(code=1012)
    await bo.enter(third)
    await expect(bench).to_have_text([f"{third} Bo", f"{second} Bo", f"{first} you"])
    await ada.tab.check("bench")

    await bo.enter(outsiders(category)[0])
    await bo.tab.heading("2 points")
    await bo.tab.sees("The bench · 3")
    await bo.tab.check("bench-result")


@pytest.mark.parametrize("settings", [{"heist_turns": 1}])
async def test_heist_from_the_invitation_to_a_rematch_and_a_walkout(gamer):
    ada, bo = await gamer(by_touch=True), await gamer("Bo", by_touch=False)
    await ada.page.goto(f"{ada.tab.home}game/HEIST")
    await ada.press("Open a room")
    await bo.page.goto(await ada.page.get_by_label("Invitation link").input_value())
    await bo.press("Join Foxes")
    await expect(ada.page.locator(".sides ul").first).to_contain_text("Bo")
    await ada.press("Start")
    await ada.tab.sees("Each team needs a player.")
    await ada.press("Join Owls")
    await expect(bo.page.locator(".sides ul").last).to_contain_text("Ada")
    await ada.tab.check("heist-lobby")
    await ada.press("Start")
    await bo.tab.sees("Turn 1 of 2")

    play = await ada.peek("HEIST")
    first, second = (ada, bo) if play["turns"][0]["team"] == play["myTeam"] else (bo, ada)
    group = next(groups_in(play["pool"], 4))
    bluff = next(word for word in play["pool"] if word in outsiders(group["category"]))
    await first.tab.sees("Name a category")
    await first.tab.check("heist-naming")
    await first.enter(group["category"])
    await first.tab.sees("Claim words that fit")
    await first.pick(*group["words"], bluff)
    await expect(second.tile(bluff)).to_contain_text("claimed by")
    await first.page.reload()
    await first.tab.heading(group["category"])
    await first.tab.check("heist-claiming")
    await first.press("Done claiming")

    await second.tab.sees("Pick any claim that you doubt")
    await second.pick(bluff, group["words"][0])
    await first.tab.sees("Caught")
    await first.tab.sees("Wrong challenge")
    await second.tab.check("heist-challenging")
    await second.press("Done challenging")
    await second.tab.heading("Your turn")
    await first.tab.screenshot("heist-waiting")
    await second.press("Skip our turn")
    await first.tab.heading("Your team wins!")
    await first.tab.sees("(you) 2")
    await second.tab.sees("(you) −1")
    await ada.tab.check("heist-result")

    await ada.press("Rematch")
    await bo.tab.sees("Turn 1 of 2")
    await ada.press("Leave")
    await ada.tab.sees("Open a room")
    await bo.tab.heading("Your team wins!")
    await expect(bo.tab.button("Rematch")).to_be_visible()
