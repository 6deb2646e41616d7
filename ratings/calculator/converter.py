from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import replace_url

from ratings.calculator.notation import UnreadableNumber
from ratings.calculator.scales import GROUPS, Group


@require_safe
def converter(request: HttpRequest) -> HttpResponse:
    # htmx sends only the box that was typed in; the address keeps the other groups.
    shown = dict(parse_qsl(urlsplit(request.headers.get("HX-Current-URL", "")).query))
    typed = {}
    for group in GROUPS:
        for source in request.GET.dict(), shown:
            if scale := next((each for each in group.scales if each.name in source), None):
                typed[scale.name] = source[scale.name]
                break
    groups = [_converted(group, typed) for group in GROUPS]
    response = render(request, "ratings/converter.html", {"groups": groups})
    return replace_url(response, f"{request.path}?{urlencode(typed)}")


def _converted(group: Group, typed: Mapping[str, str]) -> dict[str, Any]:
    shared, error, remark = group.example, "", ""
    if source := next((scale for scale in group.scales if scale.name in typed), None):
        try:
            number = source.box.read(typed[source.name])
        except UnreadableNumber as fault:
            error = f"{source.label}: {fault}"
        else:
            shared = source.to_shared(number.value)
            remark = f"{source.label}: {number.remark}" if number.remark else ""
    note = f"note-{group.scales[0].name}"
    boxes = []
    for scale in group.scales:
        value = "" if error else f"{round(scale.from_shared(shared), scale.decimals):z.12g}"
        others = [f"#{other.name}" for other in group.scales if other != scale]
        boxes.append(
            (scale, typed.get(scale.name, value), ",".join([*others, f"#{note}:innerHTML"]))
        )
    return {"group": group, "boxes": boxes, "error": error, "remark": remark, "note": note}
