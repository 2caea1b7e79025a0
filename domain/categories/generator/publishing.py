"""Makes generated boards the Coalition boards of their days."""

from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from adapters.transaction import Transaction
from domain.categories.daily.boards import days_since_dealt, find_board, publish_board
from domain.categories.daily.entries import COALITION
from domain.categories.decks.deck import Category
from domain.categories.decks.store import card_row, note_change, put_cards, stored_categories
from domain.categories.decks.tables import Kind
from domain.categories.games.coalition import Coalition
from domain.categories.generator.generator import THEME_REST_DAYS, DayResult, Generator
from domain.categories.wording import name_key


class Status(StrEnum):
    PUBLISHED = "published"
    ACCEPTED = "accepted"  # in a dry run
    EXISTS = "exists"
    FAILED = "failed"


@dataclass(frozen=True)
class Prepared:
    day: date
    status: Status
    outcome: DayResult


async def prepare_days(
    generator: Generator, days: Iterable[date], *, dry_run: bool = False
) -> AsyncIterator[Prepared]:
    db, game = generator.services.db, generator.games.runners[COALITION].game
    unstored: dict[date, list[str]] = {}
    for day in days:
        if await db.read(find_board, game, day):
            yield Prepared(day, Status.EXISTS, DayResult(drafts=()))
            continue
        stored = await db.read(days_since_dealt, COALITION, day, THEME_REST_DAYS)
        outcome = await generator.generate({*stored, *themes_near(day, unstored)})
        if not outcome.board:
            status = Status.FAILED
        elif dry_run:
            status, unstored[day] = Status.ACCEPTED, outcome.themes
        else:
            is_first = await db.write(_publish, generator, day, outcome)
            status = Status.PUBLISHED if is_first else Status.EXISTS
        yield Prepared(day, status, outcome)


def themes_near(day: date, themes: dict[date, list[str]]) -> set[str]:
    near = (keys for other, keys in themes.items() if abs((day - other).days) <= THEME_REST_DAYS)
    return {key for keys in near for key in keys}


def _publish(tx: Transaction, generator: Generator, day: date, outcome: DayResult) -> bool:
    """The cards vouch for the board's own solution, whichever judge hears it."""
    board = Coalition.of(outcome.board, generator.services.random, generator.attempts)
    if not publish_board(tx, generator.games.runners[COALITION].game, day, board, outcome.themes):
        return False
    note_change(tx)  # before reading the cards, so that no other writer's words are lost
    earlier = {name_key(card.name): card for card in stored_categories(tx, Kind.GENERATED)}
    for key, group in zip(outcome.themes, outcome.board, strict=True):
        card = Category(name=group.category, words=group.words)
        put_cards(tx, [card_row(Kind.GENERATED, key, earlier.get(key, card).joined_with(card))])
    return True
