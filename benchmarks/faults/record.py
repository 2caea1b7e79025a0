"""What the servers have told the players, and so must be true afterwards."""

from collections import Counter
from dataclasses import dataclass, field

Move = tuple[object, ...]  # its game, and then what tells it from any other


@dataclass
class Record:
    moves: Counter[Move] = field(default_factory=Counter)
    payouts: dict[str, int] = field(default_factory=dict)  # by round
    accepted_challenges: set[str] = field(default_factory=set)
    retries: int = 0
    problems: list[str] = field(default_factory=list)  # those that a player could see at once

    def acknowledge(self, *move: object) -> None:
        self.moves[move] += 1

    def note_payout(self, round_id: str, gross: int) -> None:
        if self.payouts.setdefault(round_id, gross) != gross:
            self.problems.append(f"{round_id} was told two payouts")

    @property
    def moves_by_game(self) -> Counter[str]:
        return Counter(str(move[0]) for move in self.moves.elements())
