"""Gathers each game's `Queries`, `Mutations` and `Subscriptions`, whichever of them it has."""

from importlib import import_module
from typing import Any

from strawberry.tools import merge_types

from domain.categories.catalog import MODULE_NAMES

_MODULES = [import_module(f"api.categories.games.{name}") for name in MODULE_NAMES]


def _merged(name: str) -> Any:
    return merge_types(name, tuple(getattr(each, name) for each in _MODULES if hasattr(each, name)))


GameQueries: Any = _merged("Queries")
GameMutations: Any = _merged("Mutations")
GameSubscriptions: Any = _merged("Subscriptions")
