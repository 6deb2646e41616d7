import datetime as dt
from typing import Any

from leagues.core.change import Actor, Change, changing
from leagues.core.dates import check_not_too_early
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.names import tidy
from leagues.core.statuses import last_change_moved_to
from leagues.models import League, Season
from leagues.models.season import MAX_SEASONS, MOST_YEARS_AHEAD
from ratings.engine import moments

NOTHING_EARLIER = (
    "No match is before that first day. To keep today’s matches under this name, start tomorrow."
)


def save_season(
    league: League,
    actor: Actor,
    pk: int | None,
    name: str,
    start: dt.date,
    pull: int,
    earlier: str = "",
    inactive_after: int | None = None,
    fewest_matches: int | None = None,
) -> None:
    """`earlier` names a season for the matches before this one."""
    with changing(league, actor) as change:
        season = Season(league=league)
        if pk:
            season = _locked_season(change, pk)
        write_season(change, season, name, start, pull, inactive_after, fewest_matches)
        if pk is None and start == change.league.today():
            _count_todays_statuses_from_yesterday(change)
        if earlier:
            _add_season_before(change, start, name=earlier)
        _clear_own_rules_of_unfinished_seasons(change.league)


def _add_season_before(change: Change, next_start: dt.date, name: str) -> None:
    """It starts on the day of the league's first match."""
    first_match = change.league.matches.counting().oldest_first().first()
    if first_match is None or first_match.date >= next_start:
        raise Refusal(NOTHING_EARLIER, "earlier", code="no_earlier_matches")
    write_season(change, Season(league=change.league), name, first_match.date, pull=0)


def _count_todays_statuses_from_yesterday(change: Change) -> None:
    """So that the season which ends keeps the table that the organiser saw when ending it."""
    today = change.league.today()
    yesterday = today - dt.timedelta(days=1)
    for player in change.league.players.exclude(status_changes={}):
        for flag, changed_on in player.status_changes.items():
            if today.isoformat() in changed_on:
                player.status_changes[flag] = last_change_moved_to(yesterday, changed_on)
                player.save()


def write_season(
    change: Change,
    season: Season,
    name: str,
    start: dt.date,
    pull: int,
    inactive_after: int | None = None,
    fewest_matches: int | None = None,
) -> None:
    """Save a season, new or changed, with these values."""
    _check_season(change.league, season, start)
    is_new = season.pk is None
    before = _event_values(season)
    old_start = season.start or start
    old_pull = season.pull

    season.name = tidy(name)
    season.start = start
    season.pull = pull
    season.inactive_after = inactive_after
    season.fewest_matches = fewest_matches
    if not is_new and _event_values(season) == before:
        return
    season.save()

    change.touch_all(moments.start_of(min(start, old_start)))
    pulls_on_another_day = pull != 0 and start != old_start
    change.emit(
        Event.SEASON_ADDED if is_new else Event.SEASON_CHANGED,
        before=before,
        after=_event_values(season),
        is_correction=pull != old_pull or pulls_on_another_day,
    )


def _check_season(league: League, season: Season, start: dt.date) -> None:
    if start.year > league.today().year + MOST_YEARS_AHEAD:
        raise Refusal(
            f"A season can be prepared at most {MOST_YEARS_AHEAD} years ahead. Check the year.",
            "start",
            code="date_in_future",
        )
    check_not_too_early(start, "start")
    others = league.seasons.exclude(pk=season.pk)
    if others.filter(start=start).exists():
        raise Refusal("Another season starts on that day.", "start", code="season_day_taken")
    if others.count() >= MAX_SEASONS:
        raise Refusal(f"A league holds at most {MAX_SEASONS} seasons.", code="too_many_seasons")


def remove_season(league: League, actor: Actor, pk: int) -> None:
    with changing(league, actor) as change:
        season = _locked_season(change, pk)
        change.touch_all(moments.start_of(season.start))
        change.emit(
            Event.SEASON_REMOVED, before=_event_values(season), is_correction=season.pull != 0
        )
        season.delete()
        _clear_own_rules_of_unfinished_seasons(change.league)


def _clear_own_rules_of_unfinished_seasons(league: League) -> None:
    """They follow the league's own settings, though one may have been finished until now."""
    current = league.seasons.started_by(league.today()).last()
    unfinished = league.seasons.filter(start__gte=current.start if current else league.today())
    with_own_rules = unfinished.exclude(inactive_after=None, fewest_matches=None)
    if with_own_rules.exists():
        with_own_rules.update(inactive_after=None, fewest_matches=None)


def _locked_season(change: Change, pk: int) -> Season:
    season = change.league.seasons.filter(pk=pk).first()
    if season is None:
        raise Refusal("That season has been removed.", code="season_gone")
    return season


def _event_values(season: Season) -> dict[str, Any]:
    """A season as its events hold it."""
    if not season.pk:
        return {}
    values: dict[str, Any] = {
        "season": {"name": season.name, "start": season.start.isoformat(), "pull": season.pull}
    }
    if season.inactive_after is not None:
        values["inactive_after"] = season.inactive_after
    if season.fewest_matches is not None:
        values["fewest_matches"] = season.fewest_matches
    return values
