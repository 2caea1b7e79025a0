import re
from functools import partial

import pytest
from playwright.async_api import expect

from api.schema import schema
from domain.categories.decks.files import bundled_deck
from tests.support.categories import (
    agreeable,
    bridge_word,
    home_of,
    members_of,
    misfit_of,
    outsiders,
    pile_group,
    reworded,
    sort_of,
    store_doubts,
)


async def test_pile_by_touch_from_the_home_page_to_the_leaderboard(gamer):
    ada = await gamer(by_touch=True)
    tab, page = ada.tab, ada.page
    await page.goto(tab.home)
    await expect(page.locator(".game-list a")).to_have_count(len(members("CategoryGame")))
    await page.locator(".game-list").scroll_into_view_if_needed()
    await tab.check("games")
    await tab.link("Pile").tap()
    await tab.sees("Any category with a clear meaning")
    await tab.check("pile-rules")
    assert await ada.peek("PILE") is None
    play = await ada.start("PILE")

    group = pile_group(play)
    stray = next(word for word in play["words"] if word in outsiders(group["category"]))
    await ada.pick(*group["words"], stray)
    await ada.enter("things")
    await expect(ada.messages).to_contain_text('"things" will not do.')
    await ada.has_picked(*group["words"], stray)
    await ada.enter(reworded(group["category"]))
    await expect(ada.messages).to_contain_text(f"{stray}: It is not.")
    await expect(ada.messages).to_contain_text("Ruled by the AI judge")
    await expect(ada.tile(stray)).to_contain_text("did not fit")
    await ada.has_picked(*group["words"])
    await tab.check("pile-rejected")
    await ada.press("Send")
    await ada.scores(3)

    await page.reload()
    await ada.scores(3)
    await ada.press("End the game")
    await tab.heading("3 points")
    await tab.sees(", ".join(group["words"]))
    await tab.check("pile-result")
    await ada.press("Play again")
    await ada.scores(0)
    await ada.press("End the game")
    await tab.link("Leaderboard").tap()
    await expect(page.locator(".mine")).to_have_text("1Ada3")
    offered = await page.locator("option").evaluate_all("all => all.map(each => each.value)")
    assert sorted(offered) == sorted(members("LeaderboardKind"))
    await page.get_by_label("Board").select_option("BRIDGE")
    await tab.sees("Nobody has scored yet")


def members(enum):
    listed = re.search(rf"^enum {enum} {{(.*?)^}}", str(schema), re.DOTALL | re.MULTILINE)[1]
    return re.findall(r"^  ([A-Z_]+)$", listed, re.MULTILINE)


@pytest.mark.parametrize("settings", [{"pile_seconds": 1}])
async def test_the_daily_pile_by_keyboard_ends_on_time_and_comes_once(gamer, clock):
    ada = await gamer(by_touch=False)
    await ada.page.emulate_media(reduced_motion="no-preference")
    await ada.start("DAILY_PILE")
    for score in 3, 6:
        group = pile_group(await ada.peek("DAILY_PILE"))
        await ada.pick(*group["words"])
        await ada.enter(group["category"])
        await ada.scores(score)
    clock.advance(seconds=1)
    await ada.tab.heading("6 points")
    await ada.page.goto(f"{ada.tab.home}game/DAILY_PILE")
    await ada.page.reload()
    await ada.tab.sees("There is a new one every day")
    await expect(ada.tab.button("Play again")).to_be_hidden()


