"""What must hold after the faults. They read SQL, since a read of the API ends overdue games."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain
from typing import Any
from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Transaction
from benchmarks.faults import categories, coins, parties, sync_think
from benchmarks.faults import rounds as played_rounds
from benchmarks.faults.record import Move, Record
from domain.categories.daily.claims import claims
from domain.categories.daily.entries import entries
from domain.leaderboards.scores import Period, scores
from domain.rooms.store import rooms
from domain.thinklink.challenges.store import IS_UNFINISHED, challenges
from domain.thinklink.challenges.tables import Status
from domain.thinklink.rounds.store import IS_OPEN, rounds
from domain.webhooks.events import Event, api_id
from domain.webhooks.tables import deliveries
from workers.jobs import JOBS
from workers.runtime import Runtime

_UNFINISHED = {
    "an open round": IS_OPEN,
    "an unfinished challenge": IS_UNFINISHED,
    "an open room": rooms.c.due_at.is_not(None),
    "a Coalition entry that is not final": entries.c.settles_at.is_not(None),
    "a webhook that is not sent": deliveries.c.due_at.is_not(None),
}


def stuck(tx: Transaction, closed_at: datetime) -> list[str]:
    """Once the players have gone and the day has closed, nothing may be left to happen."""
    left = [
        what
        for what, where in _UNFINISHED.items()
        if tx.run(sa.select(sa.exists().where(where))).scalar()
    ]
    left += [f"work for {name}" for name, job in JOBS.items() if job.due(tx, closed_at)]
    return [f"stuck: {what}" for what in left]


def moves_in_rooms(
    tx: Transaction, runtime: Runtime, which: sa.ColumnElement[bool]
) -> dict[UUID, list[Move]]:
    found = {}
    for room_id, game in tx.run(sa.select(rooms.c.room_id, rooms.c.game).where(which)).all():
        if (room := runtime.room_services[game].store.find(tx, room_id)) is None:
            continue  # it has just been cleared
        if game == "party":
            found[room_id] = list(parties.stored_moves(tx, room))
        elif game == "sync_think":
            found[room_id] = list(sync_think.stored_moves(room))
        else:
            found[room_id] = list(categories.stored_moves(game, room))
    return found


def wrong_moves(tx: Transaction, record: Record, in_rooms: Iterable[list[Move]]) -> Iterator[str]:
    stored = Counter(chain(played_rounds.stored_moves(tx), coins.stored_moves(tx), *in_rooms))
    yield from (f"lost: {move}" for move in record.moves - stored)
    yield from (f"stored more often than acknowledged: {move}" for move in stored - record.moves)


def wrong_payouts(tx: Transaction, record: Record) -> Iterator[str]:
    for round_id, gross in tx.run(sa.select(rounds.c.round_id, rounds.c.gross_payout)):
        if (told := record.payouts.get(str(api_id("round", round_id)), gross)) != gross:
            yield f"payout: round_{round_id.hex} was paid {gross}, and told {told}"


def wrong_scores(tx: Transaction, runtime: Runtime) -> Iterator[str]:
    """A guest plays a game once, so their place on its leaderboard is that play's score."""
    all_time = scores.select().filter_by(period=Period.ALL_TIME.value)
    ranked = {(row.board, row.player_id): row.score for row in tx.run(all_time)}
    with_rarity = {row.room_id: row.score for row in tx.run(entries.select())}
    claimed = Counter(tx.run(sa.select(claims.c.player_id)).scalars())
    for game, runner in runtime.categories.runners.items():
        if runner.game.lobby:  # a guest's wins are not ranked
            continue
        ids = tx.run(sa.select(rooms.c.room_id).filter_by(game=game)).scalars().all()
        for room in runner.store.find_many(tx, ids).values():
            [player_id] = room.seats
            due = with_rarity.get(room.id, runner.game.score(room.game.state))
            if (found := ranked.get((game, player_id), 0)) != due:
                yield f"score: {game}_{room.id.hex} is ranked with {found}, and scored {due}"
            if game == "bench" and claimed[player_id] != due:
                yield f"score: {game}_{room.id.hex} holds {claimed[player_id]} claims, not {due}"


def wrong_events(tx: Transaction, record: Record, receiver: Any) -> Iterator[str]:
    """An event may arrive twice, but only under one id."""
    due = {(Event.CHALLENGE_ACCEPTED, each) for each in record.accepted_challenges}
    for row in tx.run(challenges.select()):
        challenge_id = str(api_id("challenge", row.challenge_id))
        due.add((Event.CHALLENGE_RECEIVED, challenge_id))
        if row.status is Status.COMPLETED:
            due.add((Event.CHALLENGE_COMPLETED, challenge_id))
    paid = sa.select(rounds.c.round_id).where(~IS_OPEN, ~rounds.c.is_practice)
    due |= {(Event.ROUND_PAID, str(api_id("round", each))) for each in tx.run(paid).scalars()}
    arrived = defaultdict(set)
    for message_id, body in receiver.accepted:
        event = json.loads(body)
        subject = event["data"].get("roundId") or event["data"]["challengeId"]
        arrived[Event(event["type"]), subject].add(message_id)
    for kind, subject in due | arrived.keys():
        if (count := len(arrived[kind, subject])) != ((kind, subject) in due):
            yield f"webhook: {kind} for {subject} arrived as {count} messages"


def logged_errors(processes: Iterable[Any]) -> Iterator[str]:
    for process in processes:
        lines = process.log.read_text().splitlines()
        yield from (f"logged: {line}" for line in lines if '"level": "error"' in line)
