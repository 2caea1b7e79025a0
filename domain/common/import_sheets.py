"""Which sheets of a file an import reads."""

from adapters.errors import OperatorError
from adapters.spreadsheet import Sheet
from domain.common.import_notes import ImportNotes, Place


def usable_sheets(sheets: list[Sheet], wanted: str, notes: ImportNotes) -> list[Sheet]:
    """Those with a known header and rows under it. Raises if there is none."""
    known = [sheet for sheet in sheets if sheet.is_recognised]
    if not known:
        raise max(sheets, key=lambda sheet: len(sheet.rows)).unrecognised(wanted)
    if not (usable := [sheet for sheet in known if sheet.rows]):
        raise OperatorError(f"{known[0].name}: there are no rows under the header.")
    for sheet in sheets:
        place = Place(sheet.name, sheet.header_line)
        if not (sheet.is_recognised and sheet.rows):
            notes.warn(place, "", "This sheet has no table that is known, and was left out.")
        elif sheet.guessed_letters:
            reason = (
                "The file is not Unicode, and was read as Windows-1252. If it does not have "
                "these characters, give its --encoding, such as mac-roman or cp1251."
            )
            notes.warn(place, sheet.guessed_letters, reason)
    return usable