@pytest.mark.parametrize("settings", [{"bridge_pair_seconds": 2}])
async def test_bridge_by_keyboard(gamer, clock):
    ada = await gamer(by_touch=False)
    play = await ada.start("BRIDGE")
    await ada.enter(outsiders(play["pair"]["first"])[0])
    await expect(ada.messages).to_contain_text(f"Rejected: {play['pair']['first']}")
    await ada.enter(bridge_word(play)["word"])
    await ada.scores(12)
    await ada.tab.check("bridge")

    passed = bridge_word(await ada.peek("BRIDGE"))["word"]
    await ada.press("Pass")
    await ada.tab.sees(f"One answer: {passed}")
    missed = bridge_word(await ada.peek("BRIDGE"))["word"]
    await ada.page.keyboard.type("half")
    clock.advance(seconds=2)
    await ada.tab.sees(f"One answer: {missed}")
    await expect(ada.messages).to_have_text("“half” was too late for the last pair.")
    await expect(ada.page.locator("input:focus")).to_be_empty()
    await ada.press("End the game")
    await ada.tab.sees("You bridged 1 of 3 pairs.")
    await ada.tab.check("bridge-result")


@pytest.mark.parametrize("settings", [{"threaded_belt_seconds": 1, "threaded_rejections": 1}])
async def test_threaded_by_keyboard_keeps_its_move_while_the_belt_moves(gamer, clock, openai):
    ada = await gamer(by_touch=False)
    play = await ada.start("THREADED")
    word = play["belt"][5]
    openai.reply = partial(agreeable, only=[play["chain"][0]["word"], word])
    await ada.pick(word)
    await ada.page.keyboard.type("my keepsakes")
    await ada.page.keyboard.press("ArrowUp")
    clock.advance(seconds=1)
    await expect(ada.tile(play["belt"][0])).to_be_hidden()
    await expect(ada.tile(word)).to_be_focused()
    await ada.has_picked(word)
    await ada.tab.check("threaded")
    await ada.press("Link")
    await ada.scores(1)

    belt = (await ada.peek("THREADED"))["belt"]
    await ada.pick(belt[0])
    clock.advance(seconds=1)
    await expect(ada.messages).to_contain_text(f"“{belt[0]}” fell off the belt.")
    await ada.pick(belt[-1])
    await ada.enter("my planets")
    await ada.tab.sees("Out of rejections. Your chain has 1 link.")
    await ada.tab.check("threaded-result")


async def test_stretch_by_keyboard_counts_a_resent_move_once(gamer, world):
    ada = await gamer(by_touch=False)
    play = await ada.start("STRETCH")
    fresh = members_of(play["category"], but=play["given"])

    async def lose_the_reply(route):
        await route.fetch()
        await route.fulfill(body="")

    await ada.page.route("**/graphql", lose_the_reply, times=1)
    await ada.enter(fresh[0])
    await expect(ada.messages).to_contain_text(f"Accepted: {play['category']}")
    await ada.enter(fresh[1])
    await ada.enter(fresh[0])
    await expect(ada.messages).to_contain_text("has been played already")
    await ada.scores(2)
    await ada.tab.check("stretch")
    await store_doubts(world, {play["category"]: ["tariff"]})
    await ada.enter("tariff")
    await expect(ada.messages).to_contain_text("That cost nothing. You have 2 free doubts left.")
    await ada.tab.check("stretch-unsure")
    await ada.enter("nostalgia")
    await ada.tab.sees("The next rejection ends it")
    await ada.enter("sarcasm")
    await ada.tab.heading("2 points")
    await ada.press("Report the ruling on tariff")
    await ada.tab.sees("We will take a look")
    await ada.tab.check("stretch-result")


