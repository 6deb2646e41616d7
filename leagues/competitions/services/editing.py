"""What every change to a competition does: lock it, read it, store pairings, and report."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from leagues.competitions.queries.loading import CompetitionState, pairing_of
from leagues.competitions.rules.values import Pairing, winner_of
from leagues.core.change import Actor, Change, changing
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.models import Competition, Fixture, League
from ratings.prepared import prepared


@dataclass
class Edit:
    change: Change
    state: CompetitionState  # as it was when the edit began

    @property
    def competition(self) -> Competition:
        return self.state.competition

    def emit(
        self, event: Event, about: Iterable[int] = (), match_id: int | None = None, **values: Any
    ) -> None:
        """The entrants that it is `about` are given by number, and reported by their players."""
        after = {"competition": self.competition.pk, "name": self.competition.name} | values
        if players := [self.state.teams[number].players for number in about]:
            after["entrants"] = players
        self.change.emit(event, match_id=match_id, after=after)

    def again(self) -> "Edit":
        """With the state as it is now."""
        return Edit(self.change, CompetitionState(self.competition))

    def require_draft(self) -> None:
        if not self.competition.is_draft:
            raise Refusal("It has started, so its draw is fixed.", code="competition_started")

    def require_started(self) -> None:
        if self.competition.is_draft:
            raise Refusal("It has not started yet.", code="competition_not_started")

    def store(self, pairings: Sequence[Pairing]) -> None:
        """One whose number is in use replaces that fixture's sides, and any match of theirs."""
        new_rows = []
        for pairing in pairings:
            sources = [[str(origin), number, rank] for origin, number, rank in pairing.sources]
            if row := self.state.rows.get(pairing.number):
                self._unlink_from(pairing.number)
                row.sources = sources
                row.partners = list(pairing.partners)
                row.own_table = pairing.table
                row.played_by = None
                row.defaulted = []
                row.save()
                continue
            new_rows.append(
                Fixture(
                    competition=self.competition,
                    number=pairing.number,
                    stage=str(pairing.round.stage),
                    round=pairing.round.number,
                    group=pairing.group,
                    sources=sources,
                    partners=list(pairing.partners),
                    own_table=pairing.table,
                )
            )
        Fixture.objects.bulk_create(new_rows, batch_size=500)

    def _unlink_from(self, number: int) -> None:
        """A void match further on would bring back the old draw, if it were restored."""
        self.unlink(number)
        for later in self.state.progress.bracket.after(winner_of(number)):
            self.unlink(later.number)

    def unlink(self, number: int) -> None:
        """Part a fixture from its match, if it has one. The match stays."""
        row = self.state.rows[number]
        if row.match_id:
            lineups = [[entrant] for entrant in row.played_by]
            if row.partners:
                lineups = [list(lineup) for lineup in pairing_of(row).lineups]
            players = [self.state.players_of(lineup) for lineup in lineups]
            self.emit(Event.FIXTURE_UNLINKED, match_id=row.match_id, entrants=players)
            row.match = None
            row.save()


@contextmanager
def editing(competition: Competition, actor: Actor, even_archived: bool = False) -> Iterator[Edit]:
    with changing(competition.league, actor, even_archived) as change:
        yield Edit(change, CompetitionState(reread(competition, change.league)))


@prepared
def _stored(league_id: int, pk: int) -> QuerySet[Competition]:
    return Competition.objects.filter(league=league_id, pk=pk)


def reread(competition: Competition, league: League) -> Competition:
    for stored in _stored(league.pk, competition.pk):
        stored.league = league
        return stored
    raise Refusal("That competition has been deleted.", code="competition_gone")
