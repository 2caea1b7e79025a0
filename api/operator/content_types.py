"""Prompts and decks, as an operator sees them."""

from dataclasses import asdict
from enum import Enum
from typing import Annotated, Self

import strawberry

from api.common.fields import about, argument, member, resolved
from api.common.ids import global_id
from api.operator.context import Info
from domain.operating import prompts
from domain.thinklink.operator_tools import inspecting, listing


@strawberry.enum(description="What to sort prompts by.")
class PromptOrder(Enum):
    PLAYS = member("plays", "Paid rounds.")
    COVERAGE = member("coverage", "Mean coverage. Prompts with no plays go last.")
    STRIKES = member("strikes", "Mean strikes. Prompts with no plays go last.")
    REPORTS = member("reports", "Reports.")


@strawberry.type(description="One wording of an idea.")
class PromptAnswer:
    text: str = about("As it is stored.")
    status: str = about('"active", "waiting", "pruned" or "banned".')
    approved: bool = about("Whether players may see it.")
    players: int = about("The people who gave it, in a survey or in play.")
    votes: int = about("Those of them who gave it in play.")
    shows: int = about("The paid rounds in which it was active.")
    matches: int = about("The guesses that matched it.")


@strawberry.type(description="Answers that mean the same.")
class PromptIdea:
    label: str = about("No other idea of the prompt has it.")
    share: float | None = about("Of the board, from 0 to 1. Null off the board.")
    answers: list[PromptAnswer] = about("The most given first.")


@strawberry.type(description="A stored answer that is near a guess.")
class GuessNeighbor:
    answer: str = about("Its text.")
    idea: str = about("Its idea's label.")
    similarity: float = about("The cosine between the two.")
    score: float = about("What the thresholds are compared with.")


@strawberry.type(description="What a guess would get today.")
class GuessExplanation:
    verdict: str = about("An outcome such as HIT, or the code of a refusal.")
    reason: str = about("The rule that decides.")
    score: float | None = about("For the nearest answer. Null if it was refused unweighed.")
    similarity_to_prompt: float | None = about("A cosine. Null like `score`.")
    nearest: list[GuessNeighbor] = about("The nearest first.")


@strawberry.type(description="A prompt, with how it has played.")
class ContentPrompt:
    number: strawberry.Private[int]
    id: strawberry.ID = about("As in the public schema.")
    text: str = about("What new rounds ask.")
    pack: str = about("The name of its pack.")
    category: str | None = about("From its seed file.")
    state: str = about('"dealt", "retired", "turned off" or "too few ideas".')
    plays: int = about("Paid rounds, counted a few seconds after they end.")
    mean_coverage: float | None = about("From 0 to 1. Null with no plays.")
    mean_strikes: float | None = about("In a round. Null with no plays.")
    reports: int = about("Of its verdicts, ever.")

    @classmethod
    def of(cls, summary: listing.PromptSummary) -> Self:
        values = asdict(summary)
        values.update(id=global_id("prompt", summary.id), number=summary.id)
        return cls(**values)

    @resolved("The heaviest first.")
    async def ideas(self, info: Info) -> list[PromptIdea]:
        game = info.context.operator.thinklink
        sheet = await game.db.read(inspecting.describe_prompt, game, self.number)
        return [
            PromptIdea(
                label=idea.label,
                share=idea.share,
                answers=[PromptAnswer(**asdict(each)) for each in idea.answers],
            )
            for idea in sheet.ideas
        ]

    @resolved("Says what a guess would get, and why. It stores nothing.")
    async def explain(
        self,
        info: Info,
        guess: Annotated[str, argument("As a player would type it.")],
        after: Annotated[list[str] | None, argument("Earlier guesses in the round.")] = None,
    ) -> GuessExplanation:
        found = await prompts.explain(info.context.operator, self.number, guess, after or [])
        values = asdict(found)
        values["nearest"] = [GuessNeighbor(**each) for each in values["nearest"]]
        return GuessExplanation(**values)


@strawberry.type(description="The prompts that came with the server.")
class BundledPrompts:
    on: bool = about("Whether they are dealt.")
    dealt: int = about("How many prompts can be dealt now, your own included.")


@strawberry.type(description="The decks that came with the server.")
class BundledDecks:
    on: bool = about("Whether boards are dealt from them. They judge moves either way.")
    own_categories: int = about("Imported or generated, and large enough to deal.")
    own_pairs: int = about("Imported Bridge pairs.")
