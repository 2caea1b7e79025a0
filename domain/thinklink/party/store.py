"""A party's prompts, turns and guesses, to and from SQL."""

from collections import defaultdict
from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Row, Transaction
from domain.rooms.store import room_topic
from domain.thinklink.corpus.prompts import PromptCard
from domain.thinklink.party import tables
from domain.thinklink.party.turn import DealtPrompt, Turn
from domain.thinklink.rounds.round import BoardIdea
from domain.thinklink.rounds.store import guess_of, guess_values
from domain.thinklink.services import ThinkLink

party_players = table_of(tables.PartyPlayerRow)
party_prompts = table_of(tables.PartyPromptRow)
party_turns = table_of(tables.PartyTurnRow)
party_guesses = table_of(tables.PartyGuessRow)
meetings = table_of(tables.PartyMeetingRow)


def _of_prompt(table: sa.Table) -> sa.ColumnElement[bool]:
    return (table.c.room_id == sa.bindparam("room")) & (table.c.number == sa.bindparam("n"))


_PROMPT = party_prompts.select().where(_of_prompt(party_prompts))
_GUESSES = (
    sa.select(
        party_guesses,
        party_guesses.c.created_at.label("made_at"),
        party_guesses.c.idempotency_key.label("guess_key"),
    )
    .where(_of_prompt(party_guesses))
    .order_by(party_guesses.c.player_id, party_guesses.c.position)
)
_GUESSES_OF = _GUESSES.where(party_guesses.c.player_id.in_(sa.bindparam("ids", expanding=True)))
_UPDATE_TURN = party_turns.update().where(
    _of_prompt(party_turns), party_turns.c.player_id == sa.bindparam("player")
)
_INSERT_GUESS = party_guesses.insert()
_FINISHED = sa.select(party_turns.c.player_id).where(
    _of_prompt(party_turns), party_turns.c.is_finished
)


def find_prompt(tx: Transaction, game: ThinkLink, room_id: UUID, number: int) -> DealtPrompt | None:
    row = tx.run(_PROMPT, {"room": room_id, "n": number}).first()
    if row is None:
        return None
    return DealtPrompt(
        number=number,
        card=PromptCard(row.prompt_id, row.text, row.category),
        snapshot_id=row.snapshot_id,
        rules=game.rule_sets.get(tx, row.rules_id),
        board=tuple(map(BoardIdea._make, row.board)),
        shows_board=row.shows_board,
    )


def find_turns(
    tx: Transaction, room_id: UUID, prompt: DealtPrompt, player_ids: Collection[UUID] | None = None
) -> dict[UUID, Turn]:
    """Of those who have guessed."""
    by = {"room": room_id, "n": prompt.number, "ids": list(player_ids or ())}
    rows: defaultdict[UUID, list[Row]] = defaultdict(list)
    for row in tx.run(_GUESSES if player_ids is None else _GUESSES_OF, by):
        rows[row.player_id].append(row)
    return {
        player_id: Turn(
            prompt,
            tuple(map(guess_of, own)),
            {index: row.accepted_rank for index, row in enumerate(own) if row.accepted_rank},
        )
        for player_id, own in rows.items()
    }


def begin_turn(tx: Transaction, room_id: UUID, player_id: UUID, number: int) -> None:
    tx.insert_if_new(
        party_turns, room_id=room_id, player_id=player_id, number=number, found_ranks=[]
    )


def save_totals(tx: Transaction, room_id: UUID, player_id: UUID, turn: Turn) -> None:
    totals = {
        "points": turn.points,
        "strikes": turn.strikes,
        "guess_count": len(turn.guesses),
        "found_ranks": [idea.rank for idea in turn.found],
        "is_finished": turn.is_finished,
    }
    tx.run(_UPDATE_TURN, {"room": room_id, "n": turn.prompt.number, "player": player_id} | totals)
    tx.announce(room_topic(room_id))


def insert_last_guess(tx: Transaction, room_id: UUID, player_id: UUID, turn: Turn) -> None:
    place = {"room_id": room_id, "player_id": player_id, "number": turn.prompt.number}
    tx.run(_INSERT_GUESS, place | {"position": len(turn.judged)} | guess_values(turn.judged[-1]))


def count_off_topic_phrase(
    tx: Transaction, room_id: UUID, player_id: UUID, prompt: DealtPrompt
) -> bool:
    """False once the turn has had its allowance."""
    count = party_turns.c.off_topic_phrases
    within = _UPDATE_TURN.where(count < prompt.rules.off_topic_phrases).values({count: count + 1})
    return tx.run(within, {"room": room_id, "n": prompt.number, "player": player_id}).rowcount == 1


def finished_players(tx: Transaction, room_id: UUID, number: int) -> set[UUID]:
    return set(tx.run(_FINISHED, {"room": room_id, "n": number}).scalars())


def erase_from_parties(tx: Transaction, player_id: UUID) -> None:
    """Their names, with their turns and guesses."""
    theirs = party_players.delete().filter_by(player_id=player_id)
    tx.announce(*map(room_topic, tx.run(theirs.returning(party_players.c.room_id)).scalars()))
    tx.run(meetings.delete().filter_by(player_id=player_id))
