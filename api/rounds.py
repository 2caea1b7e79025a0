"""A round as its player sees it."""

from datetime import datetime
from enum import Enum
from typing import TYPE_CHECKING, Annotated, Self

import strawberry

from api.context import Info
from api.costs import ROW, charge
from api.fields import about, member, resolved
from api.ids import Node, global_id, uuid_in
from api.prompts import Prompt
from api.rules import Rules
from domain.thinklink.challenges.store import find_challenges
from domain.thinklink.rounds import round as domain
from domain.thinklink.views import current_challenge, get_round, sealed_boards

if TYPE_CHECKING:
    from api.challenges import Challenge


@strawberry.enum(description="Whether a round takes guesses.")
class RoundStatus(Enum):
    ACTIVE = member("active", "It takes guesses.")
    ENDED = member("ended", "It is over, and has paid.")


@strawberry.enum(description="What a guess did.")
class GuessOutcome(Enum):
    HIT = member("hit", "It found a new idea.")
    ALREADY_FOUND = member("already_found", "It matched an idea found earlier. No strike.")
    OFF_BOARD = member("off_board", "It matched an idea too rare to score. No strike.")
    CLOSE = member("close", "It nearly matched. No strike, a few times a round.")
    STRIKE = member("strike", "It matched nothing.")


@strawberry.enum(description="Why a round ended.")
class RoundEnding(Enum):
    STRIKES = member("strikes", "The last strike.")
    QUIT = member("quit", "The player quit, or left a practice round for another.")
    CLEARED = member("cleared", "Every idea on the board was found.")
    IDLE = member("idle", "No guess came for `idleSeconds`.")
    TIME_UP = member("time_up", "Its challenge reached the deadline.")


@strawberry.type(description="Answers that mean the same, and score as one.")
class Idea:
    label: str = about("A short name for it.")
    share: float = about("The coverage that finding it adds, from 0 to 1.")
    rank: int = about("Its place on the board. The heaviest is 1.")
    found: bool = about("Whether the player found it.")

    @classmethod
    def of(cls, idea: domain.BoardIdea, *, found: bool) -> Self:
        return cls(label=idea.label, share=idea.share, rank=idea.rank, found=found)


@strawberry.type(description="A guess that passed validation.")
class Guess:
    text: str = about("As typed, with its spacing tidied.")
    outcome: GuessOutcome = about("What it did.")
    matched_answer: str | None = about(
        "The stored answer that it matched best, if any, among those that an operator has approved."
    )
    ideas: list[Idea] = about("The ideas that it found. Empty unless it is a hit.")
    coverage: float = about("The round's coverage after it.")
    made_at: datetime = about("When the server accepted it.")

    @classmethod
    def of(cls, guess: domain.Guess) -> Self:
        return cls(
            text=guess.text,
            outcome=GuessOutcome[guess.outcome.name],
            matched_answer=guess.match.text if guess.match else None,
            ideas=[Idea.of(idea, found=True) for idea in guess.found],
            coverage=guess.coverage,
            made_at=guess.made_at,
        )


@strawberry.type(description="How a round ended and what it paid. Practice pays 0 throughout.")
class RoundResult:
    round: strawberry.Private[domain.Round]
    board: strawberry.Private[tuple[domain.BoardIdea, ...]]
    ending: RoundEnding = about("Why it ended.")
    ended_at: datetime = about("When it ended.")
    gross_payout: int = about("All the coins won.")
    wallet_award: int = about("The part that went to the wallet.")
    vault_award: int = about("The part that went to the vault.")
    net_wallet_change: int = about("`walletAward` less the entry cost.")
    board_earned: bool = about(
        "Whether it shows its board and opens practice. See `Rules.ideasToSeeBoard`."
    )

    @classmethod
    def of(cls, round_: domain.Round, result: domain.Result) -> Self:
        return cls(
            round=round_,
            board=result.board,
            ending=RoundEnding[result.ending.name],
            ended_at=result.ended_at,
            gross_payout=result.payout.gross,
            wallet_award=result.payout.wallet,
            vault_award=result.payout.vault,
            net_wallet_change=result.payout.wallet - round_.entry_cost,
            board_earned=result.shows_board,
        )

    @resolved(
        "The board, heaviest first. Null unless `boardEarned`, and while the player or their "
        "opponent is playing this prompt for coins."
    )
    async def ideas(self, info: Info) -> list[Idea] | None:
        board = self.round.player_id, self.round.prompt.id
        if not self.board_earned or await info.context.load(sealed_boards, board):
            return None
        found = self.round.found
        return [Idea.of(idea, found=idea.id in found) for idea in self.board]


@strawberry.type(description="One player's turn at one prompt. Only that player can see it.")
class Round(Node):
    round: strawberry.Private[domain.Round]
    prompt: Prompt = about("What to answer.")
    status: RoundStatus = about("Whether it takes guesses.")
    practice: bool = about("A practice round is free and pays nothing.")
    strikes: int = about("Strikes so far.")
    close_calls_left: int = about("Near misses that will still cost no strike.")
    coverage: float = about("The weighted share of the board found, from 0 to 1.")
    current_payout: int = about("The gross payout at this coverage.")
    idea_count: int = about("How many ideas are on the board.")
    started_at: datetime = about("When it was dealt.")
    expires_at: datetime | None = about("When it will end by itself. Null once it has ended.")
    result: RoundResult | None = about("Null until it has ended.")

    @classmethod
    def of(cls, round_: domain.Round) -> Self:
        charge(ROW // 2 * len(round_.guesses))
        result = round_.result
        return cls(
            id=global_id("round", round_.id),
            round=round_,
            prompt=Prompt.of(round_.prompt),
            status=RoundStatus.ENDED if result else RoundStatus.ACTIVE,
            practice=round_.is_practice,
            strikes=round_.strikes,
            close_calls_left=round_.close_calls_left,
            coverage=round_.coverage,
            current_payout=round_.payout.gross,
            idea_count=round_.board_size,
            started_at=round_.started_at,
            expires_at=None if result else round_.expires_at,
            result=RoundResult.of(round_, result) if result else None,
        )

    @resolved("Oldest first. Refused texts are not guesses.")
    def guesses(self) -> list[Guess]:
        return [Guess.of(guess) for guess in self.round.guesses]

    @resolved("The challenge that it is part of, if any.")
    async def challenge(
        self, info: Info
    ) -> Annotated["Challenge", strawberry.lazy("api.challenges")] | None:
        from api.challenges import Challenge  # each of the two types refers to the other

        challenge_id = self.round.challenge_id
        found = await info.context.load(find_challenges, challenge_id) if challenge_id else None
        if found is None:
            return None
        current = await current_challenge(info.context.thinklink, found)
        return Challenge.of(current, self.round.player_id)

    @resolved("The rules that it was dealt under.")
    def rules(self) -> Rules:
        return Rules.of(self.round.rules)


async def find_round(info: Info, id_: str) -> Round | None:
    round_id = uuid_in("round", id_)
    if round_id and (player_id := await info.context.player_id()):
        found = await get_round(info.context.thinklink, player_id, round_id)
        return Round.of(found) if found else None
    return None


@strawberry.type
class RoundQueries:
    @resolved("One of the viewer's rounds, or null.")
    async def round(self, info: Info, id: strawberry.ID) -> Round | None:
        return await find_round(info, id)
