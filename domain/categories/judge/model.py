"""The one operation that every back end offers."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from enum import Enum, auto

from domain.categories.decks.deck import Deck
from domain.categories.judge.verdicts import Finding, Question
from domain.common.refusals import Code, Refusal

DECOYS = 8
DECOYS_ALLOWED = 3
# What the guards ask about a text, as categories. A player's own are all in lower case.
BROAD_NAMES = "Category names that fit almost anything"
TERMS_IN_USE = "Terms that are in common use in English"
OTHER_NAMES = "Other names for "  # and then a category


@dataclass(frozen=True)
class ModelRequest:
    category: str
    words: tuple[str, ...]  # sorted, so that nothing tells a decoy from the rest
    rated: bool
    deck: Deck = field(compare=False)
    helped: bool = True  # whether the deck may vouch for words
    decoys: tuple[str, ...] = ()  # those of the words that go along with any new one
    explained: bool = False  # whether a player will read the reason for a no


@dataclass(frozen=True)
class ModelReply:
    findings: dict[str, Finding]
    tightness: int | None


# A finding for each word, and a tightness if the request is rated; or a ProviderError.
AskModel = Callable[[ModelRequest], Awaitable[ModelReply]]


class Readiness(Enum):
    IDLE = auto()
    LOADING = auto()
    READY = auto()
    FAILED = auto()


def not_ready(progress: float) -> Refusal:
    return Refusal(
        Code.JUDGE_NOT_READY,
        "The judge is getting ready, and is {percent}% there.",
        retry_after=timedelta(seconds=2),
        percent=round(progress * 100),
    )


class Model(ABC):
    name: str
    version: str  # of its prompt; stored verdicts count only under the same one
    is_creative: bool  # whether it can be trusted with "things you can crack"
    reads_decks = True  # whether its answer for a word may rest on the categories that list it
    spots_broad_names = False  # whether it answers BROAD_NAMES, and so needs fewer decoys
    slots: int  # requests that it works on at once
    readiness = Readiness.READY
    progress = 1.0
    seconds_a_unit = 1.0  # of work, until it has been timed

    @property
    def tightness_version(self) -> str:
        """Stored ratings count only under the same one."""
        return self.version

    @abstractmethod
    def work(self, words: int, *, rated: bool) -> float:
        """What a request takes, in units of its own."""

    @abstractmethod
    def passes(self, questions: Sequence[Question]) -> list[Sequence[Question]]:
        """How to judge a move. Each pass is made only if the one before accepted everything."""

    @abstractmethod
    def first_request(
        self, about: ModelRequest, decoys: tuple[str, ...], *, rated: bool
    ) -> ModelRequest:
        """What to ask first about these words. Whatever it leaves out is asked if it is needed."""

    @abstractmethod
    def wake(self) -> None:
        """Begins to get ready."""

    @abstractmethod
    async def prepare(self, seconds: float | None) -> None:
        """Waits at most that long for the model to be ready, and refuses if it is not."""

    @abstractmethod
    async def assess(self, request: ModelRequest) -> ModelReply: ...

    async def aclose(self) -> None:  # noqa: B027
        """Stops whatever it has running."""
