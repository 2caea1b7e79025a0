"""Writes docs/errors.md from the source, and fails on a message that no client could translate."""

import ast
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from domain.common import limits

ROOT = Path(__file__).parents[1]
_FOR_OPERATORS = {"domain/categories/decks/files.py", "domain/thinklink/seeding/cells.py"}
_NOT_PARAMETERS = {"reason", "field", "retry_after"}

_PAGE = """\
# Error messages

<!-- `make schema` writes this page with scripts/error_list.py. -->

An error's `code` and `reason` together name one message, and its `parameters` hold every value in
it. The English may be reworded, so [translate](clients.md#errors) by those three. `least` and `most`
are limits, and a `word`, `text`, `name`, `category` or `character` may be a player's own text.

| Code | Reason | Parameters | Message |
| --- | --- | --- | --- |
{rows}

These parameters hold a term from a fixed list, which a client can translate as well:

| Parameter | Terms |
| --- | --- |
| `kind`, for `NOT_FOUND` | challenge; day; open room; play; player; prompt; prompt in play; room; round; ruling |
| `kind`, for `RATE_LIMITED` | sockets; subscriptions |
| `phase` | naming; claiming; challenging |
| `part` | The name of the argument of a report that is at fault |
| `actions` | {actions} |
"""  # noqa: E501


class Message(NamedTuple):
    code: str
    reason: str
    parameters: tuple[str, ...]
    template: str

    def row(self) -> str:
        names = [self.code], [self.reason], self.parameters
        cells = [", ".join(f"`{name}`" for name in cell if name) for cell in names]
        return f"| {' | '.join(cells)} | {self.template.replace('!r}', '}')} |"


def messages_in(source: str) -> Iterator[Message]:
    tree = ast.parse(source)
    constants = {
        ast.unparse(each.targets[0]): each.value
        for each in tree.body
        if isinstance(each, ast.Assign)
    }
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("Refusal" | "_refusal"), [code, template], keywords):
                name = ast.unparse(code).removeprefix("Code.")
            case ast.Call(ast.Name("too_complex"), [template], keywords):
                name = "QUERY_TOO_COMPLEX"
            case _:
                continue
        text = _literal(constants.get(ast.unparse(template), template))
        given = {str(each.arg): each.value for each in keywords}
        parameters = tuple(sorted(given.keys() - _NOT_PARAMETERS))
        if lacking := {each[1] for each in Formatter().parse(text)} - {None, *parameters}:
            raise ValueError(f"{text!r} lacks the parameters {lacking}.")
        yield Message(name, _literal(given.get("reason", ast.Constant(""))), parameters, text)


def page() -> str:
    found: dict[tuple[str, str], Message] = {}
    for path in [*ROOT.glob("api/**/*.py"), *ROOT.glob("domain/**/*.py")]:
        if path.relative_to(ROOT).as_posix() in _FOR_OPERATORS:
            continue
        for message in messages_in(path.read_text("utf-8")):
            if (other := found.setdefault((message.code, message.reason), message)) != message:
                raise ValueError(f"Give {message} or {other} a `reason` of its own.")
    rates = [each.what for each in vars(limits).values() if isinstance(each, limits.Rate)]
    rows = "\n".join(message.row() for message in sorted(found.values()))
    return _PAGE.format(rows=rows, actions="; ".join(rates))


def _literal(node: ast.expr) -> str:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    raise ValueError(f"Write {ast.unparse(node)} as a literal, and pass its values as parameters.")


if __name__ == "__main__":
    (ROOT / "docs/errors.md").write_text(page(), "utf-8")
