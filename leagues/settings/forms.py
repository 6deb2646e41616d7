"""A league's settings. The rating fields follow from each system's declared parameters."""

from dataclasses import dataclass
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from leagues.core.edit_form import EditForm
from leagues.core.forms import NameField, number
from leagues.models import League
from ratings.systems import SYSTEMS
from ratings.systems.base import INITIAL, Parameter, System


@cache
def time_zones() -> list[tuple[str, str]]:
    zones = available_timezones() - {"Factory", "localtime"}
    return [(zone, zone.replace("_", " ")) for zone in sorted(zones)]


def _own_parameters(system: type[System]) -> dict[str, Parameter]:
    """By field name. The starting rating is the league's, whatever the system."""
    return {f"{system.key}_{p.name}": p for p in system.parameters if p != INITIAL}


def _field(parameter: Parameter) -> forms.Field:
    shared: dict[str, Any] = {"help_text": parameter.help, "required": False}
    if parameter.is_switch:
        return forms.BooleanField(label=parameter.label, **shared)
    shared |= {"min_value": parameter.minimum, "max_value": parameter.maximum}
    if parameter.whole:
        return forms.IntegerField(label=parameter.label, **shared)
    return number(parameter.label, **shared)


@dataclass
class SystemFields:
    system: type[System]
    prominent: list[forms.BoundField]
    folded: list[forms.BoundField]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.prominent + self.folded)


LEAGUE_FIELDS = ["name", "time_zone", "system", "starting_rating", "lowest_wins", "inactive_after"]


class LeagueForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    name = NameField()
    time_zone = forms.ChoiceField(choices=time_zones, help_text="Decides when “today” begins.")
    system = forms.ChoiceField(
        label="Rating system", choices=[(key, system.name) for key, system in SYSTEMS.items()]
    )
    starting_rating = number(
        "Starting rating",
        min_value=INITIAL.minimum,
        max_value=INITIAL.maximum,
        help_text="Where a new player begins. 1500 is usual.",
    )

    class Meta:
        model = League
        fields = LEAGUE_FIELDS
        help_texts = {
            "lowest_wins": "As in golf. If you change this, you are asked whether to turn the "
            "earlier results round.",
            "inactive_after": "Counted back from the league’s latest match. Inactive players "
            "fold below the leaderboard and lose no points. 0 keeps everyone on it. Finished "
            "seasons keep their tables.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A field declared here does not get the model's default by itself.
        self.initial["system"] = self.instance.system
        self.initial["time_zone"] = self.instance.time_zone
        self.initial["starting_rating"] = _shortest(self.instance.starting_rating)
        for system in SYSTEMS.values():
            stored = self.instance.parameters.get(system.key, {})
            for name, parameter in _own_parameters(system).items():
                value = stored.get(parameter.name, parameter.default)
                # Django ticks a box for any number, even 0.
                self.initial[name] = bool(value) if parameter.is_switch else _shortest(value)

    def systems(self) -> list[SystemFields]:
        return [
            SystemFields(
                system,
                [self[name] for name, p in _own_parameters(system).items() if p.prominent],
                [self[name] for name, p in _own_parameters(system).items() if not p.prominent],
            )
            for system in SYSTEMS.values()
        ]

    def settings(self) -> dict[str, Any]:
        """What was changed, as arguments for the service."""
        changed = self.changed_values()
        parameters: dict[str, dict[str, float]] = {}
        for key, system in SYSTEMS.items():
            for name, parameter in _own_parameters(system).items():
                if name in changed:
                    value = parameter.default if changed[name] is None else float(changed[name])
                    parameters.setdefault(key, {})[parameter.name] = value
        settings = {name: changed[name] for name in LEAGUE_FIELDS if name in changed}
        return settings | {"parameters": parameters}


def _shortest(value: float) -> float:
    return int(value) if value == int(value) else value


# Declared on the class, not in __init__, so that the admin site can lay them out too.
PARAMETER_FIELDS = {
    name: _field(parameter)
    for system in SYSTEMS.values()
    for name, parameter in _own_parameters(system).items()
}
LeagueForm.declared_fields.update(PARAMETER_FIELDS)
LeagueForm.base_fields.update(PARAMETER_FIELDS)
