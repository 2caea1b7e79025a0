"""A party's results as a spreadsheet: a row for each player, and three columns for each prompt."""

import sqlalchemy as sa

from adapters.spreadsheet import sheet_text
from adapters.transaction import Transaction
from domain.thinklink.party import store
from domain.thinklink.party.rules import AnyParty
from domain.thinklink.party.store import party_players
from domain.thinklink.party.turn import Turn
from domain.thinklink.party.view import ranks_of
from domain.thinklink.rounds.round import Outcome
from domain.thinklink.services import ThinkLink


def results_csv(tx: Transaction, game: ThinkLink, room: AnyParty) -> str:
    """Only the prompts that have been revealed, since the host may be playing."""
    players = sa.select(party_players.c.player_id, party_players.c.name).filter_by(room_id=room.id)
    names = dict(tx.run(players.order_by(party_players.c.name)).all())
    columns = ["Rank", "Name", "Points"]
    totals = dict.fromkeys(names, 0)
    cells: dict[object, list[object]] = {player_id: [] for player_id in names}
    for number in filter(room.game.is_revealed, range(1, room.game.number + 1)):
        if prompt := store.find_prompt(tx, game, room.id, number):
            columns += [f"{number}. {prompt.card.text}", f"{number}. Strikes", f"{number}. Guesses"]
            turns = store.find_turns(tx, room.id, prompt)
            for player_id in names:
                turn = turns.get(player_id, Turn(prompt))
                totals[player_id] += turn.points
                cells[player_id] += [turn.points, turn.strikes, _guesses(turn)]
    best_first = sorted(names, key=lambda player_id: -totals[player_id])
    ranks = ranks_of(totals[player_id] for player_id in best_first)
    return sheet_text(
        columns,
        (
            [rank, names[player_id], totals[player_id], *cells[player_id]]
            for rank, player_id in zip(ranks, best_first, strict=True)
        ),
    )


def _guesses(turn: Turn) -> str:
    told = []
    for index, guess in enumerate(turn.guesses):
        verdict = guess.outcome.replace("_", " ")
        if guess.outcome is Outcome.HIT:
            verdict = ", ".join(idea.label for idea in guess.found)
        told.append(f"{guess.text} ({'accepted: ' if index in turn.accepted else ''}{verdict})")
    return " | ".join(told)