async def test_inverse_by_touch_keeps_its_draft_over_a_reload(gamer, world):
    ada = await gamer(by_touch=True)
    groups = sort_of((await ada.start("INVERSE"))["words"])
    swapped = groups[0]["words"][0], groups[1]["words"][0]
    trade = dict(zip(swapped, reversed(swapped), strict=True))
    await ada.pick(*(trade.get(word, word) for group in groups for word in group["words"]))
    await ada.press("Ask the judge")
    await expect(ada.messages).to_contain_text("Group 1 needs a name.")
    for number, group in enumerate(groups, start=1):
        await ada.page.get_by_label(f"Group {number}: category").fill(group["category"])
    await ada.page.reload()
    await ada.press("Ask the judge")
    await ada.tab.sees("2 attempts left")
    await expect(ada.tile(swapped[0])).to_contain_text("group 2, did not fit")
    await ada.page.evaluate("scrollTo(0, 0)")
    await ada.tab.check("inverse")

    await ada.pick(*swapped)
    await ada.page.get_by_role("button", name="Group 1", exact=True).tap()
    await ada.pick(*swapped)
    await store_doubts(world, {reworded(groups[0]["category"]): swapped[:1]})
    await ada.page.get_by_label("Group 1: category").fill(reworded(groups[0]["category"]))
    await ada.press("Ask the judge")
    await expect(ada.tile(swapped[0])).to_contain_text("group 1, in doubt")
    await ada.tab.check("inverse-unsure")
    await ada.page.get_by_label("Group 1: category").fill(groups[0]["category"])
    await ada.press("Ask the judge")
    await ada.tab.heading("31 points")
    await ada.tab.sees("How it was dealt")
    await ada.tab.check("inverse-result")


async def test_misfit_by_touch_and_by_keyboard(gamer):
    ada = await gamer(by_touch=True)
    misfit = misfit_of(await ada.start("MISFIT"))
    await ada.pick(misfit)
    await ada.tab.check("misfit")
    await ada.press("That is the misfit")
    await ada.scores(5)
    await ada.tab.screenshot("phone-misfit-redeeming")
    await ada.enter(home_of(misfit))
    await ada.tab.heading("9 points")
    await ada.tab.check("misfit-result")

    bo = await gamer("Bo", by_touch=False)
    play = await bo.start("MISFIT")
    wrong = next(word for word in play["words"] if word != misfit_of(play))
    await bo.pick(wrong)
    await bo.press("That is the misfit")
    await bo.tab.sees(f"The misfit was “{misfit_of(play)}”, not “{wrong}”.")


async def test_hidden_by_touch_shows_the_judges_words_as_text(gamer, openai):
    ada = await gamer(by_touch=True)
    home = home_of(*(await ada.start("HIDDEN"))["words"])
    honest = openai.reply
    openai.reply = lambda question: honest(question).replace("It is not.", "<b>No.</b>")
    await ada.enter("things")
    await ada.scores(1)
    await ada.enter("my planets")
    await expect(ada.messages).to_contain_text("<b>No.</b>")
    await ada.tab.check("hidden")
    await ada.enter(home)
    await ada.tab.heading("8 points")
    await ada.tab.sees(f"You found it! The words were dealt as “{home}”.")
    await ada.tab.check("hidden-result")


async def test_a_coalition_draft_is_shared_between_tabs(gamer):
    ada = await gamer(by_touch=True)
    words = (await ada.start("COALITION"))["words"][:2]
    await ada.pick(*words)
    other = await ada.page.context.new_page()
    await other.goto(ada.page.url)
    await expect(other.locator(".sorts li").first).to_contain_text(", ".join(words))
    await other.get_by_label("Group 1: category").fill("my pair")
    await expect(ada.page.get_by_label("Group 1: category")).to_have_value("my pair")


async def test_the_longest_words_stay_whole_on_the_narrowest_phone(gamer):
    ada = await gamer(by_touch=True)
    await ada.page.set_viewport_size({"width": 320, "height": 568})
    await ada.start("PILE")
    longest = sorted(bundled_deck().words, key=lambda word: max(map(len, word.split())))[-16:]
    misdrawn = await ada.page.evaluate(
        """async (words) => {
            const board = (await import("/web/games/categories/board.js")).wordBoard("Long words");
            document.querySelector(".tokens").replaceWith(board);
            board.draw(words);
            return [...board.children].filter(({ firstChild: text, clientWidth }) =>
                text.offsetWidth > clientWidth || getComputedStyle(text).overflowWrap !== "normal")
                .map((tile) => tile.textContent);
        }""",
        longest,
    )
    await ada.tab.screenshot("narrow-long-words")
    assert misdrawn == []
