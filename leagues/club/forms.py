from typing import Any

from django import forms
from django.http import HttpRequest

from leagues.club.services import NO_LOGO
from leagues.core import pictures
from leagues.core.colours import COLOUR_PATTERN
from leagues.core.edit_form import EditForm
from leagues.core.errors import Refusal
from leagues.core.forms import as_validation_error, posted
from leagues.core.names import MAX_ABOUT
from leagues.models import League


class ColourField(forms.RegexField):
    widget = forms.ColorInput
    default_error_messages = {"invalid": "Give a colour such as #0b7a5c."}

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class LinesField(forms.CharField):
    """A browser counts a line's end as one character, and sends it as two."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class LookForm(EditForm):
    colour = ColourField(
        COLOUR_PATTERN,
        help_text="Buttons and the TV use this colour. Links use a shade that is easy to read.",
    )
    logo = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        help_text=f"A PNG, JPEG, WebP or GIF of up to {pictures.MOST_MEGABYTES} MB.",
    )
    removes_logo = forms.BooleanField(label="Remove the logo", required=False)
    about = LinesField(
        label="About and rules",
        required=False,
        max_length=MAX_ABOUT,
        widget=forms.Textarea({"rows": 7, "dir": "auto"}),
        help_text="When you meet, and how a match is played. Everyone who can open the league "
        "sees it, with any names as you type them.",
    )
    has_qr_on_tv = forms.BooleanField(
        label="Show a QR code on the TV view",
        required=False,
        help_text="Anyone who sees the screen can then open the league, unless it is closed.",
    )

    def __init__(self, request: HttpRequest, league: League) -> None:
        initial = {name: getattr(league, name) for name in ("colour", "about", "has_qr_on_tv")}
        super().__init__(posted(request), request.FILES or None, initial=initial)
        if not league.logo_digest:
            del self.fields["removes_logo"]

    def clean_logo(self) -> bytes | None:
        upload = self.cleaned_data["logo"]
        if upload is None:
            return None
        try:
            return pictures.as_logo(upload.read())
        except Refusal as refusal:
            raise as_validation_error(refusal) from refusal

    def changes(self) -> dict[str, Any]:
        values = self.changed_values()
        if values.pop("removes_logo", False):
            values.setdefault("logo", NO_LOGO)  # a new one takes its place anyway
        return values
