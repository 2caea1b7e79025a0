"""The console's first page."""

from playwright.async_api import expect

from tests.support.corpus import FORGET_IDEAS, forget_rows


async def test_it_plots_the_days_and_links_to_a_flagged_player(
    world, url, open_page, ops, pair, clock
):
    ada, bo = pair
    await world.seed(forget_rows(4))
    for day in range(4):
        await ada.start()
        await ada.play(*(wordings[0] for wordings in FORGET_IDEAS.values()))
        if day % 2:
            await bo.start()
            await bo.play("keys", "toothpaste")
            await bo.quit()
        clock.advance(days=1)
    await world.run_jobs()

    tab = await open_page(None, desktop=True)
    await tab.page.goto(f"{url}/operator")
    await tab.page.get_by_label("Key").fill(ops.key)
    await tab.button("Sign in").click()
    await tab.heading("Overview")
    await tab.link("7 days").click()
    await expect(tab.page.get_by_role("img", name="Daily players, 2030-01-05")).to_be_visible()
    await expect(tab.link("Ada")).to_have_attribute("href", f"#/players/{ada.id}")
    await tab.sees("4 of their last 4 paid rounds")
    await tab.sees("toothpaste")
    await tab.check("console-stats")
