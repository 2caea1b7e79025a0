"""Puts a seed's answers in the ideas of a prompt that is locked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from sqlmodel import select

from adapters.columns import Vector
from domain.thinklink.corpus.editing import Editor
from domain.thinklink.corpus.tables import Answer, AnswerStatus, Cluster
from domain.thinklink.corpus.weights import estimate_at
from domain.thinklink.seeding.report import Merge, Report
from domain.thinklink.seeding.screening import Screened
from domain.thinklink.seeding.seeds import Reading, SeedAnswer

Group = list[tuple[SeedAnswer, Vector]]  # answers that name no idea and share one, commonest first
_Placing = tuple[SeedAnswer, Vector, Cluster]


def store_answers(
    editor: Editor, screened: Screened, groups: list[Group], report: Report, *, is_new: bool
) -> dict[SeedAnswer, Cluster]:
    """Returns each one's idea, in the file's order."""
    of_prompt = select(Answer).where(Answer.prompt_id == editor.prompt.prompt_id)
    stored = {answer.spelling: answer for answer in (() if is_new else editor.tx.exec(of_prompt))}
    homes = {spelling: answer.cluster_id for spelling, answer in stored.items()}
    placed: dict[SeedAnswer, Cluster] = {}
    # Named ideas first, so that an answer with no idea can join any of them.
    for seed, vector, idea in chain(
        _named(editor, screened, stored), _unnamed(editor, screened, groups, homes, placed)
    ):
        _store_answer(editor, seed, vector, idea, stored.get(seed.phrase.spelling), report)
        placed[seed] = idea
    moved = {
        cluster_id
        for spelling, answer in stored.items()
        if answer.cluster_id != homes[spelling]
        for cluster_id in (answer.cluster_id, homes[spelling])
    }
    for cluster in [cluster for cluster in editor.clusters if cluster.cluster_id in moved]:
        editor.recount(cluster)
    placed = {seed: placed[seed] for seed, _ in screened.answers}
    _estimate(editor, placed, stored.values())
    return placed


def _named(editor: Editor, screened: Screened, stored: dict[str, Answer]) -> list[_Placing]:
    placings = []
    with editor.starting_many():
        for seed, vector in screened.answers:
            if seed.idea:
                is_approved = _is_approved(seed, stored.get(seed.phrase.spelling))
                idea = editor.named_idea(seed.idea, vector, is_approved=is_approved)
                placings.append((seed, vector, idea))
    return placings


def _unnamed(
    editor: Editor,
    screened: Screened,
    groups: list[Group],
    homes: dict[str, int],
    named: dict[SeedAnswer, Cluster],
) -> Iterator[_Placing]:
    """An answer that is stored stays where it is, and the rest of its group join it."""
    by_id = {idea.cluster_id: idea for idea in editor.clusters}
    current = {spelling: by_id[home] for spelling, home in homes.items()}

    def place(group: Group, among: list[Cluster] | None) -> list[_Placing]:
        first, vector = group[0]
        idea = (
            next(filter(None, (current.get(seed.phrase.spelling) for seed, _ in group)), None)
            or editor.idea_near(first.phrase, vector, among)
            or editor.start_idea(first.phrase.text, vector)
        )
        return [(seed, own, current.get(seed.phrase.spelling, idea)) for seed, own in group]

    if screened.prompt.reading is Reading.PHRASES:
        for group in groups:  # one by one, since each moves the centroid that the next is held to
            yield from place(group, None)
        return
    # What the file or the grouping has told apart stays apart.
    taken = {homes.get(seed.phrase.spelling) for group in groups for seed, _ in group}
    if screened.prompt.reading is Reading.BOARD:
        taken |= {idea.cluster_id for idea in named.values()}
    placings: list[_Placing] = []
    with editor.starting_many():
        for group in groups:
            placings += place(group, [idea for key, idea in by_id.items() if key not in taken])
            taken.add(placings[-1][2].cluster_id)
    yield from placings


def merges_in(editor: Editor, placed: dict[SeedAnswer, Cluster]) -> list[Merge]:
    """The ideas in which an answer stands beside others, though its row did not put it there."""
    members: dict[int, list[SeedAnswer]] = defaultdict(list)
    for seed, idea in placed.items():
        members[idea.cluster_id].append(seed)
    merges = []
    for idea in editor.clusters:
        seeds = sorted(members[idea.cluster_id], key=lambda seed: -(seed.count or 0))
        is_elsewhere = len(seeds) == 1 and seeds[0].phrase.text.casefold() != idea.label.casefold()
        if (len(seeds) > 1 or is_elsewhere) and not all(seed.idea for seed in seeds):
            counts = {seed.phrase.text: seed.count or 0 for seed in seeds}
            merges.append(Merge(editor.prompt.text, idea.label, counts))
    return merges


def _store_answer(
    editor: Editor,
    seed: SeedAnswer,
    vector: Vector,
    idea: Cluster,
    stored: Answer | None,
    report: Report,
) -> None:
    before = stored and _state(stored)
    is_approved = _is_approved(seed, stored)
    answer = stored or editor.add_answer(
        seed.phrase, vector, idea, AnswerStatus.ACTIVE, is_approved=is_approved
    )
    answer.is_approved = is_approved
    answer.cluster_id = idea.cluster_id
    idea.scores |= seed.scores
    imported = answer.answer_players_count - answer.votes
    if seed.count is not None:
        imported = max(0, seed.count - seed.votes)
    if seed.votes > answer.votes:
        answer.votes = seed.votes
        answer.vote_weight = seed.votes if seed.vote_weight is None else seed.vote_weight
    answer.answer_players_count = imported + answer.votes
    if seed.status is AnswerStatus.BANNED:
        answer.ban()
    answer.status = _status(answer.status, seed.status, is_new=stored is None)
    report.answers.count(is_new=stored is None, changed=before != _state(answer))


def _estimate(editor: Editor, rows: dict[SeedAnswer, Cluster], stored: Iterable[Answer]) -> None:
    """With no counts to go by, the order of a file's ideas says how popular they are."""
    # By label, since a file may still list ideas that have been merged.
    given = {
        (idea.cluster_id, seed.idea): seed.estimate
        for seed, idea in rows.items()
        if seed.estimate is not None
    }
    for idea in editor.clusters:
        if own := [
            estimate for (idea_id, _), estimate in given.items() if idea_id == idea.cluster_id
        ]:
            idea.estimate = sum(own)
    is_surveyed = any((seed.count or 0) > seed.votes for seed in rows) or any(
        answer.answer_players_count > answer.votes for answer in stored
    )
    if not (given or is_surveyed):
        _estimate_by_order(editor, rows)


