import pytest
from playwright.async_api import expect

from tests.support.categories import FRAGMENT, deck_judge

LATEST = f"""query($game: CategoryGame!) {{
    viewer {{ categoryPlay(game: $game) {{ ...Play }} }}
}} {FRAGMENT}"""


class Gamer:
    """A player in a browser, by touch or by keyboard, who can also peek at the API."""

    def __init__(self, tab, client, by_touch):
        self.tab, self.page, self.client, self.by_touch = tab, tab.page, client, by_touch
        self.messages = self.page.locator(".messages")
        self.clock = self.page.get_by_role("timer")
        self.page.on("dialog", lambda dialog: dialog.accept())

    async def peek(self, game):
        return (await self.client.query(LATEST, game=game))["viewer"]["categoryPlay"]

    async def start(self, game):
        await self.page.goto(f"{self.tab.home}game/{game}")
        await self.tab.sees("How to play")
        await self.press("Start")
        await expect(self.clock).to_be_visible()
        return await self.peek(game)

    async def press(self, name):
        button = self.tab.button(name)
        await expect(button).to_be_visible()
        if self.by_touch:
            return await button.tap()
        for _ in range(30):
            if await button.evaluate("button => button === document.activeElement"):
                return await self.page.keyboard.press("Enter")
            await self.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {name}")

    def tile(self, word):
        return self.page.locator(".tokens > *", has=self.page.get_by_text(word, exact=True))

    async def pick(self, *words):
        for word in words:
            if self.by_touch:
                await self.tile(word).tap()
            else:
                await self._arrow_to(word)
                await self.page.keyboard.press("Space")

    async def enter(self, text):
        """By keyboard it is typed wherever the focus is, and the page must see to the rest."""
        if self.by_touch:
            form = self.page.locator("form:visible")
            await form.get_by_role("textbox").fill(text)
            await form.locator(".primary").tap()
        else:
            await self.page.keyboard.type(text)
            await self.page.keyboard.press("Enter")

    async def has_picked(self, *words):
        picked = self.page.locator(".tokens [aria-pressed=true]")
        await expect(picked).to_have_count(len(words))
        for word in words:
            await expect(self.tile(word)).to_have_attribute("aria-pressed", "true")

    async def scores(self, points):
        await expect(self.page.locator(".score")).to_have_text(str(points))

    async def _arrow_to(self, word):
        if await self.page.locator("input:focus").count():
            await self.page.keyboard.press("ArrowUp")
        await expect(self.page.locator(".tokens > :focus")).to_have_count(1)
        steps = await self.tile(word).evaluate("""tile => {
            const tiles = [...tile.parentNode.children];
            return tiles.indexOf(tile) - tiles.indexOf(document.activeElement);
        }""")
        columns = await self.page.locator(".tokens").evaluate(
            "board => +board.style.getPropertyValue('--columns')"
        )
        rows, rest = divmod(abs(steps), columns)
        far, near = ("ArrowDown", "ArrowRight") if steps > 0 else ("ArrowUp", "ArrowLeft")
        for key in [far] * rows + [near] * rest:
            await self.page.keyboard.press(key)


@pytest.fixture
def settings():
    """Parametrize it to change the server's."""
    return {}


@pytest.fixture
async def world(start_world, openai, settings):
    """Its clock moves only when a test says so, however slow the browser is."""
    openai.reply = deck_judge
    world = await start_world(openai.environment, **{"judge": "ollama"} | settings)
    world.runtime.services.random.seed(1)
    return world


@pytest.fixture
def gamer(world, open_page):
    async def sit_down(name="Ada", *, by_touch):
        client = await world.guest(name)
        options = {"has_touch": True, "is_mobile": True} if by_touch else {"desktop": True}
        permissions = ["clipboard-read", "clipboard-write"]
        tab = await open_page(None, player=client, permissions=permissions, **options)
        return Gamer(tab, client, by_touch)

    return sit_down
