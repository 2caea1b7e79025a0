from playwright.async_api import expect

from tests.support.categories import Seat, begin_heist
from tests.support.sync import Party


async def test_home_leads_back_to_every_game_that_is_running(world, open_page):
    ada, bo = await world.guest("Ada"), await world.guest("Bo")
    await Party.gather([ada, bo])
    await begin_heist(ada, bo)
    await Seat.at(ada, "DAILY_PILE")
    tab = await open_page(player=ada)
    for title in "Sync Think", "Heist", "Daily Pile":
        await expect(tab.link(f"Go back to {title}")).to_be_visible()
    await tab.check("still-running")
    await tab.link("Go back to Daily Pile").click()
    await tab.page.wait_for_url(f"{tab.home}game/DAILY_PILE")
