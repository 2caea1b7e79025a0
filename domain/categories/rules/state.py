"""What every game is: a frozen value that says what to ask the judge, and what comes of it."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, Self, TypeVar
from uuid import UUID

from pydantic import AfterValidator

from domain.categories.decks.dealer import Dealer
from domain.categories.judge.verdicts import Question, Verdict
from domain.categories.wording import LONGEST_WORD, read_category, read_word
from domain.common.refusals import Code, Refusal
from domain.common.values import Value
from domain.words.phrases import straighten

Move = TypeVar("Move", bound=Value)

# The parts of a move. Making one of bad text raises a Refusal.
OwnCategory = Annotated[str, AfterValidator(read_category)]
OwnWord = Annotated[str, AfterValidator(read_word)]
Tile = Annotated[str, AfterValidator(lambda typed: straighten(typed[: 4 * LONGEST_WORD]).lower())]


@dataclass(frozen=True)
class MoveContext:
    player_id: UUID
    elapsed: float  # seconds of play, which leave out the judge's
    overturned: tuple[Verdict, ...] = ()  # by an operator, so that their moves may be made again


class State(Value, Generic[Move]):
    @abstractmethod
    def ask(self, move: Move, at: MoveContext) -> list[Question]:
        """What the judge must say before the move is played. It refuses an illegal move."""

    @abstractmethod
    def apply(self, move: Move, verdicts: Sequence[Verdict], at: MoveContext) -> Self:
        """There is a verdict for each question, in order."""

    def excuse(self, move: Move, verdicts: Sequence[Verdict], at: MoveContext) -> Self:
        """In place of `apply`, for a move that the judge was unsure of and that costs nothing."""
        return self

    def doubts_after(self, move: Move, left: int, most: int) -> int:
        """Free doubts, once the move is accepted. They grow back, so a long run never lacks one."""
        return min(left + 1, most)

    @property
    @abstractmethod
    def score(self) -> int:
        """It never falls."""

    @property
    def is_over(self) -> bool:
        """By its own rules. The runner ends it when its time is up."""
        return False

    @property
    def due(self) -> float | None:
        """When `expire` will next change something."""
        return None

    def expire(self, elapsed: float) -> Self:
        return self

    def seated(self, seats: Sequence[UUID]) -> Self:
        """For a game that players join and leave."""
        return self

    def begun(self, dealer: Dealer) -> Self:
        """For a game with a lobby, when its host begins it."""
        return self

    def resembles(self, other: Self) -> bool:
        """For a daily game, whether players who had the other board would know this one."""
        return False

    def earners(self, seats: Sequence[UUID]) -> Sequence[UUID]:
        """Whose score it is."""
        return seats

    @property
    def beaten(self) -> Sequence[UUID]:
        """In a game of sides, those who lost."""
        return ()


def check_on_board(words: Sequence[str], board: Collection[str], field: str) -> None:
    if stray := [word for word in words if word not in board]:
        raise Refusal(
            Code.NOT_ON_BOARD, '"{word}" is not there to choose.', field=field, word=stray[0]
        )
    if len(set(words)) < len(words):
        raise Refusal(Code.INVALID_INPUT, "Choose each word once.", reason="SAME_WORD", field=field)


def already_played(text: str, field: str) -> Refusal:
    return Refusal(Code.ALREADY_PLAYED, '"{text}" has been played already.', field=field, text=text)


class Grouping(Value):
    category: OwnCategory
    words: tuple[Tile, ...]
