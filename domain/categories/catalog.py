"""Every game on offer. A recombination needs nothing but a line here."""

from dataclasses import replace
from functools import partial
from typing import Any

from domain.categories.daily.claims import BENCH, Claims
from domain.categories.daily.entries import COALITION, Entries
from domain.categories.games.bridge import Bridge
from domain.categories.games.foraging import Bench, Stretch
from domain.categories.games.heist import TEAM_SIZE, Heist, Phase
from domain.categories.games.hidden import Hidden
from domain.categories.games.misfit import Misfit
from domain.categories.games.pile import Pile
from domain.categories.games.sorting import Coalition, Inverse
from domain.categories.games.threaded import Threaded
from domain.categories.rules import CategoryRules
from domain.categories.running.matches import HEIST
from domain.categories.running.play import Game, by_wins, in_total


def catalog(rules: CategoryRules) -> list[Game[Any]]:
    pile = Game(
        "pile",
        "Name what 3 to 5 of 16 words share, and clear them.",
        Pile,
        Pile.deal,
        rules.pile_seconds,
    )
    phases = {
        Phase.NAMING: rules.heist_naming_seconds,
        Phase.CLAIMING: rules.heist_claiming_seconds,
        Phase.CHALLENGING: rules.heist_challenging_seconds,
    }
    return [
        pile,
        replace(
            pile, name="daily_pile", summary="Pile, once a day, on everyone's words.", daily=True
        ),
        Game(
            "bridge",
            "Find one word that fits two categories.",
            Bridge,
            partial(Bridge.deal, pair_seconds=rules.bridge_pair_seconds),
            rules.bridge_seconds,
        ),
        Game(
            "threaded",
            "Chain words from a moving belt, with a category for each link.",
            Threaded,
            partial(
                Threaded.deal,
                belt_seconds=rules.threaded_belt_seconds,
                rejections=rules.threaded_rejections,
            ),
            rules.threaded_seconds,
        ),
        Game(
            "stretch",
            "Add words to a category until one is rejected.",
            Stretch,
            Stretch.deal,
            rules.stretch_seconds,
        ),
        Game(
            "inverse",
            "Sort 16 words into any four groups that you can name.",
            Inverse,
            partial(Inverse.deal, attempts=rules.inverse_attempts),
            rules.inverse_seconds,
            ranking=in_total,
        ),
        Game(
            "misfit",
            "Find the odd word out, and then a category for it.",
            Misfit,
            Misfit.deal,
            rules.misfit_seconds,
            ranking=in_total,
        ),
        Game(
            COALITION,
            "Sort the day's 16 words in a way that is tight, and that few others find.",
            Coalition,
            partial(Coalition.deal, attempts=rules.coalition_attempts),
            seconds=None,
            ranking=in_total,
            daily=True,
            commons=Entries(rules),
        ),
        Game(
            BENCH,
            "Be the first to give each word in the day's category.",
            Bench,
            partial(Bench.deal, rejections=rules.bench_rejections),
            seconds=None,
            ranking=in_total,
            daily=True,
            commons=Claims(),
        ),
        Game(
            HEIST,
            "Two teams claim words for their own categories, and challenge each other.",
            Heist,
            lambda _: Heist(seconds=phases, turns_each=rules.heist_turns),
            seconds=None,
            ranking=by_wins,
            seats=2 * TEAM_SIZE,
        ),
        Game(
            "hidden",
            "Name the narrowest category that fits all 12 words.",
            Hidden,
            partial(Hidden.deal, attempts=rules.hidden_attempts),
            rules.hidden_seconds,
            ranking=in_total,
        ),
    ]
