"""What a change, or the calendar, has to tell. It moves `Announced` on, for a service to save."""

import datetime as dt
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any

from leagues.competitions.queries.loading import CompetitionState
from leagues.competitions.rules.fixtures import FixtureState, Status
from leagues.competitions.rules.round_names import round_names
from leagues.competitions.rules.values import Round
from leagues.core.events import MATCH_EVENTS, REVIEW_EVENTS, Event
from leagues.core.match_display import display_matches
from leagues.models import Announced, AuditEntry, Entrant, League, Season
from leagues.models.link import hashed
from leagues.standings.queries.movement import add_movement
from leagues.standings.queries.rows import TableRow
from leagues.standings.queries.table import board_table, seasons_around
from leagues.webhooks.rules.topics import Kind, News

MOST_LISTED = 20  # results or corrections, of one change
DIGEST_ROWS = 5
DIGEST_CLIMBERS = 3
DIGEST_HOUR = 9  # on Monday
A_DAY = dt.timedelta(days=1)
A_WEEK = dt.timedelta(weeks=1)


def import_news(events: Sequence[AuditEntry]) -> News | None:
    for entry in events:
        if entry.event == Event.IMPORT_DONE:
            counts = {name: entry.after.get(name, 0) for name in ("matches", "corrected", "voided")}
            return News(Kind.IMPORT, counts)
    return None


def results_news(league: League, events: Sequence[AuditEntry]) -> Iterator[News]:
    ids = [entry.match_id for entry in events if _brings_a_result(entry)]
    if not ids:
        return
    matches = list(league.matches.filter(pk__in=ids[:MOST_LISTED]).counting().oldest_first())
    displays = display_matches(league, league.overall_board(), matches)
    listed = []
    for match, display in zip(matches, displays, strict=True):
        changes = [[each.player, each.before, each.rating] for each in display.snapshots.values()]
        result = display.result._replace(note="").as_json()
        listed.append({"id": match.pk, "result": result, "changes": changes})
    if listed:
        yield News(Kind.RESULTS, {"matches": listed, "more": max(0, len(ids) - MOST_LISTED)})


def _brings_a_result(entry: AuditEntry) -> bool:
    """One that waits is news once it counts."""
    if entry.event in REVIEW_EVENTS:
        return bool(entry.before.get("void")) and not entry.after["void"]
    return entry.event == Event.MATCH_LOGGED


def corrections_news(events: Sequence[AuditEntry]) -> Iterator[News]:
    ids = [entry.pk for entry in events if _is_a_correction(entry)]
    if ids:
        facts = {"entries": ids[:MOST_LISTED], "more": max(0, len(ids) - MOST_LISTED)}
        yield News(Kind.CORRECTIONS, facts)


def _is_a_correction(entry: AuditEntry) -> bool:
    """Also a change to a result that was announced, though it moves no rating."""
    if entry.event not in MATCH_EVENTS:
        return entry.is_correction
    if _brings_a_result(entry) or not entry.before:
        return False
    if entry.before["void"] and entry.after["void"]:
        return False
    told = ("void", "sides", "sets", "ending")
    return entry.is_correction or any(entry.before.get(key) != entry.after.get(key) for key in told)


def leaders_of(league: League, on: dt.date | None = None) -> list[TableRow]:
    return board_table(league, league.overall_board(), on).leading_rows


def _ids_and_ratings(rows: Sequence[TableRow]) -> list[list[Any]]:
    return [[row.id, row.rating] for row in rows]


def leader_news(league: League, announced: Announced) -> Iterator[News]:
    leaders = leaders_of(league)
    if not leaders:  # as when a season starts
        return
    before = announced.leaders
    announced.leaders = [row.id for row in leaders]
    if set(announced.leaders) != set(before):
        yield News(Kind.LEADER, {"players": _ids_and_ratings(leaders[:MOST_LISTED])})


def competition_news(state: CompetitionState, announced: Announced) -> Iterator[News]:
    if state.kind.is_evening:
        return
    yield from _champions_news(state, announced)
    yield from _round_news(state, announced)


def _competition_facts(state: CompetitionState) -> dict[str, Any]:
    return {"competition": state.competition.pk, "name": state.competition.name}


