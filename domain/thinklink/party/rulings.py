"""The guesses that missed, and the host's power to accept one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from uuid import UUID

import sqlalchemy as sa

from adapters.deadline import deadline
from adapters.transaction import Transaction
from domain.common import limits
from domain.common.idempotency import Command
from domain.common.refusals import Code, Refusal, not_found
from domain.rooms.store import room_topic
from domain.thinklink.party import rules, store
from domain.thinklink.party.rules import AnyParty
from domain.thinklink.party.service import Parties
from domain.thinklink.party.store import party_guesses
from domain.thinklink.party.turn import MISSES, DealtPrompt, Turn
from domain.thinklink.services import ThinkLink
from domain.words.phrases import Phrase, compact, straighten, tidy

MOST_LISTED = 500


@dataclass(frozen=True)
class Miss:
    text: str
    player_count: int
    accepted_rank: int | None


@dataclass(frozen=True)
class Ruling:
    number: int
    text: str
    rank: int | None  # None takes an earlier ruling back


async def misses(game: ThinkLink, room_id: UUID, prompt: DealtPrompt) -> list[Miss]:
    """Commonest first. They go on a projector, so each is moderated in the form that is shown."""
    turns = await game.db.read(store.find_turns, room_id, prompt)
    same: defaultdict[str, list[tuple[UUID, int]]] = defaultdict(list)
    for player_id, index, phrase in _missed(turns):
        same[_key(phrase)].append((player_id, index))
    listed = []
    for given in same.values():
        texts = Counter(" ".join(turns[who].judged[index].phrase.words) for who, index in given)
        who, index = given[0]
        count = len({who for who, _ in given})
        listed.append(Miss(texts.most_common(1)[0][0], count, turns[who].accepted.get(index)))
    listed = sorted(listed, key=lambda miss: (-miss.player_count, miss.text))[:MOST_LISTED]
    async with deadline(game.settings.provider_seconds):
        abusive = await game.moderation.abusive(tidy(miss.text).spelling for miss in listed)
    return [miss for miss in listed if tidy(miss.text).spelling not in abusive]


async def accept_guess(
    parties: Parties, host_id: UUID, room_id: UUID, key: str | None, ruling: Ruling
) -> AnyParty:
    await parties.services.limiter.spend(limits.ROOM_MOVES, host_id)
    command = Command(host_id, room_topic(room_id), key, ruling)

    def accept(tx: Transaction) -> AnyParty:
        room = parties.lock_open(tx, room_id, host_id)
        rules.check_host(room, host_id)
        if command.earlier_outcome(tx) is not None:
            return room
        command.keep_outcome(tx)
        prompt = store.find_prompt(tx, parties.game, room_id, ruling.number)
        if prompt is None or not room.game.is_revealed(ruling.number):
            raise Refusal(
                Code.OUT_OF_TURN,
                "A guess can be accepted once its board has been turned over.",
                reason="NOT_REVEALED",
                field="prompt_number",
            )
        _apply(tx, room_id, prompt, ruling)
        ruled = room.but(game=room.game.but(rulings=room.game.rulings + 1))
        return parties.store.save(tx, parties.kept_open(ruled, tx.now()))

    await parties.advance(room_id)
    return await parties.db.write(accept)


def _apply(tx: Transaction, room_id: UUID, prompt: DealtPrompt, ruling: Ruling) -> None:
    turns = store.find_turns(tx, room_id, prompt)
    # Only a tile that is shown, or accepting any guess would turn a hidden one over.
    found = (idea for turn in turns.values() for idea in turn.found)
    if ruling.rank not in {
        None,
        *(i.rank for i in (prompt.board if prompt.shows_board else found)),
    }:
        raise not_found("turned tile", "rank")
    wanted = tidy(straighten(ruling.text))
    key = _key(wanted) if wanted.words else None
    given = [(who, index) for who, index, phrase in _missed(turns) if _key(phrase) == key]
    if not given:
        raise not_found("missed guess", "text")
    update = party_guesses.update().filter_by(
        room_id=room_id, number=prompt.number, player_id=sa.bindparam("who")
    )
    tx.run(
        update.filter_by(position=sa.bindparam("place")).values(accepted_rank=ruling.rank),
        [{"who": who, "place": index + 1} for who, index in given],
    )
    for who, index in given:
        accepted = {**turns[who].accepted, index: ruling.rank}
        turns[who] = replace(turns[who], accepted={at: to for at, to in accepted.items() if to})
        store.save_totals(tx, room_id, who, turns[who])


def _missed(turns: Mapping[UUID, Turn]) -> Iterator[tuple[UUID, int, Phrase]]:
    for player_id, turn in turns.items():
        for index, guess in enumerate(turn.judged):
            if guess.outcome in MISSES:
                yield player_id, index, guess.phrase


def _key(phrase: Phrase) -> str:
    """The same for "A tooth brush" and "toothbrush", as it is for a stored answer."""
    return compact(phrase.key)
