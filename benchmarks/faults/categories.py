"""The category games, played with the decks' answers under names that only the judge knows."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from random import Random
from typing import Any

from benchmarks.deployment import WORDS
from benchmarks.faults.players import Player, Venue, is_refused
from benchmarks.faults.record import Move
from benchmarks.light_client import Json
from domain.categories.runner.play import PlayRoom
from domain.webhooks.events import api_id
from tests.support import categories as decks

_VERDICTS = "verdicts { accepted category words { word } }"
_WATCH_HEIST = """subscription($id: ID!) { event: heist(playId: $id) {
    status phase pool myTeam turns { team announced claims { word } } } }"""


async def play_alone(venue: Venue, games: Iterable[str]) -> None:
    player = await venue.guest()
    for game in games:
        started = await player.move("startCategoryGame", _shown(game), game=game.upper())
        play = started["play"]
        venue.record.acknowledge(game, play["id"])
        for _ in range(venue.dice.randrange(2, 6)):
            if play["status"] == "FINISHED" or not (chosen := _choose(game, play, venue.dice)):
                break
            name, fields = chosen
            played = await _send(player, game, play["id"], name, fields, _shown(game))
            play = played["play"] or play
        if venue.dice.random() < 0.5:  # or else its clock or midnight ends it
            await player.move("quitCategoryGame", playId=play["id"])


def _kind(game: str) -> str:
    return game.removeprefix("daily_")


def _shown(game: str) -> str:
    name = f"{_kind(game).title()}Play"
    fields = decks.FIELDS["SortingPlay" if game in {"inverse", "coalition"} else name]
    return f"play {{ id status ... on {name} {{ {fields} }} }}"


def _choose(game: str, play: Json, dice: Random) -> tuple[str, Json] | None:
    """None when the decks know no move."""

    def renamed(move: Json) -> Json:
        return move | {"category": decks.reworded(move["category"])}

    with suppress(StopIteration):
        match _kind(game):
            case "pile":
                return "submitPileGroup", renamed(decks.pile_group(play))
            case "bridge":
                return "submitBridgeWord", decks.bridge_word(play)
            case "threaded" if link := decks.threaded_link(play):
                return "submitThreadedLink", link
            case "stretch" | "bench":
                known = decks.members_of(play["category"])
                name = "claimBenchWord" if game == "bench" else "submitStretchWord"
                return name, {"word": dice.choice(known if dice.random() < 0.8 else WORDS)}
            case "inverse" | "coalition":
                groups = [renamed(each) for each in decks.sort_of(play["words"])]
                return f"submit{game.title()}Sort", {"groups": groups}
            case "misfit" if play["picked"]:
                return "redeemMisfit", renamed({"category": decks.home_of(play["picked"])})
            case "misfit":
                return "pickMisfit", {"word": decks.misfit_of(play)}
            case "hidden":
                return "submitHiddenCategory", renamed({"category": decks.home_of(*play["words"])})
    return None


async def _send(
    player: Player, game: str, play_id: str, name: str, fields: Json, shown: str = ""
) -> Json:
    played = await player.move(name, f"{shown} {_VERDICTS}", playId=play_id, **fields)
    if is_refused(played):
        return played
    record = player.venue.record
    turned_down = [each for each in played["verdicts"] if not each["accepted"]]
    for verdict in turned_down:
        words = (each["word"] for each in verdict["words"])
        record.acknowledge(game, play_id, "turned down", verdict["category"], *words)
    if not turned_down:
        typed = fields["groups"][0] if "groups" in fields else fields
        text = typed.get("word") or typed["category"]
        how = "upheld" if name == "challengeHeistClaim" else "accepted"
        record.acknowledge(game, play_id, how, text.lower())
    return played


async def play_heist(venue: Venue) -> None:
    host, guest = await asyncio.gather(venue.guest(), venue.guest())
    shown = "play { id ... on HeistPlay { code } }"
    play = (await host.move("startCategoryGame", shown, game="HEIST"))["play"]
    play_id = play["id"]
    venue.record.acknowledge("heist", play_id)
    await guest.move("joinHeist", code=play["code"])
    if is_refused(await host.move("beginHeist", playId=play_id)):
        return

    async def take_turn(play: Json) -> None:
        turn = len(play["turns"])
        thief, guard = (host, guest)[:: 1 if play["turns"][-1]["team"] == play["myTeam"] else -1]

        async def send(player: Player, name: str, **fields: str) -> None:
            await _send(player, "heist", play_id, name, {"turn": turn, **fields})

        named = [each["announced"] for each in play["turns"]]
        if group := next(decks.groups_in(play["pool"], 3, named), None):
            await send(thief, "announceHeistCategory", category=decks.reworded(group["category"]))
            claims = [*group["words"], venue.dice.choice(play["pool"])]
            for word in claims:
                await send(thief, "claimHeistWord", word=word)
            await thief.move("passHeistPhase", playId=play_id, turn=turn, phase="CLAIMING")
            await send(guard, "challengeHeistClaim", word=claims[-1])
            await guard.move("passHeistPhase", playId=play_id, turn=turn, phase="CHALLENGING")

    async with host.watching(_WATCH_HEIST, play_id, _is_over) as screen:
        play = await screen.until(bool)
        while not screen.has_ended:
            await take_turn(play)
            play = await screen.past(play, lambda seen: len(seen["turns"]))


def _is_over(play: Json) -> bool:
    return bool(play["status"] == "FINISHED")


def _accepted_sorts(state: Any) -> list[str]:
    return [sort[0].category for sort in state.attempts if all(each.accepted for each in sort)]


# The word, or else the category, of each accepted move in a game's state.
_ACCEPTED: dict[str, Callable[[Any], Iterable[str | None]]] = {
    "pile": lambda state: (group.category for group in state.cleared),
    "bridge": lambda state: (crossing.word for crossing in state.crossings),
    "threaded": lambda state: (link.word for link in state.links),
    "stretch": lambda state: state.found,
    "bench": lambda state: state.found,
    "inverse": _accepted_sorts,
    "coalition": _accepted_sorts,
    "misfit": lambda state: (
        state.picked,
        state.redemption and state.redemption.accepted and state.redemption.category,
    ),
    "hidden": lambda state: (each.category for each in state.attempts if each.accepted),
    "heist": lambda state: (text for turn in state.turns for text in (turn.category, *turn.claims)),
}


def stored_moves(game: str, room: PlayRoom) -> Iterator[Move]:
    play_id, state = api_id(game, room.id), room.game.state
    yield game, play_id
    for text in filter(None, _ACCEPTED[_kind(game)](state)):
        yield game, play_id, "accepted", text.lower()
    for verdict in room.game.turned_down:
        yield game, play_id, "turned down", verdict.category, *verdict.words
    for turn in state.turns if game == "heist" else ():
        for word, claim in turn.claims.items():
            if claim.ruling and claim.stands:
                yield game, play_id, "upheld", word
