"""A delivery's facts in words, with the names that the public sees now."""

import datetime as dt
from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from leagues.api.queries.matches import change_reply, result_reply
from leagues.audit.queries.trail import AuditLine, describe_entries
from leagues.core import roster
from leagues.core.addresses import networks, site_url
from leagues.core.match_display import REMOVED_PLAYER, MatchDisplay
from leagues.core.results import Result
from leagues.core.wording import counted, day_in_words, isolated, together
from leagues.models import Delivery, League
from leagues.webhooks.rules.payloads import Message
from leagues.webhooks.rules.topics import Kind
from ratings.systems.wording import signed
from ratings.templatetags.numbers import rating

Facts = dict[str, Any]
MOST_CHANGES_IN_WORDS = 12  # players, of one match


class RatingChange(NamedTuple):
    """In the order in which a delivery's facts store it."""

    player: int
    before: float
    after: float

    @property
    def gain(self) -> float:
        return self.after - self.before


class MessageWriter:
    """A draft has a path for its link, which `message_for` completes or leaves out."""

    def __init__(self, league: League) -> None:
        self.league = League.objects.get(pk=league.pk)
        self.league.is_for_public = True
        self.system = self.league.rating_system

    @cached_property
    def _names(self) -> dict[int, str]:
        return roster.names(self.league)

    def first_line_of(self, delivery: Delivery) -> str:
        return self._draft(delivery).lines[0]

    def _draft(self, delivery: Delivery) -> Message:
        write = {
            Kind.RESULTS: self._results,
            Kind.IMPORT: self._import,
            Kind.CORRECTIONS: self._corrections,
            Kind.LEADER: self._leader,
            Kind.ROUND: self._round,
            Kind.CHAMPIONS: self._champions,
            Kind.SEASON: self._season,
            Kind.DIGEST: self._digest,
            Kind.TEST: self._test,
        }[Kind(delivery.kind)]
        return write(delivery.facts)

    def message_for(self, delivery: Delivery) -> Message:
        lines, path, data = self._draft(delivery)
        if more := delivery.facts.get("more"):
            lines.append(f"And {more:,} more.")
        lines[0] = f"{isolated(self.league.name)}: {lines[0]}"
        link = ""
        if self.league.listed or delivery.webhook.sends_address:
            site = next((network.url for network in networks()), site_url())
            link = site + path
        data = {"league": self.league.name, "text": "\n".join(lines), "url": link or None, **data}
        return Message(lines, link, data)

    def _name(self, player: int) -> str:
        return self._names.get(player, REMOVED_PLAYER)

    def _together(self, players: Iterable[int]) -> str:
        return together(map(self._name, players))

    def _with_rating(self, player: int, value: float) -> str:
        return f"{isolated(self._name(player))} {rating(value, self.system)}"

    def _signed(self, change: float) -> str:
        return signed(change, self.system.decimals + 1)

    def _results(self, facts: Facts) -> Message:
        games = self.league.boards.in_bulk()
        lines, matches = [], []
        for match in facts["matches"]:
            result = Result.from_json(match["result"])
            game = games.get(result.game)
            sport = self.league.sport_of(game)
            display = MatchDisplay(result, self._names, snapshots={}, sport=sport, game=game)
            changes = [RatingChange(*stored) for stored in match["changes"]]
            changes.sort(key=attrgetter("gain"), reverse=True)
            lines.append(self._result_line(display))
            if changes:
                lines.append(", ".join(map(self._change_in_words, changes[:MOST_CHANGES_IN_WORDS])))
            replies = [self._change_reply(change) for change in changes]
            matches.append({"id": match["id"], **result_reply(display), "changes": replies})
        path = self.league.url("matches")
        if len(matches) == 1:
            path = self.league.url("match", matches[0]["id"])
        return Message(lines, path, {"matches": matches, "more": facts["more"]})

    def _change_in_words(self, change: RatingChange) -> str:
        return f"{self._with_rating(change.player, change.after)} ({self._signed(change.gain)})"

    def _change_reply(self, change: RatingChange) -> Facts:
        return change_reply(change.player, self._name(change.player), change.before, change.after)

    def _result_line(self, display: MatchDisplay) -> str:
        parts = [display.sentence]
        if display.game:
            parts.append(isolated(display.game.name))
        if display.result.date != self.league.today():
            parts.append(day_in_words(display.result.date))
        return ", ".join(parts)

    def _import(self, facts: Facts) -> Message:
        line = f"Imported {counted(facts['matches'], 'match')}"
        for name in "corrected", "voided":
            if facts[name]:
                line += f", and {name} {facts[name]:,}"
        return Message([f"{line}."], self.league.get_absolute_url(), facts)

    def _corrections(self, facts: Facts) -> Message:
        entries = list(self.league.audit.filter(pk__in=facts["entries"]).order_by("id"))
        lines, corrections = [], []
        for audit_line in describe_entries(self.league, entries, public=True):
            entry, text = audit_line.entry, _in_a_line(audit_line)
            lines.append(text)
            corrections.append({"event": entry.event, "match": entry.match_id, "text": text})
        data = {"corrections": corrections, "more": facts["more"]}
        return Message(lines, self.league.url("corrections"), data)

    def _players(self, rated: list[list[Any]]) -> list[Facts]:
        return [{"id": each, "name": self._name(each), "rating": value} for each, value in rated]

    def _names_in_words(self, rated: list[list[Any]]) -> str:
        return " and ".join(isolated(self._name(player)) for player, _ in rated)

    def _leader(self, facts: Facts) -> Message:
        leaders = facts["players"]
        verb = "is the new leader" if len(leaders) == 1 else "share the lead"
        players = self._players(leaders)
        top_rating = rating(players[0]["rating"], self.system)
        line = f"{self._names_in_words(leaders)} {verb}, on {top_rating}."
        return Message([line], self.league.get_absolute_url(), {"players": players})

    def _season(self, facts: Facts) -> Message:
        line = f"{self._names_in_words(facts['players'])} won {isolated(facts['name'])}."
        data = {"season": facts["name"], "players": self._players(facts["players"])}
        return Message([line], self.league.url("seasons"), data)

    def _of_competition(self, facts: Facts, lines: list[str], **data: Any) -> Message:
        competition = {"id": facts["competition"], "name": facts["name"]}
        path = self.league.url("competition", facts["competition"])
        return Message(lines, path, {"competition": competition, **data})

    def _teams(self, teams: list[list[int]]) -> list[list[str]]:
        return [list(map(self._name, team)) for team in teams]

    def _round(self, facts: Facts) -> Message:
        name = isolated(facts["name"])
        lines = [f"{name}, {facts['round']}" if facts["round"] else f"{name} has started."]
        for sides in facts["pairings"]:
            meeting = " v ".join(map(self._together, sides))
            lines.append(meeting if len(sides) > 1 else f"{meeting} has the bye")
        pairings = list(map(self._teams, facts["pairings"]))
        return self._of_competition(facts, lines, round=facts["round"], pairings=pairings)

    def _champions(self, facts: Facts) -> Message:
        winners = " and ".join(map(self._together, facts["entrants"]))
        lines = [f"{winners} won {isolated(facts['name'])}."]
        return self._of_competition(facts, lines, champions=self._teams(facts["entrants"]))

    def _digest(self, facts: Facts) -> Message:
        last_day = dt.date.fromisoformat(facts["last_day"])
        lines = [f"{counted(facts['matches'], 'match')} in the week to {day_in_words(last_day)}."]
        top = []
        for rank, player, value in facts["top"]:
            lines.append(f"{rank}. {self._with_rating(player, value)}")
            top.append({"rank": rank, "id": player, "name": self._name(player), "rating": value})
        climbers, gains = [], []
        for player, change in facts["climbers"]:
            gains.append(f"{isolated(self._name(player))} {self._signed(change)}")
            climbers.append({"id": player, "name": self._name(player), "change": change})
        if gains:
            lines.append(f"Climbers: {', '.join(gains)}")
        data = facts | {"top": top, "climbers": climbers}
        return Message(lines, self.league.get_absolute_url(), data)

    def _test(self, facts: Facts) -> Message:
        return Message(
            ["This is a test. Its news will arrive here."], self.league.get_absolute_url()
        )


def _in_a_line(line: AuditLine) -> str:
    text = f"{line.title}: {line.subject}" if line.subject else line.title
    if line.before:
        text += f". Before: {', '.join(line.before)}"
    if line.after:
        label = "Now: " if line.before else ""
        text += f". {label}{', '.join(line.after)}"
    return f"{text}."
