"""The prompts, without their answers."""

from typing import Annotated, Self

import strawberry

from api.common.context import Info
from api.common.fields import about, argument, resolved
from api.common.ids import Node, global_id
from api.common.paging import BY_NUMBER, After, Connection, First, read_page
from api.common.texts import cut_texts
from domain.thinklink.corpus.prompts import PromptCard, search_prompts


@strawberry.type(description="A question put to the crowd.")
class Prompt(Node):
    text: str = about('Such as "Name something people forget at home".')
    category: str | None = about("Its subject, if the operator gave one.")

    @classmethod
    def of(cls, card: PromptCard) -> Self:
        return cls(id=global_id("prompt", card.id), text=card.text, category=card.category)


@strawberry.type
class PromptQueries:
    @resolved("The prompts of public packs, oldest first. No sign-in is needed.")
    async def prompts(
        self,
        info: Info,
        search: Annotated[str | None, argument("Text to look for, in any letter case.")] = None,
        first: First = None,
        after: After = None,
    ) -> Connection[Prompt]:
        search = cut_texts(search)
        page = read_page(first, after, BY_NUMBER)
        db = info.context.services.db
        cards = await db.read(search_prompts, search or "", page.after or 0, page.limit)
        return page.connection(cards, lambda card: card.id, Prompt.of)
