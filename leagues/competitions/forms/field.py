"""A competition's name and format, and who is in it."""

import math
import re
from collections import defaultdict
from contextlib import suppress
from typing import Any

from django import forms
from django.http import QueryDict

from leagues.competitions.formats import OFFERED_FORMATS
from leagues.competitions.formats.americano import USUAL_TOTAL
from leagues.competitions.formats.base import MAX_ENTRANTS, Format
from leagues.competitions.forms.running import DeadlineField
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.boxes import Boxes, first_boxes
from leagues.competitions.rules.round_names import box_name
from leagues.competitions.rules.settings import settings_from
from leagues.competitions.rules.values import Settings
from leagues.competitions.services.entrants import NewEntrant
from leagues.core import roster
from leagues.core.errors import Refusal
from leagues.core.forms import NameField
from leagues.core.names import name_key, tidy
from leagues.core.tags import has_tag
from leagues.core.wording import counted, plural
from leagues.models import League

FAULTS_SHOWN = 12
TEAMS_HELP = "A team on each line, as “Ana & Ben”. A name can come first, as “The Aces: Ana & Ben”."


def read_teams(league: League, typed: str) -> list[NewEntrant]:
    lines = [line for line in map(tidy, typed.splitlines()) if line]
    if len(lines) > MAX_ENTRANTS:
        raise forms.ValidationError(f"A competition has at most {MAX_ENTRANTS} entrants.")
    ids_by_key = _ids_by_key(league)
    teams = []
    unknown = []
    for line in lines:
        if line.endswith((" &", " +", " /", " and")):
            raise forms.ValidationError(f"A partner is missing from “{line}”.", code="no_partner")
        team_name, player_names = _read_line(line, ids_by_key)
        players = []
        for name in player_names:
            player = ids_by_key.get(name_key(name))
            if player is None:
                unknown.append(name)
            else:
                players.append(player)
        teams.append(NewEntrant(tuple(players), team_name))
    if unknown:
        known = [each.name for each in roster.everyone(league)]
        raise forms.ValidationError([_not_found(each, known) for each in unknown[:FAULTS_SHOWN]])
    return teams


def _read_line(line: str, ids_by_key: dict[str, int]) -> tuple[str, list[str]]:
    """The team's name, if one comes before a colon, and its players'. Any name may hold a colon."""
    for team_name, _, players in ("", "", line), line.partition(":"):
        names = _names_in(players, ids_by_key)
        if names and all(name_key(name) in ids_by_key for name in names):
            return tidy(team_name), names
    team_name, _, players = line.rpartition(":")
    return tidy(team_name), _names_in(players, ids_by_key)


def _ids_by_key(league: League) -> dict[str, int]:
    """A first name will do, if only one member has it."""
    by_first_name = defaultdict(list)
    for pk, key in league.players.current().filter(archived=False).values_list("id", "key"):
        by_first_name[key.split()[0]].append(pk)
    ids = {name: players[0] for name, players in by_first_name.items() if len(players) == 1}
    return ids | roster.by_any_name(league)


def _names_in(typed: str, ids_by_key: dict[str, int]) -> list[str]:
    """A name may itself hold what would otherwise part two."""
    parts = [typed]
    for separator in ("&", r"\+", "/", r"\band\b", ","):
        split_parts: list[str] = []
        for part in parts:
            split_parts += [part] if name_key(part) in ids_by_key else re.split(separator, part)
        parts = split_parts
    return [name for name in map(tidy, parts) if name]


def _not_found(name: str, known: list[str]) -> forms.ValidationError:
    namesakes = [each for each in known if name_key(each).startswith(f"{name_key(name)} ")]
    if len(namesakes) > 1:
        message = f"{len(namesakes)} players are called {name}."
        message += f" Type the whole name, such as {namesakes[0]}."
    else:
        message = f"Nobody here is called {name}."
        if likely := roster.likely_meant(name, known):
            message += f" Did you mean {' or '.join(likely)}?"
    return forms.ValidationError(message, code="unknown_name")


