"""Whether a round ends by showing its board. A board that is free to see can be scouted."""

from collections.abc import Callable

from domain.thinklink.rounds.round import Ending, Reveal, Round

LOOK_BACK = 9  # boards


def reveal_of(round_: Round, recent_weak_boards: Callable[[], int]) -> Reveal:
    """A real try that went badly is forgiven now and then, which is all that a person needs."""
    rules, found = round_.rules, len(round_.found)
    if round_.is_practice or found >= min(rules.ideas_to_see_board, round_.board_size):
        return Reveal.EARNED
    has_tried = found > 0 or (round_.result and round_.result.ending is Ending.STRIKES)
    if has_tried and recent_weak_boards() < rules.weak_boards_in_ten:
        return Reveal.FORGIVEN
    return Reveal.HIDDEN
