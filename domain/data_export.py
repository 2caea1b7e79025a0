"""All that is kept about a player, as records that they may see.

Columns are named one by one, so that a new one is never given away by accident. Nothing here shows
a board, a stored answer, another player's move, or the prompt of a round that is still open.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from pydantic_core import to_jsonable_python

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.categories.daily.entries import Entry, entries
from domain.categories.daily.tables import ClaimRow
from domain.categories.runner.play import Play
from domain.common.refusals import Code, Refusal
from domain.leaderboards.scores import scores
from domain.players.blocks import blocks
from domain.players.lookup import players
from domain.players.tables import IdentityRow
from domain.reports.store import reports
from domain.rooms.service import RoomService
from domain.sync_think.rules import Game as SyncGame
from domain.thinklink.challenges.store import challenges
from domain.thinklink.corpus.snapshots import prompts
from domain.thinklink.corpus.tables import Vote
from domain.thinklink.daily.streaks import streaks
from domain.thinklink.party.store import meetings, party_guesses, party_players
from domain.thinklink.rounds.store import IS_OPEN, guesses, rounds
from domain.wallet import ledger

Key = Sequence[int | str]
Place = tuple[str, Key]  # a record's kind, and its key among those of that kind
Rooms = Collection[RoomService[Any]]

_PLAY = "play"
_THEM = sa.bindparam("player", type_=players.c.player_id.type)
_ID_KINDS = {
    "round_id": "round",
    "challenge_id": "challenge",
    "prompt_id": "prompt",
    "room_id": "party",
}

claims = table_of(ClaimRow)
identities = table_of(IdentityRow)
votes = table_of(Vote)


@dataclass(frozen=True)
class Record:
    kind: str
    key: Key
    data: dict[str, Any]


@dataclass(frozen=True)
class LatestPlay:
    """A game in a room keeps only a player's latest play under their name."""

    game: str
    status: str
    score: int | None  # in a game for one
    words: list[str]  # their own, in Sync Think's finished levels


@dataclass(frozen=True)
class _Section:
    rows: sa.Select[*tuple[Any, ...]]
    key: Sequence[sa.ColumnElement[Any]]  # whole numbers and texts

    def page(
        self, tx: Transaction, kind: str, player_id: UUID, after: Key, limit: int
    ) -> list[Record]:
        labelled = (each.label(f"key_{place}") for place, each in enumerate(self.key))
        page = self.rows.add_columns(*labelled).order_by(*self.key).limit(limit)
        if after:
            are_numbers = [isinstance(each.type, sa.Integer) for each in self.key]
            if are_numbers != [isinstance(each, int) for each in after]:
                raise _bad_cursor()
            last = [
                sa.literal(v, sa.BigInteger if isinstance(v, int) else sa.String) for v in after
            ]
            # The first condition is implied, but lets an index serve a key that spans two tables.
            page = page.where(self.key[0] >= last[0], sa.tuple_(*self.key) > sa.tuple_(*last))
        names = self.rows.selected_columns.keys()
        return [
            Record(kind, row[len(names) :], _plain(dict(zip(names, row, strict=False))))
            for row in tx.run(page, {"player": player_id})
        ]


def _columns(table: sa.Table, names: str) -> list[sa.ColumnElement[Any]]:
    return [table.c[name] for name in names.split()]


def _own(table: sa.Table, names: str) -> sa.Select[*tuple[Any, ...]]:
    return sa.select(*_columns(table, names)).where(table.c.player_id == _THEM)


def _of_own_rounds(table: sa.Table, names: str) -> sa.Select[*tuple[Any, ...]]:
    joined = sa.select(*_columns(table, names)).join_from(table, rounds)
    return joined.where(rounds.c.player_id == _THEM)


def _as_text(column: sa.ColumnElement[Any]) -> sa.ColumnElement[str]:
    return sa.cast(column, sa.String)


