from dataclasses import fields
from typing import Any

from django import forms
from django.http import QueryDict

from leagues.core.dates import FIRST_YEAR, LAST_YEAR
from leagues.core.forms import DateInput
from leagues.core.names import tidy
from leagues.transfer.readers.reading import ANSWERS, ImportChoices

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows)",
    "mac-roman": "Western European (old Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}
LABELS = {
    "date_order": "Order of dates",
    "wins": "Which score wins",
    "partners": "A cell such as “Ana & Ben” holds",
    "placeholders": "Names such as VOID",
    "placeholder_dates": "Dates such as 01/01/1900",
    "numeric_names": "Names that are numbers",
    "mirrored": "Rows that mirror each other",
    "repeats": "Rows like matches already here",
}
AUTOMATIC = {"": "Work it out"}


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Choose a file",
        required=False,
        help_text="CSV, Excel, ODS, PGN, FIDE TRF, or a JSON export.",
    )
    pasted = forms.CharField(
        label="Or paste cells from a spreadsheet",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4}),
    )

    def clean(self) -> None:
        given = bool(self.cleaned_data.get("file")) + bool(
            self.cleaned_data.get("pasted", "").strip()
        )
        if given != 1 and not self.errors:
            self.add_error("file", "Choose a file or paste some cells, but not both.")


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
    )
    date = forms.DateField(label="Date for undated rows", required=False, widget=DateInput)
    use_ratings = forms.BooleanField(
        label="Start new players at the file’s ratings", required=False
    )
    skip_bad_rows = forms.BooleanField(label="Leave these out, and import the rest", required=False)

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query)
        self.query = query
        for name, answers in ANSWERS.items():
            self.fields[name] = forms.ChoiceField(
                label=LABELS[name], choices=AUTOMATIC | answers, required=False
            )

    def choices(self, encoding: str) -> ImportChoices:
        self.is_valid()
        given: dict[str, Any] = {
            f.name: self.cleaned_data[f.name]
            for f in fields(ImportChoices)
            if f.name in self.cleaned_data
        }
        pairs = zip(self.query.getlist("spelling"), self.query.getlist("player"), strict=False)
        given["players"] = {tidy(a): tidy(b) for a, b in pairs if tidy(a) and tidy(b)}
        # Roles chosen for one sheet mean nothing on another.
        if self.query.get("roles_for") == self.query.get("sheet", ""):
            given["columns"] = self.query.getlist("role")
        given["encoding"] = given.get("encoding") or encoding
        return ImportChoices(**given)