def _estimate_by_order(editor: Editor, rows: dict[SeedAnswer, Cluster]) -> None:
    listed = {
        idea.cluster_id: idea
        for seed, idea in rows.items()
        if seed.scores and seed.status is not AnswerStatus.BANNED
    }
    ranked = {idea.cluster_id for idea in editor.clusters if idea.estimate}
    # A file that leaves some ideas out is no ranking. Its new ones go last.
    kept = set() if ranked <= listed.keys() else ranked
    for place, idea_id in enumerate([each for each in listed if each not in kept], len(kept) + 1):
        listed[idea_id].estimate = estimate_at(place)


def _is_approved(seed: SeedAnswer, stored: Answer | None) -> bool:
    """Listing an answer approves it, unless the row only reports what players have given."""
    if stored and stored.is_approved:
        return True
    if seed.approved is not None:
        return seed.approved
    is_players_idea = not seed.scores or seed.status is AnswerStatus.WAITING
    return not (seed.votes and (stored or is_players_idea))


def _status(stored: AnswerStatus, seeded: AnswerStatus | None, *, is_new: bool) -> AnswerStatus:
    if stored is AnswerStatus.BANNED:
        return AnswerStatus.BANNED
    if is_new or seeded is AnswerStatus.ACTIVE:
        return seeded or AnswerStatus.ACTIVE
    # Listing an answer vouches for it. An old export's "waiting" or "pruned" takes nothing back.
    return AnswerStatus.ACTIVE if seeded is None and stored is AnswerStatus.WAITING else stored


def _state(answer: Answer) -> tuple[object, ...]:
    counts = answer.answer_players_count, answer.votes, answer.vote_weight
    return answer.cluster_id, answer.status, answer.is_approved, *counts
