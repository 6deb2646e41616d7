import datetime as dt
from typing import Any

from django import forms
from django.utils.dateformat import format as format_date

from leagues.core import roster
from leagues.core.edit_form import EditForm
from leagues.core.errors import Refusal
from leagues.core.forms import DateInput, as_validation_error
from leagues.core.names import name_key
from leagues.core.tags import MAX_TAG, MAX_TAGS, SEPARATOR, read_tags
from leagues.models import League, Player
from leagues.models.league import MAX_PLAYERS
from leagues.players import pasted_list
from leagues.players.services.roster import checked_name, names_taken_from

FAULTS_SHOWN = 20
TAGS_LENGTH = MAX_TAGS * (MAX_TAG + len(SEPARATOR))
TAGS_HELP = "Groups, such as Juniors or 5B, parted by commas. Viewers can see a table for each."
FIDE_FIELDS = ["birth_year", "earlier_games", "reached_2400"]
# What it is called when a flag is set, and when it is cleared.
STATUS_CHANGES = {"is_guest": ("A guest from", "A member from"), "archived": ("Left on", "Back on")}


class PlayerForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    since = forms.DateField(
        label="When they became a guest or a member, left or came back",
        required=False,
        widget=DateInput,
        help_text="Leave it empty for today. Tables before that day stay as they stood.",
    )

    tags = forms.CharField(required=False, max_length=TAGS_LENGTH, help_text=TAGS_HELP)

    class Meta:
        model = Player
        fields = [
            *("name", "public_name", "tags", "starting_rating", "is_guest", "archived", "since"),
            "contact",
            *FIDE_FIELDS,
            "federation_id",
        ]
        labels = {"archived": "Has left (archived)"}
        help_texts = {
            "public_name": "If you give one, only organisers see the name above.",
            "contact": "Only organisers see this, and anyone who shares a box or an unplayed "
            "fixture with this player.",
            "starting_rating": "Leave it empty for the league’s usual start.",
            "is_guest": "A guest’s matches count, but the guest is not ranked.",
            "archived": "Keeps their matches, but no longer ranks them or offers their name.",
            "federation_id": "Such as their FIDE id, for TRF files. Only organisers see this.",
            "birth_year": "Juniors have a higher K. Only organisers see this.",
            "earlier_games": "Rated games before joining this league. K is 40 until 30.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.league: League = self.instance.league
        self.fields["starting_rating"].help_text += f" {self.league.rating_system.start_means}"
        self.fields["since"].help_text += _status_history(self.instance)

    def without_unused_fields(self) -> "PlayerForm":
        if not self.league.rating_system.asks_background:
            for name in FIDE_FIELDS:
                del self.fields[name]
        is_for_chess = self.league.usual_sport.is_chess or self.league.rating_system.asks_background
        if not is_for_chess and not self.instance.federation_id:
            del self.fields["federation_id"]
        return self

    def clean_name(self) -> str:
        try:
            return checked_name(self.cleaned_data["name"], names_taken_from(self.instance))
        except Refusal as refusal:
            raise as_validation_error(refusal) from refusal

    def clean_tags(self) -> str:
        return _checked_tags(self.cleaned_data["tags"])

    def clean_earlier_games(self) -> int:
        return self.cleaned_data["earlier_games"] or 0


def _checked_tags(typed: str) -> str:
    try:
        return SEPARATOR.join(read_tags(typed))
    except Refusal as refusal:
        raise as_validation_error(refusal) from refusal


def _status_history(player: Player) -> str:
    """Such as " Left on 1 Mar 2026."."""
    changes = []
    for flag, (when_set, when_cleared) in STATUS_CHANGES.items():
        is_set = getattr(player, flag)
        for day in reversed(player.status_changes.get(flag, [])):
            changes.append((dt.date.fromisoformat(day), when_set if is_set else when_cleared))
            is_set = not is_set
    return "".join(f" {what} {format_date(day, 'j M Y')}." for day, what in sorted(changes))


def _check_not_repeated(name: str, line_numbers: dict[str, int]) -> None:
    earlier_line = line_numbers.get(name_key(name))
    if earlier_line is not None:
        raise Refusal(
            f"{name} is also on line {earlier_line}. Remove one, or add a surname or an initial.",
            code="name_taken",
        )


class AddPlayersForm(forms.Form):
    players = forms.CharField(
        label="Add players",
        widget=forms.Textarea({"rows": 3, "placeholder": "Ana Silva\nBen Okoro, 1620"}),
        help_text="One name, or a pasted list with a name on each line. "
        "A starting rating can follow a comma.",
    )
    numbers = forms.ChoiceField(
        label="The numbers at the ends of the lines are",
        required=False,
        widget=forms.RadioSelect,
        choices={"ratings": "starting ratings", "names": "part of the names"},
    )
    tags = forms.CharField(
        label="Tags for these players, if any",
        required=False,
        max_length=TAGS_LENGTH,
        help_text=TAGS_HELP,
    )

    def __init__(self, league: League, *args: Any) -> None:
        super().__init__(*args)
        self.league = league
        self.lines = pasted_list.lines_of(self.data.get("players", ""))
        self.doubtful = pasted_list.doubtful_line(self.lines)
        if not self.doubtful:
            del self.fields["numbers"]

    def clean_players(self) -> list[dict[str, Any]]:
        if not self.lines:
            raise forms.ValidationError("Type a name.")
        if len(self.lines) > MAX_PLAYERS:
            raise forms.ValidationError(f"A league holds at most {MAX_PLAYERS:,} players.")
        are_ratings = bool(self.doubtful) and self.data.get("numbers") == "ratings"
        taken = set(roster.by_key(self.league))
        line_numbers: dict[str, int] = {}  # by the key of the name on each
        players = []
        faults = []
        for line in self.lines:
            try:
                pasted = pasted_list.read_player(line.text, are_ratings)
                name = checked_name(pasted.name, taken)
                _check_not_repeated(name, line_numbers)
            except Refusal as refusal:
                where = f"Line {line.number}: " if len(self.lines) > 1 else ""
                faults.append(f"{where}{refusal}")
            else:
                line_numbers[name_key(name)] = line.number
                players.append({"name": name, "starting_rating": pasted.starting_rating})
        if faults:
            raise forms.ValidationError(faults[:FAULTS_SHOWN])
        return players

    def clean_numbers(self) -> str:
        if self.doubtful and not self.cleaned_data["numbers"]:
            raise forms.ValidationError(f"“{self.doubtful.text}” could be either. Choose one.")
        return str(self.cleaned_data["numbers"])

    def clean_tags(self) -> str:
        return _checked_tags(self.cleaned_data["tags"])

    def new_players(self) -> list[dict[str, Any]]:
        tags = {"tags": self.cleaned_data["tags"]}
        return [player | tags for player in self.cleaned_data["players"]]

    @property
    def hint(self) -> str:
        """For someone who may have meant a rating, and was not asked."""
        ending = pasted_list.ending_in_numbers(self.lines)
        if self.doubtful or not ending:
            return ""
        named = ", ".join(f"“{line.text}”" for line in ending[:5])
        return f" The number is part of the name in {named}: a starting rating follows a comma."


class MergeForm(forms.Form):
    def __init__(self, league: League, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        players = league.players.current().filter(anonymised=False)
        self.fields["duplicate"] = forms.ModelChoiceField(
            players, empty_label="Choose…", label="Move the matches of"
        )
        self.fields["kept"] = forms.ModelChoiceField(
            players,
            empty_label="Choose…",
            label="To",
            help_text="This player’s name and starting rating are kept.",
        )


class AnonymiseForm(forms.Form):
    """Its tick boxes are drawn by hand, one for each doubtful word."""

    spared = forms.Field(required=False, widget=forms.MultipleHiddenInput)
