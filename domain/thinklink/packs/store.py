"""Packs to and from SQL."""

from collections.abc import Collection

import sqlalchemy as sa
from sqlmodel import select

from adapters.columns import table_of
from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.common.codes import new_code, read_code
from domain.thinklink.corpus.prompts import IS_DEALT
from domain.thinklink.corpus.snapshots import prompts
from domain.thinklink.packs.tables import Pack
from domain.words.phrases import straighten

LONGEST_NAME = 60
_CODE_LENGTH = 12  # too many to try, so looking one up needs no limit

packs = table_of(Pack)


def read_pack_name(typed: str) -> str:
    name = straighten(typed)
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise OperatorError(f"A pack's name has 1 to {LONGEST_NAME} printable characters.")
    return name


def name_key(name: str) -> str:
    return read_pack_name(name).casefold()


def new_pack_code() -> str:
    return new_code(_CODE_LENGTH)


def pack_named(tx: Transaction, name: str) -> Pack | None:
    return tx.exec(select(Pack).where(Pack.name_key == name_key(name))).first()


def get_pack_named(tx: Transaction, name: str) -> Pack:
    if pack := pack_named(tx, name):
        return pack
    raise OperatorError(f"No pack is called {name!r}. `thinklink pack list` shows them.")


def pack_with_code(tx: Transaction, typed: str) -> Pack | None:
    return tx.exec(select(Pack).where(Pack.code == read_code(typed))).first()


def add_pack(tx: Transaction, name: str, *, is_public: bool, is_frozen: bool) -> Pack:
    """The caller holds the catalog's lock, and has found no pack of this name."""
    pack = Pack(
        name=read_pack_name(name),
        name_key=name_key(name),
        code=new_pack_code(),
        is_public=is_public,
        is_frozen=is_frozen,
    )
    tx.add(pack)
    tx.flush()
    return pack


def packs_by_id(tx: Transaction, ids: Collection[int]) -> dict[int, Pack]:
    return {each.pack_id: each for each in tx.exec(select(Pack).where(packs.c.pack_id.in_(ids)))}


def pack_of(tx: Transaction, prompt_id: int) -> Pack:
    holds = sa.select(prompts.c.pack_id).where(prompts.c.prompt_id == prompt_id)
    return tx.exec(select(Pack).where(packs.c.pack_id == holds.scalar_subquery())).one()


def public_packs(tx: Transaction, after: int, limit: int) -> list[Pack]:
    """Those with something to play."""
    listed = select(Pack).where(
        packs.c.is_public,
        packs.c.pack_id > sa.literal(after, sa.BigInteger),
        sa.exists().where(prompts.c.pack_id == packs.c.pack_id, IS_DEALT),
    )
    return list(tx.exec(listed.order_by(packs.c.pack_id).limit(limit)))


def count_by_category(tx: Transaction, ids: Collection[int]) -> dict[int, dict[str | None, int]]:
    """The prompts that each of these packs can deal."""
    counted = (
        sa.select(prompts.c.pack_id, prompts.c.category, sa.func.count())
        .where(prompts.c.pack_id.in_(ids), IS_DEALT)
        .group_by(prompts.c.pack_id, prompts.c.category)
    )
    counts: dict[int, dict[str | None, int]] = {pack_id: {} for pack_id in ids}
    for pack_id, category, count in tx.run(counted):
        counts[pack_id][category] = count
    return counts
