"""Why a pending challenge cannot start."""

from enum import Enum
from typing import Self

import strawberry

from api.common.context import Info
from api.common.costs import READ, charge
from api.common.fields import about, member
from api.common.ids import Cached, global_id
from api.players.player import OfPlayer
from domain.thinklink.challenges.obstacles import find_obstacle
from domain.thinklink.challenges.tables import Challenge, Status


@strawberry.enum(description="Why a player cannot race just now.")
class ObstacleReason(Enum):
    IN_A_ROUND = member("in_a_round", "They have a paid round open.")
    NO_COINS = member("no_coins", "They cannot pay the entry.")
    AWAY = member("away", "Nothing has been heard from them lately.")


@strawberry.type(description="A player who keeps a challenge from starting.")
class ChallengeObstacle(OfPlayer, Cached):
    reason: ObstacleReason = about("What is in their way.")

    @classmethod
    async def of(cls, info: Info, challenge: Challenge) -> Self | None:
        if challenge.status is not Status.PENDING:
            return None
        charge(3 * READ)
        game = info.context.thinklink
        found = await game.db.read(find_obstacle, game, challenge)
        return (
            cls(
                id=global_id("obstacle", challenge.challenge_id),
                player_id=found.player_id,
                reason=ObstacleReason[found.reason.name],
            )
            if found
            else None
        )
