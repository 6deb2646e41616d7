from django import forms

from leagues.core.forms import NameField
from leagues.models import Token


class TokenForm(forms.Form):
    name = NameField(help_text="What will use it, such as Slack bot. The audit trail shows this.")
    scope = forms.ChoiceField(
        label="It may",
        widget=forms.RadioSelect,
        initial=Token.Scope.READ,
        choices={
            Token.Scope.READ: "Only read, and see what viewers see, even if the league is closed",
            Token.Scope.WRITE: "Write too: matches, players and competitions. It sees full names",
        },
    )
