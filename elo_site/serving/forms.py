from collections.abc import Iterable
from typing import Any

from django import forms

from leagues.core.addresses import Network


class NetworkForm(forms.Form):
    url = forms.ChoiceField(label="The address that phones can open", widget=forms.RadioSelect)

    def __init__(self, *args: Any, networks: Iterable[Network], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["url"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(network.url, str(network)) for network in networks]
