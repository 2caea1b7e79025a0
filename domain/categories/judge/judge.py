"""From a game's question to a verdict: first the guards, then operators, decks and model."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from domain.categories.decks.deck import Deck
from domain.categories.judge.decoys import draw_decoys
from domain.categories.judge.model import (
    BROAD_NAMES,
    DECOYS,
    DECOYS_ALLOWED,
    OTHER_NAMES,
    TERMS_IN_USE,
    AskModel,
    Model,
    ModelReply,
    ModelRequest,
)
from domain.categories.judge.overrulings import OPERATOR, Overrulings, keys_of, ruling_on
from domain.categories.judge.own_words import check_own_word, unlisted_compound
from domain.categories.judge.second_opinion import SecondOpinion
from domain.categories.judge.verdicts import (
    DECK,
    LOOSEST,
    TIGHTEST,
    Finding,
    Fit,
    Question,
    Verdict,
    finding,
)
from domain.categories.paraphrases import say_the_same, telling_words
from domain.categories.triviality import (
    flaw_in,
    is_catch_all,
    is_near_universal,
    named_words,
    names_word,
    too_broad,
    without_word,
)
from domain.categories.wording import name_key, spells_out
from domain.common.refusals import Code, Refusal
from domain.services import Services

_FIRST_DECOYS = 2  # where the model has already found the name narrow enough
_SURE_GROUP = 4  # words; fewer share a deck category by chance
_NO_TERM = "gravel sonnet"  # a model that takes this for a term is not believed
_TOPIC = 2  # the tightness of a name such as "geometry"
_NARROW = 4  # that of "birds"
_MOST_WORDS = 0.75  # the share that must fit a paraphrase, since a model slips on a few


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
        """One move's questions. It refuses unfair or abusive text before it judges any."""
        for question in questions:
            await self._screen(question, deck)
        for asked in self.model.passes(questions):
            verdicts = await asyncio.gather(*(self._rule(each, deck) for each in asked))
            if not all(verdict.accepted for verdict in verdicts):
                break
        return tuple(verdicts)

    async def _rule(self, question: Question, deck: Deck) -> Verdict:
        """The category that is sought fits all its words, and no other is rated as high."""
        verdict = await self._decide(question, deck)
        if question.sought is None:
            return verdict
        if not await self._is_other_name(verdict, question.sought, deck):
            return verdict.but(tightness=verdict.tightness and min(verdict.tightness, TIGHTEST - 1))
        findings = tuple(
            each if each.fits else finding(verdict.category, each.word, DECK, Fit.YES)
            for each in verdict.findings
        )
        return verdict.but(findings=findings, tightness=TIGHTEST, is_sought=True)

    async def _is_other_name(self, verdict: Verdict, sought: str, deck: Deck) -> bool:
        name, known = verdict.category, deck.named(verdict.category)
        if name_key(name) == name_key(sought):
            return True
        if sum(each.fits for each in verdict.findings) < _MOST_WORDS * len(verdict.words):
            return False
        # The decks list topics among their aliases, and a model takes "aviation" for "aircraft".
        tightness = verdict.tightness or await self._rate(name, deck)
        behind = await self._rate(sought, deck) - tightness
        is_part = telling_words(name) < telling_words(sought)  # as "ice cream" is of its flavors
        if tightness == LOOSEST or (tightness <= _TOPIC and behind > 0) or (is_part and behind > 1):
            return False
        if known is deck.named(sought) if known else say_the_same(name, sought):
            return True
        asked = OTHER_NAMES + sought
        return not is_part and await self._among(asked, [name, _NO_TERM], deck) == {name}

    async def _rate(self, category: str, deck: Deck) -> int:
        return (await self._ask(ModelRequest(category, (), True, deck))).tightness or LOOSEST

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
        is_vetted = known and (say_the_same(category, known.name) or (words and not unknown))
        is_suspect = question.typed == "category" and not is_vetted
        needs_decoys = is_suspect and await self._needs_decoys(question, deck)
        decoys = draw_decoys(category) if needs_decoys else ()
        blank = ModelRequest(category, (), rated=False, deck=deck, helped=self.helped)

        about = replace(blank, words=unknown)
        others = tuple(decoy for decoy in decoys if decoy not in words)
        told = await self._ask(self.model.first_request(about, others, rated=question.rated))
        found |= told.findings
        if self.second_opinion:
            found |= await self.second_opinion.settle(blank, [found[w] for w in words], others)
        verdict = Verdict(category=category, key=key, findings=tuple(found[word] for word in words))
        if not verdict.accepted:
            return verdict
        is_broad = question.may_be_broad and await self._is_named_broadly(category, deck)
        if is_broad or await self._fits_too_many(blank, decoys, found):
            if question.may_be_broad:
                return verdict.but(tightness=LOOSEST)
            raise too_broad(category)
        if not question.rated:
            return verdict
        tightness = told.tightness or (await self._ask(replace(blank, rated=True))).tightness
        return verdict.but(tightness=tightness)

    async def _needs_decoys(self, question: Question, deck: Deck) -> bool:
        if not self.model.spots_broad_names or question.may_be_broad:
            return True
        is_group = _make_a_group(question.words, deck)
        return not is_group or await self._is_named_broadly(question.category, deck)

    async def _screen(self, question: Question, deck: Deck) -> None:
        """The checks on what a player typed, before any word is judged."""
        category = question.category
        if question.typed is None:
            return
        texts = question.words if question.typed == "word" else [category]
        if await self.services.moderation.abusive(texts):
            raise Refusal(Code.MODERATED, "Keep it friendly.", field=question.typed)
        if question.typed == "word":
            for word in question.words:
                await self._check_word(word, category, deck)
        else:
            await self._check_name(question, deck)

    async def _check_word(self, word: str, category: str, deck: Deck) -> None:
        dictionary = self.services.dictionary
        # On a thread, since the first use reads the list of compounds.
        spaced = await asyncio.to_thread(unlisted_compound, word, deck, dictionary)
        is_term = spaced is not None and await self._among(
            TERMS_IN_USE, [spaced, _NO_TERM], deck
        ) == {spaced}
        await asyncio.to_thread(check_own_word, word, category, deck, dictionary, is_term=is_term)

    async def _check_name(self, question: Question, deck: Deck) -> None:
        category, words = question.category, question.words
        if flaw := await asyncio.to_thread(
            flaw_in, category, (), deck, may_be_broad=question.may_be_broad
        ):
            raise flaw
        # A word on its own could be given a tight name just by naming it.
        if question.rated and len(words) == 1 and spells_out(category, words[0]):
            raise names_word(category, words[0])
        if (named := named_words(category, words)) and not (
            len(named) == 1 < len(words) and await self._fits_the_rest(category, named[0], deck)
        ):
            raise names_word(category, named[0])
        if question.may_be_broad:
            return
        # The model takes some fair names for broad ones, so for a real group the decoys decide.
        if is_near_universal(category, deck) or (
            not _make_a_group(words, deck) and await self._is_named_broadly(category, deck)
        ):
            raise too_broad(category)

    async def _fits_the_rest(self, category: str, word: str, deck: Deck) -> bool:
        """Models accept any word that a name spells out. Coffee is a drink, but oak no vehicle."""
        rest = without_word(category, word)
        if await self._is_named_broadly(rest, deck):
            return False
        return (await self._decide(Question(rest, (word,), typed=None), deck)).accepted

    async def _is_named_broadly(self, category: str, deck: Deck) -> bool:
        if is_near_universal(category, deck):
            return True
        may_be = self.model.spots_broad_names and not deck.named(category)
        if not (may_be and await self._among(BROAD_NAMES, [category], deck)):
            return False
        return await self._rate(category, deck) < _NARROW  # a second reading of the same name

    async def _among(self, category: str, texts: Sequence[str], deck: Deck) -> set[str]:
        asked = ModelRequest(category, tuple(sorted({*texts})), False, deck, helped=False)
        return {text for text, each in (await self._ask(asked)).findings.items() if each.fits}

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
        fitting = 0
        first = _FIRST_DECOYS if self.model.spots_broad_names else DECOYS - DECOYS_ALLOWED
        for batch in decoys[:first], decoys[first:]:
            unasked = tuple(sorted(set(batch) - set(known)))
            found = {**known, **(await self._ask(replace(blank, words=unasked))).findings}
            fitting += sum(found[word].fits for word in batch)
            if not fitting:
                break
        return fitting > DECOYS_ALLOWED

    async def _ask(self, request: ModelRequest) -> ModelReply:
        is_empty = not (request.words or request.rated)
        return ModelReply({}, None) if is_empty else await self.ask_model(request)


def _make_a_group(words: Sequence[str], deck: Deck) -> bool:
    """Such words need no trick, so a name that admits anything gains them nothing."""
    shared = (set(deck.categories_of(word)) for word in words)
    return len(words) >= _SURE_GROUP and bool(set.intersection(*shared))
