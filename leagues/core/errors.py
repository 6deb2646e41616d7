"""Why something cannot be done."""


class Refusal(Exception):
    """Something that cannot be done, and why, in words for the person who asked."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
