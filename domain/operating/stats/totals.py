"""Adding to the daily totals."""

from collections import Counter
from datetime import date

from adapters.columns import table_of
from adapters.transaction import Transaction
from domain.operating.stats.tables import DailyTotal, Measure

Totals = Counter[tuple[date, Measure, str]]

totals = table_of(DailyTotal)


def add_totals(tx: Transaction, changes: Totals) -> None:
    rows = [
        {"day": day, "measure": measure, "name": name, "total": change}
        for (day, measure, name), change in changes.items()
        if change
    ]
    if rows:
        tx.add_to(totals.c.total, rows)
