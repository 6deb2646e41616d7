from typing import Any

from django import forms

MAX_RATING = 20_000


class Number(forms.FloatField):
    """A text box, so that whatever is typed reaches us and gets a message of ours."""

    def __init__(self, label: str, low: float, high: float, **options: Any) -> None:
        span = f"Enter a number from {low:,g} to {high:,g}."
        super().__init__(
            label=label,
            min_value=low,
            max_value=high,
            widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}),
            error_messages=dict.fromkeys(["required", "invalid", "min_value", "max_value"], span),
            **options,
        )

    def to_python(self, value: Any) -> Any:
        text = str(value or "").strip().replace("−", "-")
        # 1500,5 is a decimal; 1,500 could be either, and is left to be refused.
        is_decimal = 0 < len(text.partition(",")[2]) < 3
        return super().to_python(text.replace(",", ".") if is_decimal else text)


class CalculatorForm(forms.Form):
    DEFAULTS = {"a": "1500", "b": "1700", "k": "32"}

    a = Number("Player A’s rating", -MAX_RATING, MAX_RATING)
    b = Number("Player B’s rating", -MAX_RATING, MAX_RATING)
    k = Number("K", 0.001, 10_000)
    kb = Number("B’s own K", 0.001, 10_000, required=False)
    fide = forms.BooleanField(label="Use FIDE’s table", required=False)
