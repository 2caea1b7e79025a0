"""Records what the published model gives, for the test that holds our converted graph to it.

It keeps the table's claims and rewrites its numbers. ThinkLink does not depend on torch, so run
it in an environment of its own, for about ten minutes:

pip install torch transformers structlog
python -m scripts.judge_reference
"""

import csv
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, PreTrainedTokenizerFast

from adapters.local_judge.files import REPOSITORY, REVISION, vocabulary_file

TABLE = Path(__file__).parents[1] / "tests" / "adapters" / "judge_reference.csv"
LAYER = 20
# Every layer mixes all coordinates, so a mistake in the graph shows in any few of them.
STATE_STEP = 256


def main() -> None:
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=str(vocabulary_file()))
    model = AutoModelForSequenceClassification.from_pretrained(
        REPOSITORY, revision=REVISION, dtype=torch.float32
    )
    with TABLE.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        encoded = tokenizer(row["premise"], row["conclusion"], return_tensors="pt")
        with torch.inference_mode():
            output = model(encoded.input_ids, output_hidden_states=True)
        holds, fails = output.logits[0]
        states, sides = output.hidden_states[LAYER][0], encoded.sequence_ids()
        means = [states[[each == side for each in sides]].mean(dim=0) for side in (0, 1)]
        row["log_odds"] = f"{holds - fails:.3f}"
        row["states"] = " ".join(
            f"{each:.3f}" for each in torch.cat([states[0], *means])[::STATE_STEP]
        )
    with TABLE.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main()
