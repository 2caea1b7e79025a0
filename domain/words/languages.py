"""What the game needs to know of each language, beyond its lemmas."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    name: str
    articles: str = ""
    has_telling_accents: bool = True  # an accent alone can make another word
    # Regular endings. simplemma gives one lemma a form, so a look-alike can hide the plain one.
    endings: tuple[tuple[str, str], ...] = ()


LANGUAGES = {
    "en": Language("English", "a an the", has_telling_accents=False),
    "es": Language(
        "Español",
        "el la los las un una unos unas",
        endings=((r"([lrnd])es", r"\1"), (r"(\w{3})ones", r"\1ón")),
    ),
    "fr": Language(
        "Français",
        "le la les l un une des",
    ),
    "de": Language(
        "Deutsch",
        "der die das den dem des ein eine einen einem einer eines",
    ),
    "it": Language(
        "Italiano",
        "il lo la i gli le l un uno una",
    ),
    "pt": Language(
        "Português",
        "o a os as um uma uns umas",
        endings=((r"(\w{3}[aei])ndo", r"\1r"),),
    ),
    "nl": Language(
        "Nederlands",
        "de het t een",
        has_telling_accents=False,
        endings=((r"(\w)\1en", r"\1"), (r"(\w{3}[aiouy])s", r"\1")),
    ),
    "pl": Language(
        "Polski",
        endings=(("[ae]", "y"),),
    ),
    "sk": Language("Slovenčina", endings=(("[áé]", "ý"),)),
}
