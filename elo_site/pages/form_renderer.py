import html
from typing import Any

from django.forms import RadioSelect, Select
from django.forms.renderers import TemplatesSetting
from django.forms.utils import ErrorList
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

PLAIN_INPUTS = {
    f"django/forms/widgets/{kind}.html"
    for kind in ("checkbox", "date", "hidden", "number", "text", "time")
}


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"

    def render(self, template_name: str, context: dict[str, Any], request: Any = None) -> str:
        # Django takes three templates for an input, two for each option of a list, and two for no
        # errors. That would be a sixth of the time that it takes to log a match.
        if template_name == Select.template_name and not _has_groups(context["widget"]):
            return _select(context["widget"])
        if template_name in PLAIN_INPUTS:
            return _input(context["widget"])
        if (
            template_name == RadioSelect.option_template_name
            and not context["widget"]["wrap_label"]
        ):
            return _input(context["widget"])
        if template_name == ErrorList.template_name and not context["errors"]:
            return ""
        return super().render(template_name, context, request)


def _input(widget: dict[str, Any]) -> str:
    attributes = {"type": widget["type"], "name": widget["name"]}
    if widget["value"] is not None:
        attributes["value"] = str(widget["value"])
    return SafeString(f"<input {_written(attributes | widget['attrs'])}>")


def _has_groups(widget: dict[str, Any]) -> bool:
    return any(name for name, _, _ in widget["optgroups"])


def _select(widget: dict[str, Any]) -> str:
    options = []
    for _, [option], _ in widget["optgroups"]:
        attributes = _written({"value": str(option["value"])} | option["attrs"])
        options.append(f"<option {attributes}>{conditional_escape(option['label'])}</option>")
    attributes = _written({"name": widget["name"]} | widget["attrs"])
    return SafeString(f"<select {attributes}>{''.join(options)}</select>")


def _written(attributes: dict[str, Any]) -> str:
    written = []
    for name, value in attributes.items():
        if value is True:
            written.append(name)
        elif value is not False:
            written.append(f'{name}="{html.escape(str(value))}"')
    return " ".join(written)
