"""Noticing players who seem to read their answers from a list."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from enum import IntFlag
from itertools import combinations
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Row, Transaction
from domain.operating.stats.tables import RecentPlay
from domain.thinklink.rounds.round import BoardIdea, Outcome
from domain.words.phrases import tidy

ROUNDS_WATCHED = 10
ROUNDS_TO_FLAG = 4

_MOST_OF_BOARD = 2 / 3
_PAIRS_IN_ORDER = 0.85
_STORED_SHARE = 0.9
_ORDINARY_IDEAS = 10  # so many can be had honestly, in the usual words and without a miss

MISSES = {Outcome.STRIKE, Outcome.CLOSE}

recent_plays = table_of(RecentPlay)


class Sign(IntFlag):
    """Stored as numbers."""

    MOST_OF_BOARD = 1
    IN_ORDER = 2
    STORED_WORDINGS = 4
    NO_MISSES = 8


_SAID = {
    Sign.IN_ORDER: "went down the board in order",
    Sign.STORED_WORDINGS: "used stored wordings",
    Sign.NO_MISSES: "had no miss",
}


class WatchedRound(NamedTuple):
    player_id: UUID
    number: int
    signs: Sign


def signs_in(board_size: int, guesses: Sequence[Row]) -> Sign:
    """None at all, unless together they make the round look looked up."""
    ranks = [BoardIdea(*idea).rank for guess in guesses for idea in guess.found]
    is_many = len(ranks) > _ORDINARY_IDEAS
    if not ranks or len(ranks) < (_MOST_OF_BOARD * board_size if is_many else board_size):
        return Sign(0)
    hits = [guess for guess in guesses if guess.found]
    pairs = [earlier < later for earlier, later in combinations(ranks, 2)]
    shown = {
        Sign.IN_ORDER: sum(pairs) >= _PAIRS_IN_ORDER * len(pairs),
        Sign.STORED_WORDINGS: sum(map(_is_stored_wording, hits)) >= _STORED_SHARE * len(hits),
        Sign.NO_MISSES: not any(guess.outcome in MISSES for guess in guesses),
    }
    signs = [sign for sign, is_shown in shown.items() if is_shown]
    needed = 2 if is_many else 3
    return Sign.MOST_OF_BOARD | sum(signs) if len(signs) >= needed else Sign(0)


def watch(tx: Transaction, rounds: Collection[WatchedRound]) -> None:
    """Keeps each player's latest rounds, in whatever order they come."""
    latest: defaultdict[UUID, list[list[int]]] = defaultdict(list)
    for round_ in rounds:
        latest[round_.player_id].append([round_.number, int(round_.signs)])
    if not latest:
        return
    for row in tx.run(sa.select(recent_plays).where(recent_plays.c.player_id.in_(latest))):
        latest[row.player_id] += row.rounds
    rows = []
    for player_id, theirs in latest.items():
        kept = sorted(theirs)[-ROUNDS_WATCHED:]
        flagged_at = tx.now() if len(_looked_up(kept)) >= ROUNDS_TO_FLAG else None
        rows.append({"player_id": player_id, "rounds": kept, "flagged_at": flagged_at})
    insert = tx.insert(recent_plays)
    changed = {name: insert.excluded[name] for name in ("rounds", "flagged_at")}
    tx.run(insert.on_conflict_do_update(index_elements=["player_id"], set_=changed), rows)


def explain(rounds: Sequence[Sequence[int]]) -> str:
    suspect = _looked_up(rounds)
    counts = {said: sum(sign in signs for signs in suspect) for sign, said in _SAID.items()}
    details = ", ".join(f"{count} {said}" for said, count in counts.items() if count)
    return (
        f"{len(suspect)} of their last {len(rounds)} paid rounds found most of the board, and "
        f"of those {details}."
    )


def _looked_up(rounds: Sequence[Sequence[int]]) -> list[Sign]:
    return [Sign(signs) for _, signs in rounds if signs]


def _is_stored_wording(guess: Row) -> bool:
    return tidy(guess.text).spelling == tidy(guess.matched_answer or "").spelling
