"""The guess that the reference client sends, read from its source so that the two never differ."""

import re

from benchmarks.deployment import SeatedPlayer
from benchmarks.light_client import Call
from tests.support.processes import ROOT

_FILES = "games/thinklink/round.js", "games/thinklink/board.js", "lib/api.js"
_SOURCE = "".join((ROOT / "api/web" / name).read_text("utf-8") for name in _FILES)


def _constant(name: str) -> str:
    [text] = re.findall(rf'const {name} = [`"]([^`"]*)[`"];', _SOURCE)
    return re.sub(r"\$\{(\w+)\}", lambda inner: _constant(inner[1]), text)


_GUESS = f"""mutation($input: SubmitGuessInput!) {{
  payload: submitGuess(input: $input) {{ {_constant("fields")} {_constant("ERRORS")} }} }}"""


def clients_guess(seat: SeatedPlayer, text: str) -> Call:
    fields = {"idempotencyKey": text, "roundId": seat.round_id, "text": text}
    return Call.of(seat.token, _GUESS, input=fields)
