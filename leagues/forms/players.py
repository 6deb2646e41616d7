import re
from typing import Any

from django import forms

from leagues.models import League, Player
from leagues.models.league import MAX_PLAYERS
from leagues.names import tidy
from leagues.queries import roster
from leagues.results import Refusal
from leagues.services.players import checked_name, names_taken_from
from ratings.systems.base import INITIAL

FIDE_FIELDS = ["birth_year", "earlier_games", "reached_2400"]
# A number is a rating after a tab, comma or the like, or from three digits: "Table 2" is a name.
_RATED = re.compile(
    r"(?P<name>.*?)(?:[\t,;:=(]\s*(?=-?\d)|\s(?=\d{3}))(?P<rating>-?\d+(?:[.,]\d+)?)\)?"
)
_BULLET = re.compile(r"^(\d{1,3}[.)]|[-*•])\s+")


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ["name", "starting_rating", "is_guest", "archived", *FIDE_FIELDS]
        labels = {"archived": "Has left (archived)"}
        help_texts = {
            "starting_rating": "Leave it empty for the league’s usual start.",
            "is_guest": "A guest’s matches count, but the guest is not ranked.",
            "archived": "Keeps their matches, but no longer ranks them or offers their name.",
            "birth_year": "Juniors have a higher K. Only organisers see this.",
            "earlier_games": "Rated games before joining this league. K is 40 until 30.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.league: League = self.instance.league
        self.fields["starting_rating"].help_text += f" {self.league.rating_system.start_means}"

    def without_unused_fields(self) -> "PlayerForm":
        if not self.league.rating_system.asks_background:
            for name in FIDE_FIELDS:
                del self.fields[name]
        return self

    def clean_name(self) -> str:
        try:
            return checked_name(self.cleaned_data["name"], names_taken_from(self.instance))[0]
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def clean_earlier_games(self) -> int:
        return self.cleaned_data["earlier_games"] or 0


class AddPlayersForm(forms.Form):
    players = forms.CharField(
        label="Add players",
        widget=forms.Textarea({"rows": 3, "placeholder": "Ana Silva\nBen Okoro, 1620"}),
        help_text="One name, or a pasted list with a name on each line. "
        "A starting rating can follow a comma.",
    )

    def __init__(self, league: League, *args: Any) -> None:
        super().__init__(*args)
        self.league = league

    def clean_players(self) -> list[dict[str, Any]]:
        lines = self.cleaned_data["players"].splitlines()
        if sum(1 for line in lines if line.strip()) > MAX_PLAYERS:
            raise forms.ValidationError(f"A league holds at most {MAX_PLAYERS:,} players.")
        taken = set(roster.by_key(self.league))
        players, faults = [], []
        for number, line in enumerate(lines, start=1):
            if not (line := _BULLET.sub("", line[:300].strip(" \t,;"))) or not tidy(line):
                continue
            rated = _RATED.fullmatch(line)
            rating = float(rated["rating"].replace(",", ".")) if rated else None
            try:
                name, key = checked_name(rated["name"].strip(" \t,;-–") if rated else line, taken)
                if rated and re.search(r",\d{3}$", rated["rating"]):
                    raise Refusal("Write the rating without a thousands separator.")
                if rated and re.search(r"[\t,;]\s*\d+$", rated["name"]):
                    raise Refusal("Give only a name and one rating. The rest is under Edit.")
                if rating is not None and not INITIAL.minimum <= rating <= INITIAL.maximum:
                    raise Refusal(f"A rating is from {INITIAL.minimum} to {INITIAL.maximum:,}.")
            except Refusal as refusal:
                faults.append(f"Line {number}: {refusal}" if len(lines) > 1 else str(refusal))
                continue
            taken.add(key)
            players.append({"name": name, "starting_rating": rating})
        if faults:
            raise forms.ValidationError(faults[:20])
        return players
