"""Say how a file is to be read."""

from dataclasses import fields
from typing import Any

from django import forms
from django.http import QueryDict

from leagues.core.dates import FIRST_YEAR, LAST_YEAR
from leagues.core.forms import DateInput
from leagues.core.names import tidy
from leagues.core.params import whole_number
from leagues.transfer.queries.import_plan import ImportPlan
from leagues.transfer.readers import roles
from leagues.transfer.readers.choices import ALL_SHEETS, ANSWERS, ImportChoices
from leagues.transfer.readers.decoding import ENCODINGS
from leagues.transfer.readers.parse_result import ParseResult

LABELS = {
    "date_order": "Order of dates",
    "wins": "Which score wins",
    "partners": "A cell such as “Ana & Ben” holds",
    "placeholders": "Names such as VOID",
    "placeholder_dates": "Dates such as 01/01/1900",
    "numeric_names": "Names that are numbers",
    "mirrored": "Rows that mirror each other",
    "decimal_mark": "Decimal mark",
    "level_scores": "Level scores beside a winner",
    "zeros": "A 0 in a player’s own column",
    "separator": "Cells are separated by",
    "repeats": "Rows like matches already here",
    "changed": "Rows that have changed",
    "forfeits": "Forfeits and walkovers",
}
AUTOMATIC = {"": "Work it out"}
FOLDED_FIELDS = ["sheet", "encoding", "date", "year", *ANSWERS]
FOLDED_FIELDS.remove("changed")  # it stands beside the changed rows
FOLDED_FIELDS.remove("forfeits")  # it has a card of its own
CHANGED_MATCH = "changed-"  # and a match's id
SAME_PERSON = "same-"  # and a spelling
YEAR_IN_FULL = "Write the year in full, such as 2024."
AS_SHOWN = "shown"  # an answer about the columns: those of the grid are right
MOST_SIDES_OFFERED = 20


