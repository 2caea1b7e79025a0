"""A Heist room between games: opening it, choosing sides and beginning."""

from datetime import datetime, timedelta
from uuid import UUID

from adapters.transaction import Transaction
from domain import limits
from domain.categories.decks.dealer import Dealer
from domain.categories.games.heist import Team
from domain.categories.running.play import PlayRoom
from domain.categories.running.runner import Runner
from domain.players.roster import lock_players

HEIST = "heist"
_FEWEST_PLAYERS = 2


async def open_match(runner: Runner, player_id: UUID, key: str | None) -> PlayRoom:
    court, game = runner.court, runner.game
    await court.services.limiter.spend(limits.ROOMS, player_id)
    if seated := await runner.current(player_id):
        return seated
    court.judge.model.wake()  # it can load while the players gather
    state = game.deal(Dealer(await court.library.deck(), court.services.random))
    play, room_id = runner.new_play(state.seated([player_id]), None), runner.id_for(player_id, key)

    def open_once(tx: Transaction) -> PlayRoom:
        lock_players(tx, player_id)
        closes_at = tx.now() + timedelta(seconds=court.rules.heist_idle_seconds)
        opened = runner.store.find(tx, room_id)
        return opened or runner.store.open(tx, player_id, play, game.seats, closes_at, room_id)

    if room := await runner.visible(player_id, await runner.db.write(open_once)):
        return room
    raise runner.missing()


async def choose_side(runner: Runner, player_id: UUID, room_id: UUID, team: Team) -> PlayRoom:
    def change(room: PlayRoom, _now: datetime) -> PlayRoom:
        return room.but(game=room.game.but(state=room.game.state.with_side(player_id, team)))

    await runner.services.limiter.spend(limits.ROOM_MOVES, player_id)
    return await runner.act(room_id, player_id, change)


async def begin_match(runner: Runner, player_id: UUID, room_id: UUID) -> PlayRoom:
    def change(room: PlayRoom, now: datetime) -> PlayRoom:
        room = room.started_by(player_id, _FEWEST_PLAYERS)
        return room.but(game=runner.new_play(room.game.state.begun(dealer), now))

    await runner.services.limiter.spend(limits.ROOM_MOVES, player_id)
    (await runner.own(player_id, room_id)).check_host(player_id)
    await runner.court.convene()
    dealer = Dealer(await runner.court.library.deck(), runner.services.random)
    return await runner.act(room_id, player_id, change)