class FieldForm(forms.Form):
    """A `tick` button only changes who is ticked, and nothing is checked."""

    name = NameField()
    format = forms.ChoiceField(
        choices=[(key, each.name) for key, each in OFFERED_FORMATS.items()],
        error_messages={"required": "Choose a format."},
    )
    players = forms.TypedMultipleChoiceField(coerce=int, required=False)
    teams = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 4, "placeholder": "Ana & Ben"}),
        help_text=TEAMS_HELP,
    )
    # The first two of these are only for a mixer, and the deadline is only for boxes.
    tables = forms.IntegerField(required=False, widget=forms.NumberInput({"placeholder": "enough"}))
    match_points = forms.IntegerField(label="Points a match", required=False, initial=USUAL_TOTAL)
    deadline = DeadlineField(label="Play by")

    def __init__(
        self, league: League, draft: CompetitionState | None, data: QueryDict | None
    ) -> None:
        self.league = league
        self.draft = draft
        self.tags = roster.tags(league).in_order()
        initial = _values_of(draft) if draft else {}
        if data and "tick" in data:
            initial = data.dict() | {"players": self._ticked_by(data)}
            data = None
        super().__init__(data, initial=initial)
        self.fields["tables"].label = plural(league.usual_sport.table_word)
        left_out = set(league.players.filter(archived=True).values_list("id", flat=True))
        if draft:  # an archived player who is in it already can stay ticked
            left_out.difference_update(draft.entrant_of)
        self.offered = [each for each in roster.everyone(league) if each.id not in left_out]
        self.fields["players"].choices = self.offered  # type: ignore[attr-defined]

    def _ticked_by(self, data: QueryDict) -> list[Any]:
        """A tag adds its players to those who are ticked."""
        button = str(data["tick"])
        if button == "none":
            return []
        players = self.league.players.current().filter(archived=False).values_list("id", "tags")
        if button == "all":
            return [pk for pk, _ in players]
        tag = button.removeprefix("tag:")
        return [*data.getlist("players"), *(pk for pk, tags in players if has_tag(tags, tag))]

    @property
    def formats(self) -> list[Format]:
        """Doubles need a rating system that takes them."""
        formats = list(OFFERED_FORMATS.values())
        if self.league.rating_system.only_singles:
            return [each for each in formats if not each.kind.mixes]
        return formats

    def options(self) -> dict[str, Any]:
        """Those of the chosen format, as far as they can be read. A draft's only if changed."""
        values = {}
        for name in ("tables", "match_points", "deadline"):
            with suppress(forms.ValidationError):
                values[name] = self.fields[name].clean(self[name].value())
        chosen = OFFERED_FORMATS[self["format"].value()]
        options = {}
        if chosen.kind.mixes:
            options["tables"] = values.get("tables") or 0
            if values.get("match_points") is not None:
                options["match_points"] = values["match_points"]
        elif chosen.kind.has_boxes:
            options["deadline"] = values.get("deadline")
        if self.draft and self.draft.format == chosen:
            return {name: value for name, value in options.items() if name in self.changed_data}
        return options

    def clean(self) -> None:
        """What is not on show for the chosen format cannot be wrong."""
        chosen = OFFERED_FORMATS.get(self.cleaned_data.get("format", ""))
        if not chosen or not chosen.kind.mixes:
            self.errors.pop("tables", None)
            self.errors.pop("match_points", None)
        if not chosen or not chosen.kind.has_boxes:
            self.errors.pop("deadline", None)

    @property
    def is_for_next_cycle(self) -> bool:
        return bool(self.draft and self.draft.competition.previous_id)

    @property
    def ticked(self) -> set[str]:
        return set(map(str, self["players"].value() or []))

    @property
    def summary(self) -> str:
        """How many rounds and matches it makes, as far as the form says."""
        lines = (self["teams"].value() or "").splitlines()
        count = len(self.ticked) + sum(bool(tidy(line)) for line in lines)
        chosen = OFFERED_FORMATS.get(self["format"].value())
        if chosen is None or count < 2 or self.is_for_next_cycle:
            return f"{counted(count, 'entrant')}."
        values = chosen.defaults(count, self.league.usual_sport.competition)
        if self.draft and (chosen, count) == (self.draft.format, len(self.draft.teams)):
            values |= self.draft.competition.settings
        if chosen.kind.mixes:
            values |= self.options()
        settings = settings_from(values)
        try:
            chosen.check(count, settings)
        except Refusal as refusal:
            return str(refusal)
        return size_in_words(chosen, count, settings)

    def clean_teams(self) -> list[NewEntrant]:
        return read_teams(self.league, self.cleaned_data["teams"])

    def entrants(self) -> list[NewEntrant]:
        players = [NewEntrant((player,)) for player in self.cleaned_data["players"]]
        return [*players, *self.cleaned_data["teams"]]


def size_in_words(chosen: Format, count: int, settings: Settings) -> str:
    if chosen.kind.has_boxes:
        return boxes_in_words(first_boxes(range(count), settings.box_size))
    size = chosen.size(count, settings)
    rounds, matches = counted(size.rounds, "round"), counted(size.matches, "match")
    return f"{counted(count, 'entrant')}: {rounds} and {matches}."


def boxes_in_words(boxes: Boxes) -> str:
    entrants = counted(sum(map(len, boxes)), "entrant")
    matches = counted(sum(math.comb(len(box), 2) for box in boxes), "match")
    return f"{entrants}: {counted(len(boxes), 'box')} and {matches}."


def _values_of(draft: CompetitionState) -> dict[str, Any]:
    names = roster.names(draft.league)
    players = []
    teams = []
    for team in draft.teams.values():
        line = " & ".join(names[player] for player in team.players)
        if team.entrant.name:
            teams.append(f"{team.entrant.name}: {line}")
        elif len(team.players) > 1:
            teams.append(line)
        else:
            players += team.players
    competition = draft.competition
    return {
        "name": competition.name,
        "format": competition.format,
        "players": players,
        "teams": "\n".join(teams),
        "tables": draft.settings.tables or None,
        "match_points": draft.settings.match_points or USUAL_TOTAL,
        "deadline": draft.deadline,
    }


class LateEntryForm(forms.Form):
    entrant = forms.CharField(
        label="Late entry",
        max_length=2000,
        widget=forms.TextInput({"list": "names", "autocomplete": "off"}),
        help_text="A player’s name, or a team as “Ana & Ben”.",
    )
    is_new = forms.BooleanField(label="Add them to the league as a new player", required=False)
    box = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)

    def __init__(self, state: CompetitionState, data: QueryDict | None) -> None:
        super().__init__(data)
        self.league = state.league
        if state.kind.has_boxes:
            boxes = [(box, box_name(box)) for box in state.progress.group_numbers]
            self.fields["box"].choices = [("", "The one that suits"), *boxes]  # type: ignore[attr-defined]
        else:
            del self.fields["box"]

    @property
    def offers_to_add(self) -> bool:
        return self.has_error("entrant", "unknown_name") or bool(self["is_new"].value())

    def clean_entrant(self) -> NewEntrant | str:
        """Or the name of someone who is to be added."""
        if self["is_new"].value():
            return tidy(self.cleaned_data["entrant"])
        teams = read_teams(self.league, self.cleaned_data["entrant"])
        if not teams:
            raise forms.ValidationError("Type a name.")
        return teams[0]
