import asyncio
import resource
import threading
from contextlib import AsyncExitStack
from datetime import timedelta

import httpx2
import psutil
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from adapters.errors import UnavailableError
from adapters.threads import Threads
from api.server import endpoint
from tests.support.client import ERRORS, Client, code
from tests.support.corpus import forget_rows, write_csv
from tests.support.live import listening, open_socket, over_sse
from tests.support.machine import need
from tests.support.processes import Server, thinklink

INBOX = "subscription { event: inbox { active { id } } }"


@pytest.fixture
def environment(sqlite_environment):
    return sqlite_environment | {"THINKLINK_RATE_LIMITS": "on"}


async def test_guesses_share_one_limit_across_aliases_sockets_and_tokens(world, player, clock):
    await player.register("Ada")
    laptop = world.stranger()
    await laptop.sign_in("Ada")
    guess = f'submitGuess(input: {{roundId: "{player.round_id}", text: "k"}}) {{ {ERRORS} }}'
    thirty = "mutation {" + " ".join(f"g{n}: {guess}" for n in range(30)) + "}"
    for each in player, laptop, player, laptop:
        assert set(map(code, (await each.query(thirty)).values())) == {"LENGTH"}
    clock.advance(seconds=45)
    async with listening(world.app) as url, open_socket(url, laptop) as socket:
        await socket.subscribe(f"mutation {{ event: {guess} }}")
        [error] = (await socket.next())["userErrors"]
    assert (error["code"], error["retryAfterMs"]) == ("RATE_LIMITED", 15_000)
    assert await (await world.player_in_a_round()).play("keys") == ["HIT"]
    clock.advance(seconds=15)
    assert await player.play("keys") == ["HIT"]


async def test_a_classroom_behind_one_address_can_all_sign_up_and_play(world):
    async def pupil(number):
        player = await world.player_in_a_round()
        assert not code(await player.register(f"Pupil {number}"))
        return await player.play("keys", "phone")

    assert await asyncio.gather(*map(pupil, range(40))) == [["HIT", "HIT"]] * 40


async def test_passwords_challenges_and_codes_cannot_be_tried_in_bulk(world, pair):
    ada, _ = pair

    async def take():
        return await ada.on_challenge("acceptInvitation", "InvitationInput", code="AAAAAAAA")

    for most, action in (10, lambda: ada.sign_in("bO")), (30, ada.create), (200, take):
        codes = [code(await action()) for _ in range(most + 1)]
        assert codes.index("RATE_LIMITED") == most


async def test_sockets_and_subscriptions_are_capped_for_each_player(world, pair):
    ada, bo = pair
    async with listening(world.app) as url, AsyncExitStack() as held:
        sockets = [await held.enter_async_context(open_socket(url, ada)) for _ in range(10)]
        with pytest.raises(ConnectionClosed, match="10 sockets"):
            await held.enter_async_context(open_socket(url, ada))
        await held.enter_async_context(open_socket(url, bo))

        for socket in [sockets[0]] * 20 + [sockets[1]] * 20 + [sockets[2]] * 10:
            assert await (await socket.subscribe(INBOX)).next() == {"active": []}
        assert "limit" in (await (await sockets[0].subscribe(INBOX)).next())[0]["message"]
        async with over_sse(url, ada, INBOX) as stream:
            assert (await stream.next())[0]["extensions"]["code"] == "RATE_LIMITED"


async def test_a_socket_that_never_signs_in_is_closed(start_world, monkeypatch):
    monkeypatch.setattr(endpoint, "TIME_TO_AUTHENTICATE", timedelta())
    async with listening((await start_world()).app) as url:
        address = url.replace("http", "ws") + "/graphql"
        async with connect(address, subprotocols=["graphql-transport-ws"]) as silent:
            with pytest.raises(ConnectionClosed, match="4408"):
                await silent.recv()


async def test_work_beyond_a_queues_room_is_turned_away():
    threads, gate = Threads("test", 1, queue=1), threading.Event()
    running, queued, extra = [asyncio.create_task(threads.run(gate.wait, 30)) for _ in range(3)]
    with pytest.raises(UnavailableError):
        await extra
    gate.set()
    assert await asyncio.gather(running, queued) == [True, True]
    assert await threads.run(int) == 0


@pytest.mark.parametrize(("trusted", "addresses"), [("", 1), ("10.0.0.1, 127.0.0.9/8", 450)])
async def test_a_forwarding_header_counts_only_from_a_trusted_proxy(
    environment, tmp_path, trusted, addresses
):
    thinklink(environment, "seed", write_csv(tmp_path / "seeds.csv", forget_rows()))
    with Server(environment | {"THINKLINK_TRUSTED_PROXIES": trusted}, tmp_path) as server:
        async with httpx2.AsyncClient(base_url=server.ready().url) as http:
            codes = set()
            for number in range(450):  # past the limit even if a window ends halfway
                http.headers["X-Forwarded-For"] = f"2001:db8:{number:x}::1"
                codes.add(code(await Client(http).as_guest("x")))
    assert ("RATE_LIMITED" in codes) == (addresses == 1)


async def test_oversized_input_is_refused_under_a_cap_on_memory_and_time(environment, tmp_path):
    need(hasattr(resource, "prlimit"), "Linux's limits on another process")
    thinklink(environment, "seed", write_csv(tmp_path / "seeds.csv", forget_rows()))

    async def endless():
        for _ in range(16_000):  # a gigabyte
            yield b" " * 2**16

    with Server(environment, tmp_path) as server:
        async with httpx2.AsyncClient(base_url=server.ready().url) as http:
            player, process = Client(http), psutil.Process(server.process.pid)
            await player.as_guest()
            await player.start()
            await player.play("iphone")
            process.rlimit(resource.RLIMIT_DATA, (process.memory_info().data + 300 * 2**20,) * 2)
            process.rlimit(resource.RLIMIT_CPU, (int(sum(process.cpu_times()[:2])) + 30,) * 2)

            json = {"content-type": "application/json"}
            assert (await http.post("/graphql", content=endless(), headers=json)).status_code == 413
            async with open_socket(server.url, player) as socket:
                with pytest.raises(ConnectionClosed, match="1009"):
                    await (await socket.subscribe(" " * 2**18)).next()
            pages = "rounds(first: 100) { nodes { guesses { %s } } }"
            wide = " ".join(f"a{n}: {pages % ('text outcome coverage ' * 2)}" for n in range(15))
            repeats = " ".join(f"{name} " * 100 for name in "abcdefghijklmnopqrstuvwxyz")
            for document in "{ viewer { " + wide + " } }", "{" + repeats + "}", "{" * 100_000:
                assert "data" not in await player.send(document)
            assert await player.play("keys") == ["HIT"]
