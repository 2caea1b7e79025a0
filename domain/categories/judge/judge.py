"""From a game's question to a verdict: first the guards, then operators, decks and model."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random

from domain.categories.decks.deck import Deck
from domain.categories.decks.files import bundled_deck
from domain.categories.judge.model import (
    DECOYS,
    DECOYS_ALLOWED,
    AskModel,
    Model,
    ModelReply,
    ModelRequest,
)
from domain.categories.judge.overrulings import OPERATOR, Overrulings, keys_of, ruling_on
from domain.categories.judge.own_words import check_own_word
from domain.categories.judge.second_opinion import SecondOpinion
from domain.categories.judge.verdicts import DECK, LOOSEST, Finding, Fit, Question, Verdict, finding
from domain.categories.triviality import flaw_in, is_catch_all, too_broad
from domain.categories.wording import name_key, spelling, spells_out
from domain.common.refusals import Code, Refusal
from domain.services import Services


@dataclass(frozen=True)
class Judge:
    services: Services
    model: Model
    ask_model: AskModel  # the model itself, or its stored verdicts for one move
    helped: bool = True  # whether the decks answer where they can
    overrulings: Overrulings = field(default_factory=dict)
    second_opinion: SecondOpinion | None = None

    async def rule(self, question: Question, deck: Deck) -> Verdict:
        [verdict] = await self.rule_together([question], deck)
        return verdict

    async def rule_together(self, questions: Sequence[Question], deck: Deck) -> tuple[Verdict, ...]:
        """One move's questions. It refuses unfair or abusive text before any model is paid."""
        for question in questions:
            await self._screen(question, deck)
        for asked in self.model.passes(questions):
            verdicts = await asyncio.gather(*(self._decide(each, deck) for each in asked))
            if not all(verdict.accepted for verdict in verdicts):
                break
        return tuple(verdicts)

    async def _decide(self, question: Question, deck: Deck) -> Verdict:
        category, words = question.category, question.words
        known = deck.named(category) if self.helped else None
        key = name_key(known.name if known else category)
        if question.may_be_broad and is_catch_all(category):
            everything = tuple(finding(category, word, DECK, Fit.YES) for word in words)
            return Verdict(category=category, key=key, findings=everything, tightness=LOOSEST)

        found = self._from_decks(question, deck) | self._from_operators(question, deck)
        unknown = tuple(sorted(set(words) - set(found)))
        # The decks vouch for their own words, but an alias such as "elements" may admit anything.
        is_vetted = known and not unknown and (words or key == name_key(category))
        decoys = (
            draw_decoys(category, words) if question.typed == "category" and not is_vetted else ()
        )
        blank = ModelRequest(category, (), rated=False, deck=deck, helped=self.helped)

        about = replace(blank, words=unknown)
        told = await self._ask(self.model.first_request(about, decoys, rated=question.rated))
        found |= told.findings
        if self.second_opinion:
            found |= await self.second_opinion.settle(blank, [found[w] for w in words], decoys)
        verdict = Verdict(category=category, key=key, findings=tuple(found[word] for word in words))
        if not verdict.accepted:
            return verdict
        if await self._fits_too_many(blank, decoys, found):
            if question.may_be_broad:
                return verdict.but(tightness=LOOSEST)
            raise too_broad(category)
        if not question.rated:
            return verdict
        tightness = told.tightness or (await self._ask(replace(blank, rated=True))).tightness
        return verdict.but(tightness=tightness)

    async def _screen(self, question: Question, deck: Deck) -> None:
        """The checks that need no judge."""
        category = question.category
        if question.typed is None:
            return
        texts = question.words if question.typed == "word" else [category]
        if await self.services.moderation.abusive(texts):
            raise Refusal(Code.MODERATED, "Keep it friendly.", field=question.typed)
        if question.typed == "word":
            for word in question.words:
                # On a thread, since the first use reads the list of compounds.
                await asyncio.to_thread(
                    check_own_word, word, category, deck, self.services.dictionary
                )
        elif flaw := flaw_in(category, question.words, deck, may_be_broad=question.may_be_broad):
            raise flaw

    def _from_decks(self, question: Question, deck: Deck) -> dict[str, Finding]:
        category = question.category
        return {
            word: finding(category, word, DECK, Fit.of(fits))
            for word in question.words
            if self.helped and (fits := deck.answer(category, word)) is not None
        }

    def _from_operators(self, question: Question, deck: Deck) -> dict[str, Finding]:
        category, keys = question.category, keys_of(question.category, deck)
        return {
            word: finding(category, word, OPERATOR, Fit.of(fits))
            for word in question.words
            if (fits := ruling_on(self.overrulings, keys, word)) is not None
        }

    async def _fits_too_many(
        self, blank: ModelRequest, decoys: tuple[str, ...], known: Mapping[str, Finding]
    ) -> bool:
        fitting, enough = 0, DECOYS - DECOYS_ALLOWED
        for batch in decoys[:enough], decoys[enough:]:
            unasked = tuple(sorted(set(batch) - set(known)))
            found = {**known, **(await self._ask(replace(blank, words=unasked))).findings}
            fitting += sum(found[word].fits for word in batch)
            if not fitting:  # the rest are too few to tip it
                break
        return fitting > DECOYS_ALLOWED

    async def _ask(self, request: ModelRequest) -> ModelReply:
        is_empty = not (request.words or request.rated)
        return ModelReply({}, None) if is_empty else await self.ask_model(request)


def draw_decoys(category: str, words: tuple[str, ...]) -> tuple[str, ...]:
    """Each from another theme. Neither an import nor a change of words gives a fresh draw."""
    random, taken = Random(name_key(category)), set(map(spelling, words))  # noqa: S311
    decoys = []
    for theme in random.sample(_themes(), DECOYS):
        candidates = random.sample(theme, 25)
        decoy = next(
            w for w in candidates if spelling(w) not in taken and not spells_out(category, w)
        )
        taken.add(spelling(decoy))
        decoys.append(decoy)
    return tuple(decoys)


@cache
def _themes() -> list[list[str]]:
    by_theme: dict[str, set[str]] = {}
    for each in bundled_deck().dealt.categories:
        by_theme.setdefault(each.theme, set()).update(each.words)
    return [sorted(by_theme[theme]) for theme in sorted(by_theme)]
