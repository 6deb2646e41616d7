"""Read an upload once, however often its preview is drawn."""

import copy
from dataclasses import replace
from typing import NamedTuple

from leagues.models import League, Upload
from leagues.transfer.queries.import_plan import ImportPlan, plan_for, target_of
from leagues.transfer.queries.import_preview import ImportOutcome, projected_outcome
from leagues.transfer.queries.last_answer import LastAnswer
from leagues.transfer.readers import files
from leagues.transfer.readers.choices import ImportChoices
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.services.uploads import open_upload


class ImportPreview(NamedTuple):
    plan: ImportPlan
    outcome: ImportOutcome | None


_last_reading: LastAnswer[ParseResult] = LastAnswer()
_last_preview: LastAnswer[ImportPreview] = LastAnswer()


def read_upload(league: League, upload: Upload, choices: ImportChoices) -> ParseResult:
    target = target_of(league)
    wanted = choices.for_reading()

    def question(asked: ImportChoices) -> object:
        return upload.pk, upload.created_at, target, asked

    def read() -> ParseResult:
        _last_preview.forget()  # it holds the last reading
        with open_upload(upload) as file:
            return files.read(file, wanted, target)

    # The preview's form sends back the sheet and the roles that were worked out.
    for unsaid in replace(wanted, columns=()), replace(wanted, columns=(), sheet=""):
        if _amounts_to(_last_reading.find(question(unsaid)), wanted):
            wanted = unsaid
    parsed = copy.copy(_last_reading.get(question(wanted), read))
    parsed.choices = choices
    return parsed


def _amounts_to(parsed: ParseResult | None, choices: ImportChoices) -> bool:
    if parsed is None or parsed.error:
        return False
    roles = [column.role for column in parsed.columns]
    return (parsed.sheet, roles) == (choices.sheet, list(choices.columns))


def preview_upload(league: League, upload: Upload, choices: ImportChoices) -> ImportPreview:
    def preview() -> ImportPreview:
        plan = plan_for(league, read_upload(league, upload, choices))
        if plan.error or plan.is_empty:
            return ImportPreview(plan, None)
        return ImportPreview(plan, projected_outcome(plan))

    question = (upload.pk, upload.created_at, choices, league.version, league.today())
    return _last_preview.get(question, preview)


def forget_preview() -> None:
    _last_preview.forget()


def forget_reading() -> None:
    _last_reading.forget()
