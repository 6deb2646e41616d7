"""What to show of a plan before it is carried out, in the browser or in a dry run."""

import heapq
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from leagues.core import log, roster
from leagues.core.endings import Ending
from leagues.core.names import close_names
from leagues.core.public_names import short_forms
from leagues.core.results import Result
from leagues.core.wording import counted, day_in_words, sentence
from leagues.standings.queries.previews import TitleChange, project_league, title_changes
from leagues.standings.queries.rows import Table
from leagues.transfer.queries.import_plan import BAD_ROWS_SHOWN, ImportPlan
from leagues.transfer.queries.revisions import revised_log, revised_results
from leagues.transfer.queries.whole_league_import import privacy_beyond
from leagues.transfer.readers.tables import SHOWN_FOR_EACH_REASON
from ratings.engine import in_order, moments
from ratings.systems.base import RatedMatch

MOST_NAMES_COMPARED = 500
UNRATED_NOUNS = {
    Ending.WALKOVER: "walkover",
    Ending.NO_RESULT: "no-result match",
    Ending.FRIENDLY: "friendly match",
    Ending.ALL_WON: "co-operative win",
    Ending.ALL_LOST: "co-operative defeat",
}


class ShownRow(NamedTuple):
    number: int
    name: str  # such as "row 7"
    text: str
    can_be_kept: bool


class BadRows(NamedTuple):
    cause: str
    rows: str  # such as "rows 7, 9, 12"
    first: list[ShownRow]


class LeftOutRows(NamedTuple):
    reason: str
    total: int
    rows: str
    first: list[ShownRow]


class ImportOutcome(NamedTuple):
    table: Table
    titles: list[TitleChange]
    results: Mapping[int, Result | None]  # of the revised matches, as a `Preview` has them


class Spelling(NamedTuple):
    written: str
    meant: str  # empty until the organiser has said
    suggestions: list[str]


def bad_rows(plan: ImportPlan, most: int) -> list[BadRows]:
    groups = []
    for cause, rows in islice(plan.bad_rows.items(), most):
        first = shown_rows(plan, rows[:BAD_ROWS_SHOWN])
        groups.append(BadRows(cause, plan.parsed.name_rows(rows), first))
    return groups


def left_out_rows(plan: ImportPlan) -> list[LeftOutRows]:
    groups = []
    for reason, rows in plan.parsed.left_out.items():
        first = shown_rows(plan, rows[:SHOWN_FOR_EACH_REASON])
        groups.append(LeftOutRows(reason, len(rows), plan.parsed.name_rows(rows), first))
    return groups


def shown_rows(plan: ImportPlan, numbers: list[int]) -> list[ShownRow]:
    parsed = plan.parsed
    rows = []
    for number in dict.fromkeys(numbers):
        text = " · ".join(cell for cell in parsed.shown_rows.get(number, ()) if cell)
        if not text and number in plan.bad_results:
            result = plan.bad_results[number]
            text = f"{sentence(result)}, {day_in_words(result.date)}"
        can_be_kept = number in parsed.keepable_rows and number not in parsed.choices.keep_rows
        rows.append(ShownRow(number, parsed.name_rows([number]), text, can_be_kept))
    return rows


def additions(plan: ImportPlan) -> str:
    """Such as "3 new matches and 1 new player". Empty if there are neither."""
    players = counted(len(plan.new_players), "new player")
    if plan.matches:
        return f"{counted(plan.new_count, 'new match')} and {players}"
    if plan.new_players:
        return players
    return ""


def deeds(plan: ImportPlan) -> list[str]:
    """What an import did, as sentences."""
    players = counted(len(plan.new_players), "new player")
    sentences = []
    if plan.matches:
        sentences.append(f"Imported {counted(plan.new_count, 'match')} and {players}.")
    elif plan.new_players:
        sentences.append(f"Imported {players}.")
    counts = {
        "Corrected {}.": (len(plan.corrected), "match"),
        "Kept {} unchanged.": (len(plan.kept), "match"),
        "Put {} in the file’s order.": (len(plan.comparison.reordered), "match"),
        "Voided {}.": (len(plan.voided), "match"),
        "Set {}.": (len(plan.starting_ratings), "starting rating"),
        "Added tags to {}.": (len(plan.labels.tags), "player"),
        "Added {}.": (len(plan.labels.public_names), "public name"),
        "Brought in {}.": (len(plan.competitions), "competition"),
    }
    for words, (count, noun) in counts.items():
        if count:
            sentences.append(words.format(counted(count, noun)))
    if plan.setup:
        sentences.append("Took the file’s settings.")
    return sentences


def remarks(plan: ImportPlan) -> list[str]:
    """On competitions, endings, labels and privacy, as sentences."""
    return [
        *_competition_remarks(plan),
        *_ending_remarks(plan),
        *_label_remarks(plan),
        *_privacy_remarks(plan),
    ]


def _competition_remarks(plan: ImportPlan) -> Iterator[str]:
    if not plan.parsed.competitions:
        return
    competitions = counted(len(plan.parsed.competitions), "competition")
    if plan.competitions:
        yield f"It brings {competitions}."
    elif plan.parsed.choices.only_matches:
        yield f"Left out: the file’s {competitions}. Their matches come in as ordinary ones."
    if unlinked := len(plan.competitions.match_positions) - plan.linked_count:
        yield f"Left with no result, as the match is not imported: {counted(unlinked, 'fixture')}."


def _ending_remarks(plan: ImportPlan) -> Iterator[str]:
    if retired := plan.endings[Ending.RETIRED]:
        yield f"Rated, with any partial score: {counted(retired, 'retirement')}."
    unrated = []
    for ending, noun in UNRATED_NOUNS.items():
        if plan.endings[ending]:
            unrated.append(counted(plan.endings[ending], noun))
    if unrated:
        yield f"Recorded and not rated: {', '.join(unrated)}."


