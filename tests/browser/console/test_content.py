from tests.support.corpus import FORGET


async def test_a_prompt_is_found_explained_split_and_reworded(open_page, url, ops):
    tab = await open_page(None, desktop=True)
    page = tab.page
    await page.goto(f"{url}/operator#/content")
    await page.get_by_label("Key").fill(ops.key)
    await tab.button("Sign in").click()
    await tab.sees("3 prompts can be dealt")
    await page.get_by_label("Words").fill("day 2")
    await tab.button("Search").click()
    await page.get_by_role("link", name="day 3").wait_for(state="detached")
    await tab.check("console-content")

    await tab.link(FORGET).click()
    await page.get_by_label("Guess").fill("purse")
    await tab.button("Explain").click()
    await tab.sees("HIT: It is the text of the stored answer")
    await tab.check("console-prompt")
    dialog = page.get_by_role("dialog")
    await tab.button("Split: wallet").click()
    await dialog.get_by_label("credit card").check()
    await dialog.get_by_label("Name of the new idea").fill("cards")
    await dialog.get_by_label("Reason").fill("Not a wallet")
    await tab.screenshot("console-split")
    await page.keyboard.press("Enter")
    await tab.button("Rename: cards").wait_for()

    await tab.button("Edit the text").click()
    await dialog.get_by_label("Text").fill("Name something <b>left</b> at home")
    await dialog.get_by_label("Reason").fill("Shorter")
    await page.keyboard.press("Enter")
    await tab.heading("Name something <b>left</b> at home")
    assert await ops.changes() == [("split idea", "Not a wallet"), ("edit prompt", "Shorter")]
