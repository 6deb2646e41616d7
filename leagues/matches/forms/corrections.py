"""The forms that correct, void and restore a match."""

import hashlib
from typing import Any

from django import forms
from django.http import QueryDict

from leagues.core import log, params, roster
from leagues.core.endings import UNFINISHED
from leagues.core.match_display import display_matches
from leagues.core.results import Result, contradicts, following_scores
from leagues.core.sports import Sport
from leagues.matches.forms import lineup
from leagues.matches.forms.doubts import fingerprint_of_score
from leagues.matches.forms.fields import sport_chosen
from leagues.matches.forms.match import MatchForm
from leagues.matches.forms.outcome import outcome_values
from leagues.matches.forms.sets import set_values
from leagues.matches.services.checking import check_result, was_kept
from leagues.models import Match
from leagues.models.match import MatchQuerySet
from ratings.engine import moments
from ratings.prepared import prepared

NEIGHBOURS = 40  # a match can be moved this far each way within its day


@prepared
def _last_between(league_id: int, start: int, end: int) -> MatchQuerySet:
    return Match.objects.filter(league=league_id).between(start, end).newest_first()[:NEIGHBOURS]


@prepared
def _first_between(league_id: int, start: int, end: int) -> MatchQuerySet:
    return Match.objects.filter(league=league_id).between(start, end).oldest_first()[:NEIGHBOURS]


def _neighbours(match: Match) -> list[Match]:
    """The matches on either side of it within its day, in order."""
    start, end = moments.start_of(match.date), moments.end_of(match.date)
    earlier = _last_between(match.league_id, start, match.moment)
    later = _first_between(match.league_id, moments.just_after(match.moment), end)
    return [*reversed(earlier), *later]


class CorrectionForm(MatchForm):
    version = forms.IntegerField(widget=forms.HiddenInput)

    match: Match
    is_unfolded = True

    def __init__(self, match: Match, data: QueryDict | None) -> None:
        self.match = match
        self.old_result = log.result_of(match)
        boards = list(match.league.boards.all())
        initial: dict[str, Any] = {}
        if data is None:
            initial = {"game": match.game_id, "total": _total_of(match)}
            initial |= _values_of(
                match, self.old_result, sport_chosen(match.league, boards, initial)
            )
        super().__init__(match.league, boards, data, initial)
        self._offer_moves_within_day()

    def _offer_moves_within_day(self) -> None:
        neighbours = _neighbours(self.match)
        if not neighbours:
            return
        choices: list[tuple[Any, str]] = [("", "Leave it where it is"), (0, "First")]
        for display in display_matches(self.league, None, neighbours):
            assert display.match is not None
            label = f"After {display.sentence}"
            if display.match.void:
                label += f" ({display.match.state})"
            choices.append((display.match.pk, label))
        self.fields["after"] = forms.TypedChoiceField(
            label="Order within its day",
            choices=choices,
            coerce=int,
            empty_value=None,
            required=False,
        )

    @property
    def winner_follows_scores(self) -> bool:
        return self.old_result.scores_decide

    @property
    def _lowest_wins(self) -> bool:
        """A result that was kept when the scoring direction changed goes by the old one."""
        lowest_wins = super()._lowest_wins
        return lowest_wins != was_kept(self.old_result, self.cleaned_data.get("game"), lowest_wins)

    def _settle_places(self) -> None:
        is_as_drawn = self.old_result.places == self.result.places
        old, new = self.old_result, self.result
        has_new_score = (old.scores, old.sets) != (new.scores, new.sets)
        is_now_finished = old.ending in UNFINISHED and has_new_score
        follows = self.winner_follows_scores or is_now_finished
        if is_as_drawn and follows and "winner_chosen" not in self.data:
            self._follow_the_scores()
        elif self.sport.has_many_players or self.old_result.overrules_scores:
            self._overrule_scores()

    def _check_result(self) -> None:
        check_result(self.league, self.boards, self.result, self.old_result)

    def _follow_the_scores(self) -> None:
        """The winner was drawn from the old scores and game, and nobody has chosen it since."""
        by_scores = following_scores(self.result, self._lowest_wins)
        if by_scores != self.result and not contradicts(by_scores, self._lowest_wins):
            self.result = by_scores
            self._redraw_outcome()

    def _redraw_outcome(self) -> None:
        assert isinstance(self.data, QueryDict)
        data = self.data.copy()
        values = outcome_values(self.result, self.used_rows, self.is_free_for_all)
        for name, value in values.items():
            data[name] = str(value)
        self.data = data

    def moved_after(self) -> int | None:
        """The match that this one is to follow within its day, or 0 to be first."""
        if self.result.date != self.match.date:
            return None
        return self.cleaned_data.get("after")

    def fingerprint(self) -> str:
        """Of all that saving would do, so that a preview can be matched to it."""
        correction = (self.result, self.moved_after())
        return hashlib.sha256(repr(correction).encode()).hexdigest()


def _total_of(match: Match) -> int | None:
    """What it was played to, if it was for a competition that says."""
    if not match.league.has_competitions:
        return None
    played_for = match.league.competitions.filter(fixtures__match=match)
    return played_for.values_list("settings__match_points", flat=True).first()


def _values_of(match: Match, result: Result, sport: Sport) -> dict[str, Any]:
    values: dict[str, Any] = {
        "version": match.version,
        "game": result.game,
        "date": result.date,
        "time": result.time,
        "weight": _as_typed(result.weight),
        "home": result.home,
        "note": result.note,
        "confirmed": fingerprint_of_score(result),  # so that only a changed score is asked about
    }
    if not result.is_co_operative:
        values["ending"] = result.ending.value
    values |= set_values(result.sets, sport)
    values |= lineup.as_data(_lineup_of(match, result))
    for row, side in enumerate(result.sides):
        values[f"score{row}"] = _as_typed(side.score)
    rows = range(len(result.sides))
    return values | outcome_values(result, rows, is_free_for_all=len(rows) > 2)


def _lineup_of(match: Match, result: Result) -> lineup.Lineup:
    player_ids = [int(player) for player in result.players]
    names = roster.names(match.league, player_ids)
    sides = []
    for side in result.sides:
        sides.append([names[int(player)] for player in side.players])
    return sides


def _as_typed(number: float | None) -> str:
    """With every digit, or saving the form untouched would round it."""
    if number is None:
        return ""
    return repr(float(number)).removesuffix(".0")


class ConfirmationForm(forms.Form):
    """Comes with a correction that has been previewed."""

    previewed = forms.CharField(strip=False)  # the fingerprint of what the preview showed

    def confirms(self, correction: CorrectionForm) -> bool:
        return self.is_valid() and self.cleaned_data["previewed"] == correction.fingerprint()


class VoidForm(forms.Form):
    version = forms.CharField(strip=False)

    def version_shown(self) -> int:
        """If it cannot be read, 0. No match has that version, so it is refused as a conflict."""
        if not self.is_valid():
            return 0
        return params.whole_number(self.cleaned_data["version"]) or 0
