"""From a game's question to a verdict: first the guards, then the decks, then the model."""

from dataclasses import dataclass
from functools import cache
from random import Random

from domain.categories.decks.deck import Deck
from domain.categories.decks.files import bundled_deck
from domain.categories.judging.models import Assessment, Assessor, Inquiry, Model
from domain.categories.judging.own_words import check_own_word
from domain.categories.judging.triviality import TOO_BROAD, flaw_in, is_catch_all
from domain.categories.judging.verdicts import DECK, LOOSEST, Question, Verdict, finding
from domain.categories.wording import name_key, names, spelling
from domain.refusals import Code, Refusal
from domain.services import Services

DECOYS = 8
DECOYS_ALLOWED = 3


@dataclass(frozen=True)
class Judge:
    services: Services
    model: Model
    assessor: Assessor  # the model itself, or its precedents
    helped: bool = True  # whether the decks answer where they can

    async def rule(self, question: Question, deck: Deck) -> Verdict:
        """Refuses unfair or abusive text, at no cost to the player."""
        await self.screen(question, deck)
        category, words = question.category, question.words
        known = deck.named(category) if self.helped else None
        key = name_key(known.name if known else category)
        if question.may_be_broad and is_catch_all(category):
            everything = tuple(finding(category, word, DECK, fits=True) for word in words)
            return Verdict(category=category, key=key, findings=everything, tightness=LOOSEST)

        answers = {word: deck.answer(category, word) for word in words if self.helped}
        found = {
            word: finding(category, word, DECK, fits=fits)
            for word, fits in answers.items()
            if fits is not None
        }
        decoys = draw_decoys(category, words) if question.typed == "category" and not known else []

        async def ask(about: list[str], *, rated: bool = False) -> Assessment:
            unknown = tuple(sorted(word for word in about if word not in found))
            if not (unknown or rated):
                return Assessment({}, None)
            told = await self.assessor.assess(Inquiry(category, unknown, rated, deck, self.helped))
            found.update(told.findings)
            return told

        # A chat model is paid by the call, and must not know which words are decoys. The local
        # one is paid by the word, so it is asked no more than the outcome needs.
        at_once = self.model.is_chat
        told = await ask(
            [*words, *decoys] if at_once else [*words], rated=at_once and question.rated
        )
        verdict = Verdict(category=category, key=key, findings=tuple(found[word] for word in words))
        if not verdict.accepted:
            return verdict
        enough = decoys[: DECOYS - DECOYS_ALLOWED]
        await ask(enough)
        if any(found[word].fits for word in enough):
            await ask(decoys)
        if sum(found[word].fits for word in decoys if word in found) > DECOYS_ALLOWED:
            if question.may_be_broad:
                return verdict.but(tightness=LOOSEST)
            raise _trivial(category, TOO_BROAD)
        if not question.rated:
            return verdict
        return verdict.but(tightness=told.tightness or (await ask([], rated=True)).tightness)

    async def screen(self, question: Question, deck: Deck) -> None:
        """The checks that need no judge."""
        category = question.category
        if question.typed is None:
            return
        texts = question.words if question.typed == "word" else [category]
        if await self.services.moderation.abusive(texts):
            raise Refusal(Code.MODERATED, "Keep it friendly.", field=question.typed)
        if question.typed == "word":
            for word in question.words:
                check_own_word(word, category, deck, self.services.dictionary)
        elif flaw := flaw_in(category, question.words, deck):
            raise _trivial(category, flaw)
        elif is_catch_all(category) and not question.may_be_broad:
            raise _trivial(category, TOO_BROAD)


def draw_decoys(category: str, words: tuple[str, ...]) -> list[str]:
    """Each from another theme. Neither an import nor a change of words gives a fresh draw."""
    random, taken = Random(name_key(category)), set(map(spelling, words))  # noqa: S311
    decoys = []
    for theme in random.sample(_themes(), DECOYS):
        candidates = random.sample(theme, 25)
        decoy = next(w for w in candidates if spelling(w) not in taken and not names(category, w))
        taken.add(spelling(decoy))
        decoys.append(decoy)
    return decoys


@cache
def _themes() -> list[list[str]]:
    by_theme: dict[str, set[str]] = {}
    for each in bundled_deck().categories:
        by_theme.setdefault(each.theme, set()).update(each.words)
    return [sorted(by_theme[theme]) for theme in sorted(by_theme)]


def _trivial(category: str, flaw: str) -> Refusal:
    return Refusal(Code.TRIVIAL_CATEGORY, f'"{category}" will not do. {flaw}', field="category")
