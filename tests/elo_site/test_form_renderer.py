import pytest
from django import forms
from django.forms.renderers import DjangoTemplates
from django.test.html import parse_html

from elo_site.pages.form_renderer import Renderer

TEXT = """<b>"Ana" & 'Ben'</b>"""
CHOICES = [("", "Neither"), (0, "First"), (1500, "1,500"), (TEXT, TEXT)]


@pytest.mark.parametrize(
    ("widget", "value"),
    [
        (forms.TextInput({"placeholder": TEXT, "required": True, "disabled": False}), TEXT),
        (forms.NumberInput(), 0),
        (forms.HiddenInput(), None),
        (forms.CheckboxInput(), True),
        (forms.Select({"aria-label": TEXT}, CHOICES), TEXT),
        (forms.Select(choices=CHOICES), 0),
        (forms.SelectMultiple(choices=CHOICES), [0, 1500]),
        (forms.Select(choices=[(TEXT, CHOICES)]), None),
    ],
)
def test_a_widget_is_drawn_as_django_would_draw_it(widget, value):
    ours = widget.render("field", value, renderer=Renderer())
    assert parse_html(ours) == parse_html(widget.render("field", value, renderer=DjangoTemplates()))
