"""A competition's tables, counted from its stored rows without any of the code under test."""

from collections import Counter, defaultdict
from fractions import Fraction

from leagues.models import EntrantPlayer, Participant

COLUMNS = ("points", "wins", "draws", "losses", "score_for", "score_against")


def recount(competition):
    """By entrant, for all who belong in a table: the value of each of the columns."""
    worth = [Fraction(str(points)) for points in competition.settings["points"]]
    win, draw, loss = worth
    for_a_walkover = competition.settings.get("walkover_points", [win, 0])
    by_score = {
        (won, lost): rest for won, lost, *rest in competition.settings.get("score_points", [])
    }
    entrants = list(competition.entrants.values("number", "has_withdrawn", "byes"))
    withdrawn = {each["number"] for each in entrants if each["has_withdrawn"]}
    fixtures = _fixtures(competition)
    totals = {each["number"]: Counter() for each in entrants}
    if competition.format != "swiss":
        for number in withdrawn:
            own = [each for each in fixtures if number in {*each["sides"]} - {*each["defaulted"]}]
            played = [each for each in own if each["ending"] in ("played", "retired", "friendly")]
            if len(played) < len(own) / 2:
                del totals[number]

    latest = max((each["round"] for each in fixtures if _is_decided(each, withdrawn)), default=0)
    for fixture in fixtures:
        first, second = fixture["sides"]
        absent = _absent(fixture, withdrawn)
        if not first or not second:
            if fixture["round"] <= latest:
                totals[first or second].update(points=win, wins=1)
        elif first in totals and second in totals:
            for own, other in ((first, second), (second, first)):
                if fixture["ending"]:
                    for_winner, for_loser = win, loss
                    scores = sorted(
                        (score or 0 for _, score in fixture["stood"].values()), reverse=True
                    )
                    if fixture["ending"] == "walkover":
                        for_winner, for_loser = for_a_walkover
                    elif fixture["ending"] == "retired":
                        for_loser = 0
                    elif tuple(scores[:1] + scores[-1:]) in by_score:
                        for_winner, for_loser = by_score[scores[0], scores[-1]]
                    totals[own].update(
                        _from_match(fixture, own, other, for_winner, draw, for_loser)
                    )
                elif competition.format == "boxes" and fixture["defaulted"]:
                    continue
                elif own in absent:
                    totals[own].update(losses=1)
                elif absent:
                    totals[own].update(points=for_a_walkover[0], wins=1)

    for each in entrants:
        for round_number, bye in each["byes"].items():
            if bye == "half" and int(round_number) <= latest:
                totals[each["number"]].update(points=draw)
    return {number: [total[name] for name in COLUMNS] for number, total in totals.items()}


def _absent(fixture, withdrawn):
    return withdrawn.union(fixture["defaulted"]).intersection(fixture["sides"])


def _is_decided(fixture, withdrawn):
    return all(fixture["sides"]) and bool(fixture["ending"] or _absent(fixture, withdrawn))


def _from_match(fixture, own, other, win, draw, loss):
    ending = fixture["ending"]
    (place, score), (other_place, other_score) = fixture["stood"][own], fixture["stood"][other]
    if ending == "no_result":
        return {"losses": 1}
    scores = {"score_for": score or 0, "score_against": other_score or 0}
    if place < other_place:
        return {"points": win, "wins": 1, **scores}
    if place == other_place:
        return {"points": draw, "draws": 1, **scores}
    return {"points": loss, "losses": 1, **scores}


def _fixtures(competition):
    """Each has an ending only if a match counts for it."""
    entrant_of = entrants_by_player(competition)
    stood = defaultdict(dict)
    participants = Participant.objects.filter(match__fixture__competition=competition)
    for match, player, place, score in participants.values_list(
        "match", "player", "place", "score"
    ):
        stood[match][entrant_of.get(player)] = (place, score)

    rows = competition.fixtures.filter(stage="table")
    fixtures = list(
        rows.values("round", "sources", "defaulted", "match", "match__void", "match__ending")
    )
    for fixture in fixtures:
        fixture["sides"] = [number for _, number, _ in fixture["sources"]]
        fixture["stood"] = stood[fixture["match"]]
        ending = fixture["match__ending"]
        is_theirs = set(fixture["stood"]) - {None} == set(fixture["sides"])
        is_only_friendly = ending == "friendly" and competition.is_rated
        counts = is_theirs and not fixture["match__void"] and not is_only_friendly
        fixture["ending"] = ending if counts else None
    return fixtures


def entrants_by_player(competition):
    merged_into = dict(competition.league.players.values_list("id", "merged_into"))
    seats = EntrantPlayer.objects.filter(entrant__competition=competition)
    entrant_of = {}
    for player, number in seats.values_list("player", "entrant__number"):
        while merged_into[player]:
            player = merged_into[player]
        entrant_of[player] = number
    return entrant_of
