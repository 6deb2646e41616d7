"""Changed and missing rows in words, for the preview and the command alike."""

from collections.abc import Iterable
from typing import NamedTuple

from leagues.core import roster
from leagues.core.match_display import match_facts
from leagues.core.results import Result
from leagues.models import Board, League
from leagues.transfer.queries.again.changes import ChangedRow
from leagues.transfer.queries.revisions import with_results
from leagues.transfer.readers.choices import ADD, CORRECT, KEEP
from leagues.transfer.readers.parse_result import ParseResult


class ChangeInWords(NamedTuple):
    match: int
    row: str
    before: str
    after: str
    doubt: str
    answers: dict[str, str]
    answer: str


class Narrator:
    def __init__(self, league: League, parsed: ParseResult) -> None:
        self.league = league
        self.parsed = parsed
        self.names = roster.names(league)
        self.games: dict[object, Board] = league.boards.in_bulk()

    def changes(self, changed_rows: Iterable[ChangedRow]) -> list[ChangeInWords]:
        return [self._change(changed) for changed in changed_rows]

    def matches(self, match_ids: Iterable[int]) -> dict[int, str]:
        matches = with_results(self.league, match_ids)
        return {match.pk: self._sentence(result) for match, result in matches}

    def _change(self, changed: ChangedRow) -> ChangeInWords:
        before = self._sentence(changed.before)
        after = self._sentence(changed.after)
        if changed.match.is_struck_out:
            before += " (void)"
        answers = {CORRECT: f"The file is right: {after}", KEEP: f"The league is right: {before}"}
        if changed.before == changed.after:
            answers = {KEEP: f"It is the same match: {before}", ADD: "It is a rematch: add it"}
        elif changed.may_be_another_match:
            answers[ADD] = "Both are right: they are two matches"
        row = self.parsed.name_rows([changed.row])
        doubt = _doubt(changed)
        return ChangeInWords(changed.match.pk, row, before, after, doubt, answers, changed.answer)

    def _sentence(self, result: Result) -> str:
        if isinstance(result.game, str):
            self.games[result.game] = Board(name=result.game)
        facts = match_facts(self.league, result.as_json(), self.names, self.games, public=False)
        return ", ".join(facts)


def _doubt(changed: ChangedRow) -> str:
    if not changed.match.source and changed.may_be_another_match:
        return "may be a match that was logged by hand, or another"
    doubt = "has changed"
    if changed.may_be_another_match:
        doubt = "may be a correction or another match"
    if changed.match.is_struck_out:
        return f"{doubt}, and the league’s match was voided in the app"
    if changed.is_changed_in_app:
        return f"{doubt}, and the league’s match was changed in the app too"
    return doubt
