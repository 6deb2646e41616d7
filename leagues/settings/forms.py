"""A league's settings. The rating fields follow from each system's declared parameters."""

from dataclasses import dataclass
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.http import QueryDict

from leagues.core.edit_form import EditForm
from leagues.core.forms import NameField, number
from leagues.core.names import name_key
from leagues.core.sports import SPORT_CHOICES, SPORTS, Sport
from leagues.models import League
from leagues.models.league import MAX_PLAYERS
from leagues.settings.queries.comparison import own_parameters
from ratings.systems import SYSTEMS
from ratings.systems.base import INITIAL, Parameter, System

LEAGUE_FIELDS = [
    "name",
    "sport",
    "time_zone",
    "system",
    "starting_rating",
    "lowest_wins",
    "inactive_after",
    "fewest_matches",
    "shortens_names",
    "top_shown",
]
SYSTEM_CHOICES = [(key, system.name) for key, system in SYSTEMS.items()]


@cache
def time_zones() -> list[tuple[str, str]]:
    zones = available_timezones() - {"Factory", "localtime"}
    return [(zone, zone.replace("_", " ")) for zone in sorted(zones)]


def _parameters_by_field(system: type[System]) -> dict[str, Parameter]:
    return {f"{system.key}_{parameter.name}": parameter for parameter in own_parameters(system)}


def _field_for(parameter: Parameter) -> forms.Field:
    options: dict[str, Any] = {"help_text": parameter.help, "required": False}
    if parameter.is_switch:
        return forms.BooleanField(label=parameter.label, **options)
    options |= {"min_value": parameter.minimum, "max_value": parameter.maximum}
    if parameter.whole:
        return forms.IntegerField(label=parameter.label, **options)
    return number(parameter.label, **options)


@dataclass
class SystemFields:
    system: type[System]
    prominent: list[forms.BoundField]
    folded: list[forms.BoundField]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.prominent + self.folded)


class LeagueForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    name = NameField()
    sport = forms.ChoiceField(label="What do you play?", choices=SPORT_CHOICES, required=False)
    time_zone = forms.ChoiceField(choices=time_zones, help_text="Decides when “today” begins.")
    system = forms.ChoiceField(label="Rating system", choices=SYSTEM_CHOICES)
    starting_rating = number(
        "Starting rating",
        min_value=INITIAL.minimum,
        max_value=INITIAL.maximum,
        help_text="Where a new player begins. 1500 is usual.",
    )

    fewest_matches = forms.IntegerField(
        label="Matches needed to be ranked",
        required=False,
        min_value=0,
        max_value=1000,
        help_text="Rated matches on that board, in any season. 0 ranks a player from their first.",
    )
    top_shown = forms.IntegerField(
        label="Show viewers only the top",
        required=False,
        min_value=0,
        max_value=MAX_PLAYERS,
        widget=forms.NumberInput({"placeholder": "everyone"}),
        help_text="Such as 10. The others are in no public table, and have no public rank. "
        "Their own pages still show their ratings and matches.",
    )

    class Meta:
        model = League
        fields = LEAGUE_FIELDS
        labels = {"shortens_names": "Shorten surnames, as in “Maya R.”"}
        help_texts = {
            "shortens_names": "Only organisers then see full names. Namesakes are told apart, and "
            "a player can be given another public name.",
            "lowest_wins": "If you change this later, you are asked whether to turn the earlier "
            "results round.",
            "inactive_after": "Counted back from the league’s latest match. Inactive players "
            "fold below the leaderboard and lose no points. 0 keeps everyone on it. Finished "
            "seasons keep their tables.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A field declared here does not get the model's default by itself.
        self.initial["system"] = self.instance.system
        self.initial["sport"] = self.instance.sport
        self.initial["fewest_matches"] = self.instance.fewest_matches
        self.initial["top_shown"] = self.instance.top_shown or None
        self.initial["time_zone"] = self.instance.time_zone
        self.initial["starting_rating"] = _without_point_zero(self.instance.starting_rating)
        for system in SYSTEMS.values():
            stored = self.instance.parameters.get(system.key, {})
            for name, parameter in _parameters_by_field(system).items():
                value = stored.get(parameter.name, parameter.default)
                if parameter.is_switch:
                    self.initial[name] = bool(value)  # Django ticks a box for any number, even 0
                else:
                    self.initial[name] = _without_point_zero(value)

    def clean_sport(self) -> str:
        return str(self.cleaned_data["sport"] or self.instance.sport)

    def clean_fewest_matches(self) -> int:
        return self.cleaned_data["fewest_matches"] or 0

    def clean_top_shown(self) -> int:
        return self.cleaned_data["top_shown"] or 0

    @property
    def sports(self) -> list[Sport]:
        return list(SPORTS.values())

    @property
    def asks_lowest_wins(self) -> bool:
        return self.instance.usual_sport.may_score_low or bool(self["lowest_wins"].value())

    @property
    def has_folded_errors(self) -> bool:
        return bool(self.errors.keys() - {"name", "sport"})

    def systems(self) -> list[SystemFields]:
        groups = []
        for system in SYSTEMS.values():
            group = SystemFields(system, prominent=[], folded=[])
            for name, parameter in _parameters_by_field(system).items():
                if parameter.prominent:
                    group.prominent.append(self[name])
                else:
                    group.folded.append(self[name])
            groups.append(group)
        return groups

    def settings(self) -> dict[str, Any]:
        """What was changed, as arguments for the service."""
        changed = self.changed_values()
        settings = {name: changed[name] for name in LEAGUE_FIELDS if name in changed}
        settings["parameters"] = {}
        for system in SYSTEMS.values():
            parameters = _changed_parameters(system, changed)
            if parameters:
                settings["parameters"][system.key] = parameters
        return settings


def _changed_parameters(system: type[System], changed: dict[str, Any]) -> dict[str, float]:
    """A field that was emptied goes back to its default."""
    values = {}
    for name, parameter in _parameters_by_field(system).items():
        if name not in changed:
            continue
        if changed[name] is None:
            values[parameter.name] = parameter.default
        else:
            values[parameter.name] = float(changed[name])
    return values


def _without_point_zero(value: float) -> float:
    if value == int(value):
        return int(value)
    return value


def _parameter_fields() -> dict[str, forms.Field]:
    fields = {}
    for system in SYSTEMS.values():
        for name, parameter in _parameters_by_field(system).items():
            fields[name] = _field_for(parameter)
    return fields


# Declared on the class, not in __init__, so that the admin site can lay them out too.
PARAMETER_FIELDS = _parameter_fields()
LeagueForm.declared_fields.update(PARAMETER_FIELDS)
LeagueForm.base_fields.update(PARAMETER_FIELDS)


class SwitchSystemForm(forms.Form):
    """One option of a comparison: a system, with a value for each of its own parameters."""

    system = forms.ChoiceField(choices=SYSTEM_CHOICES)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        system = SYSTEMS.get(self["system"].data)
        if system:
            for parameter in own_parameters(system):
                self.fields[parameter.name] = forms.FloatField()

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.chosen_system()
        except ValueError as error:  # a value is out of its range
            raise forms.ValidationError(str(error)) from error

    def parameters(self) -> dict[str, float]:
        values = dict(self.cleaned_data)
        del values["system"]
        return values

    def chosen_system(self) -> System:
        return SYSTEMS[self.cleaned_data["system"]](self.parameters())


class DemoForm(forms.Form):
    time_zone = forms.ChoiceField(choices=time_zones)  # filled in by the browser, if it can be

    def time_zone_or_utc(self) -> str:
        if self.is_valid():
            return str(self.cleaned_data["time_zone"])
        return "UTC"


class DeleteLeagueForm(forms.Form):
    """The organiser confirms by typing the league's name."""

    name = NameField(required=False)

    def __init__(self, data: QueryDict | None, league: League) -> None:
        super().__init__(data)
        self.league = league

    def clean_name(self) -> str:
        typed: str = self.cleaned_data["name"]
        if name_key(typed) != name_key(self.league.name):
            raise forms.ValidationError("That is not this league’s name.")
        return typed
