"""Looking inside a prompt, and inside a verdict."""

from dataclasses import dataclass

import numpy as np
import sqlalchemy as sa
from sqlmodel import select

from adapters.errors import OperatorError
from adapters.transaction import Transaction
from domain.common.refusals import Code, Refusal
from domain.thinklink.corpus.snapshots import answers
from domain.thinklink.corpus.tables import AnswerStatus, Cluster, Prompt
from domain.thinklink.fairness.in_memory import KnownTexts, LoadedPrompt, look_up_all
from domain.thinklink.operator_tools.listing import summarize
from domain.thinklink.rounds.evidence import Evidence
from domain.thinklink.rounds.round import Board, Guess, Outcome
from domain.thinklink.rules import Rules
from domain.thinklink.services import ThinkLink
from domain.words.phrases import straighten

_NEAREST_SHOWN = 5


@dataclass(frozen=True)
class AnswerSheet:
    text: str
    status: AnswerStatus
    approved: bool
    players: int
    votes: int
    shows: int
    matches: int


@dataclass(frozen=True)
class IdeaSheet:
    label: str
    share: float | None  # None off the board
    answers: list[AnswerSheet]


@dataclass(frozen=True)
class PromptSheet:
    id: int
    text: str
    state: str
    paid_rounds: int
    ideas: list[IdeaSheet]


@dataclass(frozen=True)
class Neighbor:
    answer: str
    idea: str
    similarity: float
    score: float


@dataclass(frozen=True)
class Explanation:
    verdict: str
    reason: str
    score: float | None = None
    similarity_to_prompt: float | None = None
    nearest: tuple[Neighbor, ...] = ()


def describe_prompt(tx: Transaction, game: ThinkLink, prompt_id: int) -> PromptSheet:
    state = summarize(tx, prompt_id).state
    prompt = tx.get_one(Prompt, prompt_id)
    shares = {}
    if prompt.snapshot_id:
        board = Board(game.snapshots.get(tx, prompt.snapshot_id), game.rules)
        shares = {idea.id: idea.share for idea in board.reveal()}
    ideas = {
        idea_id: IdeaSheet(label, shares.get(idea_id), [])
        for idea_id, label in _labels(tx, prompt_id).items()
    }
    columns = (
        "cluster_id text status is_approved answer_players_count votes shows contributed_matches"
    )
    of_prompt = sa.select(*(answers.c[name] for name in columns.split())).where(
        answers.c.prompt_id == prompt_id
    )
    most_given = of_prompt.order_by(answers.c.answer_players_count.desc(), answers.c.answer_id)
    for idea_id, *values in tx.run(most_given):
        if idea_id in ideas:  # or it began between the two statements
            ideas[idea_id].answers.append(AnswerSheet(*values))
    heaviest = sorted(ideas.values(), key=lambda idea: -(idea.share or 0))
    return PromptSheet(prompt_id, prompt.text, state, prompt.paid_rounds, heaviest)


async def explain_guess(
    game: ThinkLink, prompt_id: int, text: str, earlier: list[str]
) -> Explanation:
    """On today's snapshot, in a round where the earlier guesses have been played."""
    known = await look_up_all(game, [text, *earlier])
    loaded = await game.db.read(current_prompt, game, prompt_id, known)
    await loaded.look_up_corrections(game, [text, *earlier])
    labels = await game.db.read(_labels, prompt_id)
    round_ = loaded.play(game.rules, earlier)
    if round_.result:
        return Explanation(Code.ROUND_ENDED.name, "The earlier guesses end the round.")
    referee = loaded.referee(round_)
    try:
        phrase = loaded.read(referee, text)
        evidence = referee.weigh(phrase, known.meanings[phrase.spelling])
    except Refusal as refusal:
        return Explanation(refusal.code.name, refusal.message)
    verdict = loaded.judge(round_, text)
    return Explanation(
        verdict=verdict.name if isinstance(verdict, Code) else verdict.outcome.name,
        reason=("" if phrase.text == straighten(text) else f"It is read as {phrase.text!r}. ")
        + _reason(verdict, evidence, game.rules),
        score=evidence.score,
        similarity_to_prompt=float(loaded.snapshot.prompt_vector @ evidence.vector),
        nearest=tuple(
            Neighbor(
                loaded.answers.texts[row],
                labels.get(int(loaded.snapshot.idea_ids[row]), ""),
                float(evidence.similarities[row]),
                float(evidence.scores[row]),
            )
            for row in np.lexsort((-evidence.nearness, -evidence.scores))[:_NEAREST_SHOWN]
        ),
    )


def current_prompt(
    tx: Transaction, game: ThinkLink, prompt_id: int, known: KnownTexts
) -> LoadedPrompt:
    prompt = tx.get_one(Prompt, prompt_id)
    if prompt.snapshot_id is None:
        raise OperatorError("That prompt is not dealt: it is retired, or has too few ideas.")
    snapshot = game.snapshots.get(tx, prompt.snapshot_id)
    matrix, words = game.snapshots.matrix(tx, snapshot), frozenset[str]()
    if game.rules.know_pack_words:
        words = game.pack_words.beside(tx, game.dictionary, prompt_id)
    return LoadedPrompt(prompt.text, snapshot, matrix, known, words)


def _labels(tx: Transaction, prompt_id: int) -> dict[int, str]:
    of_prompt = select(Cluster.cluster_id, Cluster.label).where(Cluster.prompt_id == prompt_id)
    return dict(tx.exec(of_prompt).all())


def _reason(verdict: Guess | Code, evidence: Evidence, rules: Rules) -> str:
    score = f"Its score of {evidence.score:.2f}"
    if isinstance(verdict, Code):
        limits = {
            Code.OFF_TOPIC: f" (topic_threshold is {rules.topic_threshold})",
            Code.TOO_SIMILAR: f" (self_similarity_threshold is {rules.self_similarity_threshold})",
        }
        return verdict.value + limits.get(verdict, "")
    if evidence.is_stored_text:
        return f"It is the text of the stored answer {evidence.nearest.text!r}."
    if evidence.is_ruled_a_miss:
        return "An operator made it a miss."
    if verdict.match:
        answer = evidence.nearest.text
        if evidence.nearest.idea_id in evidence.borrowers:
            score += ", raised since a bundled prompt has this wording,"
        return f"{score} for {answer!r} is above match_threshold, {rules.match_threshold}."
    if rules.contradictions_miss and (row := evidence.contradicted) is not None:
        return f"It says the contrary of {evidence.answers.texts[row]!r}."
    close = round(evidence.close_threshold, 2)
    if verdict.outcome is Outcome.CLOSE:
        return f"{score} is between {close} and {rules.match_threshold}."
    if evidence.score >= evidence.close_threshold:
        return f"{score} is not above {rules.match_threshold}, and no close call is left."
    return f"{score} is below close_threshold, {close}."
