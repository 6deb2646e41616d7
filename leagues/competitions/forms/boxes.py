"""Who is in which box of a draft, and what each result earns."""

import re
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from leagues.competitions.queries.display.labels import Labels
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.boxes import Absence, Placing, in_boxes
from leagues.competitions.rules.round_names import box_name
from leagues.competitions.rules.settings import MAX_SCORE_ROWS
from leagues.competitions.rules.values import Settings
from leagues.core.forms import number

ABSENCES = {Absence.RESTING: "Sits this one out", Absence.LEAVING: "Leaves"}
BOX_OR_ABSENCE = rf"^([0-9]{{1,3}}|{'|'.join(ABSENCES)})$"
NEAREST_BOXES = 6  # each way, that someone can be moved to in one go
SPARE_ROWS = 2
AS_DUE = "0"  # no box is chosen, so the results decide


class PlacingsForm(forms.Form):
    """A box beside each entrant. It carries where each was drawn, so that only moves are saved."""

    drawn = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, state: CompetitionState, data: QueryDict | None) -> None:
        self.state = state
        initial = {}
        drawn = []
        for entrant, placing in state.placings.items():
            value = placing.absence or str(placing.box)
            initial[f"box{entrant}"] = value
            drawn.append(f"{self._key(entrant)}={value}")
        initial["drawn"] = " ".join(drawn)
        super().__init__(data, initial=initial, auto_id=False)
        count = len(in_boxes(state.placings))
        for entrant, placing in state.placings.items():
            own = min(placing.box, count)
            nearest = range(max(1, own - NEAREST_BOXES), min(count, own + NEAREST_BOXES) + 1)
            choices = [(str(box), box_name(box)) for box in nearest]
            if placing.absence and state.teams[entrant].entrant.absence:
                choices.insert(0, (AS_DUE, "Plays after all"))
            choices += [(str(count + 1), "A new last box"), *ABSENCES.items()]
            widget = forms.Select(choices=choices)
            self.fields[f"box{entrant}"] = forms.RegexField(BOX_OR_ABSENCE, widget=widget)

    def _key(self, entrant: int) -> str:
        """With a player, since entrants are numbered afresh when someone joins."""
        return f"{entrant}-{self.state.teams[entrant].players[0]}"

    def field_for(self, labels: Labels, entrant: int) -> forms.BoundField:
        name = f"box{entrant}"
        self.fields[name].widget.attrs["aria-label"] = f"Box of {labels.entrants[entrant]}"
        return self[name]

    def clean(self) -> None:
        pairs = (part.partition("=") for part in self.cleaned_data.get("drawn", "").split())
        self.as_drawn = {key: value for key, _, value in pairs}
        if self.as_drawn.keys() != set(map(self._key, self.state.teams)):
            raise forms.ValidationError("The entrants have changed.")

    @property
    def is_out_of_date(self) -> bool:
        """Whether someone's box has changed since it was drawn, as by a late result."""
        return "drawn" in self.changed_data

    def placings(self) -> dict[int, Placing]:
        placings = {}
        for entrant in self.state.teams:
            value = self.cleaned_data[f"box{entrant}"]
            if value in ABSENCES:
                placings[entrant] = Placing(0, Absence(value))
            else:
                placings[entrant] = Placing(int(value))
        return placings

    def moves(self) -> dict[int, Placing]:
        moved = {}
        for entrant, placing in self.placings().items():
            if self.cleaned_data[f"box{entrant}"] != self.as_drawn[self._key(entrant)]:
                moved[entrant] = placing
        return moved


class PointsRow(NamedTuple):
    result: forms.BoundField | str
    points: list[forms.BoundField]  # the winner's, and then the loser's


class PointsForm(forms.Form):
    win = number("Any other win: the winner’s points")
    loss = number("Any other win: the loser’s points")
    draw = number("A draw: each side’s points")
    walkover_winner = number("A walkover: the winner’s points")
    walkover_loser = number("A walkover: the loser’s points")

    def __init__(self, settings: Settings, data: QueryDict | None) -> None:
        super().__init__(data, initial=_values_of(settings))
        self.row_count = min(len(settings.score_points) + SPARE_ROWS, MAX_SCORE_ROWS)
        if data:
            self.row_count = sum(f"score{row}" in data for row in range(MAX_SCORE_ROWS))
        for row in range(self.row_count):
            self.fields[f"score{row}"] = forms.CharField(label=f"Score {row + 1}", required=False)
            for side in ("winner", "loser"):
                label = f"Score {row + 1}: the {side}’s points"
                self.fields[f"{side}{row}"] = number(label, required=False)
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = field.label

    @property
    def rows(self) -> list[PointsRow]:
        rows = []
        for row in range(self.row_count):
            rows.append(PointsRow(self[f"score{row}"], [self[f"winner{row}"], self[f"loser{row}"]]))
        return [
            *rows,
            PointsRow("Any other win", [self["win"], self["loss"]]),
            PointsRow("A walkover", [self["walkover_winner"], self["walkover_loser"]]),
            PointsRow("A draw, each", [self["draw"]]),
        ]

    def clean(self) -> None:
        """A row whose score is blank is dropped."""
        self.score_points = []
        for row in range(self.row_count):
            typed = self.cleaned_data.get(f"score{row}")
            points = [self.cleaned_data.get(f"{side}{row}") for side in ("winner", "loser")]
            if not typed:
                continue
            score = re.fullmatch(r"([0-9]{1,3})\D{1,3}([0-9]{1,3})", typed)
            if score is None:
                self.add_error(f"score{row}", "Write it like 3-1.")
            elif None in points:
                self.add_error(f"score{row}", "Give both sides’ points.")
            else:
                games = sorted(map(int, score.groups()), reverse=True)
                self.score_points.append([*games, *points])

    def options(self) -> dict[str, Any]:
        values = self.cleaned_data
        return {
            "points": [values["win"], values["draw"], values["loss"]],
            "score_points": self.score_points,
            "walkover_points": [values["walkover_winner"], values["walkover_loser"]],
        }


def _values_of(settings: Settings) -> dict[str, Any]:
    points = dict(zip(("win", "draw", "loss"), settings.points, strict=True))
    walkover = settings.walkover_points or (points["win"], 0)
    points["walkover_winner"], points["walkover_loser"] = walkover
    scores = {}
    for row, each in enumerate(settings.score_points):
        scores[f"score{row}"] = f"{each.won}-{each.lost}"
        points |= {f"winner{row}": each.for_winner, f"loser{row}": each.for_loser}
    return scores | {name: f"{value:g}" for name, value in points.items()}
