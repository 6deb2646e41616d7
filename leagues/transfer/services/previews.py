"""Read an upload once, however often its preview is drawn."""

import copy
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

    def read() -> ParseResult:
        _last_preview.forget()  # it holds the last reading
        with open_upload(upload) as file:
            return files.read(file, wanted, target)

    parsed = copy.copy(_last_reading.get((upload.pk, upload.created_at, target, wanted), read))
    parsed.choices = choices
    return parsed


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
