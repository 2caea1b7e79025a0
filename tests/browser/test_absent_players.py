"""Races whose players are not both here."""

import pytest
from playwright.async_api import expect

from domain.outages import Heartbeat
from tests.support.corpus import FORGET

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
async def ada(world, url):
    return await world.guest("Ada")


@pytest.fixture
async def bo(world):
    return await world.guest("Bo")


async def invitation_of(player):
    return (await player.create())["challenge"]


async def test_a_friend_waits_for_free_and_a_sender_who_returns_gets_the_race(
    open_page, clock, ada, bo
):
    link = f"join/{(await invitation_of(ada))['code']}"
    clock.advance(minutes=2)
    friend = await open_page(link, player=bo)
    await friend.sees("Ada is away. If you accept")
    await friend.link("How to play").click()
    await friend.link("Got it").click()
    await friend.button("Accept").click()
    await friend.heading("Waiting for Ada")
    await friend.sees("You pay nothing until then")
    await expect(friend.page.locator("#badge")).to_be_hidden()
    await friend.check("sender-away")

    sender = await open_page("ranks", player=ada)
    for tab in sender, friend:
        await tab.heading(FORGET)
    await friend.page.goto(f"{friend.home}ranks")
    await friend.page.goto(friend.home + link)
    await friend.heading(FORGET)
    await friend.link("Play").click()
    await friend.link("Go back to Your race").click()
    await friend.heading(FORGET)


async def test_one_who_waits_can_back_out(open_page, clock, ada, bo):
    challenge = await ada.offer(bo)
    clock.advance(minutes=2)
    tab = await open_page(f"challenge/{challenge}", player=bo)
    await tab.button("Accept").click()
    await tab.button("Back out").click()
    await tab.sees("No coins were spent")
    assert await bo.coins() == await ada.coins() == (1000, 0)


async def test_a_rematch_waits_for_a_hidden_tab_to_come_back(open_page, clock, ada, bo):
    played = await ada.race(bo)
    for player in ada, bo:
        await player.quit()
    tab = await open_page(f"challenge/{played}", player=ada)
    await tab.button("Rematch").click()
    await tab.heading("Waiting for Bo")
    await tab.page.evaluate(SET_HIDDEN, True)
    clock.advance(minutes=2)
    assert (await bo.answer("rematch", played))["challenge"]["status"] == "PENDING"
    await tab.page.evaluate(SET_HIDDEN, False)
    await tab.heading(FORGET)


async def test_a_hidden_tab_pays_for_no_race_and_both_are_told(world, open_page, clock, ada, bo):
    sender = await open_page("versus", player=ada)
    await sender.button("Quick match").click()
    await sender.heading("Looking for an opponent")
    await sender.page.evaluate(SET_HIDDEN, True)
    friend = await open_page("versus", player=bo)
    await friend.button("Quick match").click()
    await friend.heading(FORGET)
    await sender.page.evaluate("location.hash = '#/'")
    await friend.page.keyboard.type("ke")

    clock.advance(seconds=46)
    await world.run_jobs()
    await friend.sees("Ada never came, so the race is off")
    await friend.type("ys")
    await friend.sees("Hit! keys")
    await friend.check("left-alone")
    await friend.button("Cash in").click()
    await friend.heading("You lost")
    await friend.sees("Ada never came")

    await sender.page.evaluate(SET_HIDDEN, False)
    await sender.link("A race was called off").click()
    await sender.sees("You have your 100 coins back")
    await sender.check("called-off")
    await sender.page.goto(f"{sender.home}me/ledger")
    await sender.sees("Entry refunded")
    assert await ada.coins() == (1000, 0)


async def test_a_sender_who_cannot_race_is_told_how_to_mend_it(world, open_page, ada):
    invitation = await invitation_of(ada)
    sender = await open_page(player=ada)
    await sender.button("Play for").click()
    await sender.heading(FORGET)
    friend = await open_page(f"join/{invitation['code']}")
    await friend.sees("Ada is in another round")
    await sender.check("invitation-held-up")
    await sender.link("cannot start while you are in another round").click()
    await sender.link("Finish that round").click()
    await sender.button("Cash in").click()
    await sender.heading("You lost")
    await expect(sender.page.locator("#warning")).to_be_empty()

    await world.sql("UPDATE balance SET wallet = 0")
    await sender.link("Play").click()
    await sender.link("cannot start while you are out of coins").click()
    await sender.heading("Waiting for a friend")
    await sender.check("invitation-without-coins")
    await sender.button("Top up").click()
    await expect(sender.page.locator("main .note")).to_have_count(0)
    await friend.button("Accept").click()
    await sender.heading(FORGET)


async def test_the_race_clock_follows_a_deadline_that_moves(world, open_page, clock, ada, bo):
    heartbeat = Heartbeat(world.db, world.runtime.room_services.values())
    tab = await open_page(f"challenge/{await ada.race(bo)}", player=ada)
    await expect(tab.page.get_by_role("timer")).to_contain_text("4:")
    await heartbeat.beat()
    clock.advance(minutes=3)  # which the page, on real time, has not counted down
    await heartbeat.beat()
    await expect(tab.page.get_by_role("timer")).to_contain_text("7:")


async def test_lost_replies_to_registering_and_accepting_end_well(open_page, ada):
    link, lost = f"join/{(await invitation_of(ada))['code']}", set()

    async def lose_each_first_reply(route):
        document = route.request.post_data_json["query"]
        if document.startswith("mutation") and document not in lost:
            lost.add(document)
            await route.fetch()
            await route.fulfill(body="")
        else:
            await route.continue_()

    tab = await open_page(link)
    await tab.page.route("**/graphql", lose_each_first_reply)
    await tab.link("Sign in").click()
    form = tab.page.locator("form", has=tab.page.get_by_role("button", name="Register"))
    await form.get_by_label("Name").fill("Cyd")
    await form.get_by_label("password").fill("correct horse")
    await tab.button("Register").click()
    await tab.button("Accept").click()
    await tab.heading(FORGET)
    await expect(tab.page.locator("#purse")).to_contain_text("900")
    assert len(lost) == 2