class ChoicesForm(forms.Form):
    """Lives in the preview's address, so that confirming imports exactly what was shown."""

    sheet = forms.CharField(required=False, widget=forms.Select)
    encoding = forms.ChoiceField(
        required=False, choices=AUTOMATIC | ENCODINGS, help_text="Change it if names look garbled."
    )
    year = forms.IntegerField(
        label="First year, for dates with none",
        required=False,
        min_value=FIRST_YEAR,
        max_value=LAST_YEAR,
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], YEAR_IN_FULL),
    )
    date = forms.DateField(label="Date for undated rows", required=False, widget=DateInput)
    use_ratings = forms.BooleanField(
        label="Give players who have no rating the one in the file", required=False
    )
    skip_bad_rows = forms.BooleanField(label="Leave these out, and import the rest", required=False)
    void_missing = forms.BooleanField(label="Void all the missing matches", required=False)
    reorder = forms.BooleanField(label="Put the matches in the file’s order", required=False)
    only_matches = forms.BooleanField(label="Take only the matches and players", required=False)

    def __init__(self, query: QueryDict) -> None:
        self.query = query.copy()
        # An encoding can be given by an answer at the top, or by the full list below it.
        self.query.setlist("encoding", [name for name in query.getlist("encoding") if name])
        super().__init__(self.query)
        for name, answers in ANSWERS.items():
            self.fields[name] = forms.ChoiceField(
                label=LABELS[name], choices=AUTOMATIC | answers, required=False
            )
        self.fields["changed"] = forms.ChoiceField(
            label="Answer the rest at once",
            choices={"": "No, one by one"} | ANSWERS["changed"],
            required=False,
        )
        forfeits = ANSWERS["forfeits"]
        self.fields["forfeits"] = forms.ChoiceField(
            label=LABELS["forfeits"],
            choices={"": forfeits["skip"], "walkover": forfeits["walkover"]},
            required=False,
        )

    def choices(self, known_encoding: str) -> ImportChoices:
        """A field with an error counts as empty, so that there is still a preview to show."""
        self.is_valid()
        chosen: dict[str, Any] = {}
        for field in fields(ImportChoices):
            if field.name in self.cleaned_data:
                chosen[field.name] = self.cleaned_data[field.name]
        chosen["encoding"] = chosen.get("encoding") or known_encoding
        chosen["players"] = self._names_by_spelling()
        chosen["doubtful"] = chosen.pop("changed", "")
        chosen["changed_matches"] = self._answers_by_match()
        chosen["columns"] = self._roles()
        chosen["keep_rows"] = self._numbers("keep_row")
        chosen["void_matches"] = self._numbers("void_match")
        return ImportChoices(**chosen)

    def _numbers(self, name: str) -> frozenset[int]:
        numbers = map(whole_number, self.query.getlist(name))
        return frozenset(number for number in numbers if number)

    def _answers_by_match(self) -> dict[int, str]:
        answers = {}
        for name, answer in self.query.dict().items():
            match = whole_number(name.removeprefix(CHANGED_MATCH))
            if name.startswith(CHANGED_MATCH) and match and answer in ANSWERS["changed"]:
                answers[match] = answer
        return answers

    def _names_by_spelling(self) -> dict[str, str]:
        spellings = self.query.getlist("spelling")
        names = self.query.getlist("player")
        ticked = []
        for field, name in self.query.dict().items():
            if field.startswith(SAME_PERSON):
                ticked.append((field.removeprefix(SAME_PERSON), str(name)))
        names_by_spelling = {}
        for spelling, name in [*ticked, *zip(spellings, names, strict=False)]:
            if tidy(spelling) and tidy(name):
                names_by_spelling[tidy(spelling)] = tidy(name)
        return names_by_spelling

    def _roles(self) -> list[str]:
        """Empty while the organiser has said nothing of them, so that they are still tested."""
        if self.query.get("roles_for") != self.table_key:
            return []
        drawn = self.query.getlist("role")
        answer = self.query.get("columns", "")
        if answer == AS_SHOWN or ",".join(drawn) != self.query.get("guess"):
            return drawn
        return answer.split(",") if answer else []

    @property
    def table_key(self) -> str:
        """Roles chosen for one sheet, or with one separator, mean nothing for another."""
        return f"{self.query.get('sheet', '')}/{self.query.get('separator', '')}"

    def offer_sheets(self, parsed: ParseResult) -> None:
        sheets = {name: name for name in parsed.sheets}
        self.fields["sheet"].widget.choices = (
            AUTOMATIC | sheets | {ALL_SHEETS: "All that hold results"}
        )

    def folded_fields(self, plan: ImportPlan, asked: str) -> list[forms.BoundField]:
        """Those that bear on this file or have a value, but for the one that is being asked."""
        relevant = _relevant_fields(plan)
        folded = []
        for name in FOLDED_FIELDS:
            is_asked_above = name == asked and name != "encoding"
            if not is_asked_above and (name in relevant or name == asked or self[name].value()):
                folded.append(self[name])
        return folded


def _relevant_fields(plan: ImportPlan) -> set[str]:
    parsed = plan.parsed
    relevant = set()
    if len(parsed.sheets) > 1:
        relevant.add("sheet")
    if parsed.separator:
        relevant.add("separator")
    if parsed.encoding:
        relevant.add("encoding")
    if parsed.columns or parsed.notes:
        relevant.add("date")
    if parsed.columns:
        relevant.update(["date_order", "wins", "partners"])
    if plan.repeat_count:
        relevant.add("repeats")
    return relevant


def role_menu(parsed: ParseResult) -> dict[str, dict[str, str]]:
    """What a column can be, with as many sides as a table this wide is likely to have."""
    sides = min(len(parsed.columns) // 2 + 1, MOST_SIDES_OFFERED)
    for column in parsed.columns:
        sides = max(sides, 2, roles.side_number(column.role))
    return roles.menu(sides)
