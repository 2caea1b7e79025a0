"""One player's guesses at one prompt, and the points that they come to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from domain.thinklink.corpus.prompts import PromptCard
from domain.thinklink.rounds.round import BoardIdea, Guess, Match, Outcome
from domain.thinklink.rules import Rules

MISSES = frozenset({Outcome.STRIKE, Outcome.CLOSE, Outcome.OFF_BOARD})


def points_for(idea: BoardIdea) -> int:
    return max(1, int(100 * idea.share + 0.5))  # a half goes up, as in a client's Math.round


@dataclass(frozen=True)
class DealtPrompt:
    number: int
    card: PromptCard
    snapshot_id: int | None
    rules: Rules
    board: tuple[BoardIdea, ...]
    shows_board: bool


@dataclass(frozen=True)
class Turn:
    prompt: DealtPrompt
    judged: Sequence[Guess] = ()  # as the referee left them
    accepted: Mapping[int, int] = field(default_factory=dict)  # a tile's rank, by index in `judged`

    @cached_property
    def guesses(self) -> tuple[Guess, ...]:
        """As they count, with the host's rulings."""
        found = {idea for guess in self.judged for idea in guess.found}
        guesses, coverage = [], 0.0
        for index, judged in enumerate(self.judged):
            guess = judged
            if rank := self.accepted.get(index):
                idea = self.prompt.board[rank - 1]
                new = () if idea in found else (idea,)
                outcome = Outcome.HIT if new else Outcome.ALREADY_FOUND
                guess = replace(judged, outcome=outcome, found=new, match=Match(0, idea.id, None))
                found.add(idea)
            coverage += sum(idea.share for idea in guess.found)
            guesses.append(replace(guess, coverage=min(coverage, 1)) if self.accepted else guess)
        return tuple(guesses)

    @property
    def found(self) -> list[BoardIdea]:
        return [idea for guess in self.guesses for idea in guess.found]

    @property
    def points(self) -> int:
        return sum(map(points_for, self.found))

    @property
    def strikes(self) -> int:
        return sum(guess.outcome is Outcome.STRIKE for guess in self.guesses)

    @property
    def is_finished(self) -> bool:
        is_out = self.strikes >= self.prompt.rules.max_strikes
        return is_out or len(self.found) == len(self.prompt.board)
