"""The rating API's shape of error, with a code."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from leagues.api.schemas.common import ErrorReply
from leagues.core.errors import Refusal
from ratings.api.reading import Invalid
from ratings.api.schemas import first_fault

ERROR_REPLIES: dict[int, Any] = dict.fromkeys(
    [400, 401, 403, 404, 409, 413, 422, 429, 503], ErrorReply
)
# The request is sound, but does not fit the league as it stands.
CONFLICTS = {
    "already_saved",
    "conflict",
    "evening_on",
    "league_archived",
    "name_taken",
    "no_legal_pairing",
    "nothing_to_pair",
    "results_awaited",
    "does_not_fit",
}
_KIND_OF_VALUE = re.compile(r"constrained-|list\[")  # which pydantic puts in a union's path
PLAINER = {
    "extra_forbidden": "Not a field here. Check its spelling at /api/.",
    "model_type": "Send one JSON object.",
}
HOW_TO_WRITE = {
    "cursor": "Give the `next` of the page before.",
    "date": "Write it like 2025-03-10.",
    "time": "Write it like 19:30.",
}
# The services name fields as the forms do.
API_FIELDS = {"players": "entrants", "here": "entrants", "win": "points"}


class ApiError(Exception):
    def __init__(self, status: int, code: str, message: str, retry_after: int = 0) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.retry_after = retry_after


class UnknownName(Refusal):
    def __init__(self, message: str, field: str, code: str, suggestions: list[str]) -> None:
        super().__init__(message, field, code=code)
        self.suggestions = suggestions


def not_found(what: str) -> ApiError:
    return ApiError(404, "not_found", f"This league has no such {what}.")


def error_reply(status: int, code: str, message: str, **details: Any) -> HttpResponse:
    return JsonResponse({"error": {"message": message, "code": code, **details}}, status=status)


def _refusal_reply(refusal: Refusal) -> HttpResponse:
    message = str(refusal)
    if field := refusal.field:
        if field.startswith("side"):
            field = f"teams[{field.removeprefix('side')}]"
        message = f"{API_FIELDS.get(field, field)}: {message}"
    details = {"suggestions": refusal.suggestions} if isinstance(refusal, UnknownName) else {}
    status = 409 if refusal.code in CONFLICTS else 422
    return error_reply(status, refusal.code, message, **details)


def _first_fault(error: dict[str, Any]) -> str:
    # Ninja starts each path with where the data came from, and mostly the view's name for it.
    source, *steps = error["loc"]
    if source == "body" or len(steps) > 1:
        steps = steps[1:]
    in_the_data = [step for step in steps if not _KIND_OF_VALUE.match(str(step))]
    message = PLAINER.get(error["type"], error["msg"]).removeprefix("Value error, ")
    if error["type"] == "string_pattern_mismatch":
        message = HOW_TO_WRITE.get(in_the_data[-1], HOW_TO_WRITE["date"])
    return first_fault([{"loc": in_the_data, "msg": message}])


def add_error_handlers(api: NinjaAPI) -> None:
    @api.exception_handler(ApiError)
    def turned_away(request: HttpRequest, error: ApiError) -> HttpResponse:
        response = error_reply(error.status, error.code, str(error))
        if error.retry_after:
            response["Retry-After"] = error.retry_after
        return response

    @api.exception_handler(AuthenticationError)
    def unknown(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
        message = "Send a token that has not been revoked, as `Authorization: Bearer TOKEN`."
        response = error_reply(401, "token_unknown", message)
        response["WWW-Authenticate"] = "Bearer"
        return response

    @api.exception_handler(Refusal)
    def refused(request: HttpRequest, error: Refusal) -> HttpResponse:
        return _refusal_reply(error)

    @api.exception_handler(ValidationError)
    def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
        return error_reply(422, "invalid", _first_fault(error.errors[0]))

    @api.exception_handler(Invalid)
    def invalid(request: HttpRequest, error: Invalid) -> HttpResponse:
        return error_reply(422, "invalid", str(error))

    @api.exception_handler(HttpError)
    def unparsable(request: HttpRequest, error: HttpError) -> HttpResponse:
        cause = str(error.__cause__)
        if isinstance(error.__cause__, RecursionError):
            cause = "nested too deeply"
        return error_reply(400, "not_json", f"body: not valid JSON: {cause}")
