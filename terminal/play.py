"""`play`: ThinkLink in the terminal, through the public API alone."""

import asyncio
import os
import sys
from datetime import datetime
from uuid import uuid4

from prompt_toolkit import PromptSession
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from adapters.errors import OperatorError
from adapters.settings import Settings, from_environment
from terminal.client import Client, Json, SavedTokens, connect
from terminal.console import out

_ROUND = """
fragment round on Round {
  id prompt { id text } practice strikes coverage currentPayout ideaCount
  rules { entryCost maxStrikes ideasToSeeBoard }
  guesses { text readAs outcome repeatedIdea { label } ideas { label share } }
  result { boardEarned grossPayout vaultAward netWalletChange ideas { label share found } }
}"""
_ERRORS = "userErrors { code message }"
_VIEWER = (
    "{ rules { entryCost } "
    "viewer { player { username } wallet vault canTopUp nextTopUpAt "
    "activeRound { ...round } } }" + _ROUND
)
_GUEST = (
    "mutation($in: SignInAsGuestInput) { signIn: signInAsGuest(input: $in) { token "
    + _ERRORS
    + " } }"
)
_SIGN_IN = "mutation($in: CredentialsInput!) { signIn(input: $in) { token " + _ERRORS + " } }"
_TOP_UP = "mutation($in: KeyInput) { claimDailyTopUp(input: $in) { coinsAdded } }"
_PAYLOAD = "(input: $in) { round { ...round } " + _ERRORS + " } }" + _ROUND
_START = "mutation($in: StartRoundInput) { move: startRound" + _PAYLOAD
_GUESS = "mutation($in: SubmitGuessInput!) { move: submitGuess" + _PAYLOAD
_QUIT = "mutation($in: QuitRoundInput!) { move: quitRound" + _PAYLOAD

_BAR_WIDTH = 30
_COMMANDS = "Type a guess, /quit to cash in, or /help. Ctrl-D leaves the round open for later."
_VERDICTS = {
    "HIT": ("green", "Hit! {ideas}"),
    "ALREADY_FOUND": ("cyan", 'That is "{answer}", an idea that you have found.'),
    "OFF_BOARD": ("cyan", "People do say that, but too few for the board. No strike."),
    "CLOSE": ("yellow", "Close! Try it in other words. No strike."),
    "STRIKE": ("red", "Strike! That is not on the board."),
}


async def play(url: str | None, username: str | None) -> None:
    saved_tokens = SavedTokens(from_environment(Settings, os.environ).data_dir)
    async with connect(url) as client:
        try:
            await _sign_in(client, saved_tokens, username)
            await client.wait_for_prompts()
            await _play_rounds(client)
        except (EOFError, asyncio.CancelledError):
            out.print("\nBye. A round left open resumes when you come back.")


async def _sign_in(client: Client, saved_tokens: SavedTokens, username: str | None) -> None:
    if username:
        credentials = {"username": username, "password": await _ask("Password: ", is_password=True)}
        reply = await client.send(_SIGN_IN, **{"in": _keyed(credentials)})
    else:
        for token in saved_tokens.tokens_for(client.url):
            client.token = token
            if (await client.send(_VIEWER))["viewer"]:
                return
        reply = await client.send(_GUEST, **{"in": _keyed({})})
    for error in reply["signIn"]["userErrors"]:
        raise OperatorError(error["message"])
    client.token = reply["signIn"]["token"]
    saved_tokens.keep(client.url, reply["signIn"]["token"])


async def _play_rounds(client: Client) -> None:
    start: Json = {}
    while True:
        viewer = await _greet(client)
        round_ = viewer["activeRound"] or await _move(client, _START, _keyed(start))
        if round_ is None:
            return
        await _play_round(client, round_)
        choice = await _ask_what_next()
        if choice.startswith(("q", "n")):
            return
        start = {"practicePromptId": round_["prompt"]["id"]} if choice == "p" else {}


async def _ask_what_next() -> str:
    """An unknown command asks again, since anything else would cost another entry."""
    while True:
        typed = await _ask("Enter for another round, p to practice this one, q to stop: ")
        choice = typed.strip().lower()
        if not choice.startswith("/") or choice in {"/p", "/q", "/quit"}:
            return choice.lstrip("/")


async def _greet(client: Client) -> Json:
    reply = await client.send(_VIEWER)
    viewer: Json = reply["viewer"]
    if viewer["canTopUp"] and viewer["wallet"] < reply["rules"]["entryCost"]:
        topped_up = await client.send(_TOP_UP, **{"in": _keyed({})})
        added = topped_up["claimDailyTopUp"]["coinsAdded"] or 0
        viewer["wallet"] += added
        out.print(f"Today's top-up: {added} coins.", style="green")
    elif viewer["nextTopUpAt"] and viewer["wallet"] < reply["rules"]["entryCost"]:
        due = datetime.fromisoformat(viewer["nextTopUpAt"]).astimezone()
        out.print(f"You have had today's top-up. The next comes at {due:%H:%M}.", style="yellow")
    out.print(
        f"\n{viewer['player']['username']} · wallet {viewer['wallet']} · vault {viewer['vault']}"
        f" · a round costs {reply['rules']['entryCost']}",
        style="dim",
    )
    return viewer


