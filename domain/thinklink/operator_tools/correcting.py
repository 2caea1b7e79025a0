"""Settling what one text gets as a guess. Each publishes at once."""

from sqlmodel import select

from adapters.columns import Vector
from adapters.errors import OperatorError
from domain.thinklink.corpus.editing import Editor
from domain.thinklink.corpus.publishing import publish
from domain.thinklink.corpus.tables import Answer, AnswerStatus, Cluster
from domain.words.phrases import Phrase, compact

_PEOPLE_FOR_A_NEW_IDEA = 1


def make_wording(editor: Editor, phrase: Phrase, vector: Vector, label: str) -> None:
    if (idea := editor.labelled(label)) is None:
        raise OperatorError(f"The prompt has no idea called {label!r}. `prompt show` lists them.")
    _put_in(editor, phrase, vector, idea)


def make_idea(editor: Editor, phrase: Phrase, vector: Vector, label: str) -> None:
    # A miss starts an idea under its own text, which then waits for more players.
    idea = editor.labelled(label) or editor.start_idea(label, vector)
    if any(
        each.cluster_id == idea.cluster_id and each.is_approved and not _says(each, phrase)
        for each in _answers(editor)
    ):
        raise OperatorError(f"Another idea is called {label!r}. Give this one another name.")
    idea.label, idea.is_named, idea.scores = label, True, True
    idea.estimate = max(idea.estimate, _PEOPLE_FOR_A_NEW_IDEA)
    _put_in(editor, phrase, vector, idea)


def make_miss(editor: Editor, phrase: Phrase, vector: Vector) -> None:
    """It is stored as banned, so that play cannot teach it back."""
    stored = [each for each in _answers(editor) if _says(each, phrase)]
    if not stored:
        idea = editor.idea_near(phrase, vector) or editor.start_idea(phrase.text, vector)
        stored = [editor.add_answer(phrase, vector, idea, AnswerStatus.BANNED, is_approved=False)]
    for answer in stored:
        answer.ban()
        answer.always_misses = True
    publish(editor)


def _put_in(editor: Editor, phrase: Phrase, vector: Vector, idea: Cluster) -> None:
    stored = [each for each in _answers(editor) if _says(each, phrase)]
    changed = {idea.cluster_id, *(each.cluster_id for each in stored)}
    for answer in stored:
        answer.cluster_id, answer.status = idea.cluster_id, AnswerStatus.ACTIVE
        answer.is_approved = True
    if not stored:
        editor.add_answer(phrase, vector, idea, AnswerStatus.ACTIVE, is_approved=True)
    for cluster in [each for each in editor.clusters if each.cluster_id in changed]:
        editor.recount(cluster)
    publish(editor)


def _answers(editor: Editor) -> list[Answer]:
    return list(editor.tx.exec(select(Answer).where(Answer.prompt_id == editor.prompt.prompt_id)))


def _says(answer: Answer, phrase: Phrase) -> bool:
    return answer.spelling == phrase.spelling or compact(answer.match_key) == compact(phrase.key)
