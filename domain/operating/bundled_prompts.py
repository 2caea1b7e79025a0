"""Turning the bundled prompts off and on. Retiring is apart, so neither undoes the other."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import sqlalchemy as sa
from sqlmodel import delete

from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.operating.operator import Operator
from domain.thinklink.corpus.prompts import (
    IN_MAIN_PACK,
    can_deal,
    count_prompts,
    every_key,
    is_bundle_off,
    lock_catalog,
)
from domain.thinklink.corpus.snapshots import answers, prompts
from domain.thinklink.corpus.tables import BundleOff
from domain.thinklink.seeding.bundled import ever_bundled
from domain.thinklink.seeding.mending import BUNDLED_ANSWERS
from domain.thinklink.seeding.seeds import SeedPrompt


@dataclass(frozen=True)
class BundleState:
    on: bool
    dealt: int  # prompts of any origin


def bundle_state(tx: Transaction) -> BundleState:
    return BundleState(not is_bundle_off(tx), dealt=count_prompts(tx)[1])


async def switch_bundled(operator: Operator, *, on: bool) -> None:
    if on:
        await operator.change("turn on bundled prompts", "prompts", _turn_on)
    else:
        bundle = await ever_bundled()
        await operator.change(
            "turn off bundled prompts", "prompts", lambda tx: _turn_off(tx, bundle)
        )


def _turn_on(tx: Transaction) -> None:
    lock_catalog(tx)
    tx.exec(delete(BundleOff))
    tx.run(prompts.update().where(prompts.c.is_off).values(is_off=False))


def _turn_off(tx: Transaction, bundle: dict[str, SeedPrompt]) -> None:
    lock_catalog(tx)
    if not is_bundle_off(tx):
        tx.add(BundleOff(since=tx.now()))
    tx.run(prompts.update().where(prompts.c.prompt_id.in_(_copies(tx, bundle))).values(is_off=True))
    if not can_deal(tx):
        raise OperatorError(
            "No prompt would be left to deal. Import your own with `thinklink seed` first."
        )


def _copies(tx: Transaction, bundle: dict[str, SeedPrompt]) -> list[int]:
    """A text is not enough to go by, since an operator's own prompt may have the same."""
    listed: defaultdict[int, set[str]] = defaultdict(set)
    for key, prompt_id in every_key(tx, IN_MAIN_PACK).items():
        if key in bundle:
            listed[prompt_id].update(bundle[key].answers)
    stored = sa.select(answers.c.prompt_id, answers.c.spelling).where(
        answers.c.prompt_id.in_(list(listed))
    )
    shared = Counter(
        row.prompt_id for row in tx.run(stored) if row.spelling in listed[row.prompt_id]
    )
    return [prompt_id for prompt_id, count in shared.items() if count >= BUNDLED_ANSWERS]
