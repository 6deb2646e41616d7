import datetime as dt
from typing import Any

from leagues.core.change import Actor, Change, changing
from leagues.core.dates import check_past_date
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.names import tidy
from leagues.core.statuses import last_change_moved_to
from leagues.models import League, Season
from leagues.models.season import MAX_SEASONS
from ratings.engine import moments


def save_season(
    league: League,
    actor: Actor,
    pk: int | None,
    name: str,
    start: dt.date,
    pull: int,
    earlier: str = "",
    inactive_after: int | None = None,
) -> None:
    """`earlier` names a season for the matches before this one."""
    with changing(league, actor) as change:
        season = _locked(change, pk) if pk else Season(league=league)
        put_season(change, season, name, start, pull, inactive_after)
        if pk is None and start == change.league.today():
            _count_todays_statuses_from_yesterday(change)
        first = change.league.matches.counting().oldest_first().first()
        if earlier and first and first.date < start:
            put_season(change, Season(league=league), earlier, first.date, 0)


def _count_todays_statuses_from_yesterday(change: Change) -> None:
    """So that the season which ends keeps the table that the organiser saw when ending it."""
    today = change.league.today()
    for player in change.league.players.exclude(status_changes={}):
        for flag, changed_on in player.status_changes.items():
            if today.isoformat() in changed_on:
                yesterday = today - dt.timedelta(days=1)
                player.status_changes[flag] = last_change_moved_to(yesterday, changed_on)
                player.save()


def put_season(
    change: Change,
    season: Season,
    name: str,
    start: dt.date,
    pull: int,
    inactive_after: int | None = None,
) -> None:
    others = change.league.seasons.exclude(pk=season.pk)
    # Ratings follow from the log alone, so nothing could happen by itself on a day to come.
    if start > change.league.today():
        raise Refusal(
            "A season can start today at the latest. Add it on the day, or after.",
            "start",
            code="date_in_future",
        )
    check_past_date(start, change.league.today(), "start")
    if others.filter(start=start).exists():
        raise Refusal("Another season starts on that day.", "start", code="season_day_taken")
    if others.count() >= MAX_SEASONS:
        raise Refusal(f"A league holds at most {MAX_SEASONS} seasons.", code="too_many_seasons")
    before, old_start, old_pull = _described(season), season.start or start, season.pull
    season.name, season.start, season.pull = tidy(name), start, pull
    season.inactive_after = inactive_after
    if season.pk and _described(season) == before:
        return
    season.save()
    change.touch_all(moments.start_of(min(start, old_start)))
    moves_ratings = pull != old_pull or bool(pull and start != old_start)
    change.emit(
        Event.SEASON_CHANGED if before else Event.SEASON_ADDED,
        before=before,
        after=_described(season),
        is_correction=moves_ratings,
    )


def remove_season(league: League, actor: Actor, pk: int) -> None:
    with changing(league, actor) as change:
        season = _locked(change, pk)
        change.touch_all(moments.start_of(season.start))
        change.emit(
            Event.SEASON_REMOVED, before=_described(season), is_correction=bool(season.pull)
        )
        season.delete()
        if current := change.league.seasons.last():  # it may have been finished until now
            change.league.seasons.filter(pk=current.pk).update(inactive_after=None)


def _locked(change: Change, pk: int) -> Season:
    if season := change.league.seasons.filter(pk=pk).first():
        return season
    raise Refusal("That season has been removed.", code="season_gone")


def _described(season: Season) -> dict[str, Any]:
    if not season.pk:
        return {}
    facts: dict[str, Any] = {
        "season": {"name": season.name, "start": season.start.isoformat(), "pull": season.pull}
    }
    if season.inactive_after is not None:
        facts["inactive_after"] = season.inactive_after
    return facts
