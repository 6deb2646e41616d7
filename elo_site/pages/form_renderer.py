from typing import Any

from django.forms.renderers import TemplatesSetting
from django.forms.utils import ErrorList, flatatt
from django.utils.html import format_html

PLAIN_INPUTS = {
    f"django/forms/widgets/{kind}.html"
    for kind in ("checkbox", "date", "hidden", "number", "text", "time")
}


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"

    def render(self, template_name: str, context: dict[str, Any], request: Any = None) -> str:
        # Django takes three templates for an input, and two for no errors. That would be a
        # sixth of the time that it takes to log a match.
        if template_name in PLAIN_INPUTS:
            return _input(context["widget"])
        if template_name == ErrorList.template_name and not context["errors"]:
            return ""
        return super().render(template_name, context, request)


def _input(widget: dict[str, Any]) -> str:
    return format_html(
        '<input type="{}" name="{}"{}{}>',
        widget["type"],
        widget["name"],
        flatatt({"value": widget["value"]}) if widget["value"] is not None else "",
        flatatt(widget["attrs"]),
    )
