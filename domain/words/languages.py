"""What the game needs to know of each language, beyond its lemmas."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    name: str
    signs: Mapping[str, str]  # how each is said. The full stop is the decimal mark.
    articles: str = ""
    has_telling_accents: bool = True  # an accent alone can make another word
    # Regular endings. simplemma gives one lemma a form, so a look-alike can hide the plain one.
    endings: tuple[tuple[str, str], ...] = ()
    decimal_mark: str = ","
    ordinal_mark: str = ""  # a pattern for what follows the digits
    before_rank: str = ""  # Henry the Eighth
    unsaid: str = ""  # a pattern for the parts of a number that people may leave out


def _signs(names: str) -> dict[str, str]:
    return dict(zip("&+%$€£°.", names.split(", "), strict=True))


LANGUAGES = {
    "en": Language(
        "English",
        _signs("and, plus, percent, dollar, euro, pound, degree, point")
        | {"#": "number", "♯": "sharp"},
        "a an the",
        has_telling_accents=False,
        decimal_mark=".",
        ordinal_mark="st|nd|rd|th",
        before_rank="the",
        unsaid=r"\bone (?=hundred|thousand|[mb]illion)|(?<=hundred )and |(?<=thousand )and ",
    ),
    "es": Language(
        "Español",
        _signs("y, más, por ciento, dólar, euro, libra, grado, coma"),
        "el la los las un una unos unas",
        endings=((r"([lrnd])es", r"\1"), (r"(\w{3})ones", r"\1ón")),
        ordinal_mark=r"\.?(?:[oa]|er|[rdtmvn][oa])",
    ),
    "fr": Language(
        "Français",
        _signs("et, plus, pour cent, dollar, euro, livre, degré, virgule"),
        "le la les l un une des",
        ordinal_mark="er|[eè]?re|i?[eè]me|e",
    ),
    "de": Language(
        "Deutsch",
        _signs("und, plus, prozent, dollar, euro, pfund, grad, komma"),
        "der die das den dem des ein eine einen einem einer eines",
        ordinal_mark=r"\.(?= )|s?te[mnrs]?",
        before_rank="der",
        unsaid=r"\bein(?=hundert|tausend)",
    ),
    "it": Language(
        "Italiano",
        _signs("e, più, per cento, dollaro, euro, sterlina, grado, virgola"),
        "il lo la i gli le l un uno una",
        ordinal_mark="[oa]",
    ),
    "pt": Language(
        "Português",
        _signs("e, mais, por cento, dólar, euro, libra, grau, vírgula"),
        "o a os as um uma uns umas",
        endings=((r"(\w{3}[aei])ndo", r"\1r"),),
        ordinal_mark=r"\.?[oa]",
    ),
    "nl": Language(
        "Nederlands",
        _signs("en, plus, procent, dollar, euro, pond, graad, komma"),
        "de het t een",
        has_telling_accents=False,
        endings=((r"(\w)\1en", r"\1"), (r"(\w{3}[aiouy])s", r"\1")),
        ordinal_mark="ste|de|e",
        before_rank="de",
    ),
    "pl": Language(
        "Polski",
        _signs("i, plus, procent, dolar, euro, funt, stopień, przecinek"),
        endings=(("[ae]", "y"),),
    ),
    "sk": Language(
        "Slovenčina",
        _signs("a, plus, percento, dolár, euro, libra, stupeň, celá"),
        endings=(("[áé]", "ý"),),
    ),
}
