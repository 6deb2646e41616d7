"""Read a table: choose the sheet, settle the columns, and pass the rows to their layout."""

import re
from collections.abc import Sequence
from itertools import islice

from leagues.core.names import name_key
from leagues.core.wording import sentence
from leagues.transfer.readers import layouts, ordering, sheet_choice
from leagues.transfer.readers.columns import SAMPLED
from leagues.transfer.readers.errors import WHICH_SEPARATOR, Question, UnreadableFile
from leagues.transfer.readers.grid import Grid
from leagues.transfer.readers.line_parts import has_two_parts
from leagues.transfer.readers.parse_result import ROWS_PER_SHEET, ColumnView, ParseResult
from leagues.transfer.readers.readings import choosing
from leagues.transfer.readers.roles import EXPORT_COLUMNS, EXPORT_HEADERS, IGNORE
from leagues.transfer.readers.sheets import Sheet
from leagues.transfer.readers.written_lines import HOW_TO_WRITE

ASIDES = "titles, headings and totals"
UNSPLIT = "Its cells are separated differently from the other rows’."
UNLIKE = "It is not written as the other results are. Rewrite it, or skip it if it is no result."
_SEVERAL_CELLS = re.compile(r"([;|])[^ ].*\1")
_DIGIT = re.compile(r"\d")
FIRST_ROWS_SHOWN = 4
MOST_REASONS_SHOWN = 50
SHOWN_FOR_EACH_REASON = 50


def read(parsed: ParseResult, sheets: list[Sheet]) -> None:
    """The matches are added to those that `parsed` has."""
    tables = sheet_choice.chosen_tables(parsed, sheets)
    if len(tables) == 1:
        _read_one(parsed, tables[0], parsed.choices.columns)
        return
    for table in tables:
        _read_one(parsed, table, chosen_roles=())
    parsed.matches = ordering.by_date(parsed.matches)
    parsed.columns = []
    parsed.notes.append("To see or change a sheet’s columns, choose it alone under More choices.")
    parsed.notes = list(dict.fromkeys(parsed.notes))


def _read_one(parsed: ParseResult, table: Grid, chosen_roles: Sequence[str]) -> None:
    if parsed.separator and not parsed.choices.separator and _is_split_wrongly(table):
        raise Question(WHICH_SEPARATOR, "separator")
    if not table.rows:
        raise UnreadableFile("The file has no rows of results.")
    _check_written_names(parsed, table)
    parsed.exact = table.titles in EXPORT_HEADERS
    try:
        _read_rows(parsed, table, list(chosen_roles))
        if not chosen_roles:
            _ask_if_names_were_cut(parsed, table)
    except Question as question:
        if advice := _advice(parsed, table, question):
            raise Question(f"{question} {advice}", question.option, question.answers) from question
        raise
    finally:  # a question needs the rows on show too
        _account_for_other_rows(parsed, table)
        _keep_rows_to_show(parsed, table)


def _ask_if_names_were_cut(parsed: ParseResult, table: Grid) -> None:
    """With no titles, "Ana Silva" could be one player or two."""
    if parsed.separator != " " or parsed.choices.separator or any(_own_titles(table)):
        return
    for match in parsed.matches.first(SAMPLED):
        if len(match.result.players) > 2:
            answers = {
                "tab": "No: a name can have several words",
                "space": f"Yes: {sentence(match.result)}",
            }
            raise Question("Is each word a different player?", "separator", answers)


def _own_titles(table: Grid) -> list[str]:
    """A column of dates may have been added from headings."""
    return [title for title in table.titles if title != "Date"]


def _advice(parsed: ParseResult, table: Grid, question: Question) -> str:
    if question.option != "columns":
        return ""
    if parsed.separator == " ":
        return f"Spaces were taken to part the cells. {HOW_TO_WRITE}"
    first, *others = table.columns
    is_one_column_with_numbers = not others and first.mostly(_DIGIT.search, 0.3)
    if is_one_column_with_numbers or first.mostly(has_two_parts, 0.3):
        return HOW_TO_WRITE
    return ""


def _check_written_names(parsed: ParseResult, table: Grid) -> None:
    for name, number in table.doubtful_names.items():
        if name_key(name) not in parsed.name_by_key:
            raise UnreadableFile(
                f"In row {number % ROWS_PER_SHEET}, “{name[:80]}” seems to be more than a name. "
                f"{HOW_TO_WRITE} If that is someone’s name, add them to the roster first."
            )


def _read_rows(parsed: ParseResult, table: Grid, roles: list[str]) -> None:
    if not roles and parsed.exact:
        roles = [EXPORT_COLUMNS[title] for title in table.titles]
    if roles:
        _show_columns(parsed, table, roles)
        layouts.read_rows(parsed, table, roles)
        if not parsed.exact:
            choosing.note_unused_names(parsed, table, roles)
        return
    choice = choosing.choose_reading(parsed, table)
    roles = choice.reading.role_list(table.columns)
    _show_columns(parsed, table, roles)
    if choice.question:
        raise choice.question
    layouts.read_rows(parsed, table, roles)
    choosing.check_whole_file(parsed, choice.reading, table)


def _is_split_wrongly(table: Grid) -> bool:
    """Most rows are still whole."""
    if len(table.unsplit) > len(table.rows):
        return True
    return bool(table.rows) and table.columns[0].mostly(_SEVERAL_CELLS.search)


def _show_columns(parsed: ParseResult, table: Grid, roles: list[str]) -> None:
    if parsed.columns:  # a long export comes in blocks, and the first is shown
        return
    role_by_index = dict(enumerate(roles))  # a choice of columns may stop short
    for column in table.columns:
        examples = list(islice(column.counts, 3))
        role = role_by_index.get(column.index) or IGNORE
        parsed.columns.append(
            ColumnView(column.label, column.values[:FIRST_ROWS_SHOWN], examples, role)
        )


def _account_for_other_rows(parsed: ParseResult, table: Grid) -> None:
    for row in table.unsplit:
        parsed.bad_rows[UNSPLIT].append(row.number)
    for row in table.unlike:
        parsed.bad_rows[UNLIKE].append(row.number)
    for row in table.preamble + table.lone + table.totals:
        parsed.left_out[ASIDES].append(row.number)
    parsed.keepable_rows.update(row.number for row in table.totals)
    for numbers in *parsed.bad_rows.values(), *parsed.left_out.values():
        numbers.sort()


def _keep_rows_to_show(parsed: ParseResult, table: Grid) -> None:
    wanted = set(parsed.choices.keep_rows)
    numbers_by_reason = [*parsed.left_out.values(), *parsed.bad_rows.values()]
    for numbers in numbers_by_reason[:MOST_REASONS_SHOWN]:
        wanted.update(numbers[:SHOWN_FOR_EACH_REASON])
    for row in table.preamble + table.lone + table.totals + table.unsplit + table.unlike:
        if row.number in wanted:
            parsed.shown_rows[row.number] = row.cells
    for number, cells in zip(table.numbers, table.rows, strict=True):
        if number in wanted:
            parsed.shown_rows[number] = cells
