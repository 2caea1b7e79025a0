"""When a player may see a board. One that is free to see can be scouted."""

from collections.abc import Callable, Collection, Iterable
from statistics import fmean
from uuid import UUID

import sqlalchemy as sa

from adapters.columns import Vector
from adapters.transaction import Transaction
from domain.thinklink.challenges.store import challenges, unfinished_of
from domain.thinklink.challenges.tables import Status
from domain.thinklink.daily.days import dailies, dailies_in_play
from domain.thinklink.rounds.round import Ending, Round
from domain.thinklink.rounds.store import IS_OPEN, rounds
from domain.thinklink.rules import Rules

LOOK_BACK = 10  # paid rounds

_WEAK_BELOW = 2  # ideas. People seldom find so few, and a stock list of guesses usually does.
_ON_TOPIC = 3  # times the least similarity that lets a guess in. Random words mostly fall below it.


def is_enough_for_board(ideas_found: int, board_size: int, rules: Rules) -> bool:
    return ideas_found >= min(rules.ideas_to_see_board, board_size)


def earns_board(
    round_: Round, prompt_vector: Vector, ideas_found_lately: Callable[[], Iterable[int]]
) -> bool:
    """Any real try does, until the player's weak rounds raise the bar by one idea each."""
    found = len(round_.found)
    if is_enough_for_board(found, round_.board_size, round_.rules):
        return True
    if not (found or _struck_out_on_topic(round_, prompt_vector)):
        return False
    return max(found, 1) >= sum(ideas < _WEAK_BELOW for ideas in ideas_found_lately())


def _struck_out_on_topic(round_: Round, prompt_vector: Vector) -> bool:
    if round_.result is None or round_.result.ending is not Ending.STRIKES:
        return False
    nearness = [prompt_vector @ each.vector for each in round_.guesses if each.vector is not None]
    return fmean(nearness) >= _ON_TOPIC * round_.rules.topic_threshold


def boards_still_in_play(
    tx: Transaction, boards: Collection[tuple[UUID, int]]
) -> dict[tuple[UUID, int], bool]:
    """Nothing shows the board of a daily prompt, or of one that the player has a stake in."""
    player_ids = {player_id for player_id, _ in boards}
    in_play = sa.union_all(
        sa.select(rounds.c.player_id, rounds.c.player_id, rounds.c.prompt_id).where(
            rounds.c.player_id.in_(player_ids), IS_OPEN, ~rounds.c.is_practice
        ),
        sa.select(
            challenges.c.initiator_player_id,
            challenges.c.opponent_player_id,
            challenges.c.prompt_id,
        ).where(
            unfinished_of(player_ids),
            challenges.c.status == Status.ACTIVE,
            challenges.c.due_at > tx.now(),
        ),
        dailies_in_play(tx).with_only_columns(sa.null(), sa.null(), dailies.c.prompt_id),
    )
    hidden = {(each, prompt_id) for *pair, prompt_id in tx.run(in_play) for each in pair}
    return {board: True for board in boards if not hidden.isdisjoint([board, (None, board[1])])}
