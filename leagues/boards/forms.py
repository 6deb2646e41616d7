from django import forms

from leagues.boards.services.boards import SHAPES
from leagues.core.edit_form import EditForm
from leagues.core.forms import NameField
from leagues.core.sports import SPORT_CHOICES


class ShapesForm(EditForm):
    kinds = forms.MultipleChoiceField(
        label="Beside the overall leaderboard, show a board for",
        choices=[(kind, kind.label) for kind in SHAPES],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


class GameForm(EditForm):
    name = NameField(label="Name of the game")
    sport = forms.ChoiceField(
        choices=[("", "The same as the league’s"), *SPORT_CHOICES],
        required=False,
        help_text="It decides what the match form asks for this game.",
    )
    lowest_wins = forms.BooleanField(label="The lowest score wins", required=False)


class NewGameForm(forms.Form):
    """Comes with a match form."""

    new_game = NameField(error_messages={"required": "Give the game a name."})
    new_game_lowest_wins = forms.BooleanField(required=False)


class TurnForm(forms.Form):
    previewed = forms.CharField(strip=False)

    def fingerprint(self) -> str:
        """Of the turns that the page showed. If it cannot be read, one that no turns have."""
        if not self.is_valid():
            return ""
        return str(self.cleaned_data["previewed"])
