"""From a typed text to a verdict, with the providers' help. Rounds and parties share it."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import TypeVar

from adapters.deadline import deadline
from adapters.errors import ProviderError
from adapters.transaction import Transaction
from domain.common import idempotency
from domain.common.refusals import Code, Refusal
from domain.thinklink.rounds import lifecycle
from domain.thinklink.rounds.evidence import Meaning
from domain.thinklink.rounds.guess_reading import read_guess
from domain.thinklink.rounds.referee import Referee
from domain.thinklink.rounds.round import Guess, Round
from domain.thinklink.services import ThinkLink
from domain.words.phrases import Phrase, straighten

Result = TypeVar("Result")


async def write_with_meaning(
    game: ThinkLink,
    text: str,
    remembered: Round | None,
    find_open: Callable[[Transaction], Round | None],
    attempt: Callable[[Transaction, Meaning | None], Result | Phrase | Refusal],
) -> Result:
    """Asks the providers first, if the text passes the cheap checks and is new to this process.

    Those checks take no lock. They use `remembered` where they can, and otherwise `find_open`,
    which gives the round only if it would take a new guess. `attempt` makes every check again.
    """

    def check(tx: Transaction) -> Phrase | None:
        if (round_ := find_open(tx)) is None:
            return None
        referee = referee_of(tx, game, round_)
        phrase = read_guess(tx, game, referee, text)
        return phrase if _is_new(game, referee, phrase) else None

    if read := _read_from_memory(game, remembered, text):
        phrase = read[1] if _is_new(game, *read) else None
    else:
        phrase = await game.db.read(check)
    try:
        meaning = await look_up_meaning(game, phrase) if phrase else None
    except ProviderError:
        # Memory may have been stale, and a resent guess or an ended round needs no provider.
        if not read or await game.db.read(check) is not None:
            raise
        meaning = None
    played = await game.db.write(attempt, meaning)
    while isinstance(played, Phrase):
        played = await game.db.write(attempt, await look_up_meaning(game, played))
    if isinstance(played, Refusal):
        raise played
    return played


async def look_up_meaning(game: ThinkLink, phrase: Phrase) -> Meaning:
    texts = Meaning.texts(phrase)
    async with deadline(game.settings.provider_seconds):
        if await game.moderation.abusive([phrase.spelling]):
            return Meaning(None)
        return Meaning(*map((await game.embeddings.of(texts)).get, texts))


def earlier_guess(guesses: Iterable[Guess], text: str, key: str | None) -> Guess | None:
    """The one that this is a resend of."""
    first = next((each for each in guesses if key and each.idempotency_key == key), None)
    if first and first.text != straighten(text):
        raise idempotency.conflict()
    return first


def referee_of(tx: Transaction, game: ThinkLink, round_: Round) -> Referee:
    snapshot = lifecycle.snapshot_of(tx, game, round_)
    lifecycle.check_model(game, snapshot.model)
    return Referee(round_, snapshot, game.snapshots.matrix(tx, snapshot))


def judge_guess(
    tx: Transaction,
    game: ThinkLink,
    referee: Referee,
    text: str,
    meaning: Meaning | None,
    now: datetime,
    key: str | None,
    count_off_topic: Callable[[], bool],
) -> Guess | Phrase | Refusal:
    """Returns the phrase if it takes a provider to decide it, and a refusal if it was counted."""
    phrase = read_guess(tx, game, referee, text)
    if referee.needs_meaning(phrase):
        meaning = meaning or _cached_meaning(game, phrase)
        if meaning is None:
            return phrase
    try:
        return referee.decide(text, phrase, meaning, now, key)
    except Refusal as refusal:
        if refusal.code is not Code.OFF_TOPIC or len(phrase.words) == 1:
            raise
        # Padding can make any word look off topic, and so try it at no risk. Hence an allowance.
        if count_off_topic():
            return refusal
    referee.checks_topic = False
    return referee.decide(text, phrase, meaning, now, key)


def _read_from_memory(
    game: ThinkLink, round_: Round | None, text: str
) -> tuple[Referee, Phrase] | None:
    """None if it would take SQL, or more time than the event loop can spare."""
    if round_ is None or round_.is_overdue(game.db.clock()):
        return None
    if (cached := game.snapshots.cached(round_.snapshot_id)) is None:
        return None
    referee = Referee(round_, *cached)
    phrase = referee.read_if_plain(text, game.dictionary)
    return (referee, phrase) if phrase else None


def _is_new(game: ThinkLink, referee: Referee, phrase: Phrase) -> bool:
    return referee.needs_meaning(phrase) and _cached_meaning(game, phrase) is None


def _cached_meaning(game: ThinkLink, phrase: Phrase) -> Meaning | None:
    vectors = list(map(game.embeddings.cached, Meaning.texts(phrase)))
    is_clean = game.moderation.cached(phrase.spelling) is False
    return Meaning(*vectors) if is_clean and all(each is not None for each in vectors) else None
