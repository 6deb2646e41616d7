"""Undated files, one for each night, repeat results by chance. Each is kept to its own matches.

A sheet that the file is long enough to have taken in, as it grew, is never ruled out.
"""

from collections import Counter, defaultdict

from leagues.transfer.queries.again.history import ImportHistory
from leagues.transfer.queries.again.lineup import BY_HAND, NO_DAY, Lineup
from leagues.transfer.readers.choices import ImportChoices
from leagues.transfer.readers.errors import Question


def rule_out_other_nights(lineup: Lineup, history: ImportHistory, choices: ImportChoices) -> None:
    if NO_DAY not in lineup.rows.days:
        return
    nights = _Nights(lineup, history)
    named = nights.named_by(str(choices.date or ""))
    if choices.date and not named and not choices.repeats:
        nights.rule_out_other_dates()
    nights.rule_out_all_but_likeliest(named)


class _Nights:
    def __init__(self, lineup: Lineup, history: ImportHistory) -> None:
        self.lineup = lineup
        self.receipts = history.receipts
        self.sheet_of_import = history.sheet_of_import()
        self.row_count = lineup.rows.days.count(NO_DAY)
        self.positions: dict[int, list[int]] = defaultdict(list)  # of undated matches, by sheet
        stored = lineup.stored
        for position, entry in enumerate(stored.imports):
            if stored.is_undated[position] and entry != BY_HAND:
                self.positions[self.sheet_of_import.get(entry, entry)].append(position)

        self.held: dict[int, int] = {}  # by each sheet of which the file holds half or more
        in_file = Counter(lineup.rows.result_keys)
        for sheet, positions in self.positions.items():
            in_sheet = Counter(stored.result_keys[position] for position in positions)
            count = (in_sheet & in_file).total()
            if 2 * count >= len(positions):
                self.held[sheet] = count

    def named_by(self, chosen_date: str) -> set[int]:
        """The sheets that were imported with this date, or failing one with these very rows."""
        sheets = set()
        for entry, receipt in self.receipts.items():
            is_named = receipt.rows_digest == self.lineup.rows.digest
            if chosen_date:
                is_named = receipt.chosen_date == chosen_date
            if is_named:
                sheets.add(self.sheet_of_import[entry])
        return sheets & self.held.keys()

    def rule_out_other_dates(self) -> None:
        stored = self.lineup.stored
        for sheet, positions in list(self.positions.items()):
            receipt = self.receipts.get(sheet)
            is_one_day = stored.day(positions[0]) == stored.day(positions[-1])
            if not (receipt and receipt.chosen_date and is_one_day):
                continue
            if receipt.rows_digest == self.lineup.rows.digest:
                text = f"These very rows were imported before, for {receipt.chosen_date}."
                raise Question(text, "repeats")
            if self.row_count <= len(positions):
                self.lineup.rule_out(self.positions.pop(sheet))
                self.held.pop(sheet, None)

    def rule_out_all_but_likeliest(self, named: set[int]) -> None:
        if not self.held:
            return
        own = max(named or self.held, key=lambda sheet: (self.held[sheet], sheet))
        spare_count = self.row_count - len(self.positions.pop(own))
        for positions in self.positions.values():
            # A much smaller one may be part of it, since 0.1.0 noted no import's sheet.
            is_rival = bool(named) or 2 * len(positions) > self.row_count
            if is_rival and 2 * spare_count < len(positions):
                self.lineup.rule_out(positions)
