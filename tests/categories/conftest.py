import pytest

from tests.support.categories import deck_judge


@pytest.fixture
def start_games(start_world, openai):
    """A server whose judge is the stand-in for Ollama, and whose deals are always the same."""

    async def start(seed=1, **settings):
        openai.reply = deck_judge
        world = await start_world(openai.environment, **{"judge": "ollama"} | settings)
        world.runtime.services.random.seed(seed)
        return world

    return start


@pytest.fixture
async def world(start_games):
    return await start_games()


@pytest.fixture
async def ada(world):
    return await world.guest("Ada")


@pytest.fixture
async def bo(world):
    return await world.guest("Bo")
