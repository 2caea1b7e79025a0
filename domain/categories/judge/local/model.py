"""The local judge as a back end: fetched on first use, and run off the event loop."""

import asyncio
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace

import structlog

from adapters.errors import OperatorError, ProviderError
from adapters.threads import Threads
from domain.categories.judge.local.classifier import Classifier
from domain.categories.judge.local.tightness import tightness_version
from domain.categories.judge.model import Model, ModelReply, ModelRequest, Readiness, not_ready
from domain.categories.judge.verdicts import DECK, Finding, Fit, Question, finding

log = structlog.get_logger()

_RETRY_SECONDS = 30
_QUEUE = 1000


class LocalModel(Model):
    name = Classifier.model
    version = Classifier.version
    is_creative = False
    spots_broad_names = True
    slots = 1
    readiness = Readiness.IDLE
    progress = 0.0
    seconds_a_unit = 0.06

    def __init__(self) -> None:
        self._classifier = Classifier()
        self._thread = Threads("judging", 1, _QUEUE)  # the other cores are the server's
        self._loaded: Future[None] = Future()
        self.failure = ""
        self._retry_at = 0.0

    @property
    def tightness_version(self) -> str:
        return tightness_version()

    def work(self, words: int, *, rated: bool) -> float:
        return words + rated

    def passes(self, questions: Sequence[Question]) -> list[Sequence[Question]]:
        """A move that fails has no use for ratings."""
        if len(questions) > 1 and any(each.rated for each in questions):
            return [[replace(each, rated=False) for each in questions], questions]
        return [questions]

    def first_request(
        self, about: ModelRequest, decoys: tuple[str, ...], *, rated: bool
    ) -> ModelRequest:
        """It pays by the word, so it is asked no more than the outcome needs."""
        return about

    def wake(self) -> None:
        may_retry = self.readiness is Readiness.FAILED and time.monotonic() >= self._retry_at
        if self.readiness is Readiness.IDLE or may_retry:
            self.readiness, self._loaded = Readiness.LOADING, Future()
            # A daemon, so that stopping the server never waits for a download.
            threading.Thread(target=self._load, name="loading the judge", daemon=True).start()

    async def prepare(self, seconds: float | None) -> None:
        self.wake()
        if self.readiness is Readiness.LOADING:
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(self._loaded)), seconds)
        if self.readiness is Readiness.FAILED:
            raise ProviderError(self.failure)
        if self.readiness is not Readiness.READY:
            raise not_ready(self.progress)

    async def assess(self, request: ModelRequest) -> ModelReply:
        await self.prepare(None)
        findings = await self._thread.run(self._find, request) if request.words else {}
        if not request.rated:
            return ModelReply(findings, None)
        rate = self._classifier.tightness
        return ModelReply(findings, await self._thread.run(rate, request.category))

    async def aclose(self) -> None:
        await asyncio.to_thread(self._thread.close)

    def _load(self) -> None:
        try:
            self._classifier.load(self._note_progress)
        except Exception as error:  # nobody else is on this thread to hear of it
            is_bug = not isinstance(error, OperatorError)
            log.error("The judge could not be loaded", cause=str(error), exc_info=is_bug)
            self.failure, self._retry_at = str(error), time.monotonic() + _RETRY_SECONDS
            self.readiness = Readiness.FAILED
        else:
            self.readiness, self.progress = Readiness.READY, 1.0
        self._loaded.set_result(None)

    def _note_progress(self, share: float) -> None:
        if int(share * 10) > int(self.progress * 10) and share < 1:
            log.info("Fetching the judge", model=self.name, done=f"{share:.0%}")
        self.progress = min(share, 0.99)

    def _find(self, request: ModelRequest) -> dict[str, Finding]:
        category, words, deck = request.category, request.words, request.deck
        findings = {
            word: finding(category, word, self.name, fit)
            for word, fit in zip(words, self._classifier.fits(category, words), strict=True)
        }
        if request.helped and (doubted := [word for word in words if not findings[word].fits]):
            vouched = zip(doubted, self._classifier.vouches(deck, category, doubted), strict=True)
            findings |= {word: finding(category, word, DECK, Fit.YES) for word, ok in vouched if ok}
        return findings
