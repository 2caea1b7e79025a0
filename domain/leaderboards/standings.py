"""Reading a board. No read costs more for there being more players."""

from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.leaderboards.scores import WIDE_BAND, bands, moves, scores

Place = tuple[int, UUID]  # a score, and the player id that orders a tie


@dataclass(frozen=True)
class Standing:
    rank: int  # equal scores share one
    score: int
    player_id: UUID


@dataclass(frozen=True)
class Standings:
    board: str
    period: str

    def page(self, tx: Transaction, after: Place | None, limit: int) -> list[Standing]:
        return self._ranked(tx, self._below(tx, after, limit))

    def around(self, tx: Transaction, player_id: UUID, reach: int) -> list[Standing]:
        """The player and their neighbors on each side, or nothing if they have no score."""
        own = tx.run(self._places.where(scores.c.player_id == player_id)).first()
        if own is None:
            return []
        place = (own.score, player_id)
        nearest_above = self._places.where(place < _PLACE).order_by(*_ORDER).limit(reach)
        above = [(score, holder) for score, holder in tx.run(nearest_above)]
        return self._ranked(tx, [*reversed(above), place, *self._below(tx, place, reach)])

    def count_above(self, score: int) -> sa.ColumnElement[int]:
        players = sa.select(sa.func.coalesce(sa.func.sum(bands.c.players), 0)).where(
            bands.c.board == self.board, bands.c.period == self.period
        )
        band = score // WIDE_BAND
        in_higher_bands = players.where(bands.c.width == WIDE_BAND, bands.c.band > band)
        in_this_band = players.where(
            bands.c.width == 1, bands.c.band.between(score + 1, (band + 1) * WIDE_BAND - 1)
        )
        risen, fallen = (
            sa.func.count().filter(side > score) for side in moves.c["new_score", "old_score"]
        )
        moved = sa.select(risen - fallen).where(
            moves.c.board == self.board, moves.c.period == self.period
        )
        # In one statement, which sees each move either here or in the bands.
        counted = in_higher_bands.scalar_subquery() + in_this_band.scalar_subquery()
        return counted + moved.scalar_subquery()

    @property
    def _places(self) -> sa.Select[int, UUID]:
        return sa.select(*_ORDER).where(
            scores.c.board == self.board, scores.c.period == self.period, ~scores.c.is_hidden
        )

    def _below(self, tx: Transaction, place: Place | None, limit: int) -> list[Place]:
        lower = self._places.where(place > _PLACE) if place else self._places
        best_first = lower.order_by(*(column.desc() for column in _ORDER)).limit(limit)
        return [(score, holder) for score, holder in tx.run(best_first)]

    def _ranked(self, tx: Transaction, places: list[Place]) -> list[Standing]:
        if not places:
            return []
        # Only the first score can have ties above the page. The rest are counted on it.
        top = places[0][0]
        ahead, passed = tx.run(sa.select(self.count_above(top), self.count_above(top - 1))).one()
        ranks = {top: ahead + 1}
        for offset, score in enumerate(score for score, _ in places if score != top):
            ranks.setdefault(score, passed + offset + 1)
        return [Standing(ranks[score], score, player_id) for score, player_id in places]


_ORDER = (scores.c.score, scores.c.player_id)
_PLACE = sa.tuple_(*_ORDER)
