"""The words in a pack's answers that the dictionary lacks, such as a school's or a firm's names."""

import threading
from collections import defaultdict
from datetime import datetime, timedelta

import sqlalchemy as sa
from cachetools import LRUCache

from adapters.transaction import Transaction
from domain.thinklink.corpus.prompts import IS_DEALT
from domain.thinklink.corpus.snapshots import answers, prompts
from domain.thinklink.corpus.tables import AnswerStatus
from domain.words.dictionary import Dictionary

_KEPT_FOR = timedelta(minutes=10)
_PACKS_KEPT = 100

_PACK = sa.select(prompts.c.pack_id).where(prompts.c.prompt_id == sa.bindparam("prompt_id"))
_KEYS = (
    sa.select(answers.c.prompt_id, answers.c.match_key)
    .join_from(answers, prompts)
    .where(prompts.c.pack_id == sa.bindparam("pack_id"), IS_DEALT)
    # A hint is shown, so it never comes from a player's text that waits for review.
    .where(answers.c.status == AnswerStatus.ACTIVE, answers.c.is_approved)
)

Holders = dict[str, set[int]]  # the prompts that have each word


class PackWords:
    def __init__(self) -> None:
        self._cache: LRUCache[int, tuple[datetime, Holders]] = LRUCache(_PACKS_KEPT)
        self._lock = threading.Lock()

    def beside(self, tx: Transaction, dictionary: Dictionary, prompt_id: int) -> frozenset[str]:
        """Those of the pack's other prompts, so that a hint says nothing about this one."""
        pack_id, now = tx.run(_PACK, {"prompt_id": prompt_id}).scalar_one(), tx.now()
        with self._lock:
            kept = self._cache.get(pack_id)
        if kept is None or now >= kept[0]:
            kept = now + _KEPT_FOR, _load(tx, dictionary, pack_id)
            with self._lock:
                self._cache[pack_id] = kept
        return frozenset(word for word, holders in kept[1].items() if holders != {prompt_id})


def _load(tx: Transaction, dictionary: Dictionary, pack_id: int) -> Holders:
    holders = defaultdict(set)
    for prompt_id, key in tx.run(_KEYS, {"pack_id": pack_id}):
        for word in key.split():
            holders[word].add(prompt_id)
    return {word: ids for word, ids in holders.items() if not dictionary.knows(word)}
