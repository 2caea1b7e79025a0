import json
from pathlib import Path


async def download(tab, label):
    async with tab.page.expect_download() as started:
        await tab.button(label).click()
    return json.loads(Path(await (await started.value).path()).read_bytes())


async def test_a_player_renames_themselves_and_is_found_paid_and_banned(
    url, open_page, ops, player
):
    await player.play("keys", "phone")
    own = await open_page("me", player=player)
    await own.link("Your name and data").click()
    await own.heading("Your name and data")
    await own.check("my-data")
    assert len((await download(own, "Download"))["guess"]) == 2
    await own.page.get_by_label("New name").fill("Ada")
    await own.button("Change name").click()
    await own.heading("Ada")

    tab = await open_page(None, desktop=True)
    page = tab.page
    await page.goto(f"{url}/operator#/players")
    await page.get_by_label("Key").fill(ops.key)
    await tab.button("Sign in").click()
    await page.get_by_label("The start of a name").fill("ad")
    await tab.button("Find").click()
    await tab.check("console-players")
    await tab.link("Ada").click()
    for label, fields, outcome in (
        ("Grant coins", {"Coins": "250", "Reason": "Outage"}, "+250"),
        ("Ban", {"Reason": "<b>Abuse</b>"}, "<b>Abuse</b>"),
    ):
        await tab.button(label).click()
        for name, value in fields.items():
            await page.get_by_role("dialog").get_by_label(name).fill(value)
        await page.keyboard.press("Enter")
        await tab.sees(outcome)
    await tab.sees("Banned since")
    await tab.check("console-player")
    assert (await download(tab, "Export"))["account"][0]["username"] == "Ada"
