"""A chat model's view of the words that the local judge is unsure of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import structlog

from adapters.deadline import deadline, seconds_left
from adapters.errors import ProviderError
from domain.categories.judge.model import AskModel, Model, ModelRequest
from domain.categories.judge.verdicts import Finding, Fit, fit_of_all

log = structlog.get_logger()

CONTROLS = 2
MARGIN = 1.0  # log-odds for a yes. Doubts hold many near misses, which get a faint one.
_SHARE_OF_TIME = 0.5  # of what the move has left, since its decoys and rating are still to come


@dataclass(frozen=True)
class SecondOpinion:
    model: Model
    ask_model: AskModel  # the model itself, or its stored verdicts for one move
    seconds: float  # that a move may take

    async def settle(
        self, blank: ModelRequest, findings: Sequence[Finding], decoys: Sequence[str]
    ) -> dict[str, Finding]:
        """The doubts that it could settle. If it fails they stay doubts, to be asked again."""
        if fit_of_all(findings) is not Fit.UNSURE:
            return {}
        doubted = [each.word for each in findings if each.unsure]
        controls = decoys[:CONTROLS]
        request = replace(blank, words=tuple(sorted({*doubted, *controls})))
        seconds = min(seconds_left(), self.seconds)
        try:
            async with deadline(round(seconds * _SHARE_OF_TIME, 1)):
                told = (await self.ask_model(request)).findings
        except ProviderError as error:
            log.warning("The second opinion failed", cause=str(error))
            return {}
        if controls and all(told[word].fits for word in controls):
            return {}  # the category has talked it into taking anything
        return {word: told[word] for word in doubted if not told[word].unsure}
