"""What rooms share, tried in Sync Think."""

from playwright.async_api import expect

from tests.support.sync import Party


async def gather(world, *names, start):
    return await Party.gather([await world.guest(name) for name in names], start=start)


async def test_a_new_host_removes_players_who_are_told_so(world, open_page, clock):
    party = await gather(world, "Ada", "Bo", "Cy", start=False)
    bo, cy = [await open_page(f"room/{party.code}", player=each) for each in party.players[1:]]
    for tab in bo, cy:
        await tab.sees("Ada host")
    await expect(bo.button("Remove")).to_have_count(0)
    clock.advance(seconds=41)
    for seat in 1, 2:
        await party.look(seat)
    await world.run_jobs()
    await cy.sees("Bo is the host now.")
    await cy.sees("Ada away")
    await expect(bo.button("Start")).to_be_visible()
    await bo.check("room-away")

    bo.page.once("dialog", lambda dialog: dialog.dismiss())
    await bo.button("Leave").click()
    bo.page.on("dialog", lambda dialog: dialog.accept())
    await bo.button("Remove: Ada").click()
    await cy.sees("Players · 2")
    await bo.button("Remove: Cy").click()
    await cy.heading("The host removed you")
    await cy.check("room-removed")
    await cy.button("Join again").click()
    await cy.heading("You were removed from this room")
    await cy.link("Sync Think").click()
    await cy.sees("Open a room")
    await bo.button("Leave").click()
    await bo.sees("Open a room")


async def test_one_who_misses_two_levels_is_told_so_and_comes_back(world, open_page, clock):
    party = await gather(world, "Ada", "Bo", "Cy", start=True)
    cy = await open_page(f"room/{party.code}", player=party.players[2])
    for level, title in enumerate(["Opening", "Level 1"]):
        await expect(cy.page.locator(".eyebrow")).to_contain_text(title)
        await party.level(level, f"left {level}", f"right {level}")
        clock.advance(seconds=45)
        await party.look()
    await cy.heading("You missed two levels in a row")
    await cy.button("Join again").click()
    await expect(cy.page.locator(".eyebrow")).to_contain_text("Level 2")


async def test_a_friend_who_arrives_during_a_game_is_let_in_when_it_ends(world, open_page):
    party = await gather(world, "Ada", "Bo", start=True)
    cy = await open_page(None, player=await world.guest("Cy"))
    await cy.page.clock.install()
    await cy.page.goto(f"{cy.home}room/{party.code}")
    await cy.sees("You are waiting.")
    await cy.check("room-waiting")
    await party.level(0, "sun", "car")
    await party.level(1, "road", "road")
    await cy.page.clock.fast_forward(12_000)
    await cy.sees("Players · 3")
