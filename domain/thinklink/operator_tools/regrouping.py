"""Moves some of a prompt's answers to another idea, or to a new one."""

from collections import defaultdict
from collections.abc import Sequence

from sqlmodel import select

from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.thinklink.corpus.editing import Editor
from domain.thinklink.corpus.publishing import publish
from domain.thinklink.corpus.tables import Answer, AnswerStatus, Cluster
from domain.thinklink.operator_tools.curating import open_editor
from domain.thinklink.services import ThinkLink
from domain.words.phrases import Phrase


def move_answers(
    tx: Transaction, game: ThinkLink, prompt_id: int, phrases: Sequence[Phrase], label: str
) -> None:
    editor = open_editor(tx, game, prompt_id)
    target = editor.labelled(label)
    if target is None:
        raise OperatorError(f"The prompt has no idea called {label!r}. A split makes a new one.")
    _move(editor, _stored_answers(editor, phrases), target)


def split_idea(
    tx: Transaction, game: ThinkLink, prompt_id: int, phrases: Sequence[Phrase], label: str
) -> None:
    """Makes a new idea of these answers. It scores if the idea of any of them did."""
    editor = open_editor(tx, game, prompt_id)
    if editor.labelled(label):
        raise OperatorError(f"Another idea is called {label!r}. Move the answers to it instead.")
    leaving = _stored_answers(editor, phrases)
    for idea in editor.clusters:  # it may undo a merge
        idea.former_labels = [each for each in idea.former_labels if each != label.casefold()]
    target = editor.start_idea(label, leaving[0].embedding)
    target.is_named = True
    target.scores = any(tx.get_one(Cluster, each.cluster_id).scores for each in leaving)
    _move(editor, leaving, target)


def _move(editor: Editor, moving: Sequence[Answer], target: Cluster) -> None:
    """People are counted on answers, and so go with them. An estimate has to be shared out."""
    by_idea = defaultdict(list)
    for answer in moving:
        by_idea[answer.cluster_id].append(answer)
    for idea_id, leaving in by_idea.items():
        source = editor.tx.get_one(Cluster, idea_id)
        if source is target:
            raise OperatorError(f"{leaving[0].text!r} is in {target.label!r} already.")
        members = editor.tx.exec(select(Answer).where(Answer.cluster_id == source.cluster_id)).all()
        taken = source.estimate * (_claim(leaving) / _claim(members))
        source.estimate, target.estimate = max(0, source.estimate - taken), target.estimate + taken
        if len(leaving) == len(members):
            names = [*source.former_labels, source.label.casefold()]
            target.former_labels = [*target.former_labels, *names]
        for answer in leaving:  # an operator has read it and placed it, which vouches for it
            answer.cluster_id, answer.status = target.cluster_id, AnswerStatus.ACTIVE
            answer.is_approved = True
        editor.recount(source)
    editor.recount(target)
    publish(editor)


def _claim(members: Sequence[Answer]) -> float:
    """On their idea's estimate: their people, and one for each wording, in case there are none."""
    return sum(
        1 + each.answer_players_count - each.votes + each.vote_weight
        for each in members
        if each.status is not AnswerStatus.BANNED
    )


def _stored_answers(editor: Editor, phrases: Sequence[Phrase]) -> list[Answer]:
    if not phrases:
        raise OperatorError("Name at least one answer.")
    of_prompt = select(Answer).where(Answer.prompt_id == editor.prompt.prompt_id)
    stored = {answer.spelling: answer for answer in editor.tx.exec(of_prompt)}
    for phrase in phrases:
        if phrase.spelling not in stored:
            raise OperatorError(f"The prompt has no answer {phrase.text!r}.")
        if stored[phrase.spelling].status is AnswerStatus.BANNED:
            raise OperatorError(f"{phrase.text!r} is banned. Lift the ban first.")
    return [stored[spelling] for spelling in dict.fromkeys(each.spelling for each in phrases)]