_SECTIONS = {
    "account": _Section(
        _own(players, "player_id username created_at banned_at")
        .add_columns(players.c.password_hash.is_not(None).label("has_password"))
        .add_columns(*_columns(ledger.balances, "wallet vault"))
        .join_from(players, ledger.balances),
        [_as_text(players.c.player_id)],
    ),
    "identity": _Section(
        _own(identities, "issuer subject"), [identities.c.issuer, identities.c.subject]
    ),
    "ledger_entry": _Section(
        _own(ledger.entries, "movement wallet_change vault_change created_at"),
        [ledger.entries.c.entry_id],
    ),
    "round": _Section(
        _own(rounds, "round_id challenge_id prompt_id is_practice created_at ended_at ending")
        .add_columns(*_columns(rounds, "day strikes final_coverage gross_payout vault_award"))
        .add_columns(prompts.c.text.label("prompt"))
        .join_from(rounds, prompts)
        .where(~IS_OPEN),
        [rounds.c.number],
    ),
    "guess": _Section(
        _of_own_rounds(guesses, "round_id text read_as outcome coverage created_at"),
        [rounds.c.number, guesses.c.position],
    ),
    "counted_answer": _Section(
        _own(votes, "prompt_id answer_id"), [votes.c.prompt_id, votes.c.answer_id]
    ),
    "report": _Section(
        _own(reports, "kind round_id text comment state created_at"), [reports.c.report_id]
    ),
    "challenge": _Section(
        sa.select(
            *_columns(challenges, "challenge_id status created_at completed_at"),
            *_columns(challenges, "initiator_player_id opponent_player_id winner_player_id"),
        ).where(
            (challenges.c.initiator_player_id == _THEM) | (challenges.c.opponent_player_id == _THEM)
        ),
        [challenges.c.number],
    ),
    "party_name": _Section(
        _own(party_players, "room_id name joined_at"), [_as_text(party_players.c.room_id)]
    ),
    "party_guess": _Section(
        _own(party_guesses, "room_id number text read_as outcome accepted_rank created_at"),
        [_as_text(party_guesses.c.room_id), party_guesses.c.number, party_guesses.c.position],
    ),
    "party_prompt": _Section(_own(meetings, "prompt_id met_at"), [meetings.c.prompt_id]),
    "score": _Section(_own(scores, "board period score"), [scores.c.board, scores.c.period]),
    "streak": _Section(_own(streaks, "last_day days best"), [streaks.c.best]),
    "block": _Section(_own(blocks, "blocked_id"), [_as_text(blocks.c.blocked_id)]),
    "bench_claim": _Section(_own(claims, "day word"), [_as_text(claims.c.day), claims.c.number]),
    "coalition_entry": _Section(_own(entries, "day score document"), [_as_text(entries.c.day)]),
}
KINDS = (*_SECTIONS, _PLAY)


def export_page(
    tx: Transaction, rooms: Rooms, player_id: UUID, after: Place | None, limit: int
) -> list[Record]:
    """Kind by kind, and oldest first, so that play during a download repeats no record."""
    first_kind, key = after or (KINDS[0], ())
    if first_kind not in KINDS:
        raise _bad_cursor()
    found: list[Record] = []
    for kind in KINDS[KINDS.index(first_kind) :]:
        if len(found) >= limit:
            break
        if kind == _PLAY:
            found += [
                Record(kind, [play.game], _plain(vars(play)))
                for play in latest_plays(tx, rooms, player_id)
                if not key or play.game > str(key[0])
            ]
        else:
            found += _SECTIONS[kind].page(tx, kind, player_id, key, limit - len(found))
        key = ()
    return found[:limit]


def latest_plays(tx: Transaction, rooms: Rooms, player_id: UUID) -> list[LatestPlay]:
    plays = []
    for store in sorted((each.store for each in rooms), key=lambda store: store.game):
        if room := store.last_of(tx, player_id):
            game = room.game
            score = game.state.score if isinstance(game, Play) and room.capacity == 1 else None
            levels = game.played if isinstance(game, SyncGame) else ()
            words = [level.words[player_id].text for level in levels if player_id in level.words]
            plays.append(LatestPlay(store.game, room.status, score, words))
    return plays


def _plain(row: dict[str, Any]) -> dict[str, Any]:
    """As JSON, with ids as the API writes them."""
    data: dict[str, Any] = {}
    for name, value in row.items():
        if name == "document":
            groups = Entry.model_validate_json(value).groups
            data["groups"] = [{"name": each.category, "words": list(each.words)} for each in groups]
        elif isinstance(value, UUID):
            data[name] = f"{_ID_KINDS.get(name, 'player')}_{value.hex}"
        elif value and name in _ID_KINDS:
            data[name] = f"{_ID_KINDS[name]}_{value}"
        else:
            data[name] = to_jsonable_python(value)
    return {str(name): value for name, value in data.items()}  # orjson refuses a subclass of str


def _bad_cursor() -> Refusal:
    return Refusal(Code.INVALID_INPUT, "`after` is not a cursor from this list.", reason="CURSOR")
