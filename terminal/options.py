"""Arguments that many commands take."""

from typing import Annotated, Literal, NamedTuple

import typer

Limit = Annotated[int, typer.Option(min=1, max=10**6, help="The most to list.")]
Undo = Annotated[bool, typer.Option("--undo", help="Take it back.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Report, and store nothing.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]
Reason = Annotated[str, typer.Option(help="Why, for the log.")]

Columns = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="ROLE=HEADING", help="What a column holds, or `ignore`."),
]
Header = Annotated[
    str | None, typer.Option(help="For a file with no header row, such as question,answer,points.")
]
Sheets = Annotated[list[str] | None, typer.Option("--sheet", help="Only this sheet of a workbook.")]
Encoding = Annotated[str | None, typer.Option(help="If it is not Unicode or Windows-1252.")]
ReadAs = Annotated[
    Literal["board", "responses", "phrases"] | None,
    typer.Option(help="A board keeps each answer apart. Responses are counted, then grouped."),
]


class FileFlags(NamedTuple):
    columns: Columns
    header: Header
    sheets: Sheets
    encoding: Encoding
