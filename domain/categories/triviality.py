"""Categories that could be told to win nothing from their wording alone."""

import re
from collections.abc import Collection, Iterator
from functools import partial

from domain.categories.compounds import is_idiom, is_spaced_compound
from domain.categories.decks.deck import Deck
from domain.categories.wording import name_key, nouns, spells_out
from domain.common.refusals import Code, Refusal
from domain.words.phrases import lemma
from domain.words.thesaurus import are_opposite
from domain.words.tokens import word_set
from domain.words.word_classes import is_adjective, is_verb
from domain.words.word_forms import split_words

_refusal = partial(Refusal, field="category")

_CATCH_ALL = re.compile(
    r"((some|any|every|random|common|english|real|ordinary|everyday|just) )*"
    r"(thing|anything|everything|word|noun|concept|entity|term|whatever)"
    r"( exist| in (english|dictionary)| on board| on this \w+)?"
)
# A name that is made of these alone fits most of the words on any board.
_VAGUE = word_set(
    "thing noun word entity article artifact good product commodity possession belonging physical "
    "concrete tangible material solid real actual visible inanimate lifeless nonliving artificial "
    "manmade manufacture everyday ordinary common normal familiar general generic random various "
    "miscellaneous useful countable singular english 3d touch see buy own use carry move "
    "find name describe imagine think know sell exist make man human people person world earth "
    "universe life matter atom mass sale you we i can could be have of in on by for about some "
    "any all and"
)
# It must have one of these too, since "materials" and "people" are kinds.
_VAGUE_HEADS = word_set(
    "thing noun word entity article artifact good product commodity possession belonging"
)
# Vague only when a person does it: "things that hold things" are containers.
_HANDLED = re.compile(r"\b(you|we|i|people) (can |could )?(hold|lift|grab|pick up)\b")
_NEGATED = re.compile(
    r"(?:thing |anything |everything )?(?:you )?"
    r"(?:(?:do |can )?not|non|no|never|arent|isnt|dont|doesnt|cant|cannot|without|with no|but|"
    r"except|other than) (\w+)(?: thing)?"
)
_LISTING = re.compile(r"[;|\\]|(?<!\+)\+(?!\+)|[a-z]{3} ?/|/ ?[a-z]{3}")  # not C++ or AC/DC
_COMMA = re.compile(r"(?<!\d),|,(?!\d{3})")
_OR = re.compile(r"\b([o0]r|nor|either)\b")
_PLACE = r"(in|on|at|near|by|around|under|over|above|below|inside|outside|before|after|to|from)"
_TWO_PREPOSITIONS = re.compile(rf"\b{_PLACE} or {_PLACE}\b")
_DEGREE = re.compile(r"^(and |very |really |quite |non |mostly )+")
_BEFORE_A_VERB = frozenset({"that", "which", "who", "can", "to", "you"})
_LONGEST_PHRASE = 7
_STAND_IN = "qq"  # in place of a set phrase
_NUMBER = r"(\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_ABOUT_SPELLING = re.compile(
    r"\b(vowels?|consonants?|syllables?|spel(t|led) (with|without|using|the|like|in|backwards?)"
    r"|alphabetical\w*|anagrams?|palindromes?"
    r"|(lower|upper) ?case|rhym(es?|ing) (with|words?)|(that|which) rhyme"
    rf"|({_NUMBER}|same|double|first|last|few|many|repeated|silent) ?letter(s|ed)?"
    rf"|{_NUMBER} char(acter)?s|letters long|number of letters|(half|end) of the alphabet"
    r"|(words?|names?|nouns?) (with|without|whose|having|containing|made|(that|which) (ha|con)\w+)"
    r" .*\b(letters?|length)|(equal|even|odd|similar) length"
    r"|(long|short)(er|est)? (words?|names?)|same length"
    r"|(with|without|has|have|having|contain\w*|in|no) (an? |the )?[a-z]( in (it|them))?$"
    r"|((start|begin|end)\w* (in|with)|contain\w*) ([a-z]{1,2}|ing|tion)$"
    r"|the letters? (?!of|in|on)[a-z]{1,2}|^[a-z] words?$)\b"
)
_LETTERS_AND_BLANK = re.compile(r"(^| )[a-z]{1,2}_|_([a-z]{1,2}|ing)$")
_JOINER = re.compile(r" (?:and|plus|also|-+) |\. | ?& ?")


def is_catch_all(category: str) -> bool:
    return bool(_CATCH_ALL.fullmatch(name_key(category) or "thing"))


def is_near_universal(category: str, deck: Deck | None = None) -> bool:
    """True for "physical objects" and "not a planet". The judge finds those that this misses."""
    if is_catch_all(category):
        return True
    if deck and deck.named(category):
        return False
    key = _HANDLED.sub("", name_key(category))
    if negated := _NEGATED.fullmatch(key):
        return not _is_vague(negated[1])  # few things are "not real"
    return all(map(_is_vague, key.split())) and not _VAGUE_HEADS.isdisjoint(key.split())


def _is_vague(word: str) -> bool:
    return not _VAGUE.isdisjoint({word, lemma(word), word.removesuffix("able")})


def too_broad(category: str) -> Refusal:
    return _refusal(
        Code.TRIVIAL_CATEGORY,
        '"{category}" will not do. It fits too many other words. Name something narrower.',
        reason="TOO_BROAD",
        category=category,
    )


