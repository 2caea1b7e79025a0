"""A game's words as a tree: each player's run from a leaf to the match at the root."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from domain.sync_think.rules import Group, Level


@dataclass
class Node:
    index: int
    level: int
    words: dict[UUID, str]  # one player's, or a whole group's
    group: Group | None
    parent: int | None = None  # a player who never matched ends at a root of their own


def grow_tree(levels: Sequence[Level]) -> list[Node]:
    nodes: list[Node] = []
    latest: dict[UUID, Node] = {}
    for level in levels:
        alone = [((player,), None) for player in level.leftovers]
        for players, group in [*alone, *((group.players, group) for group in level.groups)]:
            words = {player: level.words[player].text for player in players}
            nodes.append(Node(len(nodes), level.number, words, group))
            for player in players:
                if player in latest:
                    latest[player].parent = nodes[-1].index
                latest[player] = nodes[-1]
    return nodes
