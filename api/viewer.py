"""What only the signed-in player sees."""

from datetime import datetime
from typing import Self
from uuid import UUID

import strawberry

from api.categories.lookup import view_of
from api.categories.plays import CategoryGame, CategoryPlay
from api.common.context import Info
from api.common.costs import READ, ROW, charge
from api.common.fields import about, resolved
from api.common.ids import Node, global_id
from api.common.paging import BY_NAME, BY_NUMBER, After, Connection, First, read_page
from api.players.data_export import DataRecord, export_connection
from api.players.player import Player, get_player
from api.sync_think.room import SyncRoom
from api.thinklink.inbox import Inbox
from api.thinklink.party.party import Party, load_party
from api.thinklink.round_and_challenge import Challenge, Round, look_at_round
from api.wallet.ledger import LedgerEntry
from domain.players.lookup import blocked_players, find_players
from domain.rooms.room import Status
from domain.rooms.store import games_with_open_rooms
from domain.thinklink.challenges.inbox import UnfinishedChallenges, inboxes
from domain.thinklink.reading import active_round, challenge_history, round_history
from domain.thinklink.rounds import round as domain
from domain.wallet.ledger import coins_of, ledger_of


@strawberry.type(description="The signed-in player's own view.")
class Viewer(Node):
    player_id: strawberry.Private[UUID]
    open_round: strawberry.Private[domain.Round | None]
    wallet: int = about("Coins to spend.")
    vault: int = about("The saved part of winnings. It ranks players, and cannot be spent.")
    can_top_up: bool = about("Whether `claimDailyTopUp` would succeed now.")
    next_top_up_at: datetime | None = about("When the next is due, once today's has been claimed.")

    @classmethod
    async def of(cls, info: Info, player_id: UUID) -> Self:
        charge(2 * READ)
        # The round comes first: reading one that has run out pays it.
        open_round = await active_round(info.context.thinklink, player_id)
        coins = await info.context.services.db.read(coins_of, player_id)
        return cls(
            id=global_id("viewer", player_id),
            player_id=player_id,
            open_round=open_round,
            wallet=coins.wallet,
            vault=coins.vault,
            can_top_up=coins.can_top_up,
            next_top_up_at=coins.next_top_up_at,
        )

    @classmethod
    async def signed_in(cls, info: Info) -> Self | None:
        player_id = await info.context.player_id()
        return await cls.of(info, player_id) if player_id else None

    @resolved("The open round, if any. Resume it after a page refresh.")
    async def active_round(self, info: Info) -> Round | None:
        return await look_at_round(info, self.open_round) if self.open_round else None

    @resolved("The player as others see them.")
    async def player(self, info: Info) -> Player:
        return await get_player(info, self.player_id)

    @resolved("False for a guest, and for a player who signs in through another service.")
    async def has_password(self, info: Info) -> bool:
        player = await info.context.load(find_players, self.player_id)
        return bool(player and player.password_hash)

    @resolved("Whether the player has a recovery code that would work.")
    async def has_recovery_code(self, info: Info) -> bool:
        player = await info.context.load(find_players, self.player_id)
        return bool(player and player.recovery_digest)

    @resolved("Every round, newest first.")
    async def rounds(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[Round]:
        page = read_page(first, after, BY_NUMBER, item_cost=7 * ROW)
        found = await round_history(info.context.thinklink, self.player_id, page.after, page.limit)
        return page.connection(found, lambda round_: round_.number, Round.of)

    @resolved("The open Sync Think room that the viewer last joined, if they still sit in it.")
    async def sync_room(self, info: Info) -> SyncRoom | None:
        room = await info.context.runtime.sync_think.current(self.player_id)
        return SyncRoom.of(room, self.player_id) if room else None

    @resolved("The party that the viewer last opened or joined, even if it has closed.")
    async def party(self, info: Info) -> Party | None:
        room = await info.context.runtime.parties.latest(self.player_id)
        return await load_party(info, self.player_id, room.id) if room else None

    @resolved("The viewer's latest play of a category game, open or finished. Resume from it.")
    async def category_play(self, info: Info, game: CategoryGame) -> CategoryPlay | None:
        runner = info.context.runtime.categories.runners[game.value]
        room = await runner.latest(self.player_id)
        return view_of(runner, room, self.player_id) if room else None

    @resolved("The viewer's plays of category games that are under way. Resume from them.")
    async def running_plays(self, info: Info) -> list[CategoryPlay]:
        runners = info.context.runtime.categories.runners
        games = await info.context.services.db.read(games_with_open_rooms, self.player_id)
        charge(READ * (1 + len(games)))
        plays = []
        for runner in (runners[game] for game in games if game in runners):
            room = await runner.latest(self.player_id)
            if room and room.status is Status.PLAYING:
                plays.append(view_of(runner, room, self.player_id))
        return plays

    @resolved("Every movement of coins, newest first.")
    async def ledger(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[LedgerEntry]:
        page = read_page(first, after, BY_NUMBER)
        found = await info.context.services.db.read(
            ledger_of, self.player_id, page.after, page.limit
        )
        return page.connection(found, lambda entry: entry.entry_id, LedgerEntry.of)

    @resolved("Unfinished challenges. The `inbox` subscription keeps this up to date.")
    async def inbox(self, info: Info) -> Inbox:
        return Inbox.of(
            await info.context.load(inboxes, self.player_id) or UnfinishedChallenges(),
            self.player_id,
        )

    @resolved("Every challenge, sent or received, newest first.")
    async def challenges(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[Challenge]:
        page = read_page(first, after, BY_NUMBER, item_cost=3 * ROW)
        game = info.context.thinklink
        found = await challenge_history(game, self.player_id, page.after, page.limit)
        return page.connection(
            found, lambda each: each.number, lambda each: Challenge.of(each, self.player_id)
        )

    @resolved("The players whom the viewer has blocked, in order of name.")
    async def blocked(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[Player]:
        page = read_page(first, after, BY_NAME)
        db = info.context.services.db
        found = await db.read(blocked_players, self.player_id, page.after, page.limit)
        return page.connection(found, lambda player: player.username_key, Player.of)

    @resolved("All that is kept about the player, as records. Page to the end for a download.")
    async def data_export(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[DataRecord]:
        return await export_connection(info.context.runtime, self.player_id, first, after)


@strawberry.type
class WithViewer:
    player_id: strawberry.Private[UUID | None] = None

    @resolved("The player after this mutation. It may be null after a refusal.")
    async def viewer(self, info: Info) -> Viewer | None:
        return await Viewer.of(info, self.player_id) if self.player_id else None


@strawberry.type
class ViewerQueries:
    @resolved("The signed-in player, or null.")
    async def viewer(self, info: Info) -> Viewer | None:
        return await Viewer.signed_in(info)
