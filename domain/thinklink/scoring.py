"""From weights to coverage, and from coverage to coins."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from domain.thinklink.rules import Rules


@dataclass(frozen=True)
class Payout:
    gross: int
    wallet: int
    vault: int


NOTHING = Payout(0, 0, 0)


def coverage(weights: Mapping[int, float], found: Collection[int]) -> float:
    # Exact sums: the order of finding never breaks a tie, and a full board is exactly 1.
    return math.fsum(weights[idea] for idea in found) / math.fsum(weights.values())


def payout(covered: float, rules: Rules) -> Payout:
    gross: int = round(rules.max_payout * covered**rules.payout_exponent)
    vault = int(max(0, gross - rules.entry_cost) * rules.vault_share)
    return Payout(gross, gross - vault, vault)
