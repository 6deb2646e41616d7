from typing import Any

from django import forms

from ratings.calculator.notation import Box, UnreadableNumber

RATING = Box(-20_000, 20_000, "rating")
K = Box(0.001, 10_000)


class Number(forms.Field):
    """A text box, so that whatever is typed reaches us and gets a message of ours."""

    def __init__(self, label: str, box: Box, **options: Any) -> None:
        super().__init__(label=label, **options)
        self.box = box
        self.remark = ""  # each form has its own copy of a field

    def to_python(self, value: Any) -> float | None:
        typed = str(value or "").strip()
        if not typed and not self.required:
            return None
        try:
            number = self.box.read(typed)
        except UnreadableNumber as fault:
            raise forms.ValidationError(str(fault)) from fault
        self.remark = number.remark
        return number.value


class CalculatorForm(forms.Form):
    DEFAULTS = {"a": "1500", "b": "1700", "k": "32"}

    a = Number("Player A’s rating", RATING)
    b = Number("Player B’s rating", RATING)
    k = Number("K", K)
    kb = Number("B’s own K", K, required=False)
    fide = forms.BooleanField(label="Use FIDE’s table", required=False)
