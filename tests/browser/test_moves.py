"""Moves that have to wait. `bad_network` holds every game to the same rules."""

import asyncio
import re

from playwright.async_api import expect

from api.schema import schema
from tests.support.corpus import FORGET
from tests.support.processes import ROOT

GUESSES = ["keys", "phone", "wallet", "lunch", "umbrella"]


async def in_a_round(world, open_page):
    ada = await world.guest()
    tab = await open_page(f"round/{(await ada.start())['round']['id']}", player=ada)
    tab.expect_network_errors()
    await tab.heading(FORGET)
    return ada, tab


async def stop_mutations(page):
    async def sift(route):
        is_mutation = route.request.post_data_json["query"].startswith("mutation")
        await (route.abort() if is_mutation else route.continue_())

    await page.route("**/graphql", sift)


async def test_guesses_made_offline_wait_outlast_a_reload_and_count_first(world, open_page):
    ada, tab = await in_a_round(world, open_page)
    await stop_mutations(tab.page)
    for text in GUESSES:
        await tab.type(text)
    await tab.button("Cash in").click()
    await tab.page.reload()
    await tab.heading(FORGET)
    waiting = tab.page.get_by_label("Waiting to be counted").get_by_role("listitem")
    await expect(waiting).to_have_text([*GUESSES, "Cash in"])
    await tab.check("moves-waiting")

    await tab.page.unroute("**/graphql")
    await expect(tab.button("Cash in")).to_be_hidden()
    played = await ada.round()
    assert [guess["text"] for guess in played["guesses"]] == GUESSES
    assert played["result"]["ending"] == "QUIT"


async def test_slow_guesses_count_before_cashing_in(world, open_page):
    ada, tab = await in_a_round(world, open_page)

    async def lag(route):
        await asyncio.sleep(1.2 if "submitGuess" in route.request.post_data else 0)
        await route.continue_()

    await tab.page.route("**/graphql", lag)
    for text in GUESSES:
        await tab.type(text)
    await tab.button("Cash in").click()
    await expect(tab.button("Cash in")).to_be_hidden()
    assert [guess["text"] for guess in (await ada.round())["guesses"]] == GUESSES


async def test_a_late_refusal_stays_until_it_is_put_away(world, open_page):
    ada, tab = await in_a_round(world, open_page)
    await stop_mutations(tab.page)
    await tab.type("<b>keys</b>")
    await tab.link("Ranks").click()
    await ada.quit()
    await tab.page.unroute("**/graphql")
    refused = tab.page.get_by_label("Not counted")
    await expect(refused).to_contain_text("<b>keys</b>")
    await tab.page.reload()
    await tab.heading("Leaderboards")
    await expect(refused).to_be_visible()
    await tab.check("move-refused")
    await tab.page.get_by_role("button", name="OK", exact=True).click()
    await expect(refused).to_be_hidden()
    assert await tab.page.evaluate("Object.keys(localStorage)") == ["thinklink.token"]


async def test_an_idea_found_again_is_named_by_its_tile(world, open_page):
    _, tab = await in_a_round(world, open_page)
    await tab.type("wallet")
    await tab.type("credit card")
    await tab.sees("That is “wallet”, an idea you already have.")


async def test_a_race_is_not_ended_by_the_pages_own_clock(world, open_page):
    ada, bo = await world.guest(), await world.guest()
    challenge_id = await bo.race(ada)
    tab = await open_page(None, player=ada)
    await tab.page.clock.install()
    await tab.page.goto(f"{tab.home}challenge/{challenge_id}")
    await tab.heading(FORGET)
    await tab.page.clock.fast_forward("05:01")
    await expect(tab.page.get_by_role("timer")).to_have_text("0:00")
    await tab.type("keys")
    await tab.sees("Hit! keys")


def test_the_client_knows_which_inputs_take_no_key():
    sdl = str(schema)
    mutations = re.search(r"^type Mutation {.*?^}", sdl, re.DOTALL | re.MULTILINE)[0]
    inputs = dict(re.findall(r"^input (\w+) {(.*?)^}", sdl, re.DOTALL | re.MULTILINE))
    used = set(re.findall(r"\(input: (\w+)", mutations))
    listed = re.search(r"KEYLESS = (.*)", (ROOT / "api/web/lib/api.js").read_text("utf-8"))[1]
    assert set(re.findall(r"\w+", listed)) == {
        name for name in used if "idempotencyKey" not in inputs[name]
    }
