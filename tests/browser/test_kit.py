import json
from pathlib import Path

from playwright.async_api import expect

from tests.support.corpus import FORGET
from tests.support.machine import need_graphiql
from tests.support.node import node
from tests.support.processes import ROOT

HERE = Path(__file__).parent
EXAMPLE = ROOT / "examples/typescript"


async def test_the_server_passes_every_graphql_http_audit(url):
    results = json.loads(await node(HERE, "node", "audit.js", f"{url}/graphql"))
    assert [result for result in results if result["status"] != "ok"] == []
    assert len(results) == 61


async def test_the_typescript_example_type_checks_and_plays_a_challenge(url):
    await node(EXAMPLE, "npm", "run", "check")
    printed = await node(EXAMPLE, "npm", "start", "--", f"{url}/graphql")
    assert FORGET in printed
    assert printed.rstrip().endswith("COMPLETED\nAda: WON")


async def test_the_graphiql_tour_runs_as_it_stands(world, url, open_page, clock):
    need_graphiql()
    tab = await open_page(desktop=True, path=None)
    page = tab.page
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    await page.goto(f"{url}/graphql")
    result = page.locator(".result-window")

    async def step(number, expected):
        await page.locator(".graphiql-execute-button").click()
        await page.get_by_role("menuitem", name=f"Step{number}").click()
        await expect(result).to_contain_text(expected)

    expected = ['"wallet": 1000', FORGET, '"outcome"', '"grossPayout"', "Sage (bot)", "PENDING"]
    for number, text in enumerate(expected, start=1):
        await step(number, text)
    await step(7, '"remainingSeconds": null')
    clock.advance(seconds=1)
    await world.run_jobs()
    await expect(result).to_contain_text('"remainingSeconds": 300')
    await tab.screenshot("graphiql")
    await page.locator(".graphiql-execute-button").click()
    await step(8, FORGET)
    await step(9, '"advice"')
    for dialog in "Open settings dialog", "Open short keys dialog":
        await tab.button(dialog).click()
        await expect(page.get_by_role("dialog")).to_be_visible()
        await page.keyboard.press("Escape")
    assert [each for each in asked if not each.startswith((url, "data:"))] == []
