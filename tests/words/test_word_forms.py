"""Model-written pairs for each language, chosen from its grammar."""

import re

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

# Each line is a language, and pairs of one kind.
WAYS_TO_TYPE = """
    es árbol=arbol; canciones=cancion; árboles=arbol; música=musica; ñandú=nandu; año≠ano
    fr école=ecole; pêche=peche; péché=peche; pêche≠péché; côte≠cote
    de Käse=Kaese; Käse=Kase; Größe=Groesse; Bäume=Baeume; schön=schoen; schön≠schon
    it città=citta; perché=perchè; metà≠meta
    pt coração=coracao; água=agua; país≠pais
    pl żółw=zolw; książka=ksiazka; łaska≠laska
    sk mačka=macka; škola=skola; súd≠sud
    en colour=color; colours=color; theatre=theaters; grey=gray
    en 2=two; 21=twenty-one; 3rd=third; 100=a hundred; a hundred=one hundred; 2 cats=two cat
    en 101=one hundred and one; 1984=nineteen eighty-four; 1,000=1000; 80s=eighties; 2≠2nd
    es 2=dos; 16=dieciseis; 1º=primero; 1.000=mil
    fr 80=quatre-vingts; 1er=premier; 10 000=dix mille
    de 21=einundzwanzig; 100=hundert; 3. Stock=dritter Stock; 5=fuenf
    it 3=tre; 6=sei; 6≠sono
    pt 2=duas; 2ª=segunda
    nl 22=tweeëntwintig; 2e=tweede
    pl 5=pięć; 1,5=jeden przecinek pięć
    sk 4=štyri; 4=styri
    en 1.5≠15; 1.5=1.50; 7:30≠730; 1/2≠12; -5≠5; 1 5≠15
    de 1,5≠15; 1,5=1.5
    en Henry 8=Henry VIII; Henry VIII=Henry the Eighth; Henry VII≠Henry VIII; I≠1
    fr Louis XIV=Louis 14; Louis XIV=Louis quatorze
    en R&B=R and B; $20=twenty dollars; 50%=50 percent; T.V.=tv; C++≠C; C#≠C; $20≠20
    es sal & pimienta=sal y pimienta; 5 €=cinco euros
    en A-list≠list; A-list=a list; A.I.≠I; A4≠4
    pt A-ha≠ha
    de Wein≠weinen; Fisch≠fischen; Bett=Betten; Kind=Kindern; Zahl=Zahlen
"""


@pytest.mark.parametrize("line", WAYS_TO_TYPE.strip().splitlines(), ids=str.strip)
def test_a_word_is_read_as_it_was_meant(line):
    language, pairs = line.split(maxsplit=1)
    for pair in pairs.split("; "):
        first, second = (forms_of(text, language) for text in re.split("[=≠]", pair))
        assert bool(first & second) == ("=" in pair), pair


def test_a_text_full_of_numbers_has_few_forms():
    assert len(forms_of("2 " * 20, "pl")) < 200
    assert forms_of("9" * 5000, "pl") == {"9" * 5000}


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
