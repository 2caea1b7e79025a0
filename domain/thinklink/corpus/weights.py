"""From the people who gave an idea to its weight on the board."""

import math
from collections.abc import Mapping
from typing import NamedTuple

_PLAYERS_CAP = 20
_FIRST_ESTIMATE = 12  # people, so that a whole board's estimate is about 50
# On a board of 10 to 18 ideas, the first two then lose coins and the first five win.
_ESTIMATE_DECAY = 0.85
_FULL_SURVEY = 20  # people, from which an estimate counts for nothing
_LEAST_WEIGHT = 0.5  # of an idea that is listed, though nobody gave it


class Support(NamedTuple):
    """What stands behind an idea. Each part is in people."""

    surveyed: int
    vote_weight: float
    estimate: float


class Crowd(NamedTuple):
    people: int  # surveyed, or who played
    estimated_share: float  # of the board's weight


def estimate_at(place: int) -> float:
    """For the idea at this place, from 1, in a list that has no counts."""
    return round(_FIRST_ESTIMATE / math.pow(place, _ESTIMATE_DECAY), 2)


def vote_weight(place: int) -> float:
    """For a round's guess at this place, from 1. What comes to mind first counts most."""
    return 1 / place


def weigh_ideas(supports: Mapping[int, Support], voters: int) -> tuple[dict[int, float], Crowd]:
    surveyed = sum(each.surveyed for each in supports.values())
    trust = max(0, 1 - surveyed / _FULL_SURVEY)
    weights = {
        idea: max(each.surveyed + each.vote_weight + trust * each.estimate, _LEAST_WEIGHT)
        for idea, each in supports.items()
    }
    heard = math.fsum(each.surveyed + each.vote_weight for each in supports.values())
    estimated = 1 - heard / math.fsum(weights.values()) if weights else 0
    return weights, Crowd(surveyed + voters, round(abs(estimated), 4))


def wording_weight(players: int) -> float:
    """The specification's: an idea weighs the sum of these over its answers."""
    return 1 + math.log(1 + min(players, _PLAYERS_CAP))
