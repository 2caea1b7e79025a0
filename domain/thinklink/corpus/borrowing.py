"""Wordings that the bundled prompts know for the ideas of a board that has few of its own.

A borrowed wording is no answer: it is never embedded, counted, shown or exported. It only raises
the score of a guess that uses it, so the model still has a say.
"""

import csv
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from domain.thinklink.seeding.editions import bundled_files
from domain.words.phrases import base_form

_ENOUGH_WORDINGS = 2.5  # for the average idea. Every bundled board has that many.
# "Bat" is meant as on a bundled board only if that board has other ideas of this one too.
_OTHER_IDEAS_IN_COMMON = 2


class _Lender(NamedTuple):
    """A bundled idea, in base forms."""

    wordings: frozenset[str]
    board: frozenset[str]


def thinness(answers: int, ideas: int) -> float:
    """1 for a board with one wording of each idea, falling to 0 for one that has enough."""
    return max(0, (_ENOUGH_WORDINGS - answers / ideas) / (_ENOUGH_WORDINGS - 1)) if ideas else 0


def borrow_wordings(answers: Sequence[tuple[int, str]]) -> dict[str, list[int]]:
    """Takes each answer's idea and text. Gives the ideas of each new wording, by its base form."""
    if not thinness(len(answers), len({idea for idea, _ in answers})):
        return {}
    own = {base_form(text): idea for idea, text in answers}
    borrowed = defaultdict(set)
    for form, idea in own.items():
        for lender in _lenders().get(form, ()):
            # A bundled idea that holds two of these would blur what the survey tells apart.
            is_this_alone = _ideas_among(lender.wordings, own) == {idea}
            if is_this_alone and len(_ideas_among(lender.board, own)) > _OTHER_IDEAS_IN_COMMON:
                for wording in lender.wordings.difference(own):
                    borrowed[wording].add(idea)
    return {wording: sorted(borrowed[wording]) for wording in sorted(borrowed)}


def _ideas_among(forms: frozenset[str], own: Mapping[str, int]) -> set[int]:
    return {own[form] for form in forms.intersection(own)}


@cache
def _lenders() -> dict[str, list[_Lender]]:
    """By each of their wordings."""
    lenders = defaultdict(list)
    for ideas in _bundled_boards():
        board = frozenset[str]().union(*ideas.values())
        for wordings in ideas.values():
            lender = _Lender(frozenset(wordings), board)
            for wording in wordings:
                lenders[wording].append(lender)
    return dict(lenders)


def _bundled_boards() -> Iterable[Mapping[str, set[str]]]:
    """From the files, which every database can use, whether or not it plays them."""
    boards: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for path in bundled_files():
        with path.open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                boards[row["prompt"]][row["idea"]].update(
                    map(base_form, (row["idea"], row["answer"]))
                )
    return boards.values()
