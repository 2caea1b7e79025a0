"""Whether tomorrow's board is generated, by which process, and how often it may try."""

from datetime import date, timedelta

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.settings import Settings
from adapters.transaction import Transaction
from domain.categories.daily.boards import boards
from domain.categories.daily.entries import COALITION
from domain.categories.generator.tables import PreparationRow

RUNS_A_DAY = 3
# Never given back, so that it is also the pause after a failure or a crash.
HOLD = timedelta(hours=1)

preparations = table_of(PreparationRow)


def is_scheduled(settings: Settings) -> bool:
    """Never by default: it would spend money, or push the live judge out of Ollama's memory."""
    return settings.chat_server != "none" and settings.generator_model is not None


def due_day(tx: Transaction) -> date | None:
    now = tx.now()
    day = now.date() + timedelta(days=1)
    has_board = sa.select(boards.c.day).filter_by(game=COALITION, day=day).exists()
    is_barred = sa.exists().where(
        preparations.c.day == day,
        (preparations.c.held_until > now) | (preparations.c.runs >= RUNS_A_DAY),
    )
    return None if tx.run(sa.select(has_board | is_barred)).scalar() else day


def claim_day(tx: Transaction) -> date | None:
    """Of the processes that find a day due, only one is given it."""
    tx.lock_name(preparations.name)
    if day := due_day(tx):
        held = {"held_until": tx.now() + HOLD}
        upsert = tx.insert(preparations).on_conflict_do_update(
            index_elements=[preparations.c.day], set_={"runs": preparations.c.runs + 1} | held
        )
        tx.run(upsert, {"day": day, "runs": 1} | held)
    return day
