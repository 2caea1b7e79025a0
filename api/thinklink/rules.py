"""The rules as numbers, so that no client has to know them."""

from dataclasses import fields
from functools import lru_cache
from hashlib import sha256
from typing import Self

import strawberry

from api.common.context import Info
from api.common.fields import about, resolved
from api.common.ids import Cached, global_id
from domain.thinklink import rules
from domain.wallet.ledger import STARTING_COINS, TOP_UP_TO


@strawberry.type(description="The numbers that ThinkLink is played by.")
class Rules(Cached):
    starting_coins: int = about("A new player's wallet.")
    top_up_to: int = about("The daily top-up raises a lower wallet to this.")
    entry_cost: int = about("What a paid round costs.")
    max_payout: int = about("The gross payout at full coverage.")
    payout_exponent: float = about("The gross payout is `maxPayout` * coverage to this power.")
    vault_share: float = about("The part of a payout above `entryCost` that goes to the vault.")
    max_strikes: int = about("The strikes that end a round.")
    close_calls: int = about("How many near misses in a round cost no strike.")
    board_size: int = about("The most ideas that score in a round.")
    ideas_to_see_board: int = about(
        "A round that finds this many ideas always shows its board. So does any real try, unless "
        "several of the player's last rounds found next to nothing."
    )
    idle_seconds: int = about("A round with no guess for this long ends, and pays.")
    fresh_days: int = about("The days before a prompt can be dealt to the same player again.")
    challenge_seconds: int = about("The time limit of a challenge.")
    pending_seconds: int = about("How long a challenge waits to be accepted.")
    min_words: int = about("The fewest words in a guess.")
    max_words: int = about("The most words in a guess.")
    min_length: int = about("The fewest characters in a guess.")
    max_length: int = about("The most characters in a guess.")
    tidy_punctuation: bool = about(
        "Whether a guess may have digits, signs, accents and punctuation."
    )
    correct_typos: bool = about("Whether a misspelled word is played as it was meant, or refused.")
    contradictions_miss: bool = about(
        "Whether an answer's negation or opposite, or the same with another number, misses it."
    )
    weigh_by_people: bool = about("Whether an idea's share follows its people, or its wordings.")
    topic_check_on_matches: bool = about("Whether even a guess that matches must be on topic.")
    refuse_every_repeat: bool = about(
        "Whether a word used before is always refused, or only if it leads to a found idea."
    )
    credit_every_idea: bool = about("Whether a guess finds every idea it matches, or the best.")
    match_threshold: float = about(
        "A guess matches an answer above this score, a corrected cosine."
    )
    close_threshold: float = about("A miss at or above this score is a close call.")
    topic_threshold: float = about("A guess less similar to the prompt than this is off topic.")
    self_similarity_threshold: float = about(
        "A guess this similar to an earlier one is refused as too similar."
    )

    @classmethod
    @lru_cache(maxsize=32)  # clients ask for them with every guess
    def of(cls, played: rules.Rules) -> Self:
        shown = played.model_dump(include={field.name for field in fields(cls)})
        # Rounds keep the rules that they were dealt under, so there can be several sets.
        id_ = global_id("rules", sha256(repr(shown).encode()).hexdigest()[:16])
        return cls(id=id_, starting_coins=STARTING_COINS, top_up_to=TOP_UP_TO, **shown)


@strawberry.type
class RulesQueries:
    @resolved("The rules for new rounds. No sign-in is needed.")
    def rules(self, info: Info) -> Rules:
        return Rules.of(info.context.thinklink.rules)
