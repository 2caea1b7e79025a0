"""Players' answers, which match from the start, but are shown and score only once approved."""

import sqlalchemy as sa

from adapters.columns import table_of
from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.common.review import PlayerText
from domain.thinklink.corpus.publishing import publish
from domain.thinklink.corpus.snapshots import answers, prompts
from domain.thinklink.corpus.tables import Answer, AnswerStatus, Cluster
from domain.thinklink.operator_tools.curating import open_editor
from domain.thinklink.services import ThinkLink

KIND = "answer"

clusters = table_of(Cluster)


def answers_to_review(tx: Transaction, limit: int) -> list[PlayerText]:
    """First the ideas that wait for nothing else to score, and then by votes."""
    sibling = answers.alias()
    is_known_idea = sa.exists().where(
        sibling.c.cluster_id == answers.c.cluster_id,
        sibling.c.is_approved,
        sibling.c.status != AnswerStatus.BANNED,
    )
    waiting = (
        sa.select(
            answers.c.answer_id,
            answers.c.text,
            answers.c.votes,
            prompts.c.text.label("prompt"),
            clusters.c.label,
            clusters.c.scores,
            is_known_idea.label("is_known_idea"),
        )
        .select_from(
            answers.join(prompts).join(clusters, clusters.c.cluster_id == answers.c.cluster_id)
        )
        .where(sa.text("NOT tl_answer.is_approved"), answers.c.status == AnswerStatus.ACTIVE)
        .order_by(
            (clusters.c.scores & ~is_known_idea).desc(), answers.c.votes.desc(), answers.c.answer_id
        )
    )
    texts = []
    for row in tx.run(waiting.limit(limit)):
        effect = "a new idea that scores" + ("" if row.scores else " once more players give it")
        if row.is_known_idea:
            effect = f"a wording of {row.label!r}"
        texts.append(PlayerText(f"{KIND}_{row.answer_id}", row.text, row.votes, row.prompt, effect))
    return texts


def decide_answer(tx: Transaction, game: ThinkLink, answer_id: int, *, approves: bool) -> str:
    """Returns its text. Rejecting is a ban, and approving lifts one."""
    prompt_id = tx.run(sa.select(answers.c.prompt_id).filter_by(answer_id=answer_id)).scalar()
    if prompt_id is None:
        raise OperatorError(f"There is no {KIND}_{answer_id}. `thinklink review` lists the ids.")
    editor = open_editor(tx, game, prompt_id)
    answer = tx.get_one(Answer, answer_id)
    answer.is_approved = approves
    if approves:
        answer.status = AnswerStatus.ACTIVE
    else:
        answer.ban()
    publish(editor)
    return answer.text
