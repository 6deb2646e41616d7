"""What `import_matches` says of a plan, a line at a time."""

import shlex
from collections.abc import Iterator

from django.utils.text import capfirst

from leagues.competitions.queries.display.changes import CompetitionChanges, competition_changes
from leagues.core.wording import counted
from leagues.transfer.queries import import_preview
from leagues.transfer.queries.again.wording import Narrator
from leagues.transfer.queries.import_plan import ImportPlan
from leagues.transfer.queries.merges import Merge
from leagues.transfer.queries.whole_league_import import NeedsNewLeague
from leagues.transfer.readers.choices import ALL_SHEETS, ANSWERS
from leagues.transfer.readers.errors import FORFEIT, Question
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.readers.roles import IGNORE

MOST_LINES_IN_A_LIST = 20
MOST_NEW_PLAYERS_SHOWN = 500


def option_for(choice: str) -> str:
    """The command's option for a field of `ImportChoices`."""
    return "--" + choice.replace("_", "-")


def blocked_lines(plan: ImportPlan) -> Iterator[str]:
    """Why the plan cannot be carried out, and how to get past that."""
    yield "Nothing was imported."
    if plan.error is None:
        if plan.has_rows_to_mend:
            yield from _how_to_mend(plan)
        if plan.unanswered:
            yield from _how_to_settle_changes(plan)
        return
    yield str(plan.error)
    if isinstance(plan.error, NeedsNewLeague):
        yield "To create one, give a name that no league has: import_matches 'New name' FILE"
        yield "To add only its matches and players to this league, use --only-matches."
    if isinstance(plan.error, Question):
        yield from _how_to_answer(plan.error, plan.parsed)


def _how_to_mend(plan: ImportPlan) -> Iterator[str]:
    yield f"{counted(plan.bad_count, plan.parsed.unit)} cannot be read:"
    yield from _bad_row_lines(plan)
    for winner in sorted(plan.parsed.unknown_winners)[:MOST_LINES_IN_A_LIST]:
        yield f"Say who {winner} is with {_player_option(winner, 'NAME')}."
    yield "Mend the file, or leave these out with --skip-bad-rows."


def _how_to_settle_changes(plan: ImportPlan) -> Iterator[str]:
    unanswered = plan.unanswered
    narrator = Narrator(plan.league, plan.parsed)
    for change in narrator.changes(unanswered[:MOST_LINES_IN_A_LIST]):
        yield f"{capfirst(change.row)} {change.doubt}."
        yield f"  Match {change.match}: {change.before}"
        yield f"  The file: {change.after}"
    yield from _and_more(len(unanswered))
    yield "Settle it with --changed, or for one match with --changed-match NUMBER=ANSWER:"
    for answer, meaning in ANSWERS["changed"].items():
        yield f"  --changed {answer}  ({meaning})"
    yield from _differing_lines(plan)


def _changed_lines(plan: ImportPlan) -> Iterator[str]:
    narrator = Narrator(plan.league, plan.parsed)
    if corrected := plan.corrected:
        yield f"{counted(len(corrected), 'match')} corrected by changed rows:"
        for change in narrator.changes(corrected[:MOST_LINES_IN_A_LIST]):
            yield f"  {capfirst(change.row)}: {change.before} → {change.after}"
        yield from _and_more(len(corrected))
    if kept := plan.kept:
        rows = plan.parsed.name_rows(changed.row for changed in kept)
        yield f"Passed over {counted(len(kept), 'changed row')}, keeping the league's own ({rows})."
    yield from _differing_lines(plan)
    yield from _order_lines(plan)
    yield from _missing_lines(plan)


def _differing_lines(plan: ImportPlan) -> Iterator[str]:
    differing = plan.still_differing
    if not differing:
        return
    yield f"The league keeps its own version of {counted(len(differing), 'match')}:"
    for change in Narrator(plan.league, plan.parsed).changes(differing[:MOST_LINES_IN_A_LIST]):
        yield f"  Match {change.match}: {change.before}; {change.row} has {change.after}"
    yield from _and_more(len(differing))
    yield "To make one follow the file, use --changed-match NUMBER=correct."


