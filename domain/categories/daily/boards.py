"""Each day's board. The first to ask for it deals it, unless the generator has."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.categories.daily.settings import DailySettings
from domain.categories.daily.tables import BoardRow
from domain.categories.decks.dealer import Dealer
from domain.categories.runner.play import Game, S

REST_DAYS = 90
_DEALS = 20  # after which a small deck may repeat itself
_ON_SHOW = 4  # the categories that a player sees first

boards = table_of(BoardRow)


def opening_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def closing_of(day: date, settings: DailySettings) -> datetime:
    """A play that was dealt before midnight can be finished after it."""
    return opening_of(day) + timedelta(days=1, seconds=settings.daily_grace_seconds)


def counted_by(day: date, settings: DailySettings) -> datetime:
    return closing_of(day, settings) + timedelta(seconds=settings.daily_counting_seconds)


def find_board(tx: Transaction, game: Game[S], day: date) -> S | None:
    document = tx.run(sa.select(boards.c.document).filter_by(game=game.name, day=day)).scalar()
    return game.state_type.model_validate_json(document) if document else None


def board_of(tx: Transaction, game: Game[S], day: date, dealer: Dealer) -> S:
    while (board := find_board(tx, game, day)) is None:
        rested, recent = days_since_dealt(tx, game.name, day), _recent_boards(tx, game, day)
        for _ in range(_DEALS):
            dealer = Dealer(dealer.deck, dealer.random, rested)
            if not any(map((dealt := game.deal(dealer)).resembles, recent)):
                break
            rested |= dict.fromkeys(dealer.dealt, 0)
        publish_board(tx, game, day, dealt, dealer.dealt[:_ON_SHOW])
    return board


def _recent_boards(tx: Transaction, game: Game[S], day: date) -> list[S]:
    recent = sa.select(boards.c.document).where(
        boards.c.game == game.name, boards.c.day >= day - timedelta(days=REST_DAYS)
    )
    return list(map(game.state_type.model_validate_json, tx.run(recent).scalars()))


def publish_board(
    tx: Transaction, game: Game[S], day: date, board: S, categories: Sequence[str]
) -> bool:
    """False if the day has one already."""
    return tx.insert_if_new(
        boards, game=game.name, day=day, document=board.model_dump_json(), categories=categories
    )


def days_since_dealt(
    tx: Transaction, game: str, day: date, within: int = REST_DAYS
) -> dict[str, int]:
    """How far from that day each category was or will be dealt, by its key."""
    reach = timedelta(days=within)
    near = sa.select(boards.c.day, boards.c.categories).where(
        boards.c.game == game, boards.c.day.between(day - reach, day + reach)
    )
    gaps = [(abs((day - dealt).days), keys) for dealt, keys in tx.run(near)]
    return {key: gap for gap, keys in sorted(gaps, reverse=True) for key in keys}


def lock_day(tx: Transaction, game: str, day: date) -> None:
    """It comes after the lock on a room."""
    tx.lock(sa.select(boards.c.day).filter_by(game=game, day=day).with_for_update())
