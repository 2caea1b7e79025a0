"""How tight a category is, from a few words that stand in for the whole deck."""

from bisect import bisect
from itertools import pairwise

import numpy as np

from domain.categories.decks.deck import Deck
from domain.categories.judge.local.blanks import blank_in
from domain.categories.judge.local.evidence import Evidence
from domain.categories.triviality import is_catch_all

# Words are ranked by closeness to the category, and these shares of the ranking end each band.
_BAND_ENDS = (0, 0.003, 0.01, 0.03, 0.1, 0.35, 1)
# A member in a far band says more, though not in step with the band's size: some are slips.
_BAND_WEIGHTS = (1, 1, 1, 2, 2, 3)
_PROBES_A_BAND = 4
PROBES = _PROBES_A_BAND * len(_BAND_WEIGHTS)
_NEAREST_WORDS = 120
# A probe counts if its log-odds are this near the best one's. A vague or padded name has no sure
# members, so that doubtful ones count, and it rates as broad.
_MARGIN = 5
_LOWEST_BAR, _HIGHEST_BAR = -2.5, 1
# A category loses a point at each of these.
_BROAD_REACHES = (7, 17, 20, 28)
_BROAD_SHARES = (0.007, 0.04, 0.1, 0.4)


def estimate_tightness(evidence: Evidence, deck: Deck, category: str) -> int:
    if is_catch_all(category) or not deck.words:
        return 1
    if blank := blank_in(category):
        share = sum(map(blank.is_compound, deck.words)) / len(deck.words)
        return 5 - bisect(_BROAD_SHARES, share)
    return 5 - bisect(_BROAD_REACHES, _reach(evidence, deck, category))


def _reach(evidence: Evidence, deck: Deck, category: str) -> int:
    ranked = _by_closeness(evidence, deck, category)
    spots = [
        np.linspace(start, end, 2 * _PROBES_A_BAND + 1)[1::2] for start, end in pairwise(_BAND_ENDS)
    ]
    probes = [ranked[int(spot * len(ranked))] for spot in np.concatenate(spots)]
    odds = np.array(evidence.log_odds([(category, word) for word in probes]))
    bar = np.clip(odds.max() - _MARGIN, _LOWEST_BAR, _HIGHEST_BAR)
    return int((odds >= bar) @ np.repeat(_BAND_WEIGHTS, _PROBES_A_BAND))


def _by_closeness(evidence: Evidence, deck: Deck, category: str) -> list[str]:
    """Mostly by the names of a word's categories: embedding every word would take seconds."""
    homes = deck.categories
    by_name = evidence.closeness(category, [home.name for home in homes])
    by_theme = evidence.closeness(category, [home.theme or home.name for home in homes])
    order = np.argsort(-(by_name + by_theme / 2), kind="stable")
    ranked = list(dict.fromkeys(word for index in order for word in homes[index].words))
    order = np.argsort(-evidence.closeness(category, ranked[:_NEAREST_WORDS]), kind="stable")
    return [ranked[index] for index in order] + ranked[_NEAREST_WORDS:]
