from typing import Any

from django import forms

from leagues.core.edit_form import EditForm
from leagues.core.forms import NameField
from leagues.models import Webhook
from leagues.models.webhook import MAX_URL
from leagues.webhooks.rules.topics import TOPIC_NAMES, Topic


class TopicsForm(EditForm):
    name = NameField(
        required=False, help_text="Optional, and only for this list, such as #results."
    )
    topics = forms.MultipleChoiceField(
        label="What to send",
        widget=forms.CheckboxSelectMultiple,
        choices={topic.value: name for topic, name in TOPIC_NAMES.items()},
        initial=[topic.value for topic in Topic],
        error_messages={"required": "Tick at least one."},
    )
    sends_address = forms.BooleanField(
        label="Link to the league in each message",
        required=False,
        help_text="Anyone in the chat can then open an unlisted league. A listed one is public.",
    )

    def choices(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "drawn_with"}


class NewWebhookForm(TopicsForm):
    url = forms.CharField(
        label="Its address",
        max_length=MAX_URL,
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "url", "spellcheck": "false"}),
        help_text="It is kept secret, and is not shown again.",
    )
    service = forms.ChoiceField(
        label="Send as",
        required=False,
        choices=[("", "Whatever suits the address"), *Webhook.Service.choices],
        help_text="An address that is not Slack’s, Discord’s or Teams’ gets signed JSON.",
    )
    field_order = ["url", "name", "topics", "sends_address", "service"]
