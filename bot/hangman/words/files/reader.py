"""From a file or pasted text to puzzles, with a reason for every row left out."""

from contextlib import suppress

from hangman.engine.puzzle import MAX_ANSWER_LENGTH, MAX_CLUE_LENGTH, Puzzle
from hangman.engine.refusal import Refusal
from hangman.languages import ALPHABETS
from hangman.words.files.decoding import decode
from hangman.words.files.form import form_entries
from hangman.words.files.formats import ZIP_SIGNATURES, refuse_documents, refuse_markup
from hangman.words.files.how import FORM
from hangman.words.files.layout import find_entries
from hangman.words.files.limits import MAX_FILE_BYTES, MEGABYTE
from hangman.words.files.rows import Entry, Reading, ReadingChoice, Rejected, Table
from hangman.words.files.splitting import header_separator, split_text
from hangman.words.puzzles import make_puzzle

_HOPELESS_LENGTH = 2000  # not worth the time that tidying it would take


def read_file(data: bytes, language: str, filename: str = "", how: str | None = None) -> Reading:
    if how not in (None, "r"):
        raise Refusal("file.no_such_reading")
    reading = _read_file(data, language, filename)
    return reading._replace(choices=[_choice(reading)])


def read_form(text: str, language: str, how: str | None = None) -> Reading:
    own = _read_entries(form_entries(text), [], language, [])._replace(how=FORM)
    choices = [_choice(own)]
    with suppress(Refusal):
        other = read_file(text.encode(), language)
        choices += other.choices if other.puzzles != own.puzzles else []
    chosen = own if how in (None, FORM) else read_file(text.encode(), language, how=how)
    return chosen._replace(choices=choices)


def _choice(reading: Reading) -> ReadingChoice:
    sample = [(puzzle.answer, puzzle.clue) for puzzle in reading.puzzles[:3]]
    return ReadingChoice(reading.how, len(reading.puzzles), sample)


def _read_file(data: bytes, language: str, filename: str) -> Reading:
    """Read a TXT, CSV, TSV or XLSX file, or refuse it if no row of it can be trusted."""
    check_size(len(data))
    refuse_documents(data, filename)
    if not data.startswith(ZIP_SIGNATURES):
        return read_text(decode(data, language), language)

    from hangman.words.files.spreadsheet import read_workbook

    table, other_sheets = read_workbook(data, language)
    if _is_text_in_one_column(table, language):
        lines = {row.number: row.text.replace("\n", " ") for row in table.rows}
        text = "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1))
        reading = read_text(text, language)
    else:
        reading = _read_table(table, language, [])
    return reading._replace(skipped=reading.skipped + other_sheets)


def read_text(text: str, language: str) -> Reading:
    check_size(len(text))
    refuse_markup(text)
    table, unclear = split_text(text, language)
    return _read_table(table, language, unclear)


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal("file.too_large", megabytes=MAX_FILE_BYTES // MEGABYTE)


def _is_text_in_one_column(table: Table, language: str) -> bool:
    """What Excel makes of a CSV file whose separator is not the one it expects."""
    if any(len(row.cells) > 1 for row in table.rows):
        return False
    return bool(header_separator([row.text for row in table.rows], language))


def _read_table(table: Table, language: str, rejected: list[Rejected]) -> Reading:
    return _read_entries(*find_entries(table, language), language, rejected)


def _read_entries(
    entries: list[Entry], skipped: list[Rejected], language: str, rejected: list[Rejected]
) -> Reading:
    puzzles: dict[str, Puzzle] = {}
    first_rows: dict[str, int] = {}
    spellings = _Spellings(language)
    for entry in entries:
        try:
            puzzle = _puzzle(entry, language)
        except Refusal as why:
            rejected.append(entry.row.left_out(why.with_traceback(None)))
            continue
        spelling = puzzle.answer.translate(spellings)
        if first := puzzles.get(spelling):
            puzzles[spelling] = first._replace(clue=first.clue or puzzle.clue)
            repeat = entry.row._replace(text=puzzle.answer)
            rejected.append(repeat.left_out(Refusal("file.duplicate", first=first_rows[spelling])))
        else:
            puzzles[spelling], first_rows[spelling] = puzzle, entry.row.number
    return Reading(list(puzzles.values()), _in_file_order(rejected), _in_file_order(skipped))


def _puzzle(entry: Entry, language: str) -> Puzzle:
    answer, clue = entry.answer.strip(), entry.clue.strip()
    if not answer:
        raise Refusal("file.no_answer")
    if len(answer) > _HOPELESS_LENGTH:
        raise Refusal("puzzle.too_long", limit=MAX_ANSWER_LENGTH)
    if len(clue) > _HOPELESS_LENGTH:
        raise Refusal("puzzle.clue_too_long", limit=MAX_CLUE_LENGTH)
    return make_puzzle(answer, language, clue)


class _Spellings(dict[int, str]):
    """A table for `str.translate` that leaves what makes a puzzle distinct: keys and digits."""

    def __init__(self, language: str) -> None:
        self.alphabet = ALPHABETS[language]

    def __missing__(self, code: int) -> str:
        char = chr(code)
        self[code] = char if char.isdigit() else self.alphabet.fold(char)
        return self[code]


def _in_file_order(rows: list[Rejected]) -> list[Rejected]:
    return sorted(rows, key=lambda rejected: rejected.row)
