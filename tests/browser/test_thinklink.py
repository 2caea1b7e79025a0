from playwright.async_api import expect

from tests.support.corpus import FORGET, MISSES


async def test_a_solo_round_by_keyboard_and_everything_after_it(open_page):
    tab = await open_page()
    await tab.heading("everyone else")
    await tab.check("home")
    await tab.page.keyboard.press("Tab")
    await tab.page.keyboard.press("Enter")
    await tab.heading(FORGET)
    announced = tab.page.locator(".verdict[role=status]")
    verdicts = {
        "my keys": "Hit! keys, 25%",
        "iphone": "Hit! phone, 20%",
        MISSES[0]: "Strike 1 of 3",
        "qqzzx": "Check its spelling",
        "walet": "Read as “wallet”. Hit! wallet",
    }
    for text, verdict in verdicts.items():
        await tab.type(text)
        await expect(announced).to_contain_text(verdict)
    await tab.check("round")

    await tab.page.reload()
    await tab.sees("worth 139 coins")
    await tab.type(MISSES[1])
    await tab.type(MISSES[2])
    await tab.heading("You won 139 coins")
    await expect(tab.page.locator("#purse")).to_contain_text("1,028")
    await tab.sees("Our estimate")
    await tab.check("result")
    await tab.button(f"Should have counted: {MISSES[0]}").click()
    await tab.sees("Thanks")

    await tab.link("Ranks").click()
    await expect(tab.page.locator(".mine")).to_contain_text("11")
    await tab.check("ranks")
    await tab.page.get_by_role("link", name="Me", exact=True).click()
    await tab.sees(FORGET)
    await tab.check("me")
    await tab.page.get_by_role("link", name="Coins", exact=True).click()
    await tab.sees("Payout, and 11 to the vault")
    await tab.link("Play").click()
    await tab.link("How to play").click()
    await tab.heading("How to play")
    await tab.check("help")


async def test_cashing_in_at_once_shows_no_board(open_page):
    tab = await open_page()
    await tab.heading("everyone else")
    await tab.page.keyboard.press("Tab")
    await tab.page.keyboard.press("Enter")
    await tab.button("Cash in").click()
    await tab.heading("You lost 100 coins")
    await tab.sees("The board stays hidden")
    await expect(tab.page.locator("main")).not_to_contain_text("umbrella")
    await tab.check("hidden-board")


async def test_two_players_side_by_side(open_page):
    ada = await open_page("versus")
    await ada.heading("Versus")
    await ada.check("versus")
    await ada.button("Invite by link").click()
    link = await ada.page.get_by_label("Invitation link").input_value()
    await ada.check("invitation")

    bo = await open_page(link.split("#/")[1])
    await bo.heading("invites you")
    await bo.check("join")
    await bo.button("Accept").click()
    for tab in ada, bo:
        await tab.heading(FORGET)
    await bo.type("keys")
    await expect(ada.page.locator(".rival [role=progressbar]")).to_have_attribute(
        "aria-valuenow", "25"
    )
    await expect(ada.page.get_by_role("timer")).to_contain_text("4:")
    for text in "phone", "purse", MISSES[0]:
        await ada.type(text)
    await expect(bo.page.locator(".rival")).to_contain_text("35%, 1 strike")
    await ada.check("race")

    await ada.button("Cash in").click()
    await ada.sees("You finished with 35%")
    await ada.check("finished-first")
    await bo.button("Cash in").click()
    await ada.heading("You won the race!")
    await bo.heading("You lost")
    await expect(ada.page.get_by_role("row", name="Vault")).to_be_visible()
    await ada.check("race-result")
    await ada.page.get_by_role("link", name="Me", exact=True).click()
    await ada.sees("The leaderboard leaves out 1 win. Only wins against registered players")
    await ada.page.go_back()

    await bo.button("Rematch").click()
    await ada.button("Accept the rematch").click()
    for tab in ada, bo:
        await tab.heading(FORGET)


async def test_a_challenge_arrives_in_the_inbox_and_can_be_declined(world, open_page):
    tab = await open_page("versus")
    await tab.heading("Versus")
    ada = await world.guest("Ada")
    await tab.page.get_by_label("Their name").fill("ad")
    await tab.button("Challenge Ada").click()
    await tab.heading("Waiting for Ada")
    [offer] = (await ada.viewer("inbox { incoming { id initiator { id } } }"))["inbox"]["incoming"]
    await ada.answer("decline", offer["id"])
    await tab.heading("Challenge declined")

    await ada.create(opponentId=offer["initiator"]["id"])
    await expect(tab.page.locator("#badge")).to_have_text("1")
    await tab.link("Ada challenges you").click()
    await tab.heading("Ada challenges you")
    await tab.check("offer")
    await tab.button("Block").click()
    await tab.heading("Challenge declined")


async def test_a_race_with_a_bot_survives_a_lost_connection_and_ends_on_time(
    world, open_page, clock
):
    tab = await open_page(None)
    sockets = []

    def relay(socket):
        sockets.append(socket)
        socket.connect_to_server()

    await tab.page.route_web_socket("**/graphql", relay)
    await tab.page.goto(tab.home)
    await tab.button("Hard").click()
    await tab.heading("Waiting for Sage (bot)")
    clock.advance(seconds=1)
    await world.run_jobs()
    await tab.heading(FORGET)

    async def lose_the_reply(route):
        await route.fetch()
        await route.fulfill(body="")

    await sockets[0].close(code=1012)
    await tab.page.route("**/graphql", lose_the_reply, times=1)
    await tab.type(MISSES[0])
    await tab.sees("Strike 1 of 3")
    await expect(tab.page.locator(".lane").first).to_contain_text("1 tried")
    await expect(tab.page.locator("#offline")).to_be_hidden()
    assert len(sockets) == 2

    clock.advance(seconds=300)
    await world.run_jobs()
    await tab.heading("It’s a tie!")


async def test_an_account_from_registering_to_deleting(world, open_page):
    tab = await open_page("me", player=await world.guest())
    await tab.link("Register or sign in").click()
    await tab.heading("Account")
    await tab.check("account")

    async def submit(label, *values):
        form = tab.page.locator("form", has=tab.page.get_by_role("button", name=label))
        for index, value in enumerate(values):
            await form.locator("input").nth(index).fill(value)
        await form.get_by_role("button").click()

    async def to_account(after):
        await tab.sees(after)
        await tab.heading("everyone else")
        await tab.page.goto(f"{tab.home}account")

    await submit("Register", "Ada", "short")
    await tab.sees("8 to 256 characters")
    await submit("Register", "Ada", "correct horse")
    await to_account("Registered.")
    await submit("Change password", "correct horse", "battery staple")
    await to_account("Changed.")
    await tab.button("Sign out").click()
    await to_account("Signed out.")
    await submit("Sign in", "ada", "battery staple")
    await to_account("Welcome back.")
    await tab.page.get_by_text("Delete this player").click()
    await tab.check("member")
    await submit("Delete for good", "battery staple")
    await tab.sees("Deleted.")


async def test_text_is_only_ever_text(world, open_page):
    markup = '<img src=x onerror="document.title=1">'
    await world.sql("UPDATE tl_prompt SET text = :markup", markup=markup)
    tab = await open_page()
    await tab.button("Play for").click()
    await tab.heading(markup)
    await expect(tab.page.locator("main img")).to_have_count(0)
    policy = (await world.http.get("/")).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
