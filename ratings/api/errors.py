"""Every refusal by the API has one shape: a 4xx with a message that names the field."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from ratings.api import limits, schemas
from ratings.api.reading import Invalid

ERROR_REPLIES = dict.fromkeys([400, 413, 422, 429], schemas.ErrorReply)


def error_reply(status: int, message: str) -> HttpResponse:
    return JsonResponse({"error": {"message": message}}, status=status)


def busy_reply(error: limits.Busy) -> HttpResponse:
    response = error_reply(429, str(error))
    response["Retry-After"] = "5"
    return response


def add_error_handlers(api: NinjaAPI) -> None:
    @api.exception_handler(ValidationError)
    def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
        # Ninja starts each path with where the data came from, and the view's name for it.
        return error_reply(422, schemas.first_fault(error.errors, skip=2))

    @api.exception_handler(Invalid)
    def invalid(request: HttpRequest, error: Invalid) -> HttpResponse:
        return error_reply(422, str(error))

    @api.exception_handler(limits.Busy)
    def busy(request: HttpRequest, error: limits.Busy) -> HttpResponse:
        return busy_reply(error)

    @api.exception_handler(HttpError)
    def unparsable(request: HttpRequest, error: HttpError) -> HttpResponse:
        if isinstance(error.__cause__, RecursionError):
            return error_reply(400, "body: not valid JSON: nested too deeply")
        return error_reply(400, f"body: not valid JSON: {error.__cause__}")
