"""What the game needs to know of each language, beyond its lemmas."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    name: str
    articles: str = ""
    has_telling_accents: bool = True  # an accent alone can make another word
    # Regular endings. simplemma gives one lemma a form, so a look-alike can hide the plain one.
    endings: tuple[tuple[str, str], ...] = ()
    abuse: str = ""  # as lemmas, since the local moderator knows only English
    false_friends: str = ""  # harmless here, and abusive in English


LANGUAGES = {
    "en": Language("English", "a an the", has_telling_accents=False),
    "es": Language(
        "Español",
        "el la los las un una unos unas",
        endings=((r"([lrnd])es", r"\1"), (r"(\w{3})ones", r"\1ón")),
        abuse="puta puto mierda joder coño gilipollas maricón sudaca negrata cabrón pendejo",
        false_friends="negro negros rape",
    ),
    "fr": Language(
        "Français",
        "le la les l un une des",
        abuse="pute putain merde connard connasse salope enculé enculer nègre bougnoule pédé",
        false_friends="retard retards râpe râpé râpes",
    ),
    "de": Language(
        "Deutsch",
        "der die das den dem des ein eine einen einem einer eines",
        abuse="scheiße arschloch fotze ficken hure hurensohn wichser schwuchtel neger kanake",
        false_friends="dick ass",
    ),
    "it": Language(
        "Italiano",
        "il lo la i gli le l un uno una",
        abuse="cazzo merda stronzo puttana vaffanculo coglione frocio terrone",
    ),
    "pt": Language(
        "Português",
        "o a os as um uma uns umas",
        endings=((r"(\w{3}[aei])ndo", r"\1r"),),
        abuse="puta caralho merda foder porra buceta viado paneleiro",
        false_friends="negro negros",
    ),
    "nl": Language(
        "Nederlands",
        "de het t een",
        has_telling_accents=False,
        endings=((r"(\w)\1en", r"\1"), (r"(\w{3}[aiouy])s", r"\1")),
        abuse="kut hoer neuken klootzak kankerlijer neger nikker",
    ),
    "pl": Language(
        "Polski",
        endings=(("[ae]", "y"),),
        abuse="kurwa chuj pizda jebać pierdolić skurwysyn ciota czarnuch",
    ),
    "sk": Language(
        "Slovenčina", endings=(("[áé]", "ý"),), abuse="kurva kokot piča jebať chuj buzerant neger"
    ),
}
