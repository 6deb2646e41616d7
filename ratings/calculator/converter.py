"""The rating converter: type in one box, and the others of its group follow."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import replace_url

from ratings.calculator.notation import UnreadableNumber
from ratings.calculator.scales import GROUPS, Group, Scale


class FilledBox(NamedTuple):
    scale: Scale
    value: str
    neighbours: str  # selectors for what htmx redraws when this box is typed in


class FilledGroup(NamedTuple):
    group: Group
    boxes: list[FilledBox]
    error: str
    remark: str
    note_id: str  # of the element that holds the error or the remark


@require_safe
def converter(request: HttpRequest) -> HttpResponse:
    typed = _typed_values(request)
    groups = [_convert(group, typed) for group in GROUPS]
    response = render(request, "ratings/converter.html", {"groups": groups})
    return replace_url(response, f"{request.path}?{urlencode(typed)}")


def _typed_values(request: HttpRequest) -> dict[str, str]:
    """What was typed, by the name of its scale, for at most one scale of each group."""
    # htmx sends only the box that was typed in; the address keeps the other groups.
    typed_earlier = _query_of(request.headers.get("HX-Current-URL", ""))
    typed = {}
    for group in GROUPS:
        for values in request.GET.dict(), typed_earlier:
            scale = _typed_scale(group, values)
            if scale:
                typed[scale.name] = values[scale.name]
                break
    return typed


def _query_of(url: str) -> dict[str, str]:
    """Not by `urlsplit`, which raises an error if the host is malformed."""
    without_fragment, _, _fragment = url.partition("#")
    _page, _, query = without_fragment.partition("?")
    return dict(parse_qsl(query))


def _typed_scale(group: Group, typed: Mapping[str, str]) -> Scale | None:
    for scale in group.scales:
        if scale.name in typed:
            return scale
    return None


def _convert(group: Group, typed: Mapping[str, str]) -> FilledGroup:
    shared_value = group.example
    error = ""
    remark = ""
    source = _typed_scale(group, typed)
    if source:
        try:
            number = source.box.read(typed[source.name])
        except UnreadableNumber as fault:
            error = f"{source.label}: {fault}"
        else:
            shared_value = source.to_shared(number.value)
            if number.remark:
                remark = f"{source.label}: {number.remark}"

    note_id = f"note-{group.scales[0].name}"
    boxes = []
    for scale in group.scales:
        if scale.name in typed:
            value = typed[scale.name]
        elif error:
            value = ""
        else:
            converted = round(scale.from_shared(shared_value), scale.decimals)
            value = f"{converted:z.12g}"
        boxes.append(FilledBox(scale, value, _neighbours(group, scale, note_id)))
    return FilledGroup(group, boxes, error, remark, note_id)


def _neighbours(group: Group, scale: Scale, note_id: str) -> str:
    selectors = [f"#{other.name}" for other in group.scales if other != scale]
    selectors.append(f"#{note_id}:innerHTML")
    return ",".join(selectors)
