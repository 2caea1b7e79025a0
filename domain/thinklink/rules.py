"""Every number that decides a round, and the two sets of them."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from adapters.embeddings import local, openai
from adapters.settings import Environment, from_environment
from domain.words.phrases import Shape

Count = Annotated[int, Field(ge=0, le=1_000_000)]
Positive = Annotated[int, Field(ge=1, le=1_000_000)]
Fraction = Annotated[float, Field(ge=0, le=1)]
Cosine = Annotated[float, Field(ge=-1, le=1)]


class Rules(BaseModel):
    """The defaults are the standard set, with the local model's thresholds."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    entry_cost: Count = 100
    max_payout: Count = 300
    payout_exponent: float = Field(default=1.5, gt=0)
    vault_share: Fraction = 0.30
    max_strikes: Positive = 3
    idle_seconds: Positive = 1800
    fresh_days: int = Field(default=30, ge=0, le=36_500)
    challenge_seconds: Positive = 300
    pending_seconds: Positive = 900

    min_words: Positive = 1
    max_words: Positive = 5
    min_length: Positive = 2
    max_length: int = Field(default=100, ge=1, le=200)
    tidy_punctuation: bool = True
    correct_typos: bool = True
    know_pack_words: bool = True
    borrow_wordings: bool = True
    contradictions_miss: bool = True
    topic_check_on_matches: bool = False
    refuse_every_repeat: bool = False
    credit_every_idea: bool = False
    close_calls: Count = 3
    off_topic_phrases: Count = 3
    board_size: Positive = 20
    ideas_to_see_board: Count = 5
    weigh_by_people: bool = True

    idea_blend: Fraction = 0.65
    commonness_discount: Fraction = 0.75
    subject_discount: Fraction = 0.45
    breadth_bonus: Fraction = 0.025
    crowding_discount: Fraction = 0.10
    match_threshold: Cosine = 0.51
    close_threshold: Cosine = 0.40
    thin_board_margin: Fraction = 0.05
    topic_threshold: Cosine = 0.05
    related_threshold: Cosine = 0.35
    self_similarity_threshold: Cosine = 0.80
    join_threshold: Cosine = 0.55
    duplicate_threshold: Cosine = 0.90

    max_active_answers: Positive = 1000
    min_ideas: Positive = 3
    players_to_match: Positive = 2
    round_share_to_match: Fraction = 0.01
    players_to_score: Positive = 5
    round_share_to_score: Fraction = 0.03
    review_player_text: bool = True

    @model_validator(mode="after")
    def _check_ranges(self) -> Self:
        if self.min_words > self.max_words or self.min_length > self.max_length:
            raise ValueError("THINKLINK_MIN_WORDS or THINKLINK_MIN_LENGTH is above its maximum")
        return self

    @cached_property
    def shape(self) -> Shape:
        return Shape(
            self.min_words, self.max_words, self.min_length, self.max_length, self.tidy_punctuation
        )


_PLAIN_COSINE = {
    "idea_blend": 0,
    "commonness_discount": 0,
    "subject_discount": 0,
    "breadth_bonus": 0,
    "crowding_discount": 0,
    "thin_board_margin": 0,
    "match_threshold": 0.55,
}
_SPEC = _PLAIN_COSINE | {
    "join_threshold": 0.60,
    "min_words": 2,
    "min_length": 4,
    "tidy_punctuation": False,
    "related_threshold": 1,
    "correct_typos": False,
    "know_pack_words": False,
    "borrow_wordings": False,
    "contradictions_miss": False,
    "topic_check_on_matches": True,
    "refuse_every_repeat": True,
    "credit_every_idea": True,
    "close_calls": 0,
    "off_topic_phrases": 1_000_000,
    "board_size": 1000,  # no prompt has more ideas than active answers
    "players_to_match": 1,
    "round_share_to_match": 0,
    "players_to_score": 1,
    "round_share_to_score": 0,
    "review_player_text": False,
    "ideas_to_see_board": 0,
    "weigh_by_people": False,
}


def choose_rules(rule_set: str, model: str, environment: Environment) -> Rules:
    """A rule's own variable beats the model's thresholds, which beat the set."""
    values: dict[str, object] = dict(_SPEC) if rule_set == "spec" else {}
    if model != local.MODEL:  # the corrections were measured on that one alone
        values |= _PLAIN_COSINE
    if model == openai.MODEL:
        values |= {"join_threshold": 0.75, "topic_threshold": 0.40 if rule_set == "spec" else 0.10}
    return from_environment(Rules, environment, **values)
