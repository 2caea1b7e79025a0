"""A private pack by its link, and the daily prompt by a shared one."""

from playwright.async_api import expect

from tests.support.corpus import FORGET, MISSES
from tests.support.packs import outings


async def test_a_private_pack_from_its_code_to_a_second_round_and_a_race(world, open_page):
    code = (await outings(world)).removeprefix("pack_")
    tab = await open_page()
    await tab.page.get_by_text("I have a code or a link").click()
    await tab.page.get_by_label("Code or link").fill(code.lower())
    await tab.page.keyboard.press("Enter")
    await tab.heading("Outings")
    await tab.check("pack")
    await tab.button("Play").click()
    await tab.heading("Name something you bring")
    await tab.type("towel")
    await tab.button("Finish").click()
    await tab.heading("You covered 29%")
    await tab.button("Next round").click()
    await tab.heading("Name something you bring")
    await expect(tab.page.locator("#purse")).to_contain_text("1,000")
    await tab.page.goto(f"{tab.home}pack/{code}")
    await tab.button("Race a friend").click()
    await tab.sees("no coins")


async def test_the_daily_prompt_from_a_shared_link_to_the_next_day(world, open_page, clock):
    rival = await world.guest()
    await rival.start_daily()
    await rival.quit()
    tab = await open_page("daily")
    await tab.sees("1 player so far")
    await tab.button("Take today’s round").click()
    await tab.heading(FORGET)
    for text in "keys", MISSES[0], "phone":
        await tab.type(text)
    await tab.button("Finish").click()
    await tab.sees("1 of 2")
    await expect(tab.page.get_by_label("Your result")).to_have_value(
        f"ThinkLink 2030-01-07: 45%\n🟩🟥🟩\n{tab.home}daily"
    )
    await tab.sees("The board opens when the day is over")
    await tab.check("daily-result")
    clock.advance(days=1)
    await tab.link("Play").click()
    await tab.link("Yesterday’s board").wait_for()
    await tab.screenshot("daily-home")
    await tab.link("Yesterday’s board").click()
    await tab.sees("umbrella")