def _order_lines(plan: ImportPlan) -> Iterator[str]:
    if reordered := plan.comparison.reordered:
        rows = plan.parsed.name_rows(changed.row for changed in reordered)
        yield f"Moved within the day, to follow the file: {rows}."
    if out_of_order := plan.comparison.out_of_order:
        rows = plan.parsed.name_rows(out_of_order)
        yield f"The file has another order within the day at {rows}. To follow it, use --reorder."


def _missing_lines(plan: ImportPlan) -> Iterator[str]:
    missing = plan.comparison.missing
    if not missing:
        return
    where = "in no row that can be read" if plan.bad_rows else "missing from the file"
    yield f"{counted(len(missing), 'match')} imported before, and now {where}:"
    voided = set(plan.voided)
    narrator = Narrator(plan.league, plan.parsed)
    for match, described in narrator.matches(missing[:MOST_LINES_IN_A_LIST]).items():
        yield f"  {described} (match {match}{', voided' if match in voided else ''})"
    yield from _and_more(len(missing))
    if len(voided) == len(missing):
        yield "Missing matches are voided."
    elif plan.bad_rows:
        yield "They still count. Mend the file, or void one with --void-match NUMBER."
    else:
        yield "Missing matches still count. Void them with --void-missing or --void-match NUMBER."


def lookalike_lines(plan: ImportPlan, is_done: bool) -> Iterator[str]:
    for name, close_name in import_preview.lookalikes(plan, MOST_LINES_IN_A_LIST).items():
        remedy = _player_option(name, close_name)
        if is_done:
            remedy = f"merge them at {Merge(name, close_name).url(plan.league)}"
        yield f"  {name} is close to {close_name}. If they are one player: {remedy}"


def _merge_lines(plan: ImportPlan) -> Iterator[str]:
    for merge in plan.merges:
        yield f"{merge.duplicate} and {merge.kept} stay two players. To merge them, open:"
        yield f"  {merge.url(plan.league)}"


def _and_more(count: int) -> Iterator[str]:
    if count > MOST_LINES_IN_A_LIST:
        yield f"  and {count - MOST_LINES_IN_A_LIST:,} more"


def _how_to_answer(question: Question, parsed: ParseResult) -> Iterator[str]:
    option = option_for(question.option)
    if question.option == "columns":
        for roles, meaning in question.answers.items():
            yield f"For “{meaning}”, use:"
            yield f"  {option}={roles}"
        yield "The columns are:"
        for column in parsed.columns:
            examples = ", ".join(column.examples)
            yield f"  {column.title}: {examples[:60]}"
        guess = ",".join(column.role for column in parsed.columns)
        yield f"Give each column's role with {option}, and - to ignore one. The guess so far:"
        yield f"  {option}={guess}"
    elif question.answers:
        yield f"Settle it with {option}:"
        for answer, meaning in question.answers.items():
            yield f"  {option} {shlex.quote(answer)}  ({meaning})"
    else:
        yield f"Settle it with {option}."


def summary_lines(plan: ImportPlan) -> Iterator[str]:
    """How the file was read, and what is taken from it."""
    parsed = plan.parsed
    yield from _reading_lines(parsed)
    yield from _addition_lines(plan)
    if plan.repeat_count:
        yield f"Skipped {counted(plan.repeat_count, 'match')} that the league already has."
    yield from _changed_lines(plan)
    if plan.setup:
        yield "The file's settings, boards and seasons come with it."
    if plan.starting_ratings:
        yield f"Starting ratings for {counted(len(plan.starting_ratings), 'player')} already here."
    yield from import_preview.remarks(plan)
    yield from _left_out_lines(plan)
    if plan.bad_rows:
        yield f"Skipped {counted(plan.bad_count, parsed.unit)} that cannot be read:"
        yield from _bad_row_lines(plan)
    if parsed.offered_ratings and not parsed.choices.use_ratings:
        yield "The file has ratings. With --use-ratings, players with none start from them."
    yield from _merge_lines(plan)


