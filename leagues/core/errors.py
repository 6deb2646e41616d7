"""Why something cannot be done."""


class Refusal(Exception):
    """Its message is for the person who asked, and its code for programs.

    A form shows it beside the field that it names. Anywhere else, it gets a page of its own.
    """

    def __init__(self, message: str, field: str | None = None, *, code: str) -> None:
        super().__init__(message)
        self.field = field
        self.code = code


class LeagueArchived(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This league is archived. An organiser can reopen it under Sharing.",
            code="league_archived",
        )