def _label_remarks(plan: ImportPlan) -> Iterator[str]:
    labels = plan.labels
    if labels.tags:
        yield f"New tags for {counted(len(labels.tags), 'player')} already here."
    if labels.public_names:
        yield f"Public names for {counted(len(labels.public_names), 'player')} already here."
    if labels.kept_public_names:
        players = counted(len(labels.kept_public_names), "player")
        yield f"The file has another public name for {players}. The league’s own is kept."


def _privacy_remarks(plan: ImportPlan) -> Iterator[str]:
    """The plan's league has the file's settings already, where those are taken."""
    if plan.parsed.setup.get("settings", {}).get("closed"):
        if plan.league.closed:
            yield "The file’s league is closed, so this one will be closed too."
        else:
            yield "The file’s league is closed. This one is not, unless you close it under Sharing."
    if limits := privacy_beyond(plan.league, plan.parsed):
        yield (
            f"The file’s league shows the public only {' and '.join(limits)}. "
            "This league will show more, unless you change that in its settings first."
        )


def roster_lines(plan: ImportPlan, most: int) -> list[tuple[str, str]]:
    """Each name in a roster, and its rating, public name and tags as they were understood."""
    listed = []
    for name, details in islice(plan.parsed.roster.items(), most):
        rating = details["starting_rating"]
        facts = ["no rating" if rating is None else f"{rating:g}"]
        if details.get("public_name"):
            facts.append(f"public name {details['public_name']}")
        elif plan.league.shortens_names and name in plan.new_players:
            facts.append(f"shown as {short_forms(name)[0]}")
        if details.get("tags"):
            facts.append(f"tagged {details['tags']}")
        listed.append((name, " · ".join(facts)))
    return listed


def names_after_import(plan: ImportPlan) -> list[str]:
    return sorted([*_current_names(plan), *plan.new_players])


def spellings(plan: ImportPlan, names: list[str], most: int) -> list[Spelling]:
    """Those that the organiser has explained, and then those that may mean one of `names`."""
    suggestions = {}
    for winner in sorted(plan.parsed.unknown_winners)[:most]:
        suggestions[winner] = close_names(winner, names, most=1)
    for new_name, close_name in lookalikes(plan, most).items():
        suggestions[new_name] = [close_name]

    listed = []
    for written, meant in plan.parsed.choices.players.items():
        listed.append(Spelling(written, meant, suggestions=[]))
    for written, suggested in suggestions.items():
        listed.append(Spelling(written, meant="", suggestions=suggested))
    return listed


def lookalikes(plan: ImportPlan, most: int) -> dict[str, str]:
    """New names that are close to a known one, or to one that the file uses more."""
    appearances = plan.matches.appearances
    commonest_first = sorted(plan.new_players, key=appearances.__getitem__, reverse=True)
    other_names = _current_names(plan)
    close_name_by_new_name = {}
    for name in commonest_first[:MOST_NAMES_COMPARED]:
        closest = close_names(name, other_names, most=1)
        if closest:
            close_name_by_new_name[name] = closest[0]
        if len(close_name_by_new_name) == most:
            break
        if not plan.parsed.setup:  # a league's own players are known to be different people
            other_names.append(name)
    return close_name_by_new_name


def _current_names(plan: ImportPlan) -> list[str]:
    """Those from before the import, even once it has been carried out."""
    everyone = roster.everyone(plan.league)
    return [player.name for player in everyone if player.name not in plan.new_players]


def projected_outcome(plan: ImportPlan) -> ImportOutcome:
    """The overall leaderboard as it would be, and the titles that would change hands."""
    league = plan.league
    board = league.overall_board()
    seeds = log.seeds(league)
    for name, details in plan.new_players.items():
        seeds[name] = log.seed_from(league, details)
    for player in league.players.filter(pk__in=plan.starting_ratings).values():
        with_start = {**player, **plan.starting_ratings[player["id"]]}
        seeds[player["id"]] = log.seed_from(league, with_start)
    season_starts = []
    for season in plan.setup.get("seasons", []):
        season_starts.append(log.season_start(season["start"], season["pull"]))
    revisions = plan.revisions()
    items = in_order(_arriving_matches(plan), revised_log(league, revisions), sorted(season_starts))
    rater = replace(log.rater(league, board), seeds=seeds)
    projection = project_league(league, rater, items, moments.BEGINNING)
    titles = title_changes(league, projection, moments.BEGINNING)
    return ImportOutcome(projection.table, titles, revised_results(revisions))


def _arriving_matches(plan: ImportPlan) -> Iterator[RatedMatch]:
    """The new and the moved, in order. Nearly all go last in their days, and need no sorting."""
    inserted = []
    for index, changed in plan.moved.items():
        inserted.append((plan.places[index], index, changed.after))
    if not all(map(_is_last_in_day, plan.places)):
        inserted += _new_results(plan, last_in_day=False)
    for place, _, result in heapq.merge(sorted(inserted), _new_results(plan, last_in_day=True)):
        if result.is_rated:
            yield result.as_rated_match(moment=place)


def _new_results(plan: ImportPlan, last_in_day: bool) -> Iterator[tuple[int, int, Result]]:
    for index, match in plan.numbered_matches():
        place = plan.places[index]
        if not match.void and _is_last_in_day(place) == last_in_day:
            yield place, index, match.result


def _is_last_in_day(place: int) -> bool:
    return place == moments.last_in(moments.date_of(place))
