"""How many boards a player is shown: a throwaway guest who scouts, and an honest newcomer."""

from collections.abc import Iterable, Sequence
from random import Random

from adapters.columns import Vector
from domain.thinklink.fairness.replay import Question
from domain.thinklink.rounds.board_visibility import LOOK_BACK, earns_board
from domain.thinklink.rounds.round import Round
from domain.thinklink.rules import Rules
from domain.wallet.ledger import STARTING_COINS, TOP_UP_TO

NEWCOMERS = 200
ROUNDS_OF_A_NEWCOMER = 10


Played = tuple[Round, Vector]  # with its prompt's vector


def boards_shown(rounds: Iterable[Played]) -> int:
    """To one player, who plays these in turn."""
    shown, found = 0, list[int]()
    for round_, prompt_vector in rounds:
        shown += earns_board(round_, prompt_vector, lambda: found[-LOOK_BACK:])
        found.append(len(round_.found))
    return shown


def boards_a_guest(rounds: Sequence[Played]) -> float:
    """Each guest plays until their coins and the day's top-up are gone."""
    left, shown, guests = list(rounds), 0, 0
    Random(0).shuffle(left)
    while left:
        played = []
        for wallet in STARTING_COINS, TOP_UP_TO:
            while left and wallet >= left[-1][0].entry_cost:
                round_, _ = left[-1]
                wallet += round_.payout.wallet - round_.entry_cost
                played.append(left.pop())
        shown, guests = shown + boards_shown(played), guests + 1
    return shown / guests


def share_shown_to_newcomers(questions: Sequence[Question], rules: Rules, answers: int) -> float:
    """Each gives that many different answers of real people, whom the board has never heard."""
    dice = Random(0)

    def play(question: Question) -> Played:
        texts = [person.text for person in question.survey.guessers]
        different = list(dict.fromkeys(dice.sample(texts, len(texts))))
        return question.loaded.play(
            rules, different[:answers]
        ), question.loaded.snapshot.prompt_vector

    shown = sum(
        boards_shown(map(play, dice.choices(questions, k=ROUNDS_OF_A_NEWCOMER)))
        for _ in range(NEWCOMERS)
    )
    return shown / (NEWCOMERS * ROUNDS_OF_A_NEWCOMER)
