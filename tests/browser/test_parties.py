from pathlib import Path

from playwright.async_api import expect

from tests.support.party import HostedParty


async def test_a_host_and_two_phones(world, clock, open_page):
    host = await open_page("party", desktop=True)
    await host.sees("A phone cannot open 127.0.0.1")
    await host.page.get_by_label("Prompts", exact=True).fill("1")
    await host.button("Open the party").click()
    await host.page.get_by_label("Network address").fill("192.168.1.20")
    await host.button("Use this address").click()
    await expect(host.page.get_by_role("img", name="QR code")).to_be_visible()
    link = await host.page.get_by_label("Invitation link").input_value()
    assert link.startswith(host.home.replace("127.0.0.1", "192.168.1.20"))

    phone = await open_page(link.split("#/")[1])
    await phone.type("Sam")
    await phone.heading("You are in, Sam")
    party = HostedParty(None, {"id": host.page.url.split("/")[-1], "code": link.split("/")[-1]})
    rival = await world.guest()
    await party.join(rival, "Sam")
    await host.sees("Sam 2")
    await host.check("party-lobby")
    await host.button("Start").click()

    await phone.heading("forget at home")
    await phone.type("keys")
    await phone.type("slippers")
    await phone.sees("Strike 1 of 3")
    await party.play(rival, "phone", "umbrella")
    await phone.page.reload()
    await phone.sees("25 points")
    await phone.check("party-guessing")
    await host.sees("Sam 230")
    await expect(host.page.locator("main")).not_to_contain_text("keys")

    await host.button("Turn the board over").click()
    await host.sees("Show the standings")
    clock.advance(seconds=6)
    for tab in host, phone:
        await tab.sees("umbrella")
    await host.page.reload()
    await host.sees("umbrella")
    await expect(host.page.locator("main")).not_to_contain_text("keys")
    await host.button("Show the standings").click()
    await phone.sees("You are number 2 of 2")
    await host.page.get_by_text("Accept a guess").click()
    await host.page.get_by_label("Counts as").select_option(label="phone")
    await host.button("Accept for everyone").click()
    await phone.sees("You are number 1 of 2, with 45 points")
    await host.check("party-standings")

    await host.button("Finish").click()
    await host.heading("Sam wins")
    async with host.page.expect_download() as download:
        await host.button("Download the results").click()
    saved = Path(await (await download.value).path()).read_text("utf-8-sig")
    assert saved.splitlines()[1].startswith('1,"Sam",45')
    host.page.on("dialog", lambda dialog: dialog.accept())
    await host.page.get_by_text("All players").click()
    await host.page.get_by_role("button", name="Remove Sam", exact=True).click()
    await phone.heading("The host removed you")
