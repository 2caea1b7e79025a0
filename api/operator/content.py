"""Prompts and decks."""

from dataclasses import asdict
from typing import Annotated

import strawberry
from pydantic import Field, FiniteFloat, TypeAdapter

from adapters.errors import OperatorError
from api.common.fields import argument, resolved
from api.common.ids import number_in
from api.common.paging import After, Connection, First, read_page
from api.operator.content_types import BundledDecks, BundledPrompts, ContentPrompt, PromptOrder
from api.operator.context import Info, Reason, mutation
from domain.operating import bundled_prompts, decks, prompts
from domain.thinklink.operator_tools import listing

PromptId = Annotated[strawberry.ID, argument("The prompt's, such as prompt_12.")]
Idea = Annotated[str, argument("An idea's label.")]
NewName = Annotated[str, argument("The label that players will see.")]
Answer = Annotated[str, argument("An answer's text.")]
Answers = Annotated[list[str], argument("The texts of stored answers.")]
On = Annotated[bool, argument("False turns them off.")]

_BY_PLACE: TypeAdapter[listing.Place] = TypeAdapter(
    tuple[FiniteFloat, Annotated[int, Field(ge=0, lt=2**31)]]
)


def _number(id_: str) -> int:
    if number := number_in("prompt", id_):
        return number
    raise OperatorError("A prompt's id looks like prompt_12.")


async def _prompt(info: Info, id_: str) -> ContentPrompt:
    return ContentPrompt.of(await info.context.operator.db.read(listing.summarize, _number(id_)))


async def _bundled_prompts(info: Info) -> BundledPrompts:
    return BundledPrompts(
        **asdict(await info.context.operator.db.read(bundled_prompts.bundle_state))
    )


async def _bundled_decks(info: Info) -> BundledDecks:
    return BundledDecks(**asdict(await info.context.operator.db.read(decks.bundle_state)))


@strawberry.type
class Queries:
    @resolved("Every prompt, whether or not it is dealt.")
    async def prompts(
        self,
        info: Info,
        search: Annotated[str, argument("Part of the text.")] = "",
        order_by: Annotated[PromptOrder, argument("The most first.")] = PromptOrder.PLAYS,
        ascending: Annotated[bool, argument("The least first instead.")] = False,
        pack: Annotated[str | None, argument("Only those of the pack with this name.")] = None,
        first: First = None,
        after: After = None,
    ) -> Connection[ContentPrompt]:
        page, order = read_page(first, after, _BY_PLACE), listing.Order(order_by.value)
        found = await info.context.operator.db.read(
            listing.list_prompts, search, order, page.after, page.limit, pack, ascending=ascending
        )
        return page.connection(found, lambda each: each[0], lambda each: ContentPrompt.of(each[1]))

    @resolved("One prompt. An unknown id is refused.")
    async def prompt(self, info: Info, id: PromptId) -> ContentPrompt:
        return await _prompt(info, id)

    @resolved("Whether the bundled prompts are on.")
    async def bundled_prompts(self, info: Info) -> BundledPrompts:
        return await _bundled_prompts(info)

    @resolved("Whether the bundled decks are on.")
    async def bundled_decks(self, info: Info) -> BundledDecks:
        return await _bundled_decks(info)


@strawberry.type
class Mutations:
    @mutation("Rewords a prompt. Its answers stay, and open rounds keep the old text.")
    async def edit_prompt(
        self,
        info: Info,
        id: PromptId,
        text: Annotated[str, argument("It is moderated.")],
        reason: Reason,
    ) -> ContentPrompt:
        await prompts.edit_text(info.context.operator.because(reason), _number(id), text)
        return await _prompt(info, id)

    @mutation("Moves all the answers of other ideas into one.")
    async def merge_ideas(
        self,
        info: Info,
        id: PromptId,
        into: Idea,
        ideas: Annotated[list[str], argument("The labels of those that go.")],
        reason: Reason,
    ) -> ContentPrompt:
        await prompts.merge_ideas(info.context.operator.because(reason), _number(id), into, ideas)
        return await _prompt(info, id)

    @mutation("Moves answers to another idea, with their people, and approves them.")
    async def move_answers(
        self, info: Info, id: PromptId, into: Idea, answers: Answers, reason: Reason
    ) -> ContentPrompt:
        await prompts.move_answers(
            info.context.operator.because(reason), _number(id), into, answers
        )
        return await _prompt(info, id)

    @mutation("Moves answers to a new idea, with their people, and approves them.")
    async def split_idea(
        self, info: Info, id: PromptId, name: NewName, answers: Answers, reason: Reason
    ) -> ContentPrompt:
        await prompts.split_idea(info.context.operator.because(reason), _number(id), name, answers)
        return await _prompt(info, id)

    @mutation("Gives an idea another label.")
    async def rename_idea(
        self, info: Info, id: PromptId, idea: Idea, name: NewName, reason: Reason
    ) -> ContentPrompt:
        await prompts.rename_idea(info.context.operator.because(reason), _number(id), idea, name)
        return await _prompt(info, id)

    @mutation("Takes an answer out of play, even one that nobody has given yet.")
    async def ban_answer(
        self, info: Info, id: PromptId, answer: Answer, reason: Reason
    ) -> ContentPrompt:
        await prompts.ban_answer(info.context.operator.because(reason), _number(id), answer)
        return await _prompt(info, id)

    @mutation("Lifts the ban on an answer.")
    async def unban_answer(
        self, info: Info, id: PromptId, answer: Answer, reason: Reason
    ) -> ContentPrompt:
        await prompts.unban_answer(info.context.operator.because(reason), _number(id), answer)
        return await _prompt(info, id)

    @mutation("Bans every answer in an idea.")
    async def ban_idea(self, info: Info, id: PromptId, idea: Idea, reason: Reason) -> ContentPrompt:
        await prompts.ban_idea(info.context.operator.because(reason), _number(id), idea)
        return await _prompt(info, id)

    @mutation("Stops dealing a prompt. Open rounds and history stay.")
    async def retire_prompt(self, info: Info, id: PromptId, reason: Reason) -> ContentPrompt:
        await prompts.set_retired(info.context.operator.because(reason), _number(id), retired=True)
        return await _prompt(info, id)

    @mutation("Takes back a prompt's retirement.")
    async def restore_prompt(self, info: Info, id: PromptId, reason: Reason) -> ContentPrompt:
        await prompts.set_retired(info.context.operator.because(reason), _number(id), retired=False)
        return await _prompt(info, id)

    @mutation("Turns the bundled prompts off or on. Refused if no prompt would be left.")
    async def switch_bundled_prompts(self, info: Info, on: On, reason: Reason) -> BundledPrompts:
        await bundled_prompts.switch_bundled(info.context.operator.because(reason), on=on)
        return await _bundled_prompts(info)

    @mutation("Turns the bundled decks off or on. Refused if a game could not be dealt.")
    async def switch_bundled_decks(self, info: Info, on: On, reason: Reason) -> BundledDecks:
        operator = info.context.operator.because(reason)
        await operator.db.write(decks.switch_bundled, operator.author, on=on)
        return await _bundled_decks(info)
