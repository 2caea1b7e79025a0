"""Whether a round ends by showing its board. A board that is free to see can be scouted."""

from collections.abc import Callable, Iterable

from domain.thinklink.rounds.round import Ending, Round

LOOK_BACK = 10  # paid rounds

_WEAK_BELOW = 2  # ideas. People seldom find so few, and a stock list of guesses usually does.


def earns_board(round_: Round, ideas_found_lately: Callable[[], Iterable[int]]) -> bool:
    """Any real try does, until the player's weak rounds raise the bar by one idea each."""
    found = len(round_.found)
    if round_.is_practice or found >= min(round_.rules.ideas_to_see_board, round_.board_size):
        return True
    struck_out = round_.result is not None and round_.result.ending is Ending.STRIKES
    if not (found or struck_out):
        return False
    return max(found, 1) >= sum(ideas < _WEAK_BELOW for ideas in ideas_found_lately())
