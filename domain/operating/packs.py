"""Listing and changing packs. An import is what makes one."""

from dataclasses import dataclass

import sqlalchemy as sa

from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.operating.operator import Author
from domain.thinklink.corpus.prompts import IS_DEALT, lock_catalog
from domain.thinklink.corpus.snapshots import prompts
from domain.thinklink.packs import store
from domain.thinklink.packs.store import packs
from domain.thinklink.packs.tables import MAIN_PACK_ID, Pack


@dataclass(frozen=True)
class PackSummary:
    name: str
    code: str
    public: bool
    frozen: bool
    prompts: int
    dealt: int


@dataclass(frozen=True)
class PackChange:
    """None leaves a thing as it is."""

    new_name: str | None = None
    public: bool | None = None
    frozen: bool | None = None
    new_code: bool = False


_SUMMARIES = (
    sa.select(
        *packs.c["name", "code", "is_public", "is_frozen"],
        sa.func.count(prompts.c.prompt_id),
        sa.func.count(sa.case((IS_DEALT, 1))),
    )
    .select_from(packs.outerjoin(prompts))
    .group_by(packs.c.pack_id)
    .order_by(packs.c.pack_id)
)


def list_packs(tx: Transaction) -> list[PackSummary]:
    return [PackSummary(*row) for row in tx.run(_SUMMARIES)]


def change_pack(tx: Transaction, author: Author, name: str, change: PackChange) -> PackSummary:
    lock_catalog(tx)
    pack = store.get_pack_named(tx, name)
    if pack.pack_id == MAIN_PACK_ID and (
        change.new_name or change.public is False or change.new_code
    ):
        raise OperatorError("The main pack can be frozen, but keeps its name and stays public.")
    before = pack.model_dump()
    _apply(tx, pack, change)
    changed = {key: value for key, value in pack.model_dump().items() if value != before[key]}
    if changed:
        shown = {key: changed[key] for key in ("name", "is_public", "is_frozen") if key in changed}
        has_new_code = "code" in changed  # the code itself is a secret
        author.log(tx, "change pack", "packs", pack=before["name"], new_code=has_new_code, **shown)
    tx.flush()
    return PackSummary(*tx.run(_SUMMARIES.where(packs.c.pack_id == pack.pack_id)).one())


def _apply(tx: Transaction, pack: Pack, change: PackChange) -> None:
    if change.new_name is not None:
        if (namesake := store.pack_named(tx, change.new_name)) and namesake is not pack:
            raise OperatorError(f"Another pack is called {namesake.name!r}.")
        pack.name = store.read_pack_name(change.new_name)
        pack.name_key = store.name_key(pack.name)
    # Anybody may have read a public pack's code.
    if change.new_code or (pack.is_public and change.public is False):
        pack.code = store.new_pack_code()
    pack.is_public = pack.is_public if change.public is None else change.public
    pack.is_frozen = pack.is_frozen if change.frozen is None else change.frozen
