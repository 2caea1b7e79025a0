"""Every game on offer."""

from importlib import import_module
from typing import Any

from adapters.settings import Environment, from_environment
from domain.categories.runner.play import Game

# Each names a module in `domain.categories.games`, and one in `api.categories.games`.
MODULE_NAMES = (
    "pile",
    "bridge",
    "threaded",
    "stretch",
    "inverse",
    "misfit",
    "coalition",
    "bench",
    "heist",
    "hidden",
)

MODULES = [import_module(f"domain.categories.games.{name}") for name in MODULE_NAMES]


def catalog(environment: Environment, **defaults: object) -> list[Game[Any]]:
    return [
        game
        for module in MODULES
        for game in module.entries(from_environment(module.Settings, environment, **defaults))
    ]
