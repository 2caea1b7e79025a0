"""Stores seeds, one prompt to a transaction, so that an interruption leaves no half prompt."""

from collections.abc import Callable, Iterable

from sqlmodel import select

from adapters.columns import Vector
from adapters.transaction import Transaction
from domain.thinklink.corpus.editing import Editor, lock_prompt
from domain.thinklink.corpus.prompts import (
    draw_key,
    is_bundle_off,
    known_as,
    lock_catalog,
    prompt_key,
)
from domain.thinklink.corpus.publishing import publish
from domain.thinklink.corpus.snapshots import prompts
from domain.thinklink.corpus.tables import Answer, AnswerStatus, Cluster, Prompt
from domain.thinklink.corpus.weights import estimate_at
from domain.thinklink.packs.tables import MAIN_PACK_ID
from domain.thinklink.seeding.editions import EDITION
from domain.thinklink.seeding.report import Report
from domain.thinklink.seeding.screening import Screened, screen
from domain.thinklink.seeding.seeds import SeedAnswer, SeedPrompt
from domain.thinklink.services import ThinkLink


async def import_seeds(
    game: ThinkLink,
    seeds: Iterable[SeedPrompt],
    report: Report,
    *,
    strict: bool = False,
    dry_run: bool = False,
    advance: Callable[[], object] = lambda: None,
    is_bundled: bool = False,
    changed: Callable[[Transaction, int], None] = lambda _tx, _prompt_id: None,
) -> None:
    """`changed` is called in the transaction of each prompt that is added or updated."""

    def store(tx: Transaction, screened: Screened) -> None:
        lock_catalog(tx)
        before = _changes_in(report)
        prompt = _store_prompt(tx, game, screened, report, is_off=is_bundled and is_bundle_off(tx))
        board = prompt.snapshot_id
        _store_answers(Editor(tx, prompt, game.rules), screened, report)
        if dry_run:
            tx.discard()
        elif (_changes_in(report), prompt.snapshot_id) != (before, board):
            changed(tx, prompt.prompt_id)

    for seed in seeds:
        if screened := await screen(game, seed, report, strict=strict):
            await game.db.write(store, screened)
        advance()
    for notes in report.refused, report.warnings:
        notes.sort(key=lambda note: (note.file, note.line))


def _changes_in(report: Report) -> int:
    return sum(each.added + each.updated for each in (report.prompts, report.answers))


def _store_answers(editor: Editor, screened: Screened, report: Report) -> None:
    of_prompt = select(Answer).where(Answer.prompt_id == editor.prompt.prompt_id)
    stored = {answer.spelling: answer for answer in editor.tx.exec(of_prompt)}
    homes = {spelling: answer.cluster_id for spelling, answer in stored.items()}
    # Named ideas first, so that an answer with no idea can join any of them.
    placed = {
        seed: _store_answer(editor, seed, vector, stored.get(seed.phrase.spelling), report)
        for seed, vector in sorted(screened.answers, key=lambda each: each[0].idea is None)
    }
    moved = {
        cluster_id
        for spelling, answer in stored.items()
        if answer.cluster_id != homes[spelling]
        for cluster_id in (answer.cluster_id, homes[spelling])
    }
    for cluster in [cluster for cluster in editor.clusters if cluster.cluster_id in moved]:
        editor.recount(cluster)
    _estimate(editor, {seed: placed[seed] for seed, _ in screened.answers}, stored.values())
    publish(editor)
    if editor.prompt.snapshot_id is None and not editor.prompt.is_retired:
        report.not_dealt.append(editor.prompt.text)


def _store_prompt(
    tx: Transaction, game: ThinkLink, screened: Screened, report: Report, *, is_off: bool
) -> Prompt:
    seed = screened.prompt
    key = prompt_key(seed.text)
    is_new, pack_id = False, MAIN_PACK_ID
    while (prompt := lock_prompt(tx, known_as(key) & (prompts.c.pack_id == pack_id))) is None:
        is_new = tx.insert_if_new(
            prompts,
            pack_id=pack_id,
            text=seed.text,
            text_key=key,
            embedding=screened.vector,
            embedding_model=game.embeddings.model,
            edition=EDITION,
            is_off=is_off,
            created_at=tx.now(),
        )
    category = seed.category or prompt.category
    report.prompts.count(is_new=is_new, changed=category != prompt.category)
    prompt.category, prompt.draw_key = category, draw_key(prompt.prompt_id)
    prompt.is_retired |= seed.is_retired
    prompt.paid_rounds = max(prompt.paid_rounds, seed.rounds)
    prompt.voters = max(prompt.voters, seed.voters, *(each.votes for each in seed.answers.values()))
    return prompt


def _store_answer(
    editor: Editor, seed: SeedAnswer, vector: Vector, stored: Answer | None, report: Report
) -> Cluster:
    """Returns its idea."""
    before = stored and _state(stored)
    is_approved = _is_approved(seed, stored)
    if seed.idea:
        idea = editor.named_idea(seed.idea, vector, is_approved=is_approved)
    elif stored:
        idea = editor.tx.get_one(Cluster, stored.cluster_id)
    else:
        idea = editor.idea_near(seed.phrase, vector) or editor.start_idea(seed.phrase.text, vector)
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
    return idea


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
    return answer.cluster_id, answer.answer_players_count, answer.status, answer.is_approved
