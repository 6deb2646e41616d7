"""A competition's options: those of its format, and of those, the ones that can still change."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst

from leagues.competitions.forms.running import DeadlineField
from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.settings import MAX_TIEBREAKS
from leagues.competitions.services.setting_up import OPEN_ONCE_STARTED
from leagues.core.edit_form import EditForm
from leagues.core.forms import NameField, number
from leagues.core.wording import plural

POINTS_FIELDS = ["win", "draw", "loss"]
TIEBREAK_FIELDS = [f"tiebreak{index}" for index in range(MAX_TIEBREAKS)]
FIELDS_OF = {"points": POINTS_FIELDS, "tiebreaks": TIEBREAK_FIELDS}


class OptionsForm(EditForm):
    name = NameField()
    game = forms.TypedChoiceField(
        coerce=int,
        empty_value=None,
        required=False,
        help_text="Its matches are of this game, and its seeds come from that board.",
    )
    is_rated = forms.BooleanField(
        label="Rated", required=False, help_text="If not, its matches are logged as friendlies."
    )
    cycles = forms.TypedChoiceField(
        label="Each pair meets", choices={1: "once", 2: "twice"}, coerce=int
    )
    groups = forms.IntegerField()
    qualifiers = forms.IntegerField(label="How many go through from each group")
    third_place = forms.BooleanField(label="Play for third place", required=False)
    second_final = forms.BooleanField(
        label="Play a second final if the unbeaten finalist loses the first", required=False
    )
    deadline = DeadlineField(label="Play by")
    box_size = forms.IntegerField(label="Entrants in a box", help_text="Give or take one.")
    promoted = forms.IntegerField(label="How many go up")
    relegated = forms.IntegerField(label="How many go down")
    matches_to_go_up = forms.IntegerField(label="Matches needed to go up")
    matches_to_stay_in = forms.IntegerField(
        label="Matches needed to stay in",
        help_text="Whoever plays fewer is left out of the next cycle’s draft.",
    )
    match_points = forms.IntegerField(label="Points a match")
    rounds = forms.IntegerField()
    colours = forms.TypedChoiceField(
        choices={
            "": "None",
            "white": "The top seed has White, or goes first, in round 1",
            "black": "The top seed has Black, or goes second, in round 1",
        },
        empty_value=None,
        required=False,
    )
    tables = forms.IntegerField(
        required=False,
        help_text="Give a number if it is played in one go. Fixtures then take their turn, "
        "with those of any other competition that has one.",
    )
    win = number("Points for a win")
    draw = number("For a draw")
    loss = number("For a loss")

    def __init__(self, labels: Labels, data: QueryDict | None) -> None:
        state = labels.state
        super().__init__(data, initial=_values_of(state))
        self.fields["tables"].label = plural(state.sport.table_word)
        self._offer_tiebreaks(labels)
        games = list(state.league.boards.filter(kind="game").values_list("id", "name"))
        self.fields["game"].choices = [("", "No particular game"), *games]  # type: ignore[attr-defined]

        if state.kind.mixes:
            self.fields["tables"].help_text = "Leave it empty if there are enough for everyone."
        wanted = _fields_offered(state, has_games=bool(games))
        for name in self.fields.keys() - wanted - {"drawn_with"}:
            del self.fields[name]

    def _offer_tiebreaks(self, labels: Labels) -> None:
        keys = labels.state.format.tiebreaks
        self.tiebreaks = [labels.tiebreak(key) for key in keys]
        choices = [("", "–"), *((key, capfirst(labels.tiebreak(key).name)) for key in keys)]
        for index, name in enumerate(TIEBREAK_FIELDS):
            label = "Then" if index else "Break ties by"
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)

    @property
    def plain_fields(self) -> list[forms.BoundField]:
        grouped = POINTS_FIELDS + TIEBREAK_FIELDS
        return [field for field in self.visible_fields() if field.name not in grouped]

    @property
    def points_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in POINTS_FIELDS if name in self.fields]

    @property
    def tiebreak_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in TIEBREAK_FIELDS if name in self.fields]

    def clean_tables(self) -> int:
        return self.cleaned_data["tables"] or 0

    def options(self) -> dict[str, Any]:
        """Those that were changed, for the service."""
        changed = self.changed_values()
        changed.pop("drawn_with", None)
        options = {
            name: value
            for name, value in changed.items()
            if name not in POINTS_FIELDS + TIEBREAK_FIELDS
        }
        if changed.keys() & POINTS_FIELDS:
            options["points"] = [self.cleaned_data[name] for name in POINTS_FIELDS]
        if changed.keys() & TIEBREAK_FIELDS:
            chosen = (self.cleaned_data[name] for name in TIEBREAK_FIELDS)
            options["tiebreaks"] = list(dict.fromkeys(filter(None, chosen)))
        return options


def _fields_offered(state: CompetitionState, has_games: bool) -> set[str]:
    options = {"name", "is_rated", "tables", *state.format.options}
    if state.kind.has_boxes:  # whose points have a page of their own
        options -= {"points", "tables"}
        options.add("deadline")
    if has_games:
        options.add("game")
    if not state.competition.is_draft:
        options &= OPEN_ONCE_STARTED
    fields: set[str] = set()
    for option in options:
        fields.update(FIELDS_OF.get(option, [option]))
    return fields


def _values_of(state: CompetitionState) -> dict[str, Any]:
    competition, settings = state.competition, state.settings
    values = asdict(settings) | {
        "name": competition.name,
        "game": competition.game_id,
        "is_rated": competition.is_rated,
        "tables": settings.tables or None,
        "deadline": state.deadline,
    }
    for name, points in zip(POINTS_FIELDS, settings.points, strict=True):
        values[name] = int(points) if points == int(points) else points
    return values | dict(zip(TIEBREAK_FIELDS, settings.tiebreaks, strict=False))
