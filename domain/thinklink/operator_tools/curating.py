"""Edits to one prompt. Each publishes at once, and leaves open rounds as they are."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlmodel import col, select

from adapters.columns import Vector
from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.thinklink.corpus.editing import Editor, lock_prompt
from domain.thinklink.corpus.prompts import (
    find_prompt,
    former_texts,
    known_as,
    lock_catalog,
    prompt_key,
    search_prompts,
)
from domain.thinklink.corpus.publishing import publish
from domain.thinklink.corpus.snapshots import answers, prompts, snapshots
from domain.thinklink.corpus.tables import Answer, AnswerStatus, Cluster, Prompt
from domain.thinklink.packs.store import pack_of
from domain.thinklink.rules import Rules
from domain.thinklink.services import ThinkLink
from domain.words.phrases import Phrase, compact

_CANDIDATES_LISTED = 10


def identify_prompt(tx: Transaction, reference: str) -> int:
    """By its number, its id in the API, or enough of its text."""
    number = reference.removeprefix("prompt_")
    is_number = number.isdecimal() and len(number) < 10
    if is_number and (card := find_prompt(tx, int(number), for_operator=True)):
        return card.id
    cards = search_prompts(tx, reference, 0, _CANDIDATES_LISTED, for_operator=True)
    if not cards:
        raise OperatorError(f"No prompt has the number or the words {reference!r}.")
    exactly = sa.select(prompts.c.prompt_id).where(prompts.c.text_key == prompt_key(reference))
    if len(found := tx.run(exactly).scalars().all() or [card.id for card in cards]) == 1:
        return int(found[0])
    listed = "".join(f"\n  {each.id}: {each.text} ({pack_of(tx, each.id).name})" for each in cards)
    raise OperatorError(f"Several prompts hold {reference!r}. Give one's number:{listed}")


def open_editor(tx: Transaction, game: ThinkLink, prompt_id: int) -> Editor:
    prompt = lock_prompt(tx, col(Prompt.prompt_id) == prompt_id)
    if prompt is None:
        raise OperatorError(f"There is no prompt {prompt_id}.")
    return Editor(tx, prompt, game.rules)


def merge_ideas(
    tx: Transaction, game: ThinkLink, prompt_id: int, kept: str, others: Sequence[str]
) -> None:
    editor = open_editor(tx, game, prompt_id)
    target = _idea(editor, kept)
    for label in others:
        source = _idea(editor, label)
        if source is target:
            raise OperatorError(f"{label!r} cannot be merged into itself.")
        moved = answers.update().where(answers.c.cluster_id == source.cluster_id)
        tx.run(moved.values(cluster_id=target.cluster_id))
        target.scores |= source.scores
        target.estimate += source.estimate
        target.former_labels = [*target.former_labels, *source.former_labels, label.casefold()]
        editor.recount(source)
    # Merging says that the answers belong here, so they need no more players.
    waiting = answers.update().where(
        answers.c.cluster_id == target.cluster_id, answers.c.status == AnswerStatus.WAITING
    )
    tx.run(waiting.values(status=AnswerStatus.ACTIVE))
    target.is_named = True
    editor.recount(target)
    publish(editor)


def rename_idea(tx: Transaction, game: ThinkLink, prompt_id: int, old: str, new: str) -> None:
    editor = open_editor(tx, game, prompt_id)
    idea, namesake = _idea(editor, old), editor.labelled(new)
    if namesake and namesake is not idea:
        raise OperatorError(f"Another idea is called {new!r}. Merge the two instead.")
    idea.former_labels = [*idea.former_labels, old.casefold()]
    idea.label, idea.is_named = new, True
    publish(editor)


def ban_answer(
    tx: Transaction, game: ThinkLink, prompt_id: int, phrase: Phrase, vector: Vector
) -> bool:
    """False if nobody had given it yet. It is stored all the same, so that nobody can."""
    editor = open_editor(tx, game, prompt_id)
    stored = _answers_like(editor, phrase)
    for answer in stored:
        answer.ban()
    if not stored:
        idea = editor.idea_near(phrase, vector) or editor.start_idea(phrase.text, vector)
        editor.add_answer(phrase, vector, idea, AnswerStatus.BANNED, is_approved=False)
    publish(editor)
    return bool(stored)


def ban_idea(tx: Transaction, game: ThinkLink, prompt_id: int, label: str) -> int:
    """Returns how many answers it has."""
    editor = open_editor(tx, game, prompt_id)
    members = tx.exec(
        select(Answer).where(Answer.cluster_id == _idea(editor, label).cluster_id)
    ).all()
    for answer in members:
        answer.ban()
    publish(editor)
    return len(members)


def lift_ban(tx: Transaction, game: ThinkLink, prompt_id: int, phrase: Phrase) -> None:
    editor = open_editor(tx, game, prompt_id)
    banned = [each for each in _answers_like(editor, phrase) if each.status is AnswerStatus.BANNED]
    if not banned:
        raise OperatorError(f"{phrase.text!r} is not banned from this prompt.")
    for answer in banned:
        answer.status = answer.status_if_unbanned or AnswerStatus.WAITING
    publish(editor)


def set_text(tx: Transaction, game: ThinkLink, prompt_id: int, text: str, vector: Vector) -> str:
    """Returns the old text, which open rounds keep."""
    lock_catalog(tx)
    editor, key = open_editor(tx, game, prompt_id), prompt_key(text)
    prompt, old = editor.prompt, editor.prompt.text
    in_pack = sa.select(prompts.c.prompt_id).filter_by(pack_id=prompt.pack_id)
    holder = tx.run(in_pack.where(known_as(key))).scalar()
    if holder not in {None, prompt_id}:
        raise OperatorError(f"Prompt {holder} has that text, or had it before an edit.")
    tx.insert_if_new(former_texts, text_key=prompt.text_key, prompt_id=prompt_id)
    tx.run(former_texts.delete().filter_by(text_key=key, prompt_id=prompt_id))
    as_dealt = snapshots.update().where(
        snapshots.c.prompt_id == prompt_id, snapshots.c.prompt_text.is_(None)
    )
    tx.run(as_dealt.values(prompt_text=old, prompt_embedding=prompt.embedding))
    prompt.text, prompt.text_key, prompt.embedding = text, key, vector
    publish(editor)
    return old


def set_retired(tx: Transaction, game: ThinkLink, prompt_id: int, *, retired: bool) -> None:
    editor = open_editor(tx, game, prompt_id)
    editor.prompt.is_retired = retired
    publish(editor)


def _idea(editor: Editor, label: str) -> Cluster:
    if idea := editor.labelled(label):
        return idea
    raise OperatorError(f"The prompt has no idea called {label!r}. `prompt show` lists them.")


def _answers_like(editor: Editor, phrase: Phrase) -> Sequence[Answer]:
    of_prompt = select(Answer).where(Answer.prompt_id == editor.prompt.prompt_id)
    return [
        each for each in editor.tx.exec(of_prompt) if compact(each.match_key) == compact(phrase.key)
    ]


def outdated_boards(tx: Transaction, rules: Rules) -> list[int]:
    """The prompts last published by an older version, or while review was off."""
    current = prompts.join(snapshots, snapshots.c.snapshot_id == prompts.c.snapshot_id)
    is_unreviewed = ~snapshots.c.is_reviewed if rules.review_player_text else sa.false()
    outdated = sa.select(prompts.c.prompt_id).select_from(current)
    return list(tx.run(outdated.where(snapshots.c.people.is_(None) | is_unreviewed)).scalars())


def republish(tx: Transaction, game: ThinkLink, prompt_id: int) -> None:
    publish(open_editor(tx, game, prompt_id))
