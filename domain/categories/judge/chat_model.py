"""A chat model as judge."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import structlog
from pydantic import BaseModel

from adapters.background import shielded
from adapters.chat import Chat
from adapters.deadline import deadline
from adapters.errors import OperatorError, ProviderError
from adapters.settings import Settings
from domain.categories.decks.files import bundled_deck
from domain.categories.judge.ask_by_list import ask_about_list
from domain.categories.judge.ask_by_word import ask_about_word, can_answer
from domain.categories.judge.ask_tightness import ask_tightness
from domain.categories.judge.model import Model, ModelReply, ModelRequest, Readiness, not_ready
from domain.categories.judge.verdicts import Finding, Fit, Question, finding
from domain.services import Services
from domain.words.phrases import straighten

log = structlog.get_logger()

_FIRST_CALL_SECONDS = 300  # the server may have to load the model
_LONGEST_REASON = 160
_CREATING = """\
The user's message is JSON data. Name exactly "count" different members of its "category", each a
single word that nobody would dispute. Reply with JSON alone, such as {"words": ["oak", "elm"]}."""


class _Words(BaseModel):
    words: list[str]


class ChatModel(Model):
    version = "2"
    is_creative = True
    reads_decks = False
    readiness = Readiness.IDLE
    progress = 0.0

    def __init__(self, chat: Chat, services: Services, margin: float = 0) -> None:
        """A word fits only if the log-odds of yes are above the `margin`."""
        self._chat = chat
        self._margin = margin
        if margin:
            self.version = f"{self.version}+{margin:g}"
        self._services = services
        self.name = chat.model
        self.slots = services.settings.judge_concurrency
        self._calls = asyncio.Semaphore(self.slots)
        self._first_call: asyncio.Task[None] | None = None

    def work(self, words: int, *, rated: bool) -> float:
        return words + rated if self._chat.gives_odds else 1

    def passes(self, questions: Sequence[Question]) -> list[Sequence[Question]]:
        return [questions]

    def first_request(
        self, about: ModelRequest, decoys: tuple[str, ...], *, rated: bool
    ) -> ModelRequest:
        if self._chat.gives_odds:  # a call a word, so it is asked no more than the outcome needs
            return replace(about, explained=True)
        # One call for all, in which it must not know which words are decoys.
        return replace(about, words=tuple(sorted(about.words + decoys)), decoys=decoys, rated=rated)

    def wake(self) -> None:
        if self.readiness is Readiness.IDLE:
            self.readiness = Readiness.LOADING
            self._start_first_call()

    async def prepare(self, seconds: float | None) -> None:
        """A model that fails holds up no game, since the decks can answer much without it."""
        self.wake()
        if self.readiness is Readiness.LOADING:
            with suppress(TimeoutError, ProviderError):
                await asyncio.wait_for(shielded(self._start_first_call()), seconds)
        if self.readiness is Readiness.LOADING:
            raise not_ready(self.progress)

    async def assess(self, request: ModelRequest) -> ModelReply:
        if self._chat.gives_odds is None:
            await shielded(self._start_first_call())
        reply = await _ask(self._chat, request, self._calls, self._margin)
        # A player's category can put words in its mouth, and others may see them.
        reasons = {word: _tidy(each) for word, each in reply.findings.items() if each.fit is Fit.NO}
        rude = await self._services.moderation.abusive(list(filter(None, reasons.values())))
        safe = {
            word: finding(request.category, word, self.name, Fit.NO, "" if text in rude else text)
            for word, text in reasons.items()
        }
        return replace(reply, findings=reply.findings | safe)

    async def create(self, category: str, count: int) -> list[str]:
        question = {"category": category, "count": count}
        return await self._chat.ask_until_usable(
            _CREATING, question, _Words, lambda reply: reply.words
        )

    def _start_first_call(self) -> asyncio.Task[None]:
        """It outlives the move that began it, or a model that is slow to load would never load."""
        if self._first_call is None or self._first_call.done():
            self._first_call = self._services.background.start(self._make_first_call())
            self._first_call.add_done_callback(_log_failure)
        return self._first_call

    async def _make_first_call(self) -> None:
        try:
            async with deadline(_FIRST_CALL_SECONDS):
                await can_answer(self._chat)
        finally:
            self.readiness, self.progress = Readiness.READY, 1.0


async def try_out(chat: Chat, settings: Settings) -> None:
    """Makes the calls that a move makes, in the time that a move has."""
    async with deadline(_FIRST_CALL_SECONDS):
        await can_answer(chat)
    request = ModelRequest("birds", ("hammer", "owl"), True, bundled_deck(), explained=True)
    async with deadline(settings.judge_seconds):
        found = (await _ask(chat, request, asyncio.Semaphore(settings.judge_concurrency))).findings
    if found["hammer"].fits or not found["owl"].fits:
        raise OperatorError(
            f"{chat.model} answers, but cannot tell that an owl is a bird and a hammer is not. "
            "Set THINKLINK_JUDGE_MODEL to a larger model."
        )


async def _ask(
    chat: Chat, request: ModelRequest, calls: asyncio.Semaphore, margin: float = 0
) -> ModelReply:
    """In the form that suits the model. `calls` limits how many are made at once."""
    category = request.category

    async def about(word: str) -> Finding:
        async with calls:
            return await ask_about_word(chat, category, word, margin, explained=request.explained)

    if request.words and not await can_answer(chat):
        async with calls:
            return await ask_about_list(chat, category, request.words)
    try:
        async with asyncio.TaskGroup() as group:  # so that one failure stops the other calls
            tasks = {word: group.create_task(about(word)) for word in request.words}
    except* ProviderError as failures:
        raise failures.exceptions[0] from None
    findings = {word: task.result() for word, task in tasks.items()}
    if not request.rated:
        return ModelReply(findings, None)
    async with calls:
        return ModelReply(findings, await ask_tightness(chat, category))


def _tidy(found: Finding) -> str:
    reason = straighten(found.reason)
    return reason if len(reason) <= _LONGEST_REASON and reason.isprintable() else ""


def _log_failure(call: asyncio.Task[None]) -> None:
    if not call.cancelled() and (error := call.exception()):
        log.warning("The chat model's first call failed", cause=str(error))
