"""What everyone in a party is shown, read once for all of them."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.thinklink.party import store
from domain.thinklink.party.rules import AnyParty
from domain.thinklink.party.service import ROOMS
from domain.thinklink.party.store import party_players, party_turns
from domain.thinklink.party.turn import DealtPrompt, Turn
from domain.thinklink.services import ThinkLink


@dataclass(frozen=True)
class Standing:
    player_id: UUID
    name: str
    rank: int
    points: int
    # At the prompt that is shown:
    prompt_points: int
    strikes: int
    guess_count: int
    is_finished: bool


@dataclass(frozen=True)
class Scores:
    prompt: DealtPrompt | None
    standings: Mapping[UUID, Standing]  # best first
    found_by: Mapping[int, int]  # players, by a tile's rank


@dataclass(frozen=True)
class PartyView:
    room: AnyParty
    scores: Scores
    tiles_turned: int

    @property
    def progress(self) -> tuple[int, int, int]:
        """Puts views in order."""
        guesses = sum(each.guess_count for each in self.scores.standings.values())
        return self.room.version, self.tiles_turned, guesses


_earlier = party_turns.alias("earlier")


def _is_theirs(turns: sa.FromClause) -> sa.ColumnElement[bool]:
    in_party = turns.c.room_id == party_players.c.room_id
    return in_party & (turns.c.player_id == party_players.c.player_id)


_TOTAL = (
    sa.select(sa.func.coalesce(sa.func.sum(_earlier.c.points), 0))
    .where(_is_theirs(_earlier), _earlier.c.number <= sa.bindparam("n"))
    .scalar_subquery()
    .label("total")
)
_STANDINGS = (
    sa.select(party_players.c.player_id, party_players.c.name, _TOTAL)
    .add_columns(*party_turns.c["points", "strikes", "guess_count", "is_finished", "found_ranks"])
    .outerjoin_from(
        party_players,
        party_turns,
        _is_theirs(party_turns) & (party_turns.c.number == sa.bindparam("n")),
    )
    .where(party_players.c.room_id == sa.bindparam("room"))
    .order_by(_TOTAL.desc(), party_players.c.joined_at, party_players.c.name)
)


def ranks_of(best_first: Iterable[int]) -> list[int]:
    """Equal points share a rank."""
    points = list(best_first)
    return [points.index(each) + 1 for each in points]


class Views:
    """Its readers take many keys, so that requests which come together share a read."""

    def __init__(self, game: ThinkLink) -> None:
        self._game = game

    def of(self, tx: Transaction, room_ids: Collection[UUID]) -> dict[UUID, PartyView]:
        """The room is read first, so nothing is shown that its phase does not allow."""
        return {
            id_: PartyView(
                room, self.scores(tx, room, room.game.number), room.game.tiles_turned(tx.now())
            )
            for id_, room in ROOMS.find_many(tx, room_ids).items()
        }

    def scores(self, tx: Transaction, room: AnyParty, number: int) -> Scores:
        """As they stood after that prompt."""
        is_skipped = number in room.game.skipped
        prompt = None if is_skipped else store.find_prompt(tx, self._game, room.id, number)
        rows = tx.run(_STANDINGS, {"room": room.id, "n": number}).all()
        standings = {
            row.player_id: Standing(
                player_id=row.player_id,
                name=row.name,
                rank=rank,
                points=row.total,
                prompt_points=row.points or 0,
                strikes=row.strikes or 0,
                guess_count=row.guess_count or 0,
                is_finished=bool(row.is_finished),
            )
            for row, rank in zip(rows, ranks_of(row.total for row in rows), strict=True)
        }
        found_by = Counter(rank for row in rows for rank in row.found_ranks or ())
        return Scores(prompt, standings, found_by)

    def turns(
        self, tx: Transaction, keys: Collection[tuple[UUID, int, UUID]]
    ) -> dict[tuple[UUID, int, UUID], Turn]:
        """By party, prompt number and player."""
        found = {}
        for room_id, number in {key[:2] for key in keys}:
            if prompt := store.find_prompt(tx, self._game, room_id, number):
                player_ids = [key[2] for key in keys if key[:2] == (room_id, number)]
                for player_id, turn in store.find_turns(tx, room_id, prompt, player_ids).items():
                    found[room_id, number, player_id] = turn
        return found