async def _play_round(client: Client, round_: Json) -> None:
    title = "Practice" if round_["practice"] else "ThinkLink"
    subtitle = f"{round_['ideaCount']} ideas to find · /quit to cash in · /help"
    prompt = Text(round_["prompt"]["text"], style="bold")
    out.print(Panel(prompt, title=title, subtitle=subtitle, padding=(1, 3), expand=False))
    for guess in round_["guesses"]:
        out.print(f"> {guess['text']}")
        _print_verdict(guess)
    while round_["result"] is None:
        out.print(_status(round_))
        text = (await _ask("> ")).strip()
        if text.lower() in {"/quit", "/q"}:
            round_ = await _move(client, _QUIT, {"roundId": round_["id"]}) or round_
        elif text.startswith("/"):
            unknown = "" if text.lower() in {"/help", "/h", "/?"} else "There is no such command. "
            out.print(f"  {unknown}{_COMMANDS}", style="cyan")
        elif text:
            made, move = len(round_["guesses"]), _keyed({"roundId": round_["id"], "text": text})
            round_ = await _move(client, _GUESS, move) or round_
            for guess in round_["guesses"][made:]:
                _print_verdict(guess)
    _print_result(round_)


def _keyed(input: Json) -> Json:
    """So that it counts once, should anything on the way send it twice."""
    return input | {"idempotencyKey": str(uuid4())}


async def _move(client: Client, document: str, input: Json) -> Json | None:
    payload = (await client.send(document, **{"in": input}))["move"]
    for error in payload["userErrors"]:
        if error["code"] == "UNAUTHENTICATED":
            raise OperatorError(error["message"])
        out.print(f"  {error['message']}", style="yellow")
    round_: Json | None = payload["round"]
    return round_


async def _ask(prompt: str, *, is_password: bool = False) -> str:
    if not sys.stdin.isatty():
        return input(prompt)  # noqa: ASYNC250 (piped input is there already)
    try:
        return await PromptSession[str]().prompt_async(prompt, is_password=is_password)
    except KeyboardInterrupt:
        raise EOFError from None


def _print_verdict(guess: Json) -> None:
    style, wording = _VERDICTS[guess["outcome"]]
    ideas = ", ".join(f"{idea['label']} +{idea['share']:.0%}" for idea in guess["ideas"])
    answer = guess["repeatedIdea"]["label"] if guess["repeatedIdea"] else guess["text"]
    reading = f'Read as "{guess["readAs"]}". ' if guess["readAs"] else ""
    out.print(f"  {reading}{wording.format(ideas=ideas, answer=answer)}", style=style)


def _status(round_: Json) -> Text:
    filled = round(round_["coverage"] * _BAR_WIDTH)
    strikes_left = round_["rules"]["maxStrikes"] - round_["strikes"]
    return Text.assemble(
        ("█" * filled, "green"),
        ("░" * (_BAR_WIDTH - filled), "dim"),
        f" {round_['coverage']:4.0%}  ",
        ("✗" * round_["strikes"], "red"),
        ("·" * strikes_left, "dim"),
        "" if round_["practice"] else f"  worth {round_['currentPayout']}",
    )


def _print_result(round_: Json) -> None:
    result = round_["result"]
    board = Table(box=None, show_header=False)
    for idea in result["ideas"] or []:
        mark, style = ("✓", "green") if idea["found"] else ("", "dim")
        board.add_row(mark, Text(idea["label"]), f"{idea['share']:4.0%}", style=style)
    out.print()
    out.print(board)
    if not result["boardEarned"]:
        enough = round_["rules"]["ideasToSeeBoard"]
        out.print(f"Find more ideas to see the board. With {enough}, you always do.", style="dim")
    out.print(_status(round_))
    if not round_["practice"]:
        out.print(
            f"{_headline(result['grossPayout'], round_['rules']['entryCost'])}: "
            f"wallet {result['netWalletChange']:+} after the entry, "
            f"vault {result['vaultAward']:+}.",
            style="bold",
        )


def _headline(payout: int, cost: int) -> str:
    if payout == cost:
        return "You broke even"
    verb, coins = ("won", payout) if payout > cost else ("lost", cost - payout)
    return f"You {verb} {coins} coin{'' if coins == 1 else 's'}"
