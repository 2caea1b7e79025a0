"""Where bans, reports and refunds meet."""

from tests.support.client import code

BAN = """mutation($id: String!) {
    banPlayer(player: $id, reason: "Spam\u00a0👨\u200d👩") { __typename } }"""
OPEN = "{ openReports { first { id } } }"


async def open_reports(ops):
    return [group["first"]["id"] for group in (await ops.query(OPEN))["openReports"]]


async def test_a_banned_guest_is_not_told_to_start_afresh(world, ops):
    guest = await world.guest()
    await ops.query(BAN, id=guest.id)
    link = """mutation($token: String) {
        issuePlayerToken(userId: "7", guestToken: $token, reason: "Sign-in") { token } }"""
    assert "banned" in await ops.refusal(link, token=guest.token)


async def test_a_name_that_comes_back_can_be_reported_again(ops, pair):
    ada, bo = pair
    replace = 'mutation($id: ID!) { replaceReportedName(id: $id, reason: "Rude") { reports } }'
    for _ in range(2):
        assert not code(await ada.mutate("reportName", "ReportNameInput", "", playerId=bo.id))
        [report] = await open_reports(ops)
        await ops.query(replace, id=report)
        await bo.mutate("changeUsername", "ChangeUsernameInput", "", username="Bo")


async def test_a_claimed_refusal_refunds_one_round_and_none_to_the_banned(ops, pair, clock):
    for player in pair * 2:
        clock.advance(days=16)  # until the one prompt is fresh again
        await player.start()
        await player.quit()
        claim = {"roundId": player.round_id, "text": "bumbershoot"}
        await player.mutate("reportGuess", "ReportGuessInput", "", **claim)
    await ops.query(BAN, id=pair[1].id)
    mend = """mutation($id: ID!) {
        mendAsWording(id: $id, idea: "umbrella", refund: true, reason: "Fair") {
            refundedRounds } }"""
    [report] = await open_reports(ops)
    assert (await ops.query(mend, id=report))["mendAsWording"] == {"refundedRounds": 1}
