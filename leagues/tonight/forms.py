"""Who is here and how they play: for an evening, or just to work out fair games."""

from typing import Any

from django import forms
from django.http import QueryDict

from leagues.competitions.forms.presence import AttendanceForm, PresenceForm
from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.settings import RANGES
from leagues.competitions.rules.values import Settings
from leagues.competitions.services.presence import MOST_PRESENT
from leagues.core.access import Visit
from leagues.core.sports import Sport
from leagues.core.wording import plural
from leagues.models import League
from leagues.tonight.queries import TEAM_SIZES, last_settings


def _kinds(league: League, sport: Sport) -> dict[str, str]:
    kinds = {shape: label for shape, label in sport.shapes.items() if shape in TEAM_SIZES}
    if league.rating_system.only_singles:
        return {"singles": kinds["singles"]}
    if "teams" in sport.shapes:
        kinds["teams"] = "Two teams"
    return kinds


def _tables_field() -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": "enough"})
    return forms.IntegerField(
        required=False, min_value=1, max_value=RANGES["tables"][-1], widget=widget
    )


class ProposalForm(AttendanceForm):
    kind = forms.ChoiceField()
    tables = _tables_field()

    def __init__(self, league: League, sport: Sport, data: QueryDict | None) -> None:
        super().__init__(data)
        self.offer(league)
        kinds = _kinds(league, sport)
        self.has_one_kind = len(kinds) == 1
        self.fields["tables"].label = plural(sport.table_word)
        self.fields["kind"].choices = kinds  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.errors:
            return
        fewest = 2 * TEAM_SIZES.get(self.cleaned_data["kind"], 1)
        if not fewest <= len(self.cleaned_data["here"]) <= MOST_PRESENT:
            self.add_error("here", f"Tick from {fewest} to {MOST_PRESENT} people.")


class EveningForm(PresenceForm):
    """Starts an evening, or changes the one that is on."""

    team_size = forms.TypedChoiceField(label="Kind", coerce=int)
    tables = _tables_field()
    game = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    pace = forms.ChoiceField(label="Next games", widget=forms.RadioSelect)

    def __init__(
        self, visit: Visit, state: CompetitionState | None, data: QueryDict | None
    ) -> None:
        league = visit.league
        present: list[int] = []
        if state:
            present = state.players_of(state.progress.present)
            settings, game, sport = state.settings, state.competition.game_id, state.sport
        else:
            game, sport = visit.game, visit.sport
            usual_size = TEAM_SIZES.get(sport.usual_shape, 1)
            settings = last_settings(league, game) or Settings(team_size=usual_size)
        super().__init__(league, present, data, **_values_of(settings), game=game)

        self._offer_team_sizes(sport, is_starting=state is None)
        games = [(board.pk, board.name) for board in visit.boards if board.is_game]
        self._offer("game", [("", "No particular game"), *games] if games else [])
        table = sport.table_word.lower()
        paces = [("rounds", "In rounds"), ("free", f"As soon as a {table} is free")]
        self._offer("pace", paces)
        self.fields["tables"].label = plural(sport.table_word)

    def _offer_team_sizes(self, sport: Sport, is_starting: bool) -> None:
        """There is nothing to ask if singles is all that can be played, and is being played."""
        kinds = _kinds(self.league, sport)
        sizes = {size: kinds[kind] for kind, size in TEAM_SIZES.items() if kind in kinds}
        if is_starting and self.initial["team_size"] not in sizes:
            self.initial["team_size"] = 1
        is_worth_asking = len(sizes) > 1 or self.initial["team_size"] > 1
        self._offer("team_size", list(sizes.items()) if is_worth_asking else [])

    def _offer(self, name: str, choices: list[Any]) -> None:
        if choices:
            self.fields[name].choices = choices  # type: ignore[attr-defined]
        else:
            del self.fields[name]

    @property
    def paired_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("team_size", "tables") if name in self.fields]

    def options(self, only_changed: bool) -> dict[str, Any]:
        values = self.changed_values() if only_changed else self.cleaned_data
        options = {name: value for name, value in values.items() if name in ("team_size", "game")}
        if "tables" in values:
            options["tables"] = values["tables"] or 0
        if "pace" in values:
            options["by_rounds"] = values["pace"] == "rounds"
        return options


def _values_of(settings: Settings) -> dict[str, Any]:
    return {
        "team_size": settings.team_size,
        "tables": settings.tables or None,
        "pace": "rounds" if settings.by_rounds else "free",
    }
