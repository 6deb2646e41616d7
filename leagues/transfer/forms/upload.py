from django import forms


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
        has_file = bool(self.cleaned_data.get("file"))
        has_cells = bool(self.cleaned_data.get("pasted", "").strip())
        if has_file == has_cells and not self.errors:
            self.add_error("file", "Choose a file or paste some cells, but not both.")
