"""Which game a code belongs to."""

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.common import limits
from domain.common.codes import read_code
from domain.rooms.store import rooms
from domain.services import Services
from domain.thinklink.challenges.store import challenges, find_where
from domain.thinklink.packs.store import pack_with_code


async def game_of_code(services: Services, address: str, typed: str) -> str | None:
    """Counted with every other try of a code, since it tells as much."""
    await services.limiter.spend(limits.CODE_TRIES, address)
    if game := await services.db.read(_game_of, read_code(typed)):
        await services.limiter.give_back(limits.CODE_TRIES, address)
    return game


def _game_of(tx: Transaction, code: str) -> str | None:
    if find_where(tx, challenges.c.code == code):
        return "thinklink"
    if pack_with_code(tx, code):
        return "pack"
    return tx.run(sa.select(rooms.c.game).where(rooms.c.code == code)).scalar()
