"""The jobs that count. Each marks or removes a row in the transaction that counts it.

So a crash loses nothing, and neither does a row that commits after a later one, which a cursor
would pass over. Each does one short batch a run, so that a backlog leaves the database to players.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any
from uuid import UUID

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Row, Transaction
from domain.operating.stats.attendance import Play, count_plays
from domain.operating.stats.looking_up import MISSES, WatchedRound, signs_in, watch
from domain.operating.stats.tables import Measure, MissTotal
from domain.operating.stats.totals import Totals, add_totals
from domain.players.bots import BOTS
from domain.rooms.store import starts
from domain.thinklink.rounds.round import Ending
from domain.thinklink.rounds.store import guesses, rounds
from domain.wallet.ledger import entries
from domain.words.phrases import tidy

SOLO, RACE, PRACTICE, DAILY = "thinklink", "race", "practice", "daily_prompt"

_ROUNDS_A_BATCH = 100
_ROWS_A_BATCH = 500

ROUND_WAITS = rounds.c.ended_at.is_not(None) & rounds.c.is_tallied.is_(None)
ENTRY_WAITS = entries.c.is_tallied.is_(None)

misses = table_of(MissTotal)


def tally_rounds(tx: Transaction) -> None:
    waiting = sa.select(
        *rounds.c["round_id", "player_id", "number", "prompt_id", "challenge_id", "is_practice"],
        *rounds.c["board_size", "created_at", "ending", "day"],
    ).where(ROUND_WAITS)
    batch = _claim(tx, waiting, rounds.c.ended_at, _ROUNDS_A_BATCH)
    these = rounds.c.round_id.in_([row.round_id for row in batch])
    tx.run(rounds.update().where(these).values(is_tallied=True))
    played = [
        row for row in batch if row.player_id not in BOTS and row.ending is not Ending.CALLED_OFF
    ]
    count_plays(tx, [Play(row.player_id, row.created_at.date(), _game(row)) for row in played])
    paid = [row for row in played if not row.is_practice]  # practice is on a board already seen
    made = _guesses_in(tx, paid)
    _count_misses(tx, paid, made)
    watched = [
        WatchedRound(row.player_id, row.number, signs_in(row.board_size, made[row.round_id]))
        for row in paid
    ]
    watch(tx, watched)


def tally_coins(tx: Transaction) -> None:
    waiting = sa.select(
        entries.c.entry_id,
        entries.c.created_at,
        sa.type_coerce(entries.c.movement, sa.String),
        sa.cast(entries.c.wallet_change, sa.BigInteger) + entries.c.vault_change,
    ).where(ENTRY_WAITS)
    batch = _claim(tx, waiting, entries.c.created_at, _ROWS_A_BATCH)
    these = entries.c.entry_id.in_([row.entry_id for row in batch])
    tx.run(entries.update().where(these).values(is_tallied=True))
    changes = Totals()
    for _, at, movement, change in batch:
        measure = Measure.COINS_MADE if change > 0 else Measure.COINS_SPENT
        changes[at.date(), measure, movement] += abs(change)
    add_totals(tx, changes)


def tally_room_games(tx: Transaction) -> None:
    batch = _claim(tx, sa.select(starts), starts.c.started_at, _ROWS_A_BATCH)
    tx.run(starts.delete().where(starts.c.start_id.in_([row.start_id for row in batch])))
    count_plays(tx, [Play(row.player_id, row.started_at.date(), row.game) for row in batch])


def _claim(
    tx: Transaction, waiting: sa.Select[*tuple[Any, ...]], since: sa.Column[Any], most: int
) -> Sequence[Row]:
    """One counter works at a time. It leaves what others hold for later, so it cannot deadlock."""
    tx.lock_name("stats")
    oldest = waiting.where(since <= tx.now()).order_by(since).limit(most)
    return tx.run(oldest.with_for_update(key_share=True, skip_locked=True)).all()


def _game(round_: Row) -> str:
    if round_.day:
        return DAILY
    return RACE if round_.challenge_id else PRACTICE if round_.is_practice else SOLO


def _guesses_in(tx: Transaction, batch: Sequence[Row]) -> defaultdict[UUID, list[Row]]:
    theirs = sa.select(
        *guesses.c["round_id", "text", "read_as", "outcome", "matched_answer", "found"]
    ).where(guesses.c.round_id.in_([row.round_id for row in batch]))
    made = defaultdict(list)
    for guess in tx.run(theirs.order_by(guesses.c.round_id, guesses.c.position)):
        made[guess.round_id].append(guess)
    return made


def _count_misses(tx: Transaction, paid: Sequence[Row], made: dict[UUID, list[Row]]) -> None:
    times: Counter[tuple[int, str]] = Counter()
    last: dict[tuple[int, str], date] = {}
    for round_ in sorted(paid, key=lambda row: row.created_at):
        for guess in made[round_.round_id]:
            if guess.outcome in MISSES:
                miss = round_.prompt_id, tidy(guess.read_as or guess.text).key
                times[miss] += 1
                last[miss] = round_.created_at.date()
    if not times:
        return
    insert = tx.insert(misses)
    day = insert.excluded.last_day
    added = {
        "times": misses.c.times + insert.excluded.times,
        "last_day": sa.case((day > misses.c.last_day, day), else_=misses.c.last_day),
    }
    rows = [
        {"prompt_id": prompt_id, "text": text, "times": count, "last_day": last[prompt_id, text]}
        for (prompt_id, text), count in times.items()
    ]
    tx.run(insert.on_conflict_do_update(index_elements=list(misses.primary_key), set_=added), rows)
