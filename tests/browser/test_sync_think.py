import asyncio

from playwright.async_api import expect

from domain.outages import Heartbeat
from tests.support.sync import Party


async def test_three_players_converge(open_page):
    ada = await open_page("sync")
    await ada.heading("Sync Think")
    await ada.sees("Level 1700")
    await ada.check("sync-start")
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.button("Open a room").click()
    link = await ada.page.get_by_label("Link to share").input_value()
    tabs = [ada, *[await open_page(link.split("#/")[1]) for _ in range(2)]]
    await tabs[1].heading("What should your friends call you?")
    await tabs[1].page.get_by_label("Your name").fill("ada")
    await tabs[1].button("Join").click()
    await tabs[1].sees("That name is taken.")
    await tabs[1].check("room-name")
    await tabs[1].page.get_by_label("Your name").fill("Bo")
    for tab in tabs[1:]:
        await tab.button("Join").click()
    await ada.sees("Players · 3")
    await ada.sees("Bo")
    await tabs[2].sees("Ada host")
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


async def test_late_words_are_named_and_never_join_the_next_level(world, open_page):
    party = await Party.gather([await world.guest(), await world.guest()])
    tab = await open_page(f"room/{party.code}", player=party.players[0])
    line, eyebrow = tab.page.get_by_label("Your word"), tab.page.locator(".eyebrow")
    await tab.heading("Give any word")
    await tab.page.clock.install()
    await tab.page.clock.pause_at(await tab.page.evaluate("Date.now() / 1000 + 1"))
    await tab.page.keyboard.type("elep")
    await party.level(0, "sun", "car")
    await expect(eyebrow).to_contain_text("Level 1")
    await tab.type("hant")
    await tab.sees("“elephant” came too late.")

    await tab.page.keyboard.type("gira")
    await party.level(1, "road", "beach")
    await expect(eyebrow).to_contain_text("Level 2")
    await tab.page.clock.resume()
    await tab.sees("“gira” came too late.")

    held = asyncio.Queue()
    await tab.page.route("**/graphql", held.put, times=1)
    await tab.type("sand")
    request = await held.get()
    await party.level(2, "trip", "trip")
    await tab.heading("In sync!")
    await request.continue_()
    await tab.sees("“sand” came too late.")
    await tab.check("sync-late")
    await tab.button("Play again").click()
    await expect(line).to_have_value("")


async def test_the_clock_follows_a_deadline_that_an_outage_put_off(world, open_page, clock):
    party = await Party.gather([await world.guest(), await world.guest()])
    heartbeat = Heartbeat(world.db, world.runtime.room_services.values())
    await heartbeat.beat()
    tab = await open_page(None, player=party.players[0])
    await tab.page.clock.install()
    await tab.page.goto(f"{tab.home}room/{party.code}")
    await tab.heading("Give any word")
    await tab.page.clock.fast_forward(50_000)
    await expect(tab.page.get_by_role("timer")).to_have_text("0:00")
    clock.advance(seconds=50)
    await heartbeat.beat()
    await expect(tab.page.get_by_role("timer")).not_to_have_text("0:00")
    await tab.type("sun")
    await tab.sees("sun ✓")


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
        const { LANGUAGES } = await import("/web/lib/room-words.js");
        const { wordsIn } = await import("/web/games/sync-think/translations.js");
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
