"""Guesses, and the ideas that they find."""

from collections.abc import Iterable
from datetime import datetime
from enum import Enum
from typing import Self

import strawberry

from api.common.fields import about, member
from domain.thinklink.rounds import round as domain


@strawberry.enum(description="What a guess did.")
class GuessOutcome(Enum):
    HIT = member("hit", "It found a new idea.")
    ALREADY_FOUND = member("already_found", "It matched an idea found earlier. No strike.")
    OFF_BOARD = member("off_board", "It matched an idea too rare to score. No strike.")
    CLOSE = member("close", "It nearly matched. No strike, a few times a round.")
    STRIKE = member("strike", "It matched nothing.")


@strawberry.type(description="Answers that mean the same, and score as one.")
class Idea:
    label: str = about("A short name for it.")
    share: float = about("The coverage that finding it adds, from 0 to 1.")
    rank: int = about("Its place on the board. The heaviest is 1.")
    found: bool = about("Whether the player found it.")

    @classmethod
    def of(cls, idea: domain.BoardIdea, *, found: bool) -> Self:
        return cls(label=idea.label, share=idea.share, rank=idea.rank, found=found)


@strawberry.type(description="A guess that passed validation.")
class Guess:
    text: str = about("As typed, with its spacing tidied.")
    read_as: str | None = about("The text that was played, if its spelling was corrected.")
    outcome: GuessOutcome = about("What it did.")
    matched_answer: str | None = about(
        "The stored answer that it matched best, if any, among those that an operator has approved."
    )
    ideas: list[Idea] = about("The ideas that it found. Empty unless it is a hit.")
    repeated_idea: Idea | None = about("For `ALREADY_FOUND`: the idea that it found again.")
    coverage: float = about("The round's coverage after it.")
    made_at: datetime = about("When the server accepted it.")

    @classmethod
    def of(cls, guess: domain.Guess, in_round: Iterable[domain.Guess]) -> Self:
        is_repeat = guess.outcome is domain.Outcome.ALREADY_FOUND and guess.match
        found = (idea for each in in_round for idea in each.found) if is_repeat else ()
        repeated = next((i for i in found if guess.match and i.id == guess.match.idea_id), None)
        return cls(
            text=guess.text,
            read_as=guess.read_as,
            outcome=GuessOutcome[guess.outcome.name],
            matched_answer=guess.match.text if guess.match else None,
            ideas=[Idea.of(idea, found=True) for idea in guess.found],
            repeated_idea=Idea.of(repeated, found=True) if repeated else None,
            coverage=guess.coverage,
            made_at=guess.made_at,
        )
