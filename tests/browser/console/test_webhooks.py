"""The console's page of webhooks."""

from tests.support.receiver import Receiver


async def test_a_receiver_is_added_tested_and_removed(world, ops, url, open_page):
    tab = await open_page(None, desktop=True)
    page, dialog = tab.page, tab.page.get_by_role("dialog")

    async def confirm(label):
        await dialog.get_by_label("Reason").fill("For push messages")
        await dialog.get_by_role("button", name=label).click()

    async def change(label, done):
        await tab.button(label).click()
        await confirm(label)
        await tab.sees(done)

    await page.goto(f"{url}/operator#/webhooks")
    await page.get_by_label("Key").fill(ops.key)
    await tab.button("Sign in").click()
    with Receiver() as receiver:
        receiver.status = 503
        await tab.button("Add a receiver").click()
        await dialog.get_by_label("URL").fill(receiver.url)
        await dialog.get_by_label("round.paid").uncheck()
        await tab.check("console-webhooks-add")
        await confirm("Add a receiver")
        assert (await dialog.get_by_label("Secret").input_value()).startswith("whsec_")
        await tab.button("Close").click()
        await tab.sees("challenge.completed, report.filed")
        await change("Send a test", "The test event is queued.")
        await world.run_jobs()
        await tab.button("Refresh").click()
        await tab.sees("It answered 503.")
        await tab.check("console-webhooks")
        receiver.status = 200
        await change("Retry", "The delivery is queued.")
        await world.run_jobs()
    await tab.link("Delivered").click()
    await page.get_by_role("cell", name="Delivered").wait_for()
    await change("Remove", "Nobody is told of events.")
