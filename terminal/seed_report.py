"""What `seed` prints."""

from itertools import groupby

from domain.thinklink.seeding.files import SeedOptions
from domain.thinklink.seeding.report import Merge, PackUsed, Report, SheetRead
from domain.thinklink.seeding.seeds import Reading
from terminal.console import counted, out, print_notes, print_totals

_THIN_PROMPTS_LISTED = 10
_READINGS = {
    Reading.BOARD: "Each answer is an idea of its own.",
    Reading.RESPONSES: "They were counted, then grouped by meaning.",
    Reading.PHRASES: "An answer goes in the idea that it names, or else the nearest.",
}


def print_report(
    report: Report, options: SeedOptions, min_ideas: int, *, dry_run: bool, is_bundled: bool
) -> None:
    for sheet in () if is_bundled else report.sheets:
        _print_reading(sheet)
    print_notes(report)
    _print_merges(report.merges)
    if report.borrowed.ideas:
        out.print(
            f"The bundled prompts know {counted(report.borrowed.wordings, 'more wording')} of "
            f"{counted(report.borrowed.ideas, 'idea')}. They help guesses match, and count nobody."
        )
    if thin := report.not_dealt:
        out.print(f"Not dealt, for want of {min_ideas} ideas: {counted(len(thin), 'prompt')}")
        for text in thin[:_THIN_PROMPTS_LISTED]:
            out.print(f"  {text}")
    print_totals({"Prompts": report.prompts, "Answers": report.answers}, report, dry_run=dry_run)
    for pack in report.packs:
        _print_pack(pack, options, dry_run=dry_run)


def _print_reading(sheet: SheetRead) -> None:
    out.print(f"{sheet.file}: read as {sheet.reading}, since {sheet.reason}.")
    out.print(f"  {_READINGS[sheet.reading]} To choose another reading, give --read-as.")
    if sheet.columns_left_out:
        out.print(f"  Columns left out: {', '.join(map(repr, sheet.columns_left_out))}")


def _print_merges(merges: list[Merge]) -> None:
    if not merges:
        return
    out.print("Answers that count as one idea:")
    for prompt, of_prompt in groupby(merges, key=lambda merge: merge.prompt):
        out.print(f"  {prompt}")
        for merge in of_prompt:
            answers = (f"{text} ({n})" if n else text for text, n in merge.answers.items())
            out.print(f"    {merge.idea}: {', '.join(answers)}")
    out.print("To mend the grouping in a spreadsheet, give --save-as FILE.")


def _print_pack(pack: PackUsed, options: SeedOptions, *, dry_run: bool) -> None:
    made = ("would be made, " if dry_run else "new, ") if pack.is_new else ""
    state = "public" if pack.is_public else "private", "frozen" if pack.is_frozen else "learning"
    out.print(f"Pack {pack.name!r}: {made}{' and '.join(state)}, {counted(pack.prompts, 'prompt')}")
    if (options.is_public and not pack.is_public) or (options.is_learning and pack.is_frozen):
        reason = "--public and --learning were not applied. Use `thinklink pack set`."
        out.print(f"  {reason}", style="yellow")
    if pack.code:
        out.print(
            f"  Its code is {pack.code}. Play or host it on your server at /#/pack/{pack.code}"
        )
