"""Packs, and asking for one."""

from typing import Self

import strawberry

from api.common.context import Info
from api.common.costs import ROW, charge
from api.common.fields import about, resolved
from api.common.ids import Node, global_id
from api.common.paging import BY_NUMBER, After, Connection, First, read_page
from domain.common.refusals import not_found
from domain.thinklink.packs import store, tables
from domain.thinklink.rounds.dealing import Request

_PREFIX = "pack_"


@strawberry.type(description="A subject within a pack.")
class PromptCategory:
    name: str = about("Pass it as `category`.")
    prompt_count: int = about("How many of its prompts can be dealt.")


@strawberry.type(description="A named set of prompts. Keep a private one's id as its code is kept.")
class Pack(Node):
    pack_id: strawberry.Private[int]
    name: str = about("As its operator gave it.")
    code: str = about("For `pack`, and for a link.")
    public: bool = about("A private pack is not listed, and is always played free.")
    frozen: bool = about("Whether its boards keep their shares, whatever players guess.")

    @classmethod
    def of(cls, pack: tables.Pack) -> Self:
        return cls(
            id=global_id("pack", pack.code),
            pack_id=pack.pack_id,
            name=pack.name,
            code=pack.code,
            public=pack.is_public,
            frozen=pack.is_frozen,
        )

    @resolved("How many of its prompts can be dealt.")
    async def prompt_count(self, info: Info) -> int:
        return sum((await _counts(info, self.pack_id)).values())

    @resolved("In the order of the alphabet.")
    async def categories(self, info: Info) -> list[PromptCategory]:
        named = {name: count for name, count in (await _counts(info, self.pack_id)).items() if name}
        return [
            PromptCategory(name=name, prompt_count=named[name])
            for name in sorted(named, key=str.casefold)
        ]


@strawberry.input
class ChoiceInput:
    pack_id: strawberry.ID | None = about(
        "Deals from this pack alone. It is free if the pack is private, or has no fresh prompt.",
        default=None,
    )
    category: str | None = about("Deals from this category alone.", default=None)

    def request(self) -> Request | None:
        if self.pack_id is None and self.category is None:
            return None
        return Request(None if self.pack_id is None else pack_code_in(self.pack_id), self.category)


@strawberry.type
class PackQueries:
    @resolved("The public packs that have something to play, oldest first. No sign-in is needed.")
    async def packs(self, info: Info, first: First = None, after: After = None) -> Connection[Pack]:
        page = read_page(first, after, BY_NUMBER)
        found = await info.context.services.db.read(store.public_packs, page.after or 0, page.limit)
        return page.connection(found, lambda pack: pack.pack_id, Pack.of)

    @resolved("The pack with this code, public or private, or null. No sign-in is needed.")
    async def pack(self, info: Info, code: str) -> Pack | None:
        return await find_pack(info, _PREFIX + code)


def pack_code_in(id_: str) -> str:
    if not id_.startswith(_PREFIX):
        raise not_found("pack", "pack_id")
    return id_.removeprefix(_PREFIX)


async def find_pack(info: Info, id_: str) -> Pack | None:
    if not id_.startswith(_PREFIX):
        return None
    found = await info.context.services.db.read(store.pack_with_code, pack_code_in(id_))
    return Pack.of(found) if found else None


async def _counts(info: Info, pack_id: int) -> dict[str | None, int]:
    counts = await info.context.load(store.count_by_category, pack_id) or {}
    charge(ROW + sum(counts.values()) // ROW)
    return counts
