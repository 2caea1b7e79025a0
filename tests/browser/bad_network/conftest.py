"""One real server, killed in the middle of every game. Set NETWORK_SEED to try other troubles."""

import asyncio
import os
import shutil
from collections import Counter
from contextlib import asynccontextmanager, suppress
from random import Random

import httpx2
import pytest
from playwright.async_api import expect

from tests.support.bad_network import BadNetwork, shuffled_forever
from tests.support.categories import deck_judge
from tests.support.client import Client
from tests.support.corpus import forget_rows, write_csv
from tests.support.fake_openai import FakeOpenAI
from tests.support.live import eventually
from tests.support.processes import Server, thinklink

# No clock runs out, however slow the machine, so a move's fate is the network's doing alone.
CLOCKS = """pile bridge bridge_pair threaded threaded_belt sync_level
    heist_naming heist_claiming heist_challenging"""
SETTINGS = {f"{name}_seconds": 600 for name in CLOCKS.split()} | {
    "judge": "ollama",
    "judge_seconds": 5,  # a move that dies with the server holds its game for this long, and 5 more
    "rate_limits": "off",
}

# Notes every refusal that comes into view, where a reload does not lose it.
WITNESS = """new MutationObserver(() => {
    const told = document.querySelectorAll(".refused-moves s, main :is(.warn, .fault)");
    for (const each of told) if (each.checkVisibility()) sessionStorage[each.textContent] = "seen";
}).observe(document, { subtree: true, childList: true, attributes: true });"""


class Unlucky:
    """A player in a browser. `client` is the same player, with a clear line to the server."""

    def __init__(self, tab, client, network, server, random):
        self.tab, self.page, self.client = tab, tab.page, client
        self.network, self.server, self.random = network, server, random
        self.made = []
        self.refusals = {}  # for a move that is meant to be refused, the screen's words for that
        self.mishaps = None

    async def open(self, path, moves):
        """One of the first so many moves meets a restart, and another a reload."""
        milder = shuffled_forever([self._cut, self._reload, self._calm], self.random)
        first = [self._restart, self._reload, *(next(milder) for _ in range(moves))][:moves]
        self.mishaps = self.random.sample(first, moves)
        await self.page.goto(self.tab.home + path)

    async def enter(self, text, refusal=None):
        box = self.page.locator("main form:visible").get_by_role("textbox")
        await box.fill(text)
        if refusal:
            self.refusals[text] = refusal
        await self._make(text, box.press("Enter"))

    async def press(self, name, label=None):
        await expect(self.tab.button(name)).to_be_enabled()
        await self._make(label or name, self.tab.button(name).click())

    async def play_tile(self, word):
        await expect(self._tile(word)).to_be_enabled()
        await self._make(word, self._tile(word).click())

    async def pick(self, *words):
        for word in words:
            await self._tile(word).click()

    async def check(self, counted):
        """Each move was counted once, in order, or else seen to be refused. Never both."""
        waiting = self.page.locator(".waiting-moves")
        await expect(waiting).to_have_attribute("hidden", "", timeout=60_000)

        async def fates():
            seen = await self.page.evaluate("Object.keys(sessionStorage)")
            refused = [move for move in self.made if self._was_refused(move, seen)]
            return await counted(), refused

        async def adds_up():
            on_server, refused = await fates()
            return Counter(on_server + refused) == Counter(self.made)

        with suppress(TimeoutError):
            await eventually(adds_up, seconds=5)
        on_server, refused = await fates()
        assert on_server == [move for move in self.made if move not in refused]
        assert refused == list(self.refusals)
        assert not self.mishaps

    def _was_refused(self, move, seen):
        wording = self.refusals.get(move)
        return move in seen or (wording and any(wording in text for text in seen))

    def _tile(self, word):
        return self.page.locator(".tokens > *", has=self.page.get_by_text(word, exact=True))

    async def _make(self, label, gesture):
        """It waits for no answer, so moves pile up behind one that is in trouble."""
        self.made.append(label)
        async with self.mishaps.pop()() if self.mishaps else self._calm():
            await gesture
            await asyncio.sleep(self.random.uniform(0, 0.1))

    @asynccontextmanager
    async def _calm(self):
        yield

    @asynccontextmanager
    async def _cut(self):
        self.network.cut_sockets()
        yield

    @asynccontextmanager
    async def _reload(self):
        yield
        await self.page.reload()

    @asynccontextmanager
    async def _restart(self):
        if self.random.random() < 0.5:  # the move finds no server, or else is on its way to it
            self.server.kill()
        try:
            yield
        finally:
            self.server.kill()
            self.server.start()
            await asyncio.to_thread(self.server.ready)


@pytest.fixture(scope="module")
def judge():
    with FakeOpenAI() as model:
        yield model


@pytest.fixture(scope="module")
def server(judge, sqlite_template, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bad_network")
    settings = SETTINGS | {"data_dir": shutil.copytree(sqlite_template, folder / "data")}
    environment = {f"THINKLINK_{name.upper()}": str(each) for name, each in settings.items()}
    environment |= judge.environment
    thinklink(environment, "seed", write_csv(folder / "seeds.csv", forget_rows()))
    with Server(environment, folder) as process:
        yield process.ready()


@pytest.fixture
def seed(request):
    return f"{os.environ.get('NETWORK_SEED', 1)} {request.node.name}"


@pytest.fixture
async def network(server, seed):
    async with BadNetwork(server.port, seed) as proxy:
        yield proxy


@pytest.fixture
def url(network):
    return network.url


@pytest.fixture
async def guest(server):
    no_reuse = {"Connection": "close"}
    async with httpx2.AsyncClient(base_url=server.url, timeout=30, headers=no_reuse) as http:

        async def sign_in():
            client = Client(http)
            await client.as_guest()
            return client

        yield sign_in


@pytest.fixture
async def ada(open_page, guest, network, server, judge, seed):
    judge.reply = deck_judge
    client = await guest()
    tab = await open_page(None, player=client)
    tab.expect_network_errors()
    tab.page.on("dialog", lambda dialog: dialog.accept())
    await tab.page.add_init_script(WITNESS)
    return Unlucky(tab, client, network, server, Random(seed))
