"""Opening and closing a party's prompts. The caller holds the room's lock."""

from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.thinklink.corpus.snapshots import prompts
from domain.thinklink.daily.days import dailies_in_play
from domain.thinklink.packs.store import pack_of
from domain.thinklink.party import rules, store
from domain.thinklink.party.rules import AnyParty
from domain.thinklink.party.store import meetings, party_guesses, party_prompts, party_turns
from domain.thinklink.rounds.board_visibility import is_enough_for_board
from domain.thinklink.rounds.dealing import Choice, deal_free
from domain.thinklink.rounds.lifecycle import check_model
from domain.thinklink.rounds.round import Board
from domain.thinklink.services import ThinkLink


def count_playable(tx: Transaction, choice: Choice, dealt: Collection[int] = ()) -> int:
    """A party plays no prompt twice, and the daily prompt only if its pack has no other."""
    left = sa.select(sa.func.count()).where(choice.covers, prompts.c.prompt_id.not_in(dealt))
    others = left.where(prompts.c.prompt_id.not_in(dailies_in_play(tx)))
    count: int = tx.run(others).scalar_one()
    return count or (0 if dealt else min(1, tx.run(left).scalar_one()))


def open_prompt(tx: Transaction, game: ThinkLink, room: AnyParty) -> AnyParty:
    """Deals one at a time, so that an operator's mends reach a party that is under way."""
    party, choice = room.game, Choice(room.game.pack_id)
    so_far = sa.select(party_prompts.c.prompt_id).filter_by(room_id=room.id)
    dealt = tx.run(so_far).scalars().all()
    if not count_playable(tx, choice, dealt):
        return rules.out_of_prompts(room)
    deal = deal_free(tx, game, room.seats, choice, but_for=dealt)
    check_model(game, deal.model)
    board = Board(game.snapshots.get(tx, deal.snapshot_id), game.rules).reveal()
    values = {
        "room_id": room.id,
        "number": party.number,
        "prompt_id": deal.prompt.id,
        "text": deal.prompt.text,
        "category": deal.prompt.category,
        "snapshot_id": deal.snapshot_id,
        "rules_id": game.rule_sets.current_id,
        "board": [list(idea) for idea in board],
        "shows_board": False,
    }
    tx.run(party_prompts.insert(), values)
    note_meeting(tx, room.seats, deal.prompt.id)
    return room.but(game=party.but(tile_count=len(board)))


def close_prompt(tx: Transaction, game: ThinkLink, room_id: UUID, number: int) -> None:
    """Decides whether the whole board is shown, before the host can accept any guess."""
    if (prompt := store.find_prompt(tx, game, room_id, number)) is None:
        return
    this = {"room_id": room_id, "number": number}
    each_found = tx.run(sa.select(party_turns.c.found_ranks).filter_by(**this)).scalars()
    found = len({rank for ranks in each_found for rank in ranks})
    shows_board = (
        is_enough_for_board(found, len(prompt.board), prompt.rules)
        or game.settings.open_practice
        or not pack_of(tx, prompt.card.id).is_public
    )
    tx.run(
        party_prompts.update().filter_by(**this).values(snapshot_id=None, shows_board=shows_board)
    )
    with_vectors = party_guesses.update().where(party_guesses.c.embedding.is_not(None))
    tx.run(with_vectors.filter_by(**this).values(embedding=None))


def drop_turns(tx: Transaction, room_id: UUID, number: int) -> None:
    tx.run(party_turns.delete().filter_by(room_id=room_id, number=number))


def note_meeting(tx: Transaction, player_ids: Collection[UUID], prompt_id: int) -> None:
    met = {"prompt_id": prompt_id, "met_at": tx.now()}
    upsert = tx.insert(meetings).on_conflict_do_update(
        index_elements=list(meetings.primary_key), set_={"met_at": met["met_at"]}
    )
    tx.run(upsert, [met | {"player_id": each} for each in sorted(player_ids)])
