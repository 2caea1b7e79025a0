"""Wherever a player lands, the page says what is so and offers a way on."""

from playwright.async_api import expect

from tests.support import sync
from tests.support.corpus import FORGET

SPLIT_WORDS = """() => [...document.querySelectorAll(".tile .grow")].flatMap(({firstChild: text}) =>
    [...text.data.matchAll(/\\w+/g)].filter(({0: word, index}) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const [first, ...more] = range.getClientRects();
        const share = text.parentNode.nextSibling.getBoundingClientRect();
        return more.length || first.right > share.left;
    }).map(String))"""


async def test_a_bad_address_shows_a_plain_page(world, open_page):
    tab = await open_page(player=await world.guest())
    for path in "me/foo me/constructor toString ranks/foo ranks/VAULT/foo round join".split():
        await tab.page.goto(tab.home + path)
        await tab.heading("There is no such page")
        await tab.link("Back to the start").click()
        await tab.heading("everyone else")


async def test_looking_around_makes_no_guest(open_page):
    tab = await open_page("me")
    await tab.heading("You are not signed in")
    await tab.check("stranger")
    await tab.link("Versus").click()
    await tab.heading("Versus")
    await tab.link("Play").click()
    await tab.link("Sign in").click()
    await tab.heading("Account")
    assert await tab.page.evaluate("localStorage.getItem('thinklink.token')") is None


async def test_a_revoked_token_is_told_and_signs_in_where_it_was(world, open_page):
    ada = world.stranger()
    await ada.register("Ada")
    tab = await open_page("versus", player=ada)
    await tab.heading("Versus")
    await ada.sign_out()
    await tab.button("Quick match").click()
    await tab.heading("You have been signed out")
    await tab.page.reload()
    await tab.heading("You have been signed out")
    await tab.check("signed-out")
    await tab.link("Sign in").click()
    await tab.page.get_by_label("Name").first.fill("Ada")
    await tab.page.get_by_label("Password", exact=True).fill("correct horse")
    await tab.button("Sign in").click()
    await tab.heading("Versus")


async def test_a_broke_player_is_told_when_coins_come(world, open_page):
    ada = await world.guest()
    await world.sql("UPDATE balance SET wallet = 0")
    await ada.top_up()
    await world.sql("UPDATE balance SET wallet = 7")
    tab = await open_page(player=ada, timezone_id="UTC", locale="en-GB")
    await tab.sees("The next comes at 00:00, in about 12 hours")
    await tab.check("broke")
    await tab.button("Play for").click()
    await expect(tab.page.locator("#toasts")).to_contain_text("The next comes at")


async def test_one_box_takes_any_code_or_link(world, open_page):
    ada = await world.guest("Ada")
    race, room = (await ada.create())["challenge"], (await sync.create(ada))["room"]
    tab = await open_page()
    pasted = {
        f"Race me! {tab.home}join/{race['code']}.": f"join/{race['code']}",
        f"{room['code'][:3]}-{room['code'][3:]}".lower(): f"room/{room['code']}",
        "no such thing": None,
    }
    for text, path in pasted.items():
        await tab.page.goto(tab.home)
        await tab.page.get_by_text("I have a code").click()
        await tab.page.get_by_label("Code or link").fill(text)
        await tab.button("Join").click()
        if path:
            await tab.page.wait_for_url(tab.home + path)
            await expect(tab.page.locator("h1")).not_to_contain_text("everyone else")
    await tab.sees("No open game has that code")


async def test_tiles_keep_long_words_whole(world, open_page):
    ada = await world.player_in_a_round()
    await ada.play("keys", "phone", "wallet")
    tab = await open_page(f"round/{ada.round_id}", player=ada)
    await tab.heading(FORGET)
    await tab.page.set_viewport_size({"width": 320, "height": 640})
    await tab.page.locator(".tile .grow").evaluate_all(
        "(labels, texts) => texts.forEach((text, at) => labels[at].firstChild.data = text)",
        ["responsibilities", "a reusable shopping bag", "sunglasses"],
    )
    await tab.screenshot("long-words")
    assert await tab.page.evaluate(SPLIT_WORDS) == []
    assert await tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
