import threading

import pytest
from huggingface_hub import constants
from playwright.async_api import expect

from domain.categories.judge.local.classifier import Classifier
from tests.support.categories import pile_group, reworded
from tests.support.live import PATIENCE, eventually
from tests.support.machine import need_local_judge

LOCAL = pytest.mark.parametrize("settings", [{"judge": "local"}])


async def test_a_failed_judge_costs_nothing_and_a_slow_one_stops_the_clock(gamer, openai):
    ada = await gamer(by_touch=False)
    group = pile_group(await ada.start("PILE"))
    await ada.pick(*group["words"])
    openai.faults["chat"] = (400, "no")
    await ada.enter(reworded(group["category"]))
    await expect(ada.messages).to_contain_text("cost you nothing")
    await ada.has_picked(*group["words"])

    openai.faults["chat"] = "stall"
    await ada.page.keyboard.press("Enter")
    await expect(ada.clock).to_contain_class("still")
    await ada.tab.check("judging")

    async def is_with_the_judge():
        return openai.stalling.is_set()

    await eventually(is_with_the_judge)
    await ada.page.reload()
    await expect(ada.messages).to_contain_text("The judge is thinking")
    await expect(ada.clock).to_have_text("1:00")
    openai.resume.set()
    await ada.scores(3)
    await expect(ada.messages).to_contain_text("Accepted")
    await expect(ada.clock).to_contain_text("0:5")


async def test_the_clock_runs_unless_the_server_is_heard_to_have_stopped_it(gamer, openai):
    ada = await gamer(by_touch=False)
    ada.tab.expect_network_errors()
    group = pile_group(await ada.start("PILE"))
    await ada.pick(*group["words"])
    await ada.page.route("**/graphql", lambda route: route.abort())
    await ada.enter(reworded(group["category"]))
    await expect(ada.page.get_by_label("Waiting to be counted")).to_be_visible()
    await expect(ada.clock).not_to_have_text(await ada.clock.inner_text())
    await expect(ada.messages).to_be_empty()

    openai.faults["chat"] = "stall"
    await ada.page.unroute("**/graphql")
    await expect(ada.messages).to_contain_text("The judge is thinking")
    await ada.page.route("**/graphql", lambda route: route.abort())
    await expect(ada.clock).to_contain_text("0:5")
    await expect(ada.messages).to_be_empty()
    openai.resume.set()
    await ada.scores(3)


async def test_time_that_was_given_back_shows_as_soon_as_the_server_is_back(gamer):
    ada = await gamer(by_touch=False)
    sockets = []

    def relay(socket):
        sockets.append(socket)
        socket.connect_to_server()

    await ada.page.route_web_socket("**/graphql", relay)
    await ada.page.clock.install()
    await ada.start("PILE")
    await ada.page.clock.fast_forward(30_000)  # while the server's clock stands still
    await expect(ada.clock).to_contain_text("0:2")
    await sockets[-1].close(code=1012)
    await expect(ada.clock).to_contain_text("0:5")


@LOCAL
async def test_a_download_shows_progress_and_starts_only_those_who_waited(gamer, monkeypatch):
    need_local_judge()
    downloaded, load = threading.Event(), Classifier.load

    def held_up(judge, progress):
        progress(0.4)
        downloaded.wait(PATIENCE)
        load(judge, progress)

    monkeypatch.setattr(Classifier, "load", held_up)
    bo, ada = await gamer("Bo", by_touch=True), await gamer(by_touch=True)
    for each in bo, ada:
        await each.page.goto(f"{each.tab.home}game/DAILY_PILE")
        await each.press("Start")
        await expect(each.page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "40")
    await ada.tab.sees("Plain kinds of thing work best")
    await ada.tab.check("downloading")
    await bo.tab.link("Ranks").tap()
    await bo.tab.heading("Leaderboards")
    downloaded.set()
    await expect(ada.page.get_by_role("progressbar")).to_be_hidden(timeout=900_000)
    await ada.scores(0)
    await ada.press("End for today")
    await ada.tab.heading("0 points")
    assert await bo.peek("DAILY_PILE") is None


@LOCAL
async def test_a_download_that_fails_says_so(gamer, monkeypatch, tmp_path):
    ada = await gamer(by_touch=True)
    for cache in "HF_HUB_CACHE", "HF_ASSETS_CACHE":
        monkeypatch.setattr(constants, cache, str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    await ada.page.goto(f"{ada.tab.home}game/PILE")
    await ada.press("Start")
    await expect(ada.page.get_by_role("alert")).to_contain_text("could not be loaded")
    await expect(ada.page.get_by_role("progressbar")).to_be_hidden()
