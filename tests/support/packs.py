"""A second pack, beside the main one."""

from domain.thinklink.packs.store import add_pack
from tests.support.corpus import BEACH, BEACH_IDEAS, rows_of

LAKE = "Name something you bring to a lake"


async def outings(world, *, public=False, frozen=True):
    """Two prompts, of the categories Sea and Inland. Returns its id."""
    rows = [
        (*row, category)
        for prompt, category in ((BEACH, "Sea"), (LAKE, "Inland"))
        for row in rows_of(prompt, BEACH_IDEAS)
    ]
    await world.seed(rows, ("prompt", "idea", "answer", "estimate", "category"))
    pack = await world.db.write(add_pack, "Outings", is_public=public, is_frozen=frozen)
    await world.sql(
        "UPDATE tl_prompt SET pack_id = :id WHERE category IS NOT NULL", id=pack.pack_id
    )
    return f"pack_{pack.code}"
