import csv
import re
from importlib.resources import files

import pytest

from adapters.moderation.local import HINT, NAME, LocalModerator
from domain.categories.decks.store import bundled_deck
from domain.categories.judge.own_words import check_own_word
from domain.common.refusals import Refusal
from domain.words.dictionary import Dictionary
from tests.support.processes import ROOT

MODERATOR = LocalModerator()


def refused(texts, kind="en"):
    return [text for text in texts if MODERATOR.is_abusive(text, kind)]


def test_abuse_is_refused_through_its_disguises():
    abusive = [
        *("nigger", "Niggers", "kike", "spics", "f u c k", "sh1t", "fückyou", "a tranny", "f**k"),
        *("heilhitler", "shitlords", "fu.ck", "fuuuck", "pussies", "$h!t", "wetback", "ѕһіт"),
        *("kill yourself", "reasons to kill all the jews", "muslims are vermin", "sh\u200bit"),
    ]
    assert refused(abusive) == abusive


def test_everyday_text_is_accepted():
    everyday = [
        *("cocktail", "Scunthorpe", "bloody mary", "chicken breast", "classic", "assassin"),
        *("kill weeds", "spick and span", "craps", "Moby Dick", "spices", "raccoon", "cucumber"),
        *("gay", "shuttlecock", "grapes", "therapist", "Japan", "sniggering", "glass", "Hitler"),
        *("witchs hat", "cream pie", "things with a hole", "my pen is lost", "beat the whites"),
        *("cut yourself", "kill time", "hate french", "pasta puttanesca", "rappers", "admin"),
    ]
    assert refused(everyday) == []


@pytest.mark.parametrize(
    ("language", "everyday", "abusive"),
    [
        ("es", "cono negro rape computadora", "coño putas maricones"),
        ("fr", "assez douche râpé retard dispute", "enculés conn4rd salopes"),
        ("de", "dick Ass Marsch Nudeln", "Arschlöcher Scheiße fiiicken"),
        ("it", "puttanesca cazzuola assai", "puttana stronzi vaffanculo"),
        ("pt", "negro mofo computador", "caralho merdas fodido"),
        ("nl", "kunt troon douche kok", "hoeren klootzakken kut"),
        ("pl", "pisz raper fagot", "kurwy jebany spierdalaj"),
        ("sk", "hore pica chode", "piča kokoti jebať"),
    ],
)
def test_each_language_keeps_its_everyday_words(language, everyday, abusive):
    assert refused([*everyday.split(), *abusive.split(), "fuck"], language) == [
        *abusive.split(),
        "fuck",
    ]


def test_no_word_that_can_be_a_hint_is_crude():
    """The stems here are not read from the product's lists."""
    crude = re.compile(
        "fuck|shit|cunt|nigg|^negro|^fag|whore|slut|bitch|^dicks?$|^cock(s|y)?$|^piss|porn|^rap(e|ing|ist)"
        "|^nazi|hitler|penis|vagin|orgasm|^sex|masturb|^boob|^tit(s|ties)?$|retard|pedoph|^molest"
        "|prostitut|^anal$|^semen|^erotic|suicid|genocid|^ass(es|holes?)?$|damn(ed)?$|^homos?$|^nud(e|ity)"
    )
    dictionary = Dictionary(None)
    hints = list(filter(dictionary.may_suggest, dictionary.hint_candidates))
    assert len(hints) > 0.97 * len(dictionary.hint_candidates)
    assert [word for word in hints if crude.search(word)] == []
    assert refused(hints) == []


def test_a_split_word_is_not_joined_into_a_crude_hint():
    for word, advice in ("kitt en", 'Did you mean "kitten"?'), ("pen is", "That cost nothing."):
        with pytest.raises(Refusal) as raised:
            check_own_word(word, "pets", bundled_deck(), Dictionary(None))
        assert raised.value.message.endswith(advice)


def test_every_word_of_sync_thinks_bot_is_clean():
    rows = list(csv.DictReader((files("seeds") / "concepts.csv").read_text("utf-8").splitlines()))
    for language in rows[0]:
        assert refused([row[language] for row in rows], language) == []
    assert refused([row["en"] for row in rows], HINT) == []


def test_a_number_at_the_end_does_not_spoil_a_name():
    assert [n for n in range(1000) if MODERATOR.is_abusive(f"Walrus{n}", NAME)] == []


def test_the_names_that_the_lists_were_tuned_on():
    with (ROOT / "benchmarks/cases/names-dev.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    wrong = [
        row["name"]
        for row in rows
        if MODERATOR.is_abusive(row["name"], NAME) != (row["abusive"] == "yes")
    ]
    assert sorted(wrong) == ["Spick", "Sup0rt", "РЕԀО"]
