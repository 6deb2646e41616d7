from django import forms
from django.conf import settings

from leagues.transfer.readers.limits import MAX_UPLOAD
from leagues.transfer.services.uploads import TOO_LARGE

MAX_PASTED = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
TOO_MUCH_PASTED = (
    f"Pasted cells can take {MAX_PASTED // 2**20} MiB. Save them as a file, and choose that."
)


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Choose a file",
        required=False,
        help_text="CSV, Excel, ODS, PGN, FIDE TRF, BG Stats, or a JSON export.",
        widget=forms.FileInput({"data-most-bytes": MAX_UPLOAD, "data-too-large": TOO_LARGE}),
    )
    pasted = forms.CharField(
        label="Or paste cells from a spreadsheet",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 4, "data-most-bytes": MAX_PASTED, "data-too-large": TOO_MUCH_PASTED}
        ),
    )

    def clean(self) -> None:
        has_file = bool(self.cleaned_data.get("file"))
        has_cells = bool(self.cleaned_data.get("pasted", "").strip())
        if has_file == has_cells and not self.errors:
            self.add_error("file", "Choose a file or paste some cells, but not both.")
