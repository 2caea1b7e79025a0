"""Model-written pairs for each language, chosen from its grammar."""

import pytest

from domain.words.languages import LANGUAGES
from domain.words.word_forms import forms_of, match_forms

MUST_MATCH = {
    "en": """drive/driving, drive/drove, driving/drove, swim/swam, swim/swimming, chair/chairs,
        mouse/mice, fish/fishing, leaf/leaves, knife/knives, child/children, foot/feet, go/went,
        paint/painting, build/building, dance/dancing, The Moon/moon, ice cream/Ice-Creams,
        café/cafe, ＣＡＴ/cat!, rock 'n' roll/rock n roll, an apple/apples""",
    "es": """perro/perros, luz/luces, canción/canciones, el árbol/árboles, comer/comiendo,
        tener/tengo, dormir/durmió, poder/pudo, rojo/rojas,
        flor/flores, ratón/ratones, ¡Hola!/hola, canción/cancio\u0301n""",
    "fr": """cheval/chevaux, journal/journaux, œil/yeux, l'arbre/arbres, l’eau/eau, manger/mangeons,
        aller/irai, beau/belles, chanter/chantait, cœur/coeur, la maison/maisons""",
    "de": """Baum/Bäume, baum/BÄUME, das Haus/Häuser, Kind/Kinder, Maus/Mäuse, gehen/ging,
        schwimmen/geschwommen, schön/schöne, Straße/STRASSE, der Hund/Hunde""",
    "it": """gatto/gatti, uomo/uomini, uovo/uova, l'albero/alberi, amico/amici, mangiare/mangiamo,
        andare/vado, bello/belle, la città/città, bere/bevo""",
    "pt": """cão/cães, animal/animais, o coração/corações, flor/flores, homem/homens, comer/comendo,
        fazer/fiz, bonito/bonitas, papel/papéis""",
    "nl": """boom/bomen, kind/kinderen, het huis/huizen, stad/steden, ei/eieren, lopen/liep,
        zwemmen/gezwommen, mooi/mooie, auto/auto's, de kat/katten, café/cafe""",
    "pl": """pies/psy, kot/koty, dom/domu, ręka/ręce, dziecko/dzieci, człowiek/ludzie,
        książka/książek, pisać/piszę, iść/szedł, dobry/dobra, ŻÓŁW/żółw""",
    "sk": """pes/psy, mačka/mačky, dom/domu, ruka/ruky, dieťa/deti, kniha/kníh, človek/ľudia,
        písať/píšem, robiť/robil, dobrý/dobrá, mesto/mestá""",
}
MUST_NOT = {
    "en": """case/chase, mice/mic, universe/university, organ/organization, news/new,
        general/generous, animal/animation, busy/business, chair/chiar, even/evening, ear/earring,
        cave/cafe, sin/sing, ceil/sealing, a/the, car/caring, her/herring, bee/being""",
    "es": "año/ano, papa/papá, pero/perro, sí/si, pena/peña, libro/libre, mesa/mes, caro/carro",
    "fr": """pêche/péché, mur/mûr, poisson/poison, ou/où, pâte/patte, cheveu/cheval, mer/mère,
        dessert/désert""",
    "de": """schon/schön, Maße/Masse, Bar/Bär, Stadt/Staat, Kirche/Kirsche, Wald/Wand,
        Hut/Hütte, Mutter/Butter, Reis/Reise, Buch/Buche""",
    "it": "papa/papà, pero/però, casa/cassa, nono/nonno, pane/panna, cane/canna, sete/sette",
    "pt": "avô/avó, maçã/maca, cão/chão, carro/caro, coco/cocô, porta/porto, bolo/bola, bando/bar",
    "nl": "man/maan, boom/bom, kat/kaart, zon/zoon, tak/taak, boot/bot",
    "pl": "łaska/laska, sąd/sad, kąt/kat, morze/może, lód/lud, kot/koc, byk/bok",
    "sk": "sud/súd, zástavka/zastávka, byť/biť, lak/ľak, rad/rád, pes/les, koza/koža",
}


def wrongly_judged(table, language, should_match):
    pairs = [pair.strip().split("/") for pair in table[language].split(",")]
    return [
        f"{a}/{b}"
        for a, b in pairs
        if bool(forms_of(a, language) & forms_of(b, language)) != should_match
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_forms_of_one_word_match_and_different_words_do_not(language):
    missed = wrongly_judged(MUST_MATCH, language, should_match=True)
    merged = wrongly_judged(MUST_NOT, language, should_match=False)
    assert (missed, merged) == ([], [])


def test_a_word_with_two_lemmas_joins_one_group_and_chains_none():
    forms = {word: forms_of(word, "en") for word in ("leaf", "leaves", "leave", "leaving")}
    assert match_forms(forms) == [["leaves", "leave", "leaving"]]
