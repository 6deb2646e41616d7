import html
from typing import Any

from django.forms import RadioSelect
from django.forms.renderers import TemplatesSetting
from django.forms.utils import ErrorList
from django.utils.safestring import SafeString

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
    written = []
    for name, value in (attributes | widget["attrs"]).items():
        if value is True:
            written.append(name)
        elif value is not False:
            written.append(f'{name}="{html.escape(str(value))}"')
    return SafeString(f"<input {' '.join(written)}>")
