"""Which answers leave play when a prompt has more than it may keep."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from domain.thinklink.corpus.weights import wording_weight

SPARED_NEWEST = 100
_SMOOTHING = 1


@dataclass(frozen=True)
class AnswerRecord:
    """An active answer, without its vector. Ids grow with time."""

    answer_id: int
    cluster_id: int
    text: str
    answer_players_count: int
    votes: int
    shows: int
    contributed_matches: int

    @property
    def usefulness(self) -> float:
        return self.contributed_matches / (self.shows + _SMOOTHING)

    @property
    def weight(self) -> float:
        return wording_weight(self.answer_players_count)


def choose_pruned(active: Sequence[AnswerRecord], cap: int) -> set[int]:
    excess = len(active) - cap
    if excess <= 0:
        return set()
    newest = set(sorted(answer.answer_id for answer in active)[-SPARED_NEWEST:])
    weakest_first = sorted(
        active,
        key=lambda answer: (
            answer.answer_id in newest,
            answer.usefulness,
            answer.weight,
            answer.answer_id,
        ),
    )
    left = Counter(answer.cluster_id for answer in active)
    spare: list[int] = []
    last_of_idea: list[int] = []
    for answer in weakest_first:
        left[answer.cluster_id] -= 1
        (spare if left[answer.cluster_id] else last_of_idea).append(answer.answer_id)
    return set((spare + last_of_idea)[:excess])
