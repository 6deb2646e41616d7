"""The forms behind a one-time link: Django's own, with shorter help."""

from typing import Any

from django.contrib.auth.forms import SetPasswordForm, UserCreationForm
from django.core.exceptions import ValidationError

from leagues.core.names import tidy

PASSWORD_HELP = "At least 8 characters."


class NewAccountForm(UserCreationForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        username = self.fields["username"]
        username.validators = [*username.validators, _check_visible]
        username.help_text = "Letters and digits, with no spaces."
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""


def _check_visible(username: str) -> None:
    if tidy(username) != username:
        raise ValidationError("That name holds a character that cannot be seen.")
