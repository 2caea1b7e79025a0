"""The least that any server must do for a guess: one product, and one lock, update and insert."""

import asyncio
import os
import sys

import numpy as np
import sqlalchemy as sa
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route
from threadpoolctl import threadpool_limits

from adapters.clock import system_clock
from adapters.database import Database
from adapters.events import Events
from adapters.settings import Settings, from_environment

ROUNDS = 1000

metadata = sa.MetaData()
rounds = sa.Table(
    "floor_round",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("score", sa.Float),
)
guesses = sa.Table(
    "floor_guess",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("round_id", sa.Integer),
    sa.Column("text", sa.String),
)
LOCK = rounds.select().where(rounds.c.id == sa.bindparam("round")).with_for_update()
UPDATE = rounds.update().where(rounds.c.id == sa.bindparam("round"))
INSERT = guesses.insert()


def create_app() -> Starlette:
    threadpool_limits(1)
    url = from_environment(Settings, os.environ).database
    engine = Database(url, system_clock, 10, Events()).engine  # for the same durability settings
    one_writer = asyncio.Semaphore(1 if engine.name == "sqlite" else 10)
    metadata.drop_all(engine)
    metadata.create_all(engine)
    with engine.begin() as connection:
        connection.execute(rounds.insert(), [{"id": n} for n in range(ROUNDS)])
    matrix = np.random.default_rng(0).standard_normal((1000, 1536), dtype=np.float32)

    def guess(round_id: int, text: str) -> float:
        score = float((matrix @ matrix[round_id]).max())
        with engine.begin() as connection:
            connection.execute(LOCK, {"round": round_id}).one()
            connection.execute(UPDATE, {"round": round_id, "score": score})
            connection.execute(INSERT, {"round_id": round_id, "text": text})
        return score

    def guess_plainly(round_id: int, text: str) -> float:
        """The same, with its statements written where they are used."""
        score = float((matrix @ matrix[round_id]).max())
        with engine.begin() as connection:
            connection.execute(
                rounds.select().where(rounds.c.id == round_id).with_for_update()
            ).one()
            connection.execute(rounds.update().where(rounds.c.id == round_id).values(score=score))
            connection.execute(guesses.insert().values(round_id=round_id, text=text))
        return score

    async def handle(request: Request) -> JSONResponse:
        body = await request.json()
        work = guess_plainly if body.get("plain") else guess
        async with one_writer:
            return JSONResponse(
                {"data": await asyncio.to_thread(work, body["round"], body["text"])}
            )

    async def ready(_request: Request) -> JSONResponse:
        return JSONResponse("ready")

    return Starlette(routes=[Route("/graphql", handle, methods=["POST"]), Route("/readyz", ready)])


if __name__ == "__main__":
    uvicorn.run(create_app(), port=int(sys.argv[-1]), log_level="warning", access_log=False)
