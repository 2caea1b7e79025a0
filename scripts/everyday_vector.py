"""Writes the mean of the bundled answers' vectors, for the configured embedding model."""

import asyncio
import os
from pathlib import Path

import numpy as np

from domain.thinklink.seeding.editions import bundled_files
from domain.thinklink.seeding.files import read_seeds
from domain.thinklink.seeding.report import Report
from workers.runtime import open_runtime


async def mean_answer() -> tuple[str, list[float]]:
    prompts = read_seeds(bundled_files(), Report())
    keys = {answer.phrase.key for prompt in prompts for answer in prompt.answers.values()}
    async with open_runtime(os.environ, any_model=True) as runtime:
        embeddings = runtime.services.embeddings
        vectors = await embeddings.of(sorted(keys))
    return embeddings.model, np.mean(list(vectors.values()), axis=0).tolist()


if __name__ == "__main__":
    model, mean = asyncio.run(mean_answer())
    np.savetxt(Path("seeds/everyday") / f"{model}.txt", mean, fmt="%.5f")
