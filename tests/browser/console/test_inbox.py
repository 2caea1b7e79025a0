from tests.support.corpus import MISSES


async def test_reports_go_from_the_client_to_a_mend(world, url, ops, open_page):
    rival, ada = await world.guest("Rival"), await world.player_in_a_round()
    await rival.start()
    await rival.play("keys", "phone", "wallet", "lunch")
    await rival.quit()
    await ada.play(MISSES[0])
    tab = await open_page(f"round/{ada.round_id}", player=ada)
    tab.page.on("dialog", lambda dialog: dialog.accept())
    await tab.type("zzxqj")
    async with tab.page.expect_response("**/graphql"):
        await tab.button("Should be allowed").click()
    await tab.button("Cash in").click()
    await tab.button(f"Should have counted: {MISSES[0]}").click()
    await tab.link("Ranks").click()
    async with tab.page.expect_response(lambda got: "reportName" in (got.request.post_data or "")):
        await tab.button("Report this name").click()
    await tab.screenshot("report-a-name")

    console = await open_page(None, desktop=True)
    await console.page.goto(f"{url}/operator#/inbox")
    await console.page.get_by_label("Key").fill(ops.key)
    await console.button("Sign in").click()
    for text in "zzxqj", "Rival":
        await console.sees(text)
    await console.check("inbox")
    await console.link(MISSES[0]).click()
    await console.sees("close_threshold")
    await console.button("Make it a wording").click()
    dialog = console.page.get_by_role("dialog")
    await dialog.get_by_role("combobox").select_option("lunch")
    await dialog.get_by_label("Refund").check()
    await dialog.get_by_label("Reason").fill("Fair enough")
    await console.check("inbox-mend")
    await dialog.get_by_role("button", name="Make it a wording").click()
    await console.sees("This report was mended")
    assert await ada.coins() == (1000, 0)
