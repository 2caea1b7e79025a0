"""The games for one player. Each `of` is the one filter on its game's secrets."""

from typing import Any, Self

import strawberry

from api.categories.judge import Verdict
from api.categories.plays import CategoryPlay, Scene, WordGroup
from api.fields import about
from domain.categories.games.bridge import Bridge
from domain.categories.games.foraging import Stretch
from domain.categories.games.hidden import Hidden
from domain.categories.games.misfit import Misfit
from domain.categories.games.pile import Pile
from domain.categories.games.sorting import Sorting
from domain.categories.games.threaded import Threaded


@strawberry.type(description="Pile, or the daily Pile: a point for each word cleared.")
class PilePlay(CategoryPlay):
    words: list[str] = about("The board. New words take the places of those that are cleared.")
    cleared: list[WordGroup] = about("In order.")

    @classmethod
    def of(cls, state: Pile, scene: Scene) -> Self:
        cleared = list(map(WordGroup.of, state.cleared))
        return cls(**scene.common, words=list(state.board), cleared=cleared)


@strawberry.type(description="Two categories that want one word.")
class BridgePair:
    number: int = about("From 1.")
    first: str = about("One category.")
    second: str = about("The other.")
    remaining_ms: int = about("Until the next pair takes its place.")


@strawberry.type(description="A pair that is over.")
class BridgeCrossing:
    first: str = about("One category.")
    second: str = about("The other.")
    word: str | None = about("The player's word. Null if they passed or ran out of time.")
    points: int = about("10, and one for each whole second that was left; or 0.")
    known_answer: str = about("A word that would have done.")


@strawberry.type(description="Bridge: one word for each pair of categories.")
class BridgePlay(CategoryPlay):
    pair: BridgePair | None = about("Null once finished.")
    crossings: list[BridgeCrossing] = about("In order.")

    @classmethod
    def of(cls, state: Bridge, scene: Scene) -> Self:
        done, current = len(state.crossings), None
        if not scene.is_finished:
            current = BridgePair(
                number=done + 1,
                first=state.pairs[done].first,
                second=state.pairs[done].second,
                remaining_ms=scene.ms_until(state.due),
            )
        crossings = [
            BridgeCrossing(
                first=pair.first,
                second=pair.second,
                word=crossing.word,
                points=crossing.points,
                known_answer=pair.answers[0],
            )
            for pair, crossing in zip(state.pairs, state.crossings, strict=False)
        ]
        return cls(**scene.common, pair=current, crossings=crossings)


@strawberry.type(description="A word in a chain.")
class ChainLink:
    word: str = about("In lower case.")
    via: str | None = about("The category that ties it to the word before. Null for the first.")


@strawberry.type(description="Threaded: a point for each link.")
class ThreadedPlay(CategoryPlay):
    chain: list[ChainLink] = about("From the word that was given. The next link is to the last.")
    belt: list[str] = about("From the word that falls off next.")
    belt_moves_in_ms: int = about("Fetch the play again then.")
    rejections_left: int = about("The game ends at 0.")

    @classmethod
    def of(cls, state: Threaded, scene: Scene) -> Self:
        links = [ChainLink(word=link.word, via=link.category) for link in state.links]
        next_step = (scene.elapsed // state.belt_seconds + 1) * state.belt_seconds
        return cls(
            **scene.common,
            chain=[ChainLink(word=state.first, via=None), *links],
            belt=list(state.belt(scene.elapsed)),
            belt_moves_in_ms=scene.ms_until(next_step),
            rejections_left=state.rejections_left,
        )


@strawberry.type(description="Stretch: a point for each word, until one is rejected.")
class StretchPlay(CategoryPlay):
    category: str = about("What the words must fit.")
    given: list[str] = about("Four words to start from.")
    found: list[str] = about("The player's accepted words, in order.")

    @classmethod
    def of(cls, state: Stretch, scene: Scene) -> Self:
        return cls(
            **scene.common,
            category=state.category,
            given=list(state.given),
            found=list(state.found),
        )


@strawberry.type(description="One try at sorting a board.")
class SortAttempt:
    groups: list[Verdict] = about("In the order given.")


@strawberry.interface(description="Sixteen words to sort into four groups.")
class SortingPlay(CategoryPlay):
    words: list[str] = about("The board.")
    attempts_left: int = about("A sort with a rejected group uses one. A refusal does not.")
    sorts: list[SortAttempt] = about("Those that were judged, in order.")
    solved: bool = about("Whether the last of them was accepted.")

    @staticmethod
    def sorting(state: Sorting) -> dict[str, Any]:
        return {
            "words": list(state.board),
            "attempts_left": state.attempts_left,
            "sorts": [SortAttempt(groups=Verdict.all_of(each)) for each in state.attempts],
            "solved": state.is_solved,
        }


@strawberry.type(description="Inverse: 20, plus four tightnesses, less 5 for each failed sort.")
class InversePlay(SortingPlay):
    solution: list[WordGroup] | None = about("One way to sort it. Null until finished.")

    @classmethod
    def of(cls, state: Sorting, scene: Scene) -> Self:
        solution = list(map(WordGroup.of, state.solution)) if scene.is_finished else None
        return cls(**scene.common, **cls.sorting(state), solution=solution)


@strawberry.type(description="Misfit: 5 for the odd word, plus the tightness of a category for it.")
class MisfitPlay(CategoryPlay):
    category: str = about("What all but one of the words fit.")
    words: list[str] = about("The board.")
    picked: str | None = about("The player's choice. A wrong one ends the game.")
    misfit: str | None = about("Null until the player has picked, or the game has finished.")

    @classmethod
    def of(cls, state: Misfit, scene: Scene) -> Self:
        return cls(
            **scene.common,
            category=state.category,
            words=list(state.board),
            picked=state.picked,
            misfit=state.misfit if state.picked or scene.is_finished else None,
        )


@strawberry.type(description="Hidden: 1, 2, 3, 5 or 8, by the tightness of the best attempt.")
class HiddenPlay(CategoryPlay):
    words: list[str] = about("The board.")
    attempts: list[Verdict] = about("In order.")
    attempts_left: int = about("The game ends at 0.")
    dealt_as: str | None = about("The category that the words came from. Null until finished.")

    @classmethod
    def of(cls, state: Hidden, scene: Scene) -> Self:
        return cls(
            **scene.common,
            words=list(state.board),
            attempts=Verdict.all_of(state.attempts),
            attempts_left=state.attempts_left,
            dealt_as=state.dealt_as if scene.is_finished else None,
        )
