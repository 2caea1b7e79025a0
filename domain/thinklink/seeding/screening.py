"""The checks on a seed that need the dictionary or a provider."""

from dataclasses import dataclass

from adapters.columns import Vector
from adapters.deadline import deadline
from adapters.moderation.local import ENGLISH
from domain.common.refusals import Refusal
from domain.thinklink.corpus.tables import AnswerStatus
from domain.thinklink.seeding.report import Report
from domain.thinklink.seeding.seeds import SeedAnswer, SeedPrompt
from domain.thinklink.services import ThinkLink
from domain.words.phrases import stray_characters
from domain.words.symbols import has_topic

_SECONDS_A_PROMPT = 120
_MODERATED = "Moderation refused it."


@dataclass(frozen=True)
class Screened:
    prompt: SeedPrompt
    vector: Vector
    answers: list[tuple[SeedAnswer, Vector]]


async def screen(
    game: ThinkLink, prompt: SeedPrompt, report: Report, *, strict: bool, is_bundled: bool = False
) -> Screened | None:
    answers = await _moderate(game, prompt, report, is_bundled=is_bundled)
    if answers is None:
        return None
    async with deadline(_SECONDS_A_PROMPT):
        vectors = await game.embeddings.of([prompt.text, *(each.phrase.key for each in answers)])
    prompt_vector = vectors[prompt.text]
    # An idea is as near the prompt as its nearest answer, so "famished" is as near as "hungry".
    nearness: dict[str, float] = {}
    for answer in answers:
        idea = answer.idea or answer.phrase.key
        similarity = float(prompt_vector @ vectors[answer.phrase.key])
        similarity = similarity if has_topic(answer.phrase, prompt.text) else 1
        nearness[idea] = max(nearness.get(idea, -1), similarity)
    accepted = []
    for answer in answers:
        vector = vectors[answer.phrase.key]
        doubt = _doubt(game, answer, nearness[answer.idea or answer.phrase.key])
        if doubt:
            (report.refuse if strict else report.warn)(answer.place, answer.phrase.text, doubt)
        if not (doubt and strict):
            accepted.append((answer, vector))
    return Screened(prompt, prompt_vector, accepted)


async def _moderate(
    game: ThinkLink, prompt: SeedPrompt, report: Report, *, is_bundled: bool
) -> list[SeedAnswer] | None:
    heading = {prompt.text, prompt.category or prompt.text}
    # A banned answer never plays, and refusing it would forget the ban.
    shown = {
        answer: {answer.phrase.spelling, answer.idea or answer.phrase.spelling}
        # Its spelling leaves out the signs with which a word can be masked.
        | ({answer.phrase.text} if stray_characters(answer.phrase.text) else set())
        for answer in prompt.answers.values()
        if answer.status is not AnswerStatus.BANNED
    }
    texts = heading.union(*shown.values())
    if (
        is_bundled
    ):  # sent to OpenAI, they would use up its rate limit just as the first players come
        abusive = {text for text in texts if game.moderation.local.is_abusive(text, ENGLISH)}
    else:
        abusive = await game.moderation.abusive_in_file(texts)
    if heading & abusive:
        for place in prompt.places:
            report.refuse(place, prompt.text, "Moderation refused the prompt or its category.")
        return None
    clean = []
    for answer in prompt.answers.values():
        if abusive.isdisjoint(shown.get(answer, ())):
            clean.append(answer)
        else:
            report.refuse(answer.place, answer.phrase.text, _MODERATED)
    return clean


def _doubt(game: ThinkLink, answer: SeedAnswer, similarity_to_prompt: float) -> str | None:
    try:
        game.dictionary.check(answer.phrase)
    except Refusal as refusal:
        return refusal.message
    if similarity_to_prompt < game.rules.topic_threshold:
        return f"Seems off topic: its similarity to the prompt is {similarity_to_prompt:.2f}."
    return None
