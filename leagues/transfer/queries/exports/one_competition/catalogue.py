"""The files that a competition offers, by name."""

from collections.abc import Callable
from typing import NamedTuple

from leagues.competitions.queries.loading import CompetitionState
from leagues.transfer.queries.exports.one_competition.pgn import has_pgn, write_pgn
from leagues.transfer.queries.exports.one_competition.table import write_table
from leagues.transfer.queries.exports.one_competition.trf import has_trf, write_trf
from leagues.transfer.spreadsheet import Writable


class CompetitionExport(NamedTuple):
    title: str
    write: Callable[[CompetitionState, Writable], None]
    suits: Callable[[CompetitionState], bool] = lambda state: True
    public: bool = False  # if so, it has public names, and only the top of each table

    def applies_to(self, state: CompetitionState) -> bool:
        return not state.competition.is_draft and self.suits(state)


COMPETITION_EXPORTS = {
    "table.csv": CompetitionExport("Table as CSV", write_table, public=True),
    "results.pgn": CompetitionExport("Results as PGN", write_pgn, has_pgn, public=True),
    "report.trf": CompetitionExport("TRF report", write_trf, has_trf),
}


def offered_exports(state: CompetitionState, is_organiser: bool) -> dict[str, CompetitionExport]:
    offered = {}
    for name, export in COMPETITION_EXPORTS.items():
        if (export.public or is_organiser) and export.applies_to(state):
            offered[name] = export
    return offered
