"""What `import_matches` says of a plan, a line at a time."""

import shlex
from collections.abc import Iterator

from django.utils.text import capfirst

from leagues.core.wording import counted
from leagues.transfer.queries import import_preview
from leagues.transfer.queries.again.wording import Narrator
from leagues.transfer.queries.import_plan import ImportPlan
from leagues.transfer.queries.whole_league_import import NeedsNewLeague
from leagues.transfer.readers.choices import ALL_SHEETS, ANSWERS
from leagues.transfer.readers.errors import Question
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
    yield f"{plan.bad_count:,} cannot be read:"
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
    if missing := plan.comparison.missing:
        yield f"{counted(len(missing), 'match')} imported before, and now missing from the file:"
        for described in narrator.matches(missing[:MOST_LINES_IN_A_LIST]):
            yield f"  {described}"
        yield from _and_more(len(missing))
        if plan.voided:
            yield "Missing matches are voided."
        else:
            yield "Missing matches still count. To void them, use --void-missing."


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
    matches = counted(len(plan.matches), "new match")
    players = counted(len(plan.new_players), "new player")
    yield f"{matches} and {players}."
    if plan.repeat_count:
        yield f"Skipped {counted(plan.repeat_count, 'match')} that the league already has."
    yield from _changed_lines(plan)
    if plan.setup:
        yield "The file's settings, boards and seasons come with it."
    if plan.starting_ratings:
        yield f"Starting ratings for {counted(len(plan.starting_ratings), 'player')} already here."
    for left_out in import_preview.left_out_rows(plan):
        yield f"Left out {left_out.total:,} {left_out.reason} ({left_out.rows})."
        if keepable := [row for row in left_out.first if row.can_be_kept]:
            yield f"  To read {keepable[0].name} after all, use --keep-row {keepable[0].number}."
    if plan.bad_rows:
        yield f"Skipped {plan.bad_count:,} that cannot be read:"
        yield from _bad_row_lines(plan)
    if parsed.offered_ratings and not parsed.choices.use_ratings:
        yield "The file has ratings. With --use-ratings, players with none start from them."
    yield from _merge_lines(plan)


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
    for name, close_name in import_preview.lookalikes(plan, MOST_LINES_IN_A_LIST).items():
        option = _player_option(name, close_name)
        yield f"  {name} is close to {close_name}. If they are one player: {option}"
    outcome = import_preview.projected_outcome(plan)
    for title in outcome.titles:
        before = " and ".join(title.before) or "nobody"
        after = " and ".join(title.after) or "nobody"
        yield f"The champion of {title.season.name} changes from {before} to {after}."
    yield "The leaderboard would be:"
    for row in outcome.table.rows[:MOST_LINES_IN_A_LIST]:
        yield f"  {row.rank or '':>3}  {row.rating:8.2f}  {row.name}"


def _bad_row_lines(plan: ImportPlan) -> Iterator[str]:
    for bad in import_preview.bad_rows(plan, MOST_LINES_IN_A_LIST):
        yield f"  {capfirst(bad.rows)}: {bad.cause}"
    unlisted = len(plan.bad_rows) - MOST_LINES_IN_A_LIST
    if unlisted > 0:
        yield f"  and {unlisted:,} more causes"


def _player_option(spelling: str, name: str) -> str:
    return "--player " + shlex.quote(f"{spelling}={name}")
