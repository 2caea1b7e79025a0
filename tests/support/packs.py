"""A second pack, beside the main one."""

from domain.thinklink.packs.store import pack_named
from domain.thinklink.seeding.files import SeedOptions
from tests.support.corpus import BEACH, BEACH_IDEAS, rows_of

LAKE = "Name something you bring to a lake"


async def outings(world, *, public=False):
    """A frozen pack of two prompts, of the categories Sea and Inland. Returns its id."""
    rows = [
        (*row, category)
        for prompt, category in ((BEACH, "Sea"), (LAKE, "Inland"))
        for row in rows_of(prompt, BEACH_IDEAS)
    ]
    options = SeedOptions(pack="Outings", is_public=public)
    await world.seed(rows, ("prompt", "idea", "answer", "estimate", "category"), read_with=options)
    return f"pack_{(await world.db.read(pack_named, 'Outings')).code}"
