"""Groups people's responses into ideas.

Play's clustering goes by nearness alone, which makes one idea of cow, pig and sheep. A whole survey
also shows how near its answers all are, so here an answer must be nearer than that.
"""

from collections.abc import Sequence

import numpy as np

from adapters.columns import Vector
from domain.common.refusals import Refusal
from domain.thinklink.seeding.seeds import SeedAnswer
from domain.words.dictionary import Dictionary
from domain.words.phrases import Phrase, compact
from domain.words.stance import Stance, is_against, stance
from domain.words.typos import correct_typos

_USUAL_LIKENESS = 0.3  # of an answer to those of other ideas
# Comparing words is slow, so it is done for few ideas, and none that is far off.
_CANDIDATES = 3
_SYNONYMS_FROM = 0.7  # of the threshold


def group_responses(
    answers: Sequence[tuple[SeedAnswer, Vector]], dictionary: Dictionary, threshold: float
) -> list[list[int]]:
    """The indexes of each idea's answers, the commonest first."""
    if not answers:
        return []
    typed = [answer.phrase for answer, _ in answers]
    phrases = _as_meant(typed, dictionary)
    vectors = np.stack([vector for _, vector in answers])
    everything, sums = vectors.sum(axis=0), np.zeros_like(vectors)
    groups: list[list[int]] = []
    homes: dict[str, int] = {}

    def find_home(phrase: Phrase, vector: Vector) -> int | None:
        totals = sums[: len(groups)] @ vector
        nearness = totals / np.linalg.norm(sums[: len(groups)], axis=1)
        nearest: list[int] = np.argsort(-nearness)[:_CANDIDATES].tolist()
        nearest = [idea for idea in nearest if nearness[idea] >= _SYNONYMS_FROM * threshold]
        for idea in nearest:
            if stance(phrase, phrases[groups[idea][0]]) is Stance.SAME:
                return idea
        for idea in nearest:
            others = max(len(answers) - 1 - len(groups[idea]), 1)
            likeness = (everything @ vector - 1 - totals[idea]) / others
            is_near = nearness[idea] - max(likeness - _USUAL_LIKENESS, 0) >= threshold
            if is_near and not is_against(phrase, (phrases[at].text for at in groups[idea])):
                return idea
        return None

    # A misspelling goes last, so that it finds its word.
    for at in sorted(
        range(len(answers)), key=lambda at: (phrases[at] != typed[at], -(answers[at][0].count or 0))
    ):
        key = compact(phrases[at].key)
        home = homes[key] if key in homes else find_home(phrases[at], vectors[at])
        if home is None:
            home = len(groups)
            groups.append([])
        homes[key] = home
        groups[home].append(at)
        sums[home] += vectors[at]
    return groups


def _as_meant(phrases: list[Phrase], dictionary: Dictionary) -> list[Phrase]:
    """A misspelling of another response becomes that response."""
    unknown = [bool(dictionary.unknown_words(phrase)) for phrase in phrases]
    known = {phrase.key: phrase for phrase, bad in zip(phrases, unknown, strict=True) if not bad}
    words = {word for key in known for word in key.split()}

    def meant(phrase: Phrase) -> Phrase:
        try:
            return known.get(correct_typos(phrase, dictionary, words).key, phrase)
        except Refusal:
            return phrase

    return [meant(each) if bad else each for each, bad in zip(phrases, unknown, strict=True)]
