"""Measures the writer and the critic over simulated days, and stores nothing."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from statistics import median

from adapters.errors import ProviderError
from domain.categories.decks.files import bundled_deck
from domain.categories.generator.critic_cases import CriticCase, critic_cases
from domain.categories.generator.critique import criticise
from domain.categories.generator.faults import CRITICS_FLAWS, Fault, Flaw
from domain.categories.generator.generator import DayResult, Draft, Generator
from domain.categories.generator.publishing import themes_near
from domain.categories.generator.writer_and_critic import TimedModel
from domain.categories.wording import name_key, spelling
from domain.common.values import Value

_REPEATS_LISTED = 10

Hearing = tuple[CriticCase, list[Fault]]


class Share(Value):
    count: int
    of: int
    share: float | None


class Variety(Value):
    used: int
    distinct: int
    repeated: int  # uses after the first
    most_repeated: dict[str, int]


class Calls(Value):
    model: str
    answered: int
    median_seconds: float | None
    longest_seconds: float | None


class Figures(Value):
    days_with_a_board: Share
    broken_drafts: Share
    faults: dict[Flaw, Share]  # of all drafts, and one draft may have several
    rejected_by_critic: Share  # of the drafts that passed the rules
    planted_faults_caught: dict[Flaw, Share]
    false_alarms: Share
    diversity: dict[str, Variety]
    calls: dict[str, Calls]
    provider_errors: dict[str, int]
    outcomes: tuple[DayResult, ...]  # for checking the critic's work by eye


async def run_bakeoff(generator: Generator, days: int, advance: Callable[[], None]) -> Figures:
    """Only the first day's provider failure ends it: a later one is counted, and passed over."""
    services, deck = generator.services, bundled_deck()
    themes: dict[date, list[str]] = {}
    outcomes: list[DayResult] = []
    hearings: list[Hearing] = []
    errors: list[str] = []
    for number in range(days):
        day = date.min + timedelta(days=number)
        outcome = await generator.generate(themes_near(day, themes))
        if outcome.error and not outcomes:
            raise ProviderError(outcome.error)
        outcomes.append(outcome)
        themes[day] = outcome.themes
        for case in critic_cases(deck, services.random):
            try:
                found = await criticise(generator.models.critic, case.groups, deck, services)
                hearings.append((case, found))
            except ProviderError as error:
                errors.append(str(error))
        advance()
    return _figures(generator, outcomes, hearings, errors)


def _figures(
    generator: Generator, outcomes: list[DayResult], hearings: list[Hearing], errors: list[str]
) -> Figures:
    drafts = [draft for outcome in outcomes for draft in outcome.drafts]
    kinds = [{fault.kind for fault in draft.faults} for draft in drafts]
    accepted = [draft for draft in drafts if not draft.faults]
    return Figures(
        days_with_a_board=_share(outcome.board for outcome in outcomes),
        broken_drafts=_share(kinds),
        faults={kind: _share(kind in each for each in kinds) for kind in Flaw},
        rejected_by_critic=_share(each for each in kinds if each.issubset(CRITICS_FLAWS)),
        planted_faults_caught={
            kind: _caught(kind, hearings) for kind in (Flaw.MISFIT, Flaw.SHARED_THEME)
        },
        false_alarms=_share(found for case, found in hearings if not case.planted),
        diversity=_diversity("drafted", drafts) | _diversity("accepted", accepted),
        calls={
            "writer": _calls(generator.models.writer),
            "critic": _calls(generator.models.critic),
        },
        provider_errors=Counter(errors + [each.error for each in outcomes if each.error]),
        outcomes=tuple(outcomes),
    )


def _caught(kind: Flaw, hearings: list[Hearing]) -> Share:
    """Rejecting the board for something else is no catch."""
    return _share(
        any((fault.kind, fault.about) == (kind, case.planted.about) for fault in found)
        for case, found in hearings
        if case.planted and case.planted.kind is kind
    )


def _share(cases: Iterable[object]) -> Share:
    hits = [bool(case) for case in cases]
    return Share(count=sum(hits), of=len(hits), share=sum(hits) / len(hits) if hits else None)


def _diversity(label: str, drafts: Sequence[Draft]) -> dict[str, Variety]:
    groups = [group for draft in drafts for group in draft.groups]
    return {
        f"{label}_themes": _variety(name_key(group.category) for group in groups),
        f"{label}_words": _variety(spelling(word) for group in groups for word in group.words),
    }


def _variety(keys: Iterable[str]) -> Variety:
    uses = Counter(keys)
    return Variety(
        used=uses.total(),
        distinct=len(uses),
        repeated=uses.total() - len(uses),
        most_repeated={key: times for key, times in uses.most_common(_REPEATS_LISTED) if times > 1},
    )


def _calls(role: TimedModel) -> Calls:
    seconds = role.seconds_taken
    return Calls(
        model=role.chat.model,
        answered=len(seconds),
        median_seconds=median(seconds) if seconds else None,
        longest_seconds=max(seconds, default=None),
    )
