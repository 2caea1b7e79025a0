"""How a round or a challenge ended."""

from datetime import datetime
from enum import Enum
from typing import Self
from uuid import UUID

import strawberry

from api.common.context import Info
from api.common.fields import about, member, resolved
from api.common.ids import Cached, global_id, part_id
from api.players.player import Player, get_player
from api.thinklink.guesses import Idea
from domain.thinklink.rounds import round as domain
from domain.thinklink.rounds.board_visibility import boards_still_in_play


@strawberry.enum(description="How a challenge went for the viewer. Coverage decides.")
class ChallengeOutcome(Enum):
    WON = member("won", "The viewer covered more.")
    LOST = member("lost", "The other player covered more.")
    TIED = member("tied", "They covered the same.")


@strawberry.type(description="One player's half of the results screen.")
class PlayerResult(Cached):
    round: strawberry.Private[domain.Round]
    coverage: float = about("From 0 to 1.")
    gross_payout: int = about("All the coins won.")
    net_wallet_change: int = about("What went to the wallet, less the entry cost.")
    vault_award: int = about("What went to the vault.")
    strikes: int = about("Strikes used.")
    guess_count: int = about("Guesses made, not counting refusals.")
    ideas_found: int = about("How many ideas they found, out of `ideaCount`.")

    @classmethod
    def of(cls, id_: strawberry.ID, round_: domain.Round) -> Self:
        return cls(
            id=id_,
            round=round_,
            coverage=round_.coverage,
            gross_payout=round_.payout.gross,
            net_wallet_change=round_.payout.wallet - round_.entry_cost,
            vault_award=round_.payout.vault,
            strikes=round_.strikes,
            guess_count=len(round_.guesses),
            ideas_found=len(round_.found),
        )

    @resolved("Whose half it is.")
    async def player(self, info: Info) -> Player:
        return await get_player(info, self.round.player_id)


@strawberry.type(description="Who stands behind a board's shares.")
class Crowd(Cached):
    people: int = about("How many people's answers count in it, from surveys and from play.")
    estimated_share: float = about(
        "The part of its weight that is an author's estimate and no one's answer, from 0 to 1."
    )
    is_estimate: bool = about("Whether that is most of it. If so, do not say that a crowd said it.")

    @classmethod
    def of(cls, whole: strawberry.ID, result: domain.Result | None) -> Self | None:
        if result is None or result.crowd is None:
            return None
        people, share = result.crowd
        return cls(
            id=part_id("crowd", whole),
            people=people,
            estimated_share=share,
            is_estimate=share > 0.5,
        )


_CROWD = (
    "Who stood behind the board. Null for a round that was dealt before the server recorded this."
)


@strawberry.type(description="An idea on the board, and who found it.")
class ContestedIdea:
    label: str = about("A short name for it.")
    share: float = about("The coverage that it was worth, from 0 to 1.")
    found_by_initiator: bool = about("Whether the initiator found it.")
    found_by_opponent: bool = about("Whether the opponent found it.")


@strawberry.type(description="The results screen.")
class ChallengeResult(Cached):
    viewer_id: strawberry.Private[UUID]
    outcome: ChallengeOutcome = about("For the viewer.")
    idea_count: int = about("How many ideas were on the board.")
    initiator: PlayerResult = about("The player who offered the challenge.")
    opponent: PlayerResult = about("The player who accepted it.")

    @resolved(_CROWD)
    def crowd(self) -> Crowd | None:
        return Crowd.of(self.id, self.initiator.round.result)

    @resolved(
        "The board, heaviest first. Null unless the viewer's round earned it, and while they "
        "play this prompt again for coins or it is the daily prompt."
    )
    async def ideas(self, info: Info) -> list[ContestedIdea] | None:
        first, second = self.initiator.round, self.opponent.round
        is_sealed = await info.context.load(boards_still_in_play, (self.viewer_id, first.prompt.id))
        own = first if first.player_id == self.viewer_id else second
        if is_sealed or own.result is None or not own.result.shows_board:
            return None
        return [
            ContestedIdea(
                label=idea.label,
                share=idea.share,
                found_by_initiator=idea.id in first.found,
                found_by_opponent=idea.id in second.found,
            )
            for idea in own.result.board
        ]


@strawberry.enum(description="Why a round ended.")
class RoundEnding(Enum):
    STRIKES = member("strikes", "The last strike.")
    QUIT = member("quit", "The player quit, or left a practice round for another.")
    CLEARED = member("cleared", "Every idea on the board was found.")
    IDLE = member("idle", "No guess came for `idleSeconds`.")
    TIME_UP = member("time_up", "Its challenge reached the deadline, or its day closed.")
    CALLED_OFF = member("called_off", "The player never saw the race. It counts as free practice.")


@strawberry.type(description="How a round ended and what it paid. Practice pays 0 throughout.")
class RoundResult(Cached):
    round: strawberry.Private[domain.Round]
    board: strawberry.Private[tuple[domain.BoardIdea, ...]]
    ending: RoundEnding = about("Why it ended.")
    ended_at: datetime = about("When it ended.")
    gross_payout: int = about("All the coins won.")
    wallet_award: int = about("The part that went to the wallet.")
    vault_award: int = about("The part that went to the vault.")
    net_wallet_change: int = about("`walletAward` less the entry cost.")
    crowd: Crowd | None = about(_CROWD)
    board_earned: bool = about(
        "Whether it shows its board and opens practice. See `Rules.ideasToSeeBoard`."
    )

    @classmethod
    def of(cls, round_: domain.Round, result: domain.Result) -> Self:
        id_ = part_id("result", global_id("round", round_.id))
        return cls(
            id=id_,
            round=round_,
            board=result.board,
            ending=RoundEnding[result.ending.name],
            ended_at=result.ended_at,
            gross_payout=result.payout.gross,
            wallet_award=result.payout.wallet,
            vault_award=result.payout.vault,
            net_wallet_change=result.payout.wallet - round_.entry_cost,
            crowd=Crowd.of(id_, result),
            board_earned=result.shows_board,
        )

    @resolved(
        "The board, heaviest first. Null unless `boardEarned`, while the player or their "
        "opponent is playing this prompt for coins, and while it is the daily prompt."
    )
    async def ideas(self, info: Info) -> list[Idea] | None:
        board = self.round.player_id, self.round.prompt.id
        if not self.board_earned or await info.context.load(boards_still_in_play, board):
            return None
        found = self.round.found
        return [Idea.of(idea, found=idea.id in found) for idea in self.board]
