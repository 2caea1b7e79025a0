"""Opening, joining and hosting a party."""

from datetime import datetime, timedelta
from uuid import UUID

from adapters.transaction import Transaction
from domain.common import limits
from domain.common.idempotency import Command
from domain.common.refusals import not_found
from domain.players.blocks import blocked_either_way
from domain.players.lookup import lock_players
from domain.rooms.room import Status
from domain.rooms.service import Change, RoomService
from domain.rooms.store import RoomStore, room_topic
from domain.thinklink.packs.tables import Pack
from domain.thinklink.party import names, prompts, rules, store
from domain.thinklink.party.rules import AnyParty, Party, PartyRoom
from domain.thinklink.rounds.dealing import Choice, Request, nothing_to_deal
from domain.thinklink.services import ThinkLink

ROOMS = RoomStore("party", PartyRoom, game_due_at=lambda room: room.game.ends_at, noun="party")


class Parties(RoomService[Party]):
    def __init__(self, game: ThinkLink) -> None:
        super().__init__(game, ROOMS)
        self.game = game

    async def create(
        self, host_id: UUID, pack_code: str | None, prompt_count: int, seconds: int, key: str | None
    ) -> AnyParty:
        await self.services.limiter.spend(limits.ROOMS, host_id)
        rules.check_settings(prompt_count, seconds)
        command = Command(host_id, self.store.game, key, (pack_code, prompt_count, seconds))

        def open_once(tx: Transaction) -> UUID:
            lock_players(tx, host_id)
            if first := command.earlier_outcome(tx):
                return UUID(first)
            choice = Choice.of(tx, Request(pack_code, None))
            if not (playable := prompts.count_playable(tx, choice)):
                raise nothing_to_deal(choice)
            party = Party(
                host_id=host_id,
                pack_id=choice.pack_id,
                pack_name=tx.get_one(Pack, choice.pack_id).name if choice.pack_id else None,
                prompt_count=min(prompt_count, playable),
                seconds=seconds,
            )
            room = self.store.open(
                tx, host_id, party, 1 + rules.MOST_PLAYERS, tx.now() + rules.IDLE
            )
            command.keep_outcome(tx, room.id)
            return room.id

        return await self.own(host_id, await self.db.write(open_once))

    async def join_as(
        self, address: str, player_id: UUID, code: str, typed_name: str | None
    ) -> AnyParty:
        """One who has a place already keeps their name."""
        room_id = (await self.with_code(address, player_id, code)).id
        name = await names.approve(self.services, typed_name)

        def join(tx: Transaction) -> AnyParty:
            lock_players(tx, player_id)
            stored = self.lock_open(tx, room_id)
            room = stored.joined_by(player_id, blocked_either_way(tx, player_id))
            if player_id not in stored.game.players:
                names.add_player(tx, room_id, player_id, name)
                if room.status is Status.PLAYING:
                    self.store.note_start(tx, room.but(starters=(player_id,)))
            if player_id not in stored.seats and (
                shown := store.find_prompt(tx, self.game, room_id, room.game.number)
            ):
                prompts.note_meeting(tx, [player_id], shown.card.id)
            self.store.remember(tx, player_id, room_id)
            return room if room == stored else self.store.save(tx, self.kept_open(room, tx.now()))

        return await self.db.write(join)

    async def as_host(
        self, host_id: UUID, room_id: UUID, key: str | None, what: object, change: Change[AnyParty]
    ) -> AnyParty:
        """`what` tells this command from any other that is sent with its key."""

        def checked(room: AnyParty, now: datetime) -> AnyParty:
            rules.check_host(room, host_id)
            return change(room, now)

        await self.services.limiter.spend(limits.ROOM_MOVES, host_id)
        command = Command(host_id, room_topic(room_id), key, what)
        return await self.act(room_id, host_id, checked, command)

    async def end_guessing(self, room_id: UUID) -> None:
        await self.change(room_id, rules.end_guessing)

    def lock_open(self, tx: Transaction, room_id: UUID, seated_id: UUID | None = None) -> AnyParty:
        room = self.store.lock(tx, room_id)
        if room is None or room.is_closed or (seated_id and seated_id not in room.seats):
            raise not_found("open room", self.store.id_field)
        return room

    def kept_open(self, room: AnyParty, now: datetime) -> AnyParty:
        return room.but(closes_at=now + rules.IDLE)

    def put_off(self, room: AnyParty, delay: timedelta) -> AnyParty:
        ends_at, closes_at = (at and at + delay for at in (room.game.ends_at, room.closes_at))
        return room.but(closes_at=closes_at, game=room.game.but(ends_at=ends_at))

    def save_changed(self, tx: Transaction, stored: AnyParty, change: Change[AnyParty]) -> AnyParty:
        now = tx.now()
        room = change(rules.catch_up(stored, now), now)
        if room == stored:
            return stored
        before, after = stored.game, room.game
        for player_id in set(before.players).difference(after.players):
            names.drop_player(tx, room.id, player_id)
        if before.open_number not in {None, after.open_number}:
            prompts.close_prompt(tx, self.game, room.id, before.number)
        for number in after.skipped - before.skipped:
            prompts.drop_turns(tx, room.id, number)
        if after.number > before.number:
            room = prompts.open_prompt(tx, self.game, room)
        return self.store.save(tx, room)
