from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Header
from pydantic import BaseModel

from leagues.api.errors import ERROR_REPLIES
from leagues.core.errors import Refusal

IDEMPOTENCY_KEY: Any = Header("", alias="Idempotency-Key", max_length=255)  # type: ignore[type-arg]


def replies(schema: Any, *statuses: int) -> dict[int, Any]:
    """For the OpenAPI document. The tests check replies against it, as ninja would be slow to."""
    return dict.fromkeys(statuses or [200], schema) | ERROR_REPLIES


def reply(content: Any, status: int = 200) -> HttpResponse:
    return JsonResponse(content, status=status, json_dumps_params={"ensure_ascii": False})


def check_query(request: HttpRequest, known: BaseModel) -> None:
    """A misspelt filter would otherwise give the whole list."""
    fields = type(known).model_fields
    for name in request.GET:
        if name not in fields:
            message = f"Not a parameter here. They are {', '.join(fields)}."
            raise Refusal(message, name[:100], code="invalid")
    for name, values in request.GET.lists():
        if len(values) > 1:
            raise Refusal("Give it only once.", name, code="invalid")
