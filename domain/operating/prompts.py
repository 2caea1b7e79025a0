"""An operator's changes to prompts, checked and logged."""

from collections.abc import Callable, Sequence
from pathlib import Path

from adapters.columns import Vector
from adapters.deadline import deadline
from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.operating.operator import Author, Operator
from domain.thinklink.operator_tools import curating, inspecting, reembedding, regrouping
from domain.thinklink.operator_tools.listing import summarize
from domain.thinklink.seeding.cells import read_answer, read_label, read_prompt
from domain.thinklink.services import ThinkLink

_PROVIDER_SECONDS = 60
_MOST_GUESSES = 200
_LONGEST_GUESS = 1000


async def explain(
    operator: Operator, prompt_id: int, guess: str, earlier: list[str]
) -> inspecting.Explanation:
    if len(earlier) > _MOST_GUESSES or max(map(len, [guess, *earlier])) > _LONGEST_GUESS:
        raise OperatorError(
            f"Give at most {_MOST_GUESSES} guesses, and none over {_LONGEST_GUESS} characters."
        )
    await operator.db.read(summarize, prompt_id)  # or there is no such prompt
    async with deadline(_PROVIDER_SECONDS):
        return await inspecting.explain_guess(operator.thinklink, prompt_id, guess, earlier)


async def edit_text(operator: Operator, prompt_id: int, typed: str) -> str:
    """Returns the text as it is stored."""
    if not typed.strip():
        raise OperatorError("The new text is empty.")
    text = await _moderated(operator, "text", read_prompt(typed))
    vector = await _embed(operator, text)

    def edit(tx: Transaction) -> None:
        old = curating.set_text(tx, operator.thinklink, prompt_id, text, vector)
        operator.author.log(tx, "edit prompt", _subject(prompt_id), old=old, new=text)

    await operator.db.write(edit)
    return text


async def merge_ideas(operator: Operator, prompt_id: int, kept: str, others: Sequence[str]) -> None:
    if not others:
        raise OperatorError("Name at least one idea to merge.")
    await operator.change(
        "merge ideas",
        _subject(prompt_id),
        lambda tx: curating.merge_ideas(tx, operator.thinklink, prompt_id, kept, others),
        into=kept,
        ideas=list(others),
    )


async def move_answers(operator: Operator, prompt_id: int, idea: str, texts: Sequence[str]) -> None:
    phrases = list(map(read_answer, texts))
    await operator.change(
        "move answers",
        _subject(prompt_id),
        lambda tx: regrouping.move_answers(tx, operator.thinklink, prompt_id, phrases, idea),
        into=idea,
        answers=[each.text for each in phrases],
    )


async def split_idea(operator: Operator, prompt_id: int, name: str, texts: Sequence[str]) -> None:
    phrases = list(map(read_answer, texts))
    label = await _moderated(operator, "name", read_label("idea", name))
    await operator.change(
        "split idea",
        _subject(prompt_id),
        lambda tx: regrouping.split_idea(tx, operator.thinklink, prompt_id, phrases, label),
        into=label,
        answers=[each.text for each in phrases],
    )


async def rename_idea(operator: Operator, prompt_id: int, old: str, new: str) -> str:
    """Returns the name as it is stored."""
    label = await _moderated(operator, "name", read_label("idea", new))
    await operator.change(
        "rename idea",
        _subject(prompt_id),
        lambda tx: curating.rename_idea(tx, operator.thinklink, prompt_id, old, label),
        old=old,
        new=label,
    )
    return label


async def ban_answer(operator: Operator, prompt_id: int, text: str) -> bool:
    """False if nobody had given it yet."""
    phrase = read_answer(text)
    vector = await _embed(operator, phrase.key)
    return await operator.change(
        "ban answer",
        _subject(prompt_id),
        lambda tx: curating.ban_answer(tx, operator.thinklink, prompt_id, phrase, vector),
        answer=phrase.text,
    )


async def unban_answer(operator: Operator, prompt_id: int, text: str) -> None:
    phrase = read_answer(text)
    await operator.change(
        "unban answer",
        _subject(prompt_id),
        lambda tx: curating.lift_ban(tx, operator.thinklink, prompt_id, phrase),
        answer=phrase.text,
    )


async def ban_idea(operator: Operator, prompt_id: int, idea: str) -> int:
    """Returns how many answers it has."""
    return await operator.change(
        "ban idea",
        _subject(prompt_id),
        lambda tx: curating.ban_idea(tx, operator.thinklink, prompt_id, idea),
        idea=idea,
    )


async def set_retired(operator: Operator, prompt_id: int, *, retired: bool) -> None:
    await operator.change(
        "retire prompt" if retired else "restore prompt",
        _subject(prompt_id),
        lambda tx: curating.set_retired(tx, operator.thinklink, prompt_id, retired=retired),
    )


def import_logger(author: Author, paths: Sequence[Path]) -> Callable[[Transaction, int], None]:
    """For `import_seeds`, which changes each prompt in a transaction of its own."""
    files = [path.name for path in paths] or "bundled"
    return lambda tx, prompt_id: author.log(tx, "import prompt", _subject(prompt_id), files=files)


async def reembed(
    game: ThinkLink,
    author: Author,
    prompt_ids: list[int],
    advance: Callable[[], object],
    *,
    end_rounds: bool,
) -> None:
    def log(tx: Transaction, prompt_id: int) -> None:
        details = {"model": game.embeddings.model, "end_rounds": end_rounds}
        author.log(tx, "reembed prompt", _subject(prompt_id), **details)

    await reembedding.reembed(game, prompt_ids, advance, end_rounds=end_rounds, changed=log)


def _subject(prompt_id: int) -> str:
    return f"prompt_{prompt_id}"


async def _moderated(operator: Operator, what: str, text: str | None) -> str:
    async with deadline(_PROVIDER_SECONDS):
        if text is None or await operator.thinklink.moderation.abusive([text]):
            raise OperatorError(f"The new {what} is empty, or moderation refused it.")
    return text


async def _embed(operator: Operator, text: str) -> Vector:
    async with deadline(_PROVIDER_SECONDS):
        return (await operator.thinklink.embeddings.of([text]))[text]
