"""What makes a board worth solving, from the bundled decks and from an operator's plain ones."""

from itertools import pairwise
from random import Random

from domain.categories.decks.dealer import Dealer
from domain.categories.decks.deck import Category, Deck
from domain.categories.decks.files import bundled_deck
from domain.categories.games.coalition import Coalition
from domain.categories.games.inverse import Inverse
from domain.categories.games.misfit import Misfit
from domain.categories.games.threaded import Threaded
from domain.categories.wording import name_key
from tests.support.categories import groups_in

DECK = bundled_deck()


def dealers(deck=DECK):
    return (Dealer(deck, Random(seed)) for seed in range(12))


def solves(sort, board, deck=DECK):
    return (
        len({group.category for group in sort}) == 4
        and sorted(word for group in sort for word in group.words) == sorted(set(board))
        and all(len(group.words) == 4 for group in sort)
        and all(deck.answer(group.category, word) for group in sort for word in group.words)
    )


def parts(sort):
    return {frozenset(group.words) for group in sort}


def test_coalition_has_two_sorts_with_no_group_in_common():
    for board in (Coalition.deal(dealer, 3) for dealer in dealers()):
        assert solves(board.solution, board.board)
        assert solves(board.other_solution, board.board)
        assert not parts(board.solution) & parts(board.other_solution)


def test_inverse_has_a_red_herring_and_words_that_fit_two_groups():
    for board in (Inverse.deal(dealer, 3) for dealer in dealers()):
        names = [group.category for group in board.solution]
        assert solves(board.solution, board.board)
        assert any(
            all(set(herring["words"]) & group for group in parts(board.solution))
            for herring in groups_in(board.board, 4, but=names)
        )
        fitted = [sum(bool(DECK.answer(name, word)) for name in names) for word in board.board]
        assert sum(count > 1 for count in fitted) >= 3


def test_all_five_of_misfits_words_share_another_category():
    for board in map(Misfit.deal, dealers()):
        assert DECK.answer(board.category, board.misfit) is False
        assert any(
            all(DECK.answer(home.name, word) for word in board.board)
            for home in DECK.categories_of(board.misfit)
        )


def test_threaded_follows_a_chain_that_repeats_no_category():
    for steps in (dealer.walk(121) for dealer in dealers()):
        assert len({word for word, _ in steps}) == len({name for _, name in steps}) == 121
        assert all(DECK.answer(name, word) for (_, name), (word, _) in pairwise(steps))


def plain_deck(shared=()):
    """Its categories have no word in common, but for those that the first two are given."""
    words = [word for word in DECK.words if word.isalpha() and not word.endswith("s")]
    return Deck(
        Category(
            name=f"set {letter}x",
            words=(*words[12 * at : 12 * at + 12], *(shared if at < 2 else ())),
            near_misses=(words[12 * at + 12],),
        )
        for at, letter in enumerate("bcdefghijklm")
    )


def test_decks_that_share_few_words_or_none_still_give_boards():
    for shared in (), ("zither", "zeppelin"):
        deck = plain_deck(shared)
        coalition, inverse, misfit, chain = (
            deal(Dealer(deck, Random(1)))
            for deal in (
                lambda dealer: Coalition.deal(dealer, 3),
                lambda dealer: Inverse.deal(dealer, 3),
                Misfit.deal,
                lambda dealer: Threaded.deal(dealer, 3, 3),
            )
        )
        assert solves(coalition.solution, coalition.board, deck)
        assert solves(coalition.other_solution, coalition.board, deck) is bool(shared)
        assert solves(inverse.solution, inverse.board, deck)
        assert (len({*misfit.board}), deck.answer(misfit.category, misfit.misfit)) == (5, False)
        assert chain.dealt_links[name_key(deck.categories_of(chain.first)[0].name)] >= 12
