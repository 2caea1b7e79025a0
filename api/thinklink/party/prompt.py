"""A party's prompt as one viewer sees it. This is the one filter on its board and its guesses."""

from typing import Self
from uuid import UUID

import strawberry

from api.common.context import Info
from api.common.costs import READ, ROW, charge
from api.common.fields import about, resolved
from api.common.ids import Cached, global_id
from api.thinklink.guesses import Guess
from domain.thinklink.party import rulings
from domain.thinklink.party.rules import AnyParty
from domain.thinklink.party.turn import DealtPrompt, Turn, points_for
from domain.thinklink.party.view import Scores
from domain.thinklink.rounds.board_visibility import boards_still_in_play


@strawberry.type(description="An idea on a party's board.")
class PartyTile:
    rank: int = about("Its place on the board. The heaviest is 1, and is turned last.")
    is_turned: bool = about("Whether the reveal has reached it.")
    label: str | None = about(
        "Null until it is turned. In a public pack, a tile that nobody found stays null unless "
        "the players together found `rules.ideasToSeeBoard` ideas."
    )
    points: int | None = about("Its share of the board, in percent. Null while `label` is.")
    found_by: int = about("How many players have found it.")


@strawberry.type(description="A text that scored nothing, and everyone who gave it.")
class PartyMiss:
    text: str = about("Moderated, and as it was read. Pass it to `acceptPartyGuess`.")
    player_count: int = about("How many players gave it.")
    accepted_rank: int | None = about("The tile for which the host has accepted it, if any.")


@strawberry.type(description="A player's own guesses at one prompt of a party.")
class PartyTurn(Cached):
    turn: strawberry.Private[Turn]
    points: int = about("For the ideas that they found.")
    strikes: int = about("Less any that the host took back.")
    is_finished: bool = about("Whether they have struck out or found every idea.")

    @classmethod
    def of(cls, turn: Turn, room_id: UUID, player_id: UUID) -> Self:
        return cls(
            id=global_id("turn", f"{room_id.hex}_{turn.prompt.number}_{player_id.hex}"),
            turn=turn,
            points=turn.points,
            strikes=turn.strikes,
            is_finished=turn.is_finished,
        )

    @resolved("Oldest first, with the host's rulings.")
    def guesses(self) -> list[Guess]:
        return [Guess.of(guess, self.turn.guesses) for guess in self.turn.guesses]


@strawberry.type(description="A prompt that a whole party plays at once.")
class PartyPrompt(Cached):
    room: strawberry.Private[AnyParty]
    dealt: strawberry.Private[DealtPrompt]
    scores: strawberry.Private[Scores]
    viewer_id: strawberry.Private[UUID]
    number: int = about("From 1.")
    text: str = about("The question.")
    category: str | None = about("Its subject, if the operator gave one.")
    max_strikes: int = about("After this many, a player waits for the next prompt.")
    tile_count: int = about("How many ideas score.")
    tiles_turned: int = about("How many the reveal has reached, from the bottom of the board.")

    @classmethod
    def of(cls, room: AnyParty, scores: Scores, turned: int | None, viewer_id: UUID) -> Self | None:
        """With None for `turned`, every tile is."""
        if (dealt := scores.prompt) is None:
            return None
        return cls(
            id=global_id("dealt", f"{room.id.hex}_{dealt.number}"),
            room=room,
            dealt=dealt,
            scores=scores,
            viewer_id=viewer_id,
            number=dealt.number,
            text=dealt.card.text,
            category=dealt.card.category,
            max_strikes=dealt.rules.max_strikes,
            tile_count=len(dealt.board),
            tiles_turned=len(dealt.board) if turned is None else turned,
        )

    @resolved("The board. No tile has a label while the viewer plays this prompt for coins.")
    async def tiles(self, info: Info) -> list[PartyTile]:
        may_see = self.tiles_turned > 0 and not await info.context.load(
            boards_still_in_play, (self.viewer_id, self.dealt.card.id)
        )
        tiles = []
        for idea in self.dealt.board:
            found_by = self.scores.found_by.get(idea.rank, 0)
            is_turned = idea.rank > self.tile_count - self.tiles_turned
            is_shown = may_see and is_turned and (self.dealt.shows_board or found_by > 0)
            tiles.append(
                PartyTile(
                    rank=idea.rank,
                    is_turned=is_turned,
                    label=idea.label if is_shown else None,
                    points=points_for(idea) if is_shown else None,
                    found_by=found_by,
                )
            )
        return tiles

    @resolved("The viewer's own guesses. Null for a host who does not play.")
    async def my_turn(self, info: Info) -> PartyTurn | None:
        if self.viewer_id not in self.scores.standings:
            return None
        key = self.room.id, self.number, self.viewer_id
        turn = await info.context.load(info.context.runtime.party_feeds.views.turns, key)
        return PartyTurn.of(turn or Turn(self.dealt), self.room.id, self.viewer_id)

    @resolved(
        f"The {rulings.MOST_LISTED} commonest guesses that scored nothing. Null but for the host, "
        "once the reveal is over."
    )
    async def misses(self, info: Info) -> list[PartyMiss] | None:
        if self.viewer_id != self.room.host_id or not self.room.game.is_revealed(self.number):
            return None
        charge(READ + 4 * ROW * len(self.scores.standings))
        return [
            PartyMiss(
                text=miss.text, player_count=miss.player_count, accepted_rank=miss.accepted_rank
            )
            for miss in await rulings.misses(info.context.thinklink, self.room.id, self.dealt)
        ]
