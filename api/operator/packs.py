"""Packs."""

from dataclasses import asdict
from typing import Annotated

import strawberry

from api.common.fields import about, argument, resolved
from api.operator.context import Info, Reason, mutation
from domain.operating import packs


@strawberry.type(description="A named set of prompts.")
class ContentPack:
    name: str = about("No other pack has it, in any letter case.")
    code: str = about("Whoever has it can play the pack.")
    public: bool = about("Whether it is listed, and dealt for coins.")
    frozen: bool = about("Whether play leaves its boards as they are.")
    prompts: int = about("All that it holds.")
    dealt: int = about("Those that can be dealt.")


@strawberry.type
class Queries:
    @resolved("Every pack, oldest first.")
    async def packs(self, info: Info) -> list[ContentPack]:
        found = await info.context.operator.db.read(packs.list_packs)
        return [ContentPack(**asdict(each)) for each in found]


@strawberry.type
class Mutations:
    @mutation("Changes what is given, and leaves the rest.")
    async def change_pack(
        self,
        info: Info,
        name: Annotated[str, argument("Its name now.")],
        reason: Reason,
        new_name: Annotated[str | None, argument("Players see it.")] = None,
        public: Annotated[bool | None, argument("Going private gives it a new code.")] = None,
        frozen: Annotated[bool | None, argument("False lets it learn from paid rounds.")] = None,
        new_code: Annotated[bool, argument("Its old links stop working.")] = False,
    ) -> ContentPack:
        operator = info.context.operator.because(reason)
        change = packs.PackChange(new_name, public, frozen, new_code)
        changed = await operator.db.write(packs.change_pack, operator.author, name, change)
        return ContentPack(**asdict(changed))
