"""The judge, and what it says."""

from collections.abc import Iterable
from enum import Enum
from typing import Self

import strawberry

from api.common.context import Info
from api.common.fields import about, member
from api.common.ids import Cached, global_id
from domain.categories.judge import verdicts
from domain.categories.judge.names import plain_name

_ADVICE = {
    True: "Any category with a clear meaning will work, playful ones too: things you can crack.",
    False: "Plain kinds of thing work best: birds, kitchen tools, things made of wood. "
    "This judge often misses wordplay, idioms and names.",
}


@strawberry.enum(description="Where the judge runs.")
class JudgeKind(Enum):
    LOCAL = member("local", "A small model inside the server, or its workers.")
    OLLAMA = member("ollama", "A chat model at Ollama.")
    OPENAI = member("openai", "A chat model at a server that speaks OpenAI's API.")


@strawberry.enum(description="Whether the judge can answer yet.")
class JudgeStatus(Enum):
    IDLE = member("idle", "The model is not loaded. `prepareJudge` or a new game loads it.")
    LOADING = member("loading", "It is being fetched or opened.")
    READY = member("ready", "Games can start.")
    FAILED = member("failed", "It failed to load, or no worker holds it. Wake it again in 30 s.")


@strawberry.type(description="What decides whether words fit a category.")
class Judge(Cached):
    kind: JudgeKind = about("Where it runs.")
    name: str = about('For the player, as it stands in a sentence: "the built-in judge", say.')
    model: str = about("The model's own name.")
    creative: bool = about('Whether to trust it with categories such as "things you can crack".')
    advice: str = about("For the player: what kind of category will work.")
    status: JudgeStatus = about("A chat model is ready once it has been tried, even if it failed.")
    progress: float = about("From 0 to 1, while it loads.")

    @classmethod
    def of(cls, info: Info) -> Self:
        model = info.context.runtime.categories.shared.judge.model
        return cls(
            id=global_id("judge", "categories"),
            kind=JudgeKind[info.context.services.settings.judge.upper()],
            name=plain_name(model.name),
            model=model.name,
            creative=model.is_creative,
            advice=_ADVICE[model.is_creative],
            status=JudgeStatus[model.readiness.name],
            progress=model.progress,
        )


@strawberry.type(description="Whether one word fits.")
class WordVerdict:
    word: str = about("In lower case.")
    fits: bool = about("Every player gets the same answer for this word and category.")
    unsure: bool = about("Whether the judge could not tell. `fits` is then false.")
    reason: str | None = about("Why not. Null if it fits.")


@strawberry.type(description="The judge's answer about one category and some words.")
class Verdict:
    category: str = about("In lower case.")
    words: list[WordVerdict] = about("In the order given.")
    accepted: bool = about("Whether every word fits.")
    unsure: bool = about("Whether the judge could not tell of some word, and ruled none out.")
    excused: bool = about(
        "Whether that doubt made the move free. It does not once `doubtsLeft` is 0, or if the same "
        "move has a word that does not fit."
    )
    reason: str | None = about("Why not, as plain text. Null if accepted.")
    tightness: int | None = about("From 1 (broad) to 5. It may be null where it scores nothing.")
    judge: str = about('The name of the model that decided, "deck" or "operator".')
    judge_name: str = about('The same, for the player: "the word lists", say.')

    @classmethod
    def of(cls, verdict: verdicts.Verdict) -> Self:
        return cls(
            category=verdict.category,
            words=[
                WordVerdict(
                    word=each.word, fits=each.fits, unsure=each.unsure, reason=each.reason or None
                )
                for each in verdict.findings
            ],
            accepted=verdict.accepted,
            unsure=verdict.fit is verdicts.Fit.UNSURE,
            excused=verdict.excused,
            reason=verdict.reason,
            tightness=verdict.tightness,
            judge=verdict.judge,
            judge_name=plain_name(verdict.judge),
        )

    @classmethod
    def all_of(cls, several: Iterable[verdicts.Verdict]) -> list[Self]:
        return list(map(cls.of, several))