def flaw_in(
    category: str,
    words: Collection[str] = (),
    deck: Deck | None = None,
    *,
    may_be_broad: bool = False,
) -> Refusal | None:
    """Why the category is no fair one for these words, if its wording shows why."""
    if not may_be_broad and is_near_universal(category, deck):
        return too_broad(category)
    plain = " ".join(split_words(category, "en"))
    unlisted = _without_commas_between_adjectives(_without_idioms(category))
    if _offers_a_choice(unlisted) or _LISTING.search(unlisted) or _COMMA.search(unlisted):
        return _refusal(
            Code.TRIVIAL_CATEGORY,
            '"{category}" will not do. It lists alternatives. '
            'Name one thing that they share, without "or" or commas.',
            reason="ALTERNATIVES",
            category=category,
        )
    if _joins_unrelated(unlisted, deck):
        return _refusal(
            Code.TRIVIAL_CATEGORY,
            '"{category}" will not do. It joins separate categories. '
            "Name one thing that the words share.",
            reason="JOINED",
            category=category,
        )
    if _ABOUT_SPELLING.search(plain) or _LETTERS_AND_BLANK.search(category):
        return _refusal(
            Code.TRIVIAL_CATEGORY,
            '"{category}" will not do. It is about letters or length. Name what the words mean.',
            reason="ABOUT_SPELLING",
            category=category,
        )
    named = named_words(category, words)
    return names_word(category, named[0]) if named else None


def names_word(category: str, word: str) -> Refusal:
    return _refusal(
        Code.TRIVIAL_CATEGORY,
        '"{category}" will not do. It names "{word}" itself. Say what kind of thing that is.',
        reason="NAMES_WORD",
        category=category,
        word=word,
    )


def named_words(category: str, words: Collection[str]) -> list[str]:
    """Those that the category spells out as things, and not as part of a set phrase."""
    parts = split_words(category, "en")
    for start, end in _runs(parts):
        phrase = " ".join(parts[start:end])
        is_set = is_idiom(phrase) or is_spaced_compound(phrase)
        if is_set and not any(nouns(phrase) & nouns(word) for word in words):
            parts[start:end] = [_STAND_IN] * (end - start)
    named = [word for word in words if spells_out(" ".join(parts), word)]
    return [] if len(named) == 1 and _describes(parts, named[0]) else named


def without_word(category: str, word: str) -> str:
    """What is left of "coffee drinks" without coffee."""
    return " ".join(part for part in split_words(category, "en") if not spells_out(word, part))


def _describes(parts: list[str], word: str) -> bool:
    """As in "orange things" and "things that fly"."""
    if word not in parts or len(parts) == 1:
        return False
    at = parts.index(word)
    return is_adjective(word) or (at > 0 and parts[at - 1] in _BEFORE_A_VERB and is_verb(word))


def _runs(parts: list[str]) -> Iterator[tuple[int, int]]:
    """Of two words or more, from the longest."""
    for size in range(min(len(parts), _LONGEST_PHRASE), 1, -1):
        yield from ((start, start + size) for start in range(len(parts) - size + 1))


def _without_idioms(category: str) -> str:
    """The "or" of "trick or treat" offers no choice, and nor do the commas of a saying."""
    found = list(re.finditer(r"[^\W_]+", category))
    for start, end in _runs([each[0] for each in found]):
        before, after = found[start].start(), found[end - 1].end()
        if is_idiom(category[before:after]):
            return _without_idioms(f"{category[:before]}{_STAND_IN}{category[after:]}")
    return category


def _without_commas_between_adjectives(category: str) -> str:
    """Only the last part is left of "big, scary animals", but all of "cats, cars"."""
    first, *others = (split_words(part, "en") for part in _COMMA.split(category))
    if not (first and others and all(others)):
        return category
    *middle, last = (_DEGREE.sub("", " ".join(part)).split() for part in others)
    leading = _DEGREE.sub("", " ".join(first)).split()
    stands_first = len(leading) == 1 or leading[-2] in {"are", "is", "look", "feel", "taste"}
    is_run = stands_first and all(len(part) == 1 for part in middle)
    adjectives = leading[-1], *(part[0] for part in middle), last[0]
    return " ".join(last) if is_run and all(map(is_adjective, adjectives)) else category


def _offers_a_choice(category: str) -> bool:
    """Not where it covers both cases of one kind, as "left or right turns" does."""
    plain = _TWO_PREPOSITIONS.sub("in", " ".join(split_words(category, "en")))
    if both := re.fullmatch(r"(\w+) or (\w+) (\w+)", plain):
        return not are_opposite(both[1], both[2]) or is_catch_all(both[3])
    return bool(_OR.search(plain))


def _joins_unrelated(category: str, deck: Deck | None) -> bool:
    """Lets "herbs and spices" pass, and stops "fruits and fast cars" or "fruits cars birds"."""
    parts = [part.split() for part in _JOINER.split(category) if part.strip()]
    if len(parts) > 2 or deck is None or deck.named(category):
        return len(parts) > 2
    if len(parts) == 2:
        kinds = [deck.named(" ".join(words)) or deck.named(words[-1]) for words in parts]
    else:
        kinds = [deck.named(word) for word in category.split() if category.count(" ") > 1]
    known = [kind for kind in kinds if kind]
    return len(known) == len(kinds) and len({kind.theme for kind in known}) > 1
