"""The file that `generate` writes, for an operator to review."""

from collections.abc import Iterable
from pathlib import Path

from adapters.errors import OperatorError
from adapters.spreadsheet import read_sheet, writing_sheet
from domain.thinklink.corpus.prompts import prompt_key
from domain.thinklink.seeding.seeds import MAIN, SeedAnswer, SeedPrompt

_COLUMNS = ("prompt", "category", "idea", "answer")


class Draft:
    """The file so far, with whatever the operator has changed in it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._columns, self._rows = list(_COLUMNS), []
        if path.exists():
            sheet = read_sheet(path, set(_COLUMNS).issubset, f"the columns {', '.join(_COLUMNS)}")
            self._columns, self._rows = sheet.columns, [row.cells for row in sheet.rows]
            for row in sheet.rows:
                if row.surplus:
                    raise OperatorError(f"{path}, line {row.line}: a cell has no column.")

    def lacking(self, prompts: Iterable[SeedPrompt]) -> list[SeedPrompt]:
        done = {prompt_key(row["prompt"]) for row in self._rows}
        return [prompt for prompt in prompts if prompt_key(prompt.text) not in done]

    def add(self, prompt: SeedPrompt, answers: Iterable[SeedAnswer]) -> None:
        pack = {}
        if prompt.pack != MAIN:  # or a private survey's draft would be dealt to everybody
            states = {"public": prompt.pack.is_public, "frozen": prompt.pack.is_frozen}
            pack = {"pack": prompt.pack.name} | {
                column: "yes" if state else "no" for column, state in states.items()
            }
        for answer in answers:
            cells = {
                "prompt": prompt.text,
                "category": prompt.category,
                "idea": answer.idea,
                "answer": answer.phrase.text,
                "count": None if answer.count is None else max(0, answer.count - answer.votes),
                "estimate": answer.estimate,
                **pack,
            }
            row = {column: str(cell) for column, cell in cells.items() if cell is not None}
            self._columns += [column for column in row if column not in self._columns]
            self._rows.append(row)
        with writing_sheet(self.path, self._columns) as write:
            write([row.get(column, "") for column in self._columns] for row in self._rows)
