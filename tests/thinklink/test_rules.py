import pytest
from hypothesis import given
from hypothesis import strategies as st

from adapters.errors import OperatorError
from domain.common.refusals import Refusal
from domain.thinklink.corpus.pruning import AnswerRecord, choose_pruned
from domain.thinklink.rules import Rules, choose_rules
from domain.thinklink.scoring import coverage, payout
from domain.words.dictionary import Dictionary
from domain.words.phrases import read_phrase


@pytest.mark.parametrize(
    ("covered", "coins"),
    [(0, (0, 0, 0)), (0.48, (100, 100, 0)), (0.5, (106, 105, 1)), (1, (300, 240, 60))],
)
def test_points_on_the_payout_curve(covered, coins):
    won = payout(covered, Rules())
    assert (won.gross, won.wallet, won.vault) == coins


@given(st.floats(0, 1), st.floats(0, 1))
def test_more_coverage_never_pays_less_and_no_coin_is_lost_in_the_split(a, b):
    low, high = payout(min(a, b), Rules()), payout(max(a, b), Rules())
    assert 0 <= low.gross <= high.gross <= 300
    assert low.wallet <= high.wallet
    assert high.wallet + high.vault == high.gross


@given(st.lists(st.floats(1, 500), min_size=1, max_size=30), st.randoms())
def test_coverage_ignores_the_order_of_finding_and_reaches_exactly_one(weights, dice):
    board = dict(enumerate(weights))
    shuffled = dice.sample(list(board), len(board))
    assert coverage(board, shuffled) == 1
    assert coverage(board, shuffled[::2]) == coverage(board, sorted(shuffled[::2]))


@given(st.text(st.characters(codec="utf-8") | st.sampled_from("abc '-.’17&$/"), max_size=30))
def test_any_text_is_refused_or_becomes_plain_words(text):
    try:
        phrase = read_phrase(text, Rules().shape)
    except Refusal:
        return
    assert all(word.isascii() and word.isalnum() for word in phrase.key.split(" "))
    assert read_phrase(phrase.text, Rules().shape) == phrase


def test_the_dictionary_knows_everyday_words_and_not_typos():
    dictionary = Dictionary(None)
    everyday = "tv wifi smartphone behaviour ceo bbq netflix pyjamas hoodie tiktok".split()
    assert [word for word in everyday if not dictionary.knows(word)] == []
    assert [word for word in ("teh", "recieve", "thier", "asdf") if dictionary.knows(word)] == []


def test_thresholds_belong_to_the_model_and_each_rule_is_a_setting():
    def thresholds(*arguments):
        rules = choose_rules(*arguments)
        return rules.topic_threshold, rules.join_threshold

    assert thresholds("spec", "text-embedding-3-small", {}) == (0.40, 0.75)
    assert thresholds("standard", "text-embedding-3-small", {}) == (0.10, 0.75)
    assert thresholds("spec", "all-MiniLM-L6-v2", {}) == (0.05, 0.60)
    assert choose_rules("spec", "any", {"THINKLINK_MIN_WORDS": "1"}).min_words == 1
    with pytest.raises(OperatorError, match="THINKLINK_MAX_STRIKES"):
        choose_rules("standard", "any", {"THINKLINK_MAX_STRIKES": "many"})


def test_pruning_drops_the_least_useful_but_spares_the_newest_and_each_ideas_last():
    def answer(answer_id, idea=1, players=0, matches=0):
        return AnswerRecord(
            answer_id, idea, "", players, votes=0, shows=9, contributed_matches=matches
        )

    newest = [answer(100 + n) for n in range(100)]
    old = [answer(1, matches=1), answer(2, players=3), answer(3), answer(4), answer(5, idea=2)]
    order = [choose_pruned(old + newest, 105 - excess) for excess in range(6)]
    assert order == [set(), {3}, {3, 4}, {3, 4, 2}, {3, 4, 2, 1}, {3, 4, 2, 1, 100}]
    assert len(choose_pruned([answer(n, idea=n) for n in range(5)], 3)) == 2