def _champions_news(state: CompetitionState, announced: Announced) -> Iterator[News]:
    key = str(state.competition.pk)
    champions = sorted(number for number, place in state.progress.places().items() if place == 1)
    if champions and champions != announced.champions.get(key):
        entrants = [state.teams[number].players for number in champions]
        yield News(Kind.CHAMPIONS, _competition_facts(state) | {"entrants": entrants})
    announced.champions[key] = champions


def _round_news(state: CompetitionState, announced: Announced) -> Iterator[News]:
    round_ = _round_to_come(state)
    if round_ is None:
        return
    name = ""
    pairings = []
    if not state.kind.has_boxes:  # boxes are played in any order, so only their start is news
        name = round_names(state.progress.rounds)[round_]
        for fixture in state.progress.rounds[round_]:
            if fixture.is_ready or _is_a_swiss_bye(state, fixture):
                pairings.append(state.players_in(fixture))
    # It is announced again if it is paired afresh.
    fingerprint = hashed(repr((name, pairings)))[:12]
    fingerprints = announced.rounds.setdefault(str(state.competition.pk), [])
    if fingerprint not in fingerprints:
        fingerprints.append(fingerprint)
        yield News(Kind.ROUND, _competition_facts(state) | {"round": name, "pairings": pairings})


def _round_to_come(state: CompetitionState) -> Round | None:
    """The first that is still open, if all of its sides are known and none of it is played."""
    if state.kind.has_boxes and state.results:
        return None
    for round_, fixtures in state.progress.rounds.items():
        if any(each.is_open and not each.facts.is_postponed for each in fixtures):
            return None if any(map(_is_played_or_unknown, fixtures)) else round_
    return None


def _is_played_or_unknown(fixture: FixtureState) -> bool:
    return fixture.status in (Status.PLAYED, Status.WAITING) or fixture.facts.is_reported


def _is_a_swiss_bye(state: CompetitionState, fixture: FixtureState) -> bool:
    return state.kind.is_swiss and fixture.status == Status.BYE


def champions_so_far(league: League) -> dict[str, list[int]]:
    champions: dict[str, list[int]] = {}
    winners = Entrant.objects.filter(competition__league=league, place=1).order_by("number")
    for competition, number in winners.values_list("competition", "number"):
        champions.setdefault(str(competition), []).append(number)
    return champions


def season_now(league: League) -> Season | None:
    season, _ = seasons_around(league, league.today())
    return season


def season_news(league: League, announced: Announced) -> Iterator[News]:
    """Of the season that has just ended, but not of one that was added long afterwards."""
    season = season_now(league)
    before = announced.season
    announced.season = season.pk if season else None
    if season is None or season.pk == before or league.today() - season.start > A_WEEK:
        return
    last_day = season.start - A_DAY
    ended, _ = seasons_around(league, last_day)
    champions = leaders_of(league, last_day)
    if ended and champions:
        yield News(
            Kind.SEASON, {"name": ended.name, "players": _ids_and_ratings(champions[:MOST_LISTED])}
        )


def digest_time_after(league: League, moment: dt.datetime) -> dt.datetime:
    today = moment.astimezone(league.zone).date()
    monday = today - today.weekday() * A_DAY
    time = dt.datetime.combine(monday, dt.time(DIGEST_HOUR), league.zone)
    return time if time > moment else time + A_WEEK


def digest_news(league: League, monday: dt.date) -> Iterator[News]:
    """Of the week before that day, unless nothing was played in it."""
    first_day, last_day = monday - A_WEEK, monday - A_DAY
    match_count = league.matches.counting().between_days(first_day, last_day).count()
    if not match_count:
        return
    table = board_table(league, league.overall_board(), last_day)
    shown = table.ranked[:]
    if league.top_shown:
        shown = [row for row in shown if (row.rank or 0) <= league.top_shown]
    add_movement(table, last_day)
    climbers = _climbers(shown)
    facts = {
        "last_day": last_day.isoformat(),
        "matches": match_count,
        "top": [[row.rank, row.id, row.rating] for row in shown[:DIGEST_ROWS]],
        "climbers": [[row.id, row.movement] for row in climbers[:DIGEST_CLIMBERS]],
    }
    yield News(Kind.DIGEST, facts)


def _climbers(rows: list[TableRow]) -> list[TableRow]:
    """Those who have gained in the table's last week, the biggest gain first."""
    climbers = [row for row in rows if (row.movement or 0) > 0]
    return sorted(climbers, key=attrgetter("movement"), reverse=True)
