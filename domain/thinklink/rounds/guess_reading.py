"""Reads a guess with every word that its pack knows."""

from functools import partial

from adapters.transaction import Transaction
from domain.thinklink.rounds.referee import Referee
from domain.thinklink.services import ThinkLink
from domain.words.phrases import Phrase


def read_guess(tx: Transaction, game: ThinkLink, referee: Referee, text: str) -> Phrase:
    pack_words = partial(game.pack_words.beside, tx, game.dictionary, referee.round.prompt.id)
    return referee.read(text, game.dictionary, pack_words)
