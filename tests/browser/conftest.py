"""Real Chromium. Set SCREENSHOTS to a folder to keep a picture of every screen that is checked."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.corpus import forget_rows
from tests.support.live import listening
from tests.support.machine import need, need_node_packages

HERE = Path(__file__).parent
PHONE, DESKTOP = {"width": 375, "height": 760}, {"width": 1280, "height": 800}

expect.set_options(timeout=15_000)


class Tab:
    def __init__(self, page, url):
        self.page = page
        self.home = f"{url}/#/"
        self.errors = []
        self._excused = ()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)

    def _note(self, line):
        if line.type == "error" and not line.text.startswith(self._excused):
            self.errors.append(line.text)

    def expect_network_errors(self):
        self._excused = ("Failed to load resource: net::", "WebSocket connection to")

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def link(self, name):
        return self.page.get_by_role("link", name=name).first

    async def sees(self, text):
        await expect(self.page.locator("body")).to_contain_text(text)

    async def heading(self, text):
        await expect(self.page.locator("h1")).to_contain_text(text)

    async def type(self, text):
        await expect(self.page.locator("input:focus")).to_be_enabled()
        await self.page.keyboard.type(text)
        await self.page.keyboard.press("Enter")

    async def screenshot(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            await self.page.screenshot(path=Path(folder) / f"{name}.png", animations="disabled")

    async def check(self, name):
        """No serious axe finding and no sideways scroll: light on a phone, dark on a desktop."""
        page, size = self.page, self.page.viewport_size
        if not await page.evaluate("'axe' in window"):
            await page.evaluate((HERE / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
        for device, viewport, scheme in ("desktop", DESKTOP, "dark"), ("phone", PHONE, "light"):
            await page.set_viewport_size(viewport)
            await page.emulate_media(color_scheme=scheme)
            found = (await page.evaluate("axe.run({preload: false})"))["violations"]
            serious = [each for each in found if each["impact"] in {"serious", "critical"}]
            assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], name
            assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
            await self.screenshot(f"{device}-{name}")
        await page.set_viewport_size(size)


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment


@pytest.fixture
async def url(world):
    await world.seed(forget_rows(3))
    async with listening(world.app) as address:
        yield address


@pytest.fixture
async def open_page(url):
    """Each page is its own browser profile, and so its own player."""
    program = need(shutil.which("chromium") or shutil.which("google-chrome"), "Chromium")
    need_node_packages(HERE)
    tabs = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program)

        async def open_(path="", desktop=False, player=None, **options):
            viewport = DESKTOP if desktop else PHONE
            if player:
                stored = [{"name": "thinklink.token", "value": player.token}]
                options["storage_state"] = {"origins": [{"origin": url, "localStorage": stored}]}
            context = await browser.new_context(
                viewport=viewport, reduced_motion="reduce", **options
            )
            tabs.append(Tab(await context.new_page(), url))
            if path is not None:
                await tabs[-1].page.goto(f"{url}/#/{path}")
            return tabs[-1]

        yield open_
        await browser.close()
    assert [error for tab in tabs for error in tab.errors] == []
