"""Checks every balance against the ledger, and the ledger and statistics against every round.

Each comparison is made within one statement, so an audit can run beside live servers.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa

from adapters.transaction import Row, Transaction
from domain.operating.coins import is_logged
from domain.thinklink.challenges.store import challenges
from domain.thinklink.challenges.tables import Status
from domain.thinklink.rounds.refunds import refunds
from domain.thinklink.rounds.round import Ending, Outcome
from domain.thinklink.rounds.rule_sets import stored_rules
from domain.thinklink.rounds.store import IS_OPEN, guesses, rounds
from domain.thinklink.rules import Rules
from domain.thinklink.scoring import NOTHING, payout
from domain.thinklink.statistics import totals
from domain.wallet.ledger import STARTING_COINS, TOP_UP_TO, balances, entries
from domain.wallet.tables import Movement

_ROUNDS_A_PAGE = 5000
_ROUNDING = 1e-4  # sums of coverage differ with the order of adding
_STUCK_AFTER = timedelta(minutes=5)
# A round's id as the ledger writes it.
_REFERENCE = sa.func.replace(sa.cast(rounds.c.round_id, sa.String), "-", "")


@dataclass(frozen=True)
class Audit:
    players: int
    rounds: int
    faults: list[str]
    overdue_rounds: int  # not a fault, since no server may be running


def audit(tx: Transaction) -> Audit:
    def count(table: sa.Table, *where: sa.ColumnElement[bool]) -> int:
        return int(tx.run(sa.select(sa.func.count()).select_from(table).where(*where)).scalar_one())

    return Audit(
        players=count(balances),
        rounds=count(rounds),
        faults=[*_balances(tx), *_entries(tx), *_rounds(tx), *_challenges(tx), *_statistics(tx)],
        overdue_rounds=count(rounds, IS_OPEN, rounds.c.expires_at < tx.now() - _STUCK_AFTER),
    )


def _balances(tx: Transaction) -> Iterator[str]:
    wallet = sa.func.coalesce(sa.func.sum(entries.c.wallet_change), 0)
    vault = sa.func.coalesce(sa.func.sum(entries.c.vault_change), 0)
    unequal = (
        sa.select(balances, wallet, vault)
        .outerjoin(entries, entries.c.player_id == balances.c.player_id)
        .group_by(*balances.c)
        .having((balances.c.wallet != wallet) | (balances.c.vault != vault))
    )
    for player_id, *held, wallet_due, vault_due in tx.run(unequal):
        yield (
            f"player_{player_id.hex} holds {held[0]} and {held[1]} in wallet and vault, "
            f"but the ledger gives {wallet_due} and {vault_due}"
        )


def _entries(tx: Transaction) -> Iterator[str]:
    has_round = sa.exists().where(
        rounds.c.player_id == entries.c.player_id, entries.c.reference == _REFERENCE
    )
    is_gift = entries.c.vault_change == 0
    justified = sa.case(
        (
            entries.c.movement == Movement.WELCOME,
            is_gift & (entries.c.wallet_change == STARTING_COINS),
        ),
        (
            entries.c.movement == Movement.TOP_UP,
            is_gift & entries.c.wallet_change.between(1, TOP_UP_TO),
        ),
        (entries.c.movement == Movement.GRANT, is_gift & is_logged(Movement.GRANT)),
        (entries.c.movement == Movement.DEDUCTION, is_gift & is_logged(Movement.DEDUCTION)),
        else_=has_round,
    )
    for entry_id, movement in tx.run(
        sa.select(entries.c.entry_id, entries.c.movement).where(~justified)
    ):
        yield f"ledger entry {entry_id} ({movement}) has no round or rule behind it"


def _rounds(tx: Transaction) -> Iterator[str]:
    entry, paid, refund = entries.alias(), entries.alias(), entries.alias()
    own_guesses = sa.select(guesses).where(guesses.c.round_id == rounds.c.round_id)
    everything = (
        sa.select(
            rounds,
            sa.exists()
            .where(challenges.c.challenge_id == rounds.c.challenge_id, challenges.c.is_free)
            .label("is_free_race"),
            entry.c.wallet_change.label("charged"),
            refund.c.wallet_change.label("refunded"),
            sa.exists().where(refunds.c.round_id == rounds.c.round_id).label("is_granted_refund"),
            paid.c.wallet_change.label("paid_to_wallet"),
            paid.c.vault_change.label("paid_to_vault"),
            own_guesses.with_only_columns(sa.func.max(guesses.c.coverage)).label("covered"),
            own_guesses.with_only_columns(sa.func.count())
            .where(guesses.c.outcome == Outcome.STRIKE)
            .label("struck"),
        )
        .outerjoin(entry, _belongs(entry, Movement.ENTRY))
        .outerjoin(paid, _belongs(paid, Movement.PAYOUT))
        .outerjoin(refund, _belongs(refund, Movement.REFUND))
        .order_by(rounds.c.round_id)
        .limit(_ROUNDS_A_PAGE)
    )
    rule_sets: dict[str, Rules] = {}
    page = tx.run(everything).all()
    while page:
        for row in page:
            if row.rules_id not in rule_sets:
                rule_sets[row.rules_id] = stored_rules(tx, row.rules_id)
            yield from _round(row, rule_sets[row.rules_id])
        page = tx.run(everything.where(rounds.c.round_id > page[-1].round_id)).all()


def _round(row: Row, rules: Rules) -> Iterator[str]:
    has_ended, is_paid = row.ended_at is not None, not row.is_practice
    is_refunded = row.ending is Ending.CALLED_OFF and not row.is_free_race
    due = payout(row.covered or 0, rules) if is_paid else NOTHING
    found_and_due = {
        "strikes": (row.strikes, row.struck),
        "entry": (row.charged, -rules.entry_cost if is_paid or is_refunded else None),
        "refund": (
            row.refunded,
            rules.entry_cost if is_refunded or row.is_granted_refund else None,
        ),
        "payout to wallet and vault": (
            (row.paid_to_wallet, row.paid_to_vault),
            (due.wallet, due.vault) if has_ended and is_paid else (None, None),
        ),
        "coverage, gross payout and vault award": (
            (row.final_coverage, row.gross_payout, row.vault_award),
            (row.covered or 0, due.gross, due.vault) if has_ended else (None, None, None),
        ),
    }
    for what, (found, expected) in found_and_due.items():
        if found != expected:
            yield f"round_{row.round_id.hex}: {what} is {found}, and should be {expected}"


def _challenges(tx: Transaction) -> Iterator[str]:
    first, second = rounds.alias(), rounds.alias()
    winner = sa.case(
        (first.c.final_coverage > second.c.final_coverage, first.c.player_id),
        (first.c.final_coverage < second.c.final_coverage, second.c.player_id),
    )
    both_ended = first.c.ended_at.is_not(None) & second.c.ended_at.is_not(None)
    wrong = (
        sa.select(challenges.c.challenge_id)
        .join(first, first.c.round_id == challenges.c.initiator_round_id)
        .join(second, second.c.round_id == challenges.c.opponent_round_id)
        .where(challenges.c.status != Status.CANCELLED)
        .where(
            ((challenges.c.status == Status.COMPLETED) != both_ended)
            | challenges.c.winner_player_id.is_distinct_from(winner)
        )
    )
    for challenge_id in tx.run(wrong).scalars():
        yield f"challenge_{challenge_id.hex}: its status or winner disagrees with its rounds"


def _statistics(tx: Transaction) -> Iterator[str]:
    winner, count = challenges.c.winner_player_id, sa.func.count()
    from_rounds = {
        "rounds_played": count,
        "total_coverage": sa.func.sum(rounds.c.final_coverage),
        "best_payout": sa.func.max(rounds.c.gross_payout),
        "challenges_won": count.filter(winner == rounds.c.player_id),
        "challenges_lost": count.filter(winner != rounds.c.player_id),
        "challenges_tied": count.filter(challenges.c.status == Status.COMPLETED, winner.is_(None)),
    }
    due = (
        sa.select(rounds.c.player_id, *(each.label(name) for name, each in from_rounds.items()))
        .outerjoin(challenges, challenges.c.challenge_id == rounds.c.challenge_id)
        .where(~IS_OPEN, ~rounds.c.is_practice)
        .group_by(rounds.c.player_id)
        .subquery()
    )
    gaps = (
        sa.func.coalesce(due.c[name], 0) - sa.func.coalesce(totals.c[name], 0)
        for name in from_rounds
    )
    wrong = (
        sa.select(balances.c.player_id)
        .outerjoin(due, due.c.player_id == balances.c.player_id)
        .outerjoin(totals, totals.c.player_id == balances.c.player_id)
        .where(sa.or_(*(sa.func.abs(gap) > _ROUNDING for gap in gaps)))
    )
    for player_id in tx.run(wrong).scalars():
        yield f"player_{player_id.hex}: their statistics disagree with their rounds"


def _belongs(entry: sa.FromClause, movement: Movement) -> sa.ColumnElement[bool]:
    return sa.and_(
        entry.c.player_id == rounds.c.player_id,
        entry.c.movement == movement,
        entry.c.reference == _REFERENCE,
    )
