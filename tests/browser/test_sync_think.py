from playwright.async_api import expect

from tests.support.sync import Party


async def test_three_players_converge(open_page):
    ada = await open_page("sync")
    await ada.heading("Sync Think")
    await ada.check("sync-start")
    await ada.button("Open a room").click()
    link = await ada.page.get_by_label("Link to share").input_value()
    tabs = [ada, *[await open_page(link.split("#/")[1]) for _ in range(2)]]
    await ada.sees("Players · 3")
    await ada.check("sync-lobby")
    await ada.button("Start").click()

    async def level(title, *words):
        for tab, word in zip(tabs, words, strict=True):
            await expect(tab.page.locator(".eyebrow")).to_contain_text(title)
            await tab.type(word)

    await level("Opening", "sun", "car", "<b>zebra</b>")
    await level("Level 1", "road trip", "safari", "desert")
    await expect(ada.page.locator(".eyebrow")).to_contain_text("Level 2")
    await ada.type("jeep")
    await ada.page.reload()
    await ada.sees("jeep ✓")
    await expect(tabs[1].page.locator("main")).not_to_contain_text("jeep")
    await ada.check("sync-level")
    await level("Level 2", "driving", "drove", "camel")

    await ada.heading("In sync!")
    await tabs[2].heading("Game over")
    await tabs[2].sees("driving = drove +600")
    await tabs[2].sees("<b>zebra</b>")
    await ada.check("sync-result")
    await ada.button("Play again").click()
    await tabs[2].heading("Give any word")


async def test_the_tree_with_two_players_and_with_sixteen(world, open_page):
    crowd = """ocean pizza guitar winter tiger library rocket coffee
        castle garden river chess cloud drum lemon train"""
    links = "boat boats salt salt salt beach island seafood wave sand ship fish blue sun crab sail"
    games = {
        "two": [["ocean", "pizza"], ["anchovy", "Italy"], ["fishing", "fish"]],
        "sixteen": [
            crowd.split(),
            links.split(),
            [
                *[None] * 5,
                *"holiday holiday coast coast coast coast surf shell pier harbor dune".split(),
            ],
            [*[None] * 11, *"seaside seaside seaside lighthouse lighthouse".split()],
        ],
    }
    for name, levels in games.items():
        party = await Party.gather([await world.guest() for _ in levels[0]])
        for number, words in enumerate(levels):
            await party.level(number, *words)
        tab = await open_page(f"room/{party.code}", player=party.players[0])
        await expect(tab.page.locator(".tree .level")).to_have_count(len(levels))
        await tab.page.locator(".tree .match").last.scroll_into_view_if_needed()
        await tab.check(f"sync-tree-{name}")


async def test_every_language_has_every_word_and_a_room_speaks_its_own(open_page):
    tab = await open_page("sync", locale="pl-PL")
    gaps = await tab.page.evaluate("""async () => {
        const { LANGUAGES, wordsIn } = await import("/web/games/sync-think/translations.js");
        return [LANGUAGES.length, LANGUAGES.flatMap((code) =>
            Object.entries(wordsIn(code)).filter(([, text]) => !text))];
    }""")
    assert gaps == [9, []]
    await tab.page.get_by_label("Język").select_option("sk")
    await tab.button("Vytvoriť miestnosť").click()
    await tab.button("Začať").click()
    await tab.sees("Treba dvoch hráčov.")
    await tab.button("Pridať bota").click()
    await tab.sees("Hráči · 2")
    await tab.check("sync-slovak")