def _addition_lines(plan: ImportPlan) -> Iterator[str]:
    if additions := import_preview.additions(plan):
        yield f"{additions}."
    elif plan.is_empty:
        yield "0 new matches and 0 new players."
    if plan.void_count:
        yield f"Also {counted(plan.void_count, 'void match')}, with no effect on ratings."
    if plan.is_roster:
        for name, facts in import_preview.roster_lines(plan, MOST_LINES_IN_A_LIST):
            yield f"  {name}: {facts}"
        yield from _and_more(len(plan.parsed.roster))


def _left_out_lines(plan: ImportPlan) -> Iterator[str]:
    for left_out in import_preview.left_out_rows(plan):
        if left_out.total == 1:
            yield f"Left out {left_out.rows} ({left_out.reason})."
        else:
            yield f"Left out {left_out.total:,} {left_out.reason} ({left_out.rows})."
        if keepable := [row for row in left_out.first if row.can_be_kept]:
            yield f"  To read {keepable[0].name} after all, use --keep-row {keepable[0].number}."
        if left_out.reason == FORFEIT:
            yield "  To keep forfeits as walkovers, which are not rated, use --forfeits walkover."


def closing_lines(plan: ImportPlan) -> Iterator[str]:
    """After an import that was carried out."""
    yield from lookalike_lines(plan, is_done=True)
    deeds = import_preview.deeds(plan) or ["Nothing has changed."]
    yield f"{plan.league.name}: {' '.join(deeds)}"
    yield plan.league.get_absolute_url()


def _reading_lines(parsed: ParseResult) -> Iterator[str]:
    facts = [parsed.kind, parsed.sheet.replace(ALL_SHEETS, ""), parsed.encoding, parsed.date_order]
    known_facts = [fact for fact in facts if fact]
    yield f"Read as {', '.join(known_facts)}."
    used_columns = []
    for column in parsed.columns:
        if column.role != IGNORE:
            used_columns.append(f"{column.title} as {column.role}")
    if used_columns:
        yield f"Columns: {', '.join(used_columns)}."
    yield from parsed.notes


def dry_run_lines(plan: ImportPlan) -> Iterator[str]:
    """A few of the matches, the new players and the leaderboard."""
    for example in plan.examples():
        yield f"  {example.result.date}  {example.sentence}"
    if plan.new_players:
        new_names = sorted(plan.new_players)[:MOST_NEW_PLAYERS_SHOWN]
        yield f"New players: {'; '.join(new_names)}"
    yield from lookalike_lines(plan, is_done=False)
    outcome = import_preview.projected_outcome(plan)
    for title in outcome.titles:
        before = " and ".join(title.before) or "nobody"
        after = " and ".join(title.after) or "nobody"
        yield f"The champion of {title.season.name} changes from {before} to {after}."
    for changes in competition_changes(plan.league, outcome.results):
        yield from _competition_lines(changes)
    yield "The leaderboard would be:"
    for row in outcome.table.rows[:MOST_LINES_IN_A_LIST]:
        yield f"  {row.rank or '':>3}  {row.rating:8.2f}  {row.name}"


def _competition_lines(changes: CompetitionChanges) -> Iterator[str]:
    if changes.sentences or changes.departures:
        yield f"In {changes.competition.name}:"
    for sentence in changes.sentences:
        yield f"  {sentence}"
    if changes.more:
        yield f"  And {changes.more:,} more."
    for departure in changes.departures:
        yield f"  {departure.sentence} The bracket is kept as played."


def _bad_row_lines(plan: ImportPlan) -> Iterator[str]:
    for bad in import_preview.bad_rows(plan, MOST_LINES_IN_A_LIST):
        yield f"  {capfirst(bad.rows)}: {bad.cause}"
    unlisted = len(plan.bad_rows) - MOST_LINES_IN_A_LIST
    if unlisted > 0:
        yield f"  and {unlisted:,} more causes"


def _player_option(spelling: str, name: str) -> str:
    return "--player " + shlex.quote(f"{spelling}={name}")
