"""The trade between fair hits and false accepts, and the thresholds that it suggests."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from domain.common.refusals import Refusal
from domain.thinklink.fairness.replay import Question, clustering_f1, share
from domain.thinklink.rounds.evidence import Evidence
from domain.thinklink.rules import Rules

# A little inside what the game promises, since other questions will differ from these.
FALSE_ACCEPTS = 0.045
UNFAIR_STRIKES = 0.04
REAL_ANSWERS_OFF_TOPIC = 0.01

_THRESHOLDS = [step / 100 for step in range(100)]


@dataclass(frozen=True)
class Point:
    threshold: float
    fair_hits: float
    false_accepts: float
    unmatched: float  # known guesses under the threshold: strikes, but for close calls


def threshold_curve(questions: Sequence[Question], rules: Rules) -> list[Point]:
    fair, known, foreign = [], [], []
    for question in questions:
        for text, idea in question.known:
            evidence = _weigh(question, rules, text)
            is_own = evidence and question.label(evidence.nearest.idea_id) == idea
            fair.append(evidence.score if evidence and is_own else -1)
            known.append(evidence.score if evidence else 1)
        weighed = (_weigh(question, rules, text) for text in question.foreign)
        foreign += [evidence.score if evidence else -1 for evidence in weighed]
    return [
        Point(
            threshold,
            fair_hits=share(score > threshold for score in fair),
            false_accepts=share(score > threshold for score in foreign),
            unmatched=share(score < threshold for score in known),
        )
        for threshold in _THRESHOLDS
    ]


def propose(questions: Sequence[Question], curve: list[Point]) -> dict[str, float]:
    """Values for the rules of these names."""
    match = min((p.threshold for p in curve if p.false_accepts <= FALSE_ACCEPTS), default=0.99)
    close = max((p.threshold for p in curve if p.unmatched <= UNFAIR_STRIKES), default=0)
    prompts = [question.loaded for question in questions]
    on_topic = np.concatenate(
        [each.answers.vectors @ each.snapshot.prompt_vector for each in prompts]
    )
    return {
        "match_threshold": match,
        "close_threshold": min(close, match),
        "topic_threshold": float(
            np.floor(100 * np.quantile(on_topic, REAL_ANSWERS_OFF_TOPIC)) / 100
        ),
        "join_threshold": max(_THRESHOLDS[30:95:5], key=lambda at: clustering_f1(questions, at)),
    }


def _weigh(question: Question, rules: Rules, text: str) -> Evidence | None:
    """None for a text that is refused whatever the thresholds."""
    loaded = question.loaded
    referee = loaded.referee(loaded.deal(rules))
    try:
        phrase = referee.read(text, loaded.known.dictionary)
        return referee.weigh(phrase, loaded.known.meanings[phrase.spelling])
    except Refusal:
        return None
