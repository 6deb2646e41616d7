"""Turn the body of a request into a result."""

import datetime as dt
from typing import Any

from leagues.api.queries.finding import find_game, find_teams
from leagues.api.queries.matches import Reply
from leagues.api.schemas.matches import Correction, MatchDetails, Teams
from leagues.core.endings import CO_OPERATIVE, UNFINISHED, Ending
from leagues.core.errors import Refusal
from leagues.core.names import tidy
from leagues.core.results import Result, Sets, Side, contradicts, read_sets
from leagues.matches.forms.outcome import TypedOutcome, read_places
from leagues.matches.services.checking import lowest_wins_in
from leagues.models import Board, League
from ratings.api.reading import check_against_team_count, places_of
from ratings.api.schemas import Match as RatingApiMatch
from ratings.places import places_by, places_from_scores

ONLY_READ = {
    "id": "The path says which match it is.",
    "team_ids": "To change who played, give `teams`.",
    "fixture": "An organiser can, on the fixture’s page.",
    "status": "Void or restore it instead.",
}


def result_from(league: League, boards: list[Board], teams: Teams, body: MatchDetails) -> Result:
    players = find_teams(league, teams, "teams")
    game = find_game(boards, body.game)
    lowest_wins = lowest_wins_in(league, boards, game)
    sets = _sets_of(body)
    ending = Ending(body.ending)
    if ending == Ending.WALKOVER and (sets or body.scores):
        raise Refusal("A walkover has no score.", "ending", code="walkover_has_no_score")

    outcome = RatingApiMatch.model_construct(
        teams=teams, winner=body.winner, ranks=body.ranks, scores=body.scores, home=body.home
    )
    check_against_team_count(outcome, "")
    scores = _scores_of(body, len(teams))
    # Whether the places fit the scores is for the league's own rules to say.
    if body.winner is None and body.ranks is None:
        typed = _outcome_by_score(body, scores, sets, ending)
        places = read_places(typed, lowest_wins, league.usual_sport)
    else:
        places = _stated_places(outcome, scores, lowest_wins)
    result = Result(
        date=dt.date.fromisoformat(body.date) if body.date else league.today(),
        sides=tuple(map(Side, players, places, scores)),
        weight=body.weight,
        home=body.home,
        sets=sets,
        note=tidy(body.note or ""),
        time=dt.time.fromisoformat(body.time) if body.time else None,
        game=game,
        ending=ending,
    )
    overrules_scores = body.overrules_scores and contradicts(result, lowest_wins)
    return result._replace(overrules_scores=overrules_scores)


def _scores_of(body: MatchDetails, team_count: int) -> list[float | None]:
    if body.scores:
        return list(body.scores)
    return [None] * team_count


def _sets_of(body: MatchDetails) -> Sets:
    if isinstance(body.sets, str):
        return read_sets(body.sets)
    return tuple((first, second) for first, second in body.sets or ())


def _stated_places(
    outcome: RatingApiMatch, scores: list[float | None], lowest_wins: bool
) -> list[int]:
    """From the ranks, or from the winner, behind whom any scores put the rest in order."""
    places = places_of(outcome.model_copy(update={"scores": None}), "")
    if outcome.ranks is None and None not in scores and len(places) > 2:
        by_score = places_from_scores(outcome.scores or [], lowest_wins)
        return places_by(list(zip(places, by_score, strict=True)))
    return places


def _outcome_by_score(
    body: MatchDetails, scores: list[float | None], sets: Sets, ending: Ending
) -> TypedOutcome:
    """A body with neither a winner nor ranks, as if it had been typed into the match form."""
    if ending in (Ending.RETIRED, Ending.WALKOVER):
        raise Refusal("Say who won: give winner or ranks.", "winner", code="result_missing")
    has_no_places = ending == Ending.NO_RESULT or ending in CO_OPERATIVE
    if not (body.scores or sets or has_no_places):
        message = "Say who won: give winner, ranks, scores or sets."
        raise Refusal(message, "winner", code="result_missing")
    if sets and len(scores) != 2:
        raise Refusal("Set scores need exactly two sides.", "sets", code="sets_need_two_sides")
    return TypedOutcome(
        is_free_for_all=True,
        winner="",
        places=[None] * len(scores),
        scores=scores,
        sets=sets,
        ending=ending,
    )


def changes_in(body: Correction, as_it_stands: Reply) -> Reply:
    """A whole match may be sent back, of which only what differs was meant."""
    given = body.model_dump(exclude_unset=True)
    for name, advice in ONLY_READ.items():
        if name in given and given[name] != as_it_stands[name]:
            raise Refusal(f"This cannot be changed here. {advice}", name, code="invalid")
    if "id" in given:
        given = {name: value for name, value in given.items() if value != as_it_stands[name]}
    changeable = {"teams", *MatchDetails.model_fields}
    return {name: value for name, value in given.items() if name in changeable}


def corrected(league: League, boards: list[Board], old: Result, given: Reply) -> Result:
    """The old result with what is given. Its places follow new scores, unless they are given."""
    values = _as_request(old) | given
    if values["date"] is None:
        raise Refusal("A match cannot be without one.", "date", code="invalid")
    has_new_score = bool(given.get("scores") or given.get("sets"))
    follows_score = has_new_score and values["ending"] not in UNFINISHED
    says_otherwise = given.get("winner") is not None or values["ending"] == Ending.NO_RESULT
    if (follows_score or says_otherwise) and "ranks" not in given:
        values["ranks"] = None
    teams = values.pop("teams", None) or [list(side.players) for side in old.sides]
    return result_from(league, boards, teams, MatchDetails.model_construct(**values))


def _as_request(result: Result) -> dict[str, Any]:
    values = result.as_json()
    del values["sides"]
    scores = result.scores if result.has_scores else None
    return values | {"ranks": result.places, "scores": scores, "ending": result.ending.value}
