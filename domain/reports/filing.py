"""What a player can report. A verdict is read from our own records, never from the request."""

from collections.abc import Iterator
from uuid import UUID

import orjson
import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.categories.judge.overrulings import ruling_key
from domain.categories.judge.verdicts import Verdict
from domain.categories.wording import LONGEST_CATEGORY
from domain.common import limits
from domain.common.refusals import Code, Refusal, not_found
from domain.players.bots import people
from domain.players.lookup import check_other, lock_players
from domain.players.tables import Player
from domain.reports.store import file_report
from domain.reports.tables import Kind, Report
from domain.rooms.store import last_rooms, versions
from domain.services import Services
from domain.thinklink.rounds.store import find_round
from domain.thinklink.services import ThinkLink
from domain.words.phrases import straighten

MAX_COMMENT = 500


async def report_guess(
    game: ThinkLink, player_id: UUID, round_id: UUID, text: str, comment: str
) -> None:
    comment = await _admit(game, player_id, comment)
    text = _printable("text", text, 1, game.rules.max_length)
    await game.db.write(_file_guess, game, player_id, round_id, text, comment)


async def report_ruling(
    services: Services, player_id: UUID, category: str, word: str, comment: str
) -> None:
    comment = await _admit(services, player_id, comment)
    category = _printable("category", category, 1, LONGEST_CATEGORY).lower()
    word = _printable("word", word, 1, LONGEST_CATEGORY).lower()
    await services.db.write(_file_ruling, player_id, category, word, comment)


async def report_name(services: Services, player_id: UUID, named_id: UUID, comment: str) -> None:
    comment = await _admit(services, player_id, comment)
    await services.db.write(_file_name, player_id, named_id, comment)


async def _admit(services: Services, player_id: UUID, comment: str) -> str:
    await services.limiter.spend(limits.REPORTS, player_id)
    return _printable("comment", comment, 0, MAX_COMMENT)


def _file_guess(
    tx: Transaction, game: ThinkLink, player_id: UUID, round_id: UUID, text: str, comment: str
) -> None:
    round_ = find_round(tx, game, player_id, round_id)
    if round_ is None:
        raise not_found("round", "round_id")
    guess = next((each for each in round_.guesses if each.text.casefold() == text.casefold()), None)
    # Refusals are not stored, and to check one here would let a player try a text at no risk.
    # So they are taken on trust, and never grouped with what the round proves.
    verdict = "refusal" if guess is None else "match" if guess.match else "miss"
    read_as = guess and guess.read_as
    report = Report(
        kind=Kind.GUESS,
        topic=f"guess {round_.prompt.id} {verdict} {(read_as or text).casefold()}",
        player_id=player_id,
        occasion=round_id.hex,
        round_id=round_id,
        prompt_id=round_.prompt.id,
        text=guess.text if guess else text,
        context={
            "prompt": round_.prompt.text,
            "outcome": guess and guess.outcome.value,
            "read_as": read_as,
            "matched_answer": guess and guess.match and guess.match.text,
        },
        comment=comment,
        created_at=tx.now(),
    )
    file_report(tx, report)


def _file_ruling(tx: Transaction, player_id: UUID, category: str, word: str, comment: str) -> None:
    findings = (
        finding
        for verdict in _verdicts_shown(tx, player_id)
        for finding in verdict.findings
        if (verdict.category, finding.word) == (category, word)
    )
    if (finding := next(findings, None)) is None:
        raise not_found("ruling", "word")
    report = Report(
        kind=Kind.RULING,
        topic=f"ruling {finding.fits} {'/'.join(ruling_key(category, word))}",
        player_id=player_id,
        text=word,
        context={"category": category, **finding.model_dump(exclude={"word"})},
        comment=comment,
        created_at=tx.now(),
    )
    file_report(tx, report)


def _verdicts_shown(tx: Transaction, player_id: UUID) -> Iterator[Verdict]:
    """In the versions that are kept of the player's latest play of each game, latest first."""
    documents = (
        sa.select(versions.c.document)
        .join(last_rooms, last_rooms.c.room_id == versions.c.room_id)
        .where(last_rooms.c.player_id == player_id, versions.c.document.contains('"findings"'))
        .order_by(versions.c.version.desc())
    )
    for document in tx.run(documents).scalars().all():
        yield from _verdicts_in(orjson.loads(document))


def _verdicts_in(value: object) -> Iterator[Verdict]:
    """Each game keeps them in places of its own, with the later ones further on."""
    if isinstance(value, dict) and {"category", "findings"} <= value.keys():
        yield Verdict.model_validate(value)
    elif isinstance(value, dict | list):
        for part in reversed(value.values() if isinstance(value, dict) else value):
            yield from _verdicts_in(part)


def _file_name(tx: Transaction, player_id: UUID, named_id: UUID, comment: str) -> None:
    lock_players(tx, player_id, named_id)
    check_other(tx, player_id, named_id, "player_id")
    if not people(named_id):
        raise Refusal(
            Code.NOT_ALLOWED,
            "A bot's name cannot be reported.",
            reason="BOT_NAME",
            field="player_id",
        )
    name = tx.get_one(Player, named_id).username
    report = Report(
        kind=Kind.NAME,
        topic=f"name {named_id.hex} {name}",
        player_id=player_id,
        named_id=named_id,
        text=name,
        comment=comment,
        created_at=tx.now(),
    )
    file_report(tx, report)


def _printable(field: str, typed: str, least: int, most: int) -> str:
    text = "".join(filter(str.isprintable, straighten(typed)))
    if not least <= len(text) <= most:
        raise Refusal(
            Code.LENGTH,
            "The {part} has {least} to {most} characters.",
            reason="REPORT",
            field=field,
            part=field,
            least=least,
            most=most,
        )
    return text
